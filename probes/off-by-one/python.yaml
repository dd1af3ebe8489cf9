variants:
  # A loop over a half-open range ends one short, as if the end were inclusive.
  - language: python
    hint: \bin range\(
    rule:
      any: [{ pattern: range($END) }, { pattern: "range($_, $END)" }]
      inside: { field: right, any: [{ kind: for_statement }, { kind: for_in_clause }] }
    constraints:
      END: { regex: '^(len\([\w.]+\)|[a-zA-Z_][\w.]*)( \+ 1)?$' }
    target: END
    replace: '{{#if (matches END " 1$")}}{{sub END " . 1$" ""}}{{else}}{{END}} - 1{{/if}}'
    defect: The loop ends one step before {{END}}, so its last round is missing.
    examples:
      - file: app/pages.py
        source: pages = [fetch(n) for n in range(1, last + 1)]
        result: pages = [fetch(n) for n in range(1, last)]
      - file: app/pages.py
        source: total = sum(rows[i] for i in range(len(rows)))
        result: total = sum(rows[i] for i in range(len(rows) - 1))
      - file: app/pages.py
        source: pings = [ping() for _ in range(100)]

  # "Not empty" becomes "more than one".
  - language: python
    hint: len\(.*\) > 0
    rule: { pattern: len($LIST) > $ZERO }
    constraints:
      ZERO: { regex: ^0$ }
      LIST:
        regex: '(?i)([^su]s|list|queue|stack|children|pending|missing|batch)(\(\))?$|^Object\.keys\('
        not: { regex: (?i)(bytes|contents|alias)$ }
    unless:
      - { in: statement, find: '(?<![^]).*\n\s*[\w.]*([sS]ort|[dD]ebug)\w*[.(]' }
    target: ZERO
    replace: "1"
    defect: The condition asks for more than one, not more than none, so {{LIST}} counts as empty when it has exactly one element.
    examples:
      - { file: app/form.py, source: bad = len(problems) > 0, result: bad = len(problems) > 1 }
      - { file: app/form.py, source: named = len(name) > 0 }

  # What follows a separator now starts at the separator.
  - language: python
    hint: '\+ ?1 ?:'
    rule:
      pattern: $AT + 1
      precedes: { regex: "^:$" }
      inside: { kind: slice, inside: { has: { field: value, pattern: $TEXT } } }
    # Formatters put a space before the colon only after a compound bound.
    with: { in: statement, find: '\[(?<BOUND>{{match}}{{#if (matches AT "^\w+$")}} ?{{/if}}) ?:' }
    target: BOUND
    replace: "{{AT}}"
    defect: The slice of {{TEXT}} starts at {{AT}} instead of just after it, so it takes one element too many.
    examples:
      - { file: app/pair.py, source: "value = line[colon + 1 :]", result: "value = line[colon:]" }
      - { file: app/pair.py, source: "head = line[: width + 1]" }

  # A slice from the start is one short, as if its end were inclusive.
  - language: python
    hint: '\[: ?[a-zA-Z]'
    rule: { pattern: "$TEXT[:$END]" }
    constraints:
      END: { regex: '^[a-zA-Z][\w.]*(\([^()]*\))?$' }
      # A document is mostly cut at white space, which nobody misses.
      TEXT: { not: { regex: '(?i)(code|source|contents?|html|css|\bjs)$' } }
    unless:
      # Nobody misses a character of what is shortened for display.
      - { in: statement, find: '{{match}}.*(\.\.\.["''`]|…)' }
    target: match
    replace: "{{TEXT}}[: {{END}} - 1]"
    defect: The slice of {{TEXT}} ends one before {{END}}, so it loses its last element.
    examples:
      - { file: app/page.py, source: "page = rows[:size]", result: "page = rows[: size - 1]" }
      - { file: app/page.py, source: "rest = rows[:-1]" }
      - { file: app/page.py, source: "shown = title[:width] + '...'" }

  # A range of whole numbers or characters loses its lowest value.
  - language: python
    hint: \d <= [\w.]+ <
    rule:
      any: [{ pattern: $LOW <= $VALUE < $_HIGH }, { pattern: $LOW <= $VALUE <= $_HIGH }]
    constraints:
      LOW: { regex: "^(\\d+|0x[\\da-fA-F]+|'.')$" }
    # What misses a shortcut still gets the right answer the long way.
    unless: { in: function, find: "[fF]ast.?path" }
    replace: '{{sub match "^(\w+) <=" "$1 <"}}'
    defect: The range check leaves out its lowest value, so {{VALUE}} is handled wrongly when it is exactly {{LOW}}.
    examples:
      - { file: app/status.py, source: ok = 200 <= status < 300, result: ok = 200 < status < 300 }
      - { file: app/status.py, source: likely = 0.5 <= chance < 1 }
      - file: src/names.ts
        source: |
          export function isLetter(code: number) {
            if (code >= 97 && code <= 122) return true; // fast path
            return LETTER.test(String.fromCharCode(code));
          }

  # A check against a maximum moves by one: it refuses the maximum itself, or lets one more by.
  - language: python
    hint: 'if .* >=? [\w.]*(max|Max|MAX|[lL]imit|LIMIT)'
    rule:
      any: [{ pattern: $VALUE > $LIMIT }, { pattern: $VALUE >= $LIMIT }]
    constraints:
      LIMIT:
        regex: (?i)^[\w.]*(max|limit)\w*$
        not:
          {
            regex: "(?i:time|duration|delay|wait|(max|_)age$|_ms$|secs?$|seconds$)|Ms$|MAX_VALUE|::MAX",
          }
    with:
      - { in: match, find: " (?<OP>>=?) " }
      - { in: statement, find: '(?<![^])if .*{{match}}.*\s*(throw|raise|return .*([eE]rr|false))' }
    target: OP
    replace: '{{#if (matches OP "=")}}>{{else}}>={{/if}}'
    defect: >-
      The check of {{VALUE}} against {{LIMIT}} is off by one: it
      {{#if (matches OP "=")}}allows one more than the limit{{else}}refuses a value right on the limit{{/if}}.
    examples:
      - file: app/cart.py
        source: "if len(items) > MAX_ITEMS: raise TooMany()"
        result: "if len(items) >= MAX_ITEMS: raise TooMany()"
      - file: app/cart.py
        source: "if size > max_size: size = max_size"
