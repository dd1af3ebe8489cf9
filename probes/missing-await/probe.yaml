class: missing-await
defect: "{{CALLEE}} is no longer awaited, so the code carries on before it has finished and misses its failure."
mentions:
  - \b(un|not |never |n't |be |missing |without |no |add |forgot\w* |needs? |lacks? )(an? |the |to |being )?\W{0,2}await|await\W{0,2} is (missing|needed|required)
  - floating.promise|misused.promise|return-await|require-await|unhandled (promise )?rejection|fire.and.forget|dangling.task|(unused|underscore).(coroutine|awaitable|future|implementer)
  - (promise|coroutine|future).{0,40}(truthy|never (run|poll|execut|start)|dropped|discarded|ignored|do(es)? nothing)
  - (not|never|n't|without|no longer) (wait|join)|before .{0,60}(finish|complet|resolv|settl)|(missing|no|never call\w*) \W?(\w+\.)?(Wait|join)\b
  - (без|нет|пропущен|забыт|отсутствует|не хватает)\S* \W?await|не (дожида|ожида|жд[её]т)|не дождавшись
tells: [\bawait, \bwait(s|ing)? (for|until|on)\b, \basync(hronous\w*)?\b.*\b(fix|order|race)]
guide: >-
  Stop waiting for one asynchronous call whose outcome matters: later code depends on it, or its
  failure should be caught. The call must really be asynchronous, and the code must still pass the
  type checker, so choose one whose value is unused or only tested for truth.
# The files, in the order in which their variants are tried.
variants: [typescript, python, rust, go, java]
