# The gate as a GitHub Action; see docs/ci.md. It has no setup-node step, which would change the Node of
# the job's later steps. Inputs reach the scripts only as variables.
name: bebug check
description: Fails unless every review pass in use has been kept as it now stands. Needs no model and no key.
inputs:
  against:
    description: A commit to compare with, such as HEAD^. The checkout must hold it.
  dir:
    description: The workspace's folder, if it is not the usual one.
  strict:
    description: Whether warnings fail the gate too.
    default: "false"
runs:
  using: composite
  steps:
    - name: Build bebug
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        npm_config_engine_strict: "true"
      run: |
        npm run setup || {
          echo "::error::bebug could not be built. If Node is missing or too old, run actions/setup-node first."
          exit 2
        }
    - name: Check
      shell: bash
      env:
        BEBUG: ${{ github.action_path }}/dist/cli/bin.js
        AGAINST: ${{ inputs.against }}
        DIR: ${{ inputs.dir }}
        STRICT: ${{ inputs.strict }}
        FORCE_COLOR: "0"
      run: |
        case $STRICT in
          true) strict=--strict ;;
          false | "") strict= ;;
          *) echo "::error::The input strict must be true or false."; exit 2 ;;
        esac
        bebug() { node "$BEBUG" "$@" ${DIR:+"--dir=$DIR"}; }

        code=0
        said=$(bebug check ${AGAINST:+"--against=$AGAINST"} ${strict:+"$strict"} 2>&1) || code=$?

        # The output holds other people's text, which is no command to the runner and no Markdown.
        token=$(node -p 'crypto.randomUUID()')
        printf '%s\n' "::stop-commands::$token" "$said" "::$token::"
        {
          if [ "$code" = 0 ]; then echo "## bebug: the gate passed"; else echo "## bebug: the gate failed"; fi
          printf '\n    %s\n\n' "${said//$'\n'/$'\n'    }"
          if [ "$code" -le 1 ]; then bebug report --format markdown; fi
        } >> "$GITHUB_STEP_SUMMARY"
        exit "$code"
