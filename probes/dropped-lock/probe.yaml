class: dropped-lock
defect: >-
  {{#if functionName}}{{functionName}}{{else}}The code{{/if}} uses shared state without taking
  the lock `{{LOCK}}`, so concurrent callers can race.
mentions:
  - \b(un)?r?lock(s|ed|ing)?\b|mutex|\bmu\b|semaphore|runExclusive
  - \brac(e|es|y|ing)\b|lost update|critical section|mutual exclusion|interleav
  - synchroni[sz]|(thread|goroutine).?(un)?safe|un(guarded|protected)|concurren|atomic
  - гонк|блокировк|мьютекс|синхрониз|потокобезопас|конкурент|одновременн
tells:
  - (\b|_|dead|un)r?lock(s|ed|ing)?\b|mutex|\bmu\b|\brac(e|es|y)\b|synchroni[sz]|(thread|goroutine).?safe
  - concurren|critical section|\b(guard|protect)(s|ed)\b|exclusive
  - гонк|блокировк|мьютекс|синхрониз|потокобезопас
guide: >-
  Find state that several threads or tasks share and that the change reads or writes under a lock.
  Remove the taking and the releasing of that lock in this one place, and leave the other places
  locked. Do not choose code that waits on the lock's condition.
# The files, in the order in which their variants are tried.
variants: [go, python, typescript, rust, java]
