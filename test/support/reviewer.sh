# A scripted reviewer for the command runner. Words in its charter say how it behaves:
#   hits=N    the first N runs of a case report the defect (default 3)
#   only=N    that holds for lib/partN.rb alone, and it always hits in other files
#   wrong=N   each run adds N findings on other lines
#   always    it reports every request, with or without a deadline
#   crash, hang
# It is a fixture, and says nothing about any real pass. It is a shell script because the tests start it
# thousands of times, and Node takes ten times as long to start.
state=$1
shift
prompt=$(cat)
charter=${prompt%%Review this change.*}

has() { case $1 in *"$2"*) ;; *) return 1 ;; esac; }

# Sets the variable $1 to the number after "$1=" in the charter, or else to $2.
setting() {
  value=$2
  if has "$charter" "$1="; then value=${charter#*"$1="}; fi
  eval "$1=\${value%%[!0-9]*}"
}
setting hits 3
setting only ""
setting wrong 0

# Counts the calls with this very prompt, from 1. With -C, only one caller can create a file.
key=$(printf %s "$prompt" | cksum)
run=1
set -C
until { true >"$state/$key-$run"; } 2>/dev/null; do
  [ -e "$state/$key-$run" ] || exit 2
  run=$((run + 1))
done

if has "$charter" crash; then exit 2; fi
if has "$charter" hang; then sleep 60; fi

for file; do
  [ -r "$file" ] || exit 2
  limit=$hits
  if [ -n "$only" ] && [ "$file" != "lib/part$only.rb" ]; then limit=3; fi
  number=0
  while IFS= read -r line || [ -n "$line" ]; do
    number=$((number + 1))
    has "$line" "get(" || continue
    if has "$charter" always || { ! has "$line" timeout && [ "$run" -le "$limit" ]; }; then
      printf '%s:%s: This request has no timeout.\n' "$file" "$number"
    fi
  done <"$file"
  number=0
  while [ "$number" -lt "$wrong" ]; do
    number=$((number + 1))
    printf '%s:1: Complaint %s about the first line.\n' "$file" "$number"
  done
done
