class: unhandled-outage
defect: Nothing handles a failure of {{CALL}}, so an outage of that dependency escapes as a raw error.
mentions:
  - outage|unavailab|unreachable|\b(is|goes|are|be) down\b|transient|\bblip\b
  - un(handled|caught)|(no|not|n't|never|without|missing|lacks?|outside) .{0,30}(handl|ca(tch|ught)|\btry\b|except\b|retr(y|ie)|back.?off)
  - (kill|crash|stop|end|exit|terminat|abort|break)\w* .{0,30}\b(loop|worker|poller|consumer|process|goroutine|thread|task)\b
  - \b(loop|worker|poller|consumer|goroutine|thread|task)\b.{0,30}\b(dies?|exits?|stops?|ends?|crash\w*|terminates?|returns?)\b
  - (network|connection|transport|socket) (error|failure|exception)|ECONN|raw (error|exception)
  - \b5(xx|0[0-4])\b|non-?(2xx|200|ok)|\.ok\b|status.?code|(raise|error)_for_status|(http|response|error) status
  - недоступ|сбо[йея]|не (обрабатыва|обработан|перехватыва|перехвачен)|необработан|упад[её]т|падени|(цикл|воркер).{0,30}(заверш|останов)
tells:
  - outage|unavailab|unreachable|reconnect|\bretr(y|ie)|back.?off|keep (going|running|polling)|недоступ
  - (handl|catch|surviv|tolerat|recover|ignor|map|wrap)\w*[ _].*(error|failure|exception|timeout)
  - (error|failure|exception)s? (handling|mapping)
guide: >-
  Find where the change copes with a dependency that is down (a retry, a fallback, a check of the
  reply's status, a handler that keeps a loop alive) and remove that, so that one outage ends the loop
  or escapes raw. Prefer a background loop. Do not swallow the error: that is another class.
# The files, in the order in which their variants are tried.
variants: [typescript, go, python, rust, java]
