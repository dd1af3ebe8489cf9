class: missing-transition
defect: >-
  `{{match}}` is missing{{#if functionName}} from {{functionName}}{{/if}}: the step does its work
  but never records the new state, so whatever reads that state still sees the old one.
mentions:
  - transition|state machine|\bstuck\b|stale (state|status|flag)
  - \b(state|status|phase|stage|flag)\b.{0,60}\b(never|not|n't|no longer|stays?|remains?|unchanged|missing|left)\b
  - (never|not|n't|no longer|without|forg[eo]t\w*|fails? to|missing|nothing) .{0,40}\b(state|status|phase|stage|flag)\b
  - (never|not|n't|no longer|without|nothing) (be(ing|en)? |gets? )?(set|mark|updat|advanc|flip|mov)\w*
  - (stays?|remains?|always|left|still) (in |as |at )?\W?(false|pending|queued|running|open|processing|idle|new)\b
  - переход|застр[яе]|(статус|состояни|флаг).{0,40}(не |оста[её]т)|не (меня|обновля|выставля|устанавлива|перевод|помеча)
tells:
  [
    transition,
    '\b(set|mark|flag|mov|updat|chang|switch)\w* .*\b(state|status|as \w+ed)\b',
    статус,
    состояни,
  ]
guide: >-
  Find a step that the change adds to something with a life cycle (a job, an order, a connection),
  and remove the one statement that records its new state, so that the work is done but the state
  stays as it was. Other code must read that state. Leave initial values, HTTP status codes and
  values that are set only to aid debugging alone.
# The order in which variants are tried. A name takes that file's next variant, and its last
# mention takes all that are left.
variants: [typescript, go, python, rust, java, java, typescript, go, python, rust, java, go]
