variants:
  # A counting loop that indexes its list runs one step too far.
  - language: go
    hint: for .*; \w+ < .*\+\+
    rule:
      pattern: $INDEX < $END
      inside: { kind: for_clause, field: condition }
    with:
      - { in: END, find: '^len\((?<LIST>[\w.]+)\)$' }
      - {
          in: statement,
          find: '(?<![^])((?!\bif\b)[^])*?(\bif\b[^&|{]*)?{{LIST}}(\[{{INDEX}}\]|\.(get|charAt)\({{INDEX}}\))',
        }
    unless:
      - {
          in: statement,
          find: '{{LIST}}\[{{INDEX}}\]( [!=]==| \?)|\?\.|if \(!?{{LIST}}\[{{INDEX}}\]\)',
        }
    replace: "{{INDEX}} <= {{END}}"
    defect: The loop over {{LIST}} runs one step past its end.
    examples:
      - file: sum.go
        source: func add() { for i := 0; i < len(xs); i++ { n += xs[i] } }
        result: func add() { for i := 0; i <= len(xs); i++ { n += xs[i] } }
      - file: sum.go
        source: func add() { for i := 0; i < len(xs)-1; i++ { n += xs[i] } }

  # A loop that counts down stops before the first element.
  - language: go
    hint: for .*>= 0;
    rule:
      pattern: $INDEX >= 0
      inside: { field: condition, regex: '^[^\n]*--' }
    with:
      - { in: statement, find: '(?<LIST>[\w.#]+)(\[{{INDEX}}\]|\.(get|charAt)\({{INDEX}}\))' }
    replace: "{{INDEX}} > 0"
    defect: The loop stops before index 0, so it never reaches the first element of {{LIST}}.
    examples:
      - file: undo.go
        source: func undo() { for i := len(steps) - 1; i >= 0; i-- { steps[i].Undo() } }
        result: func undo() { for i := len(steps) - 1; i > 0; i-- { steps[i].Undo() } }
      - file: undo.go
        source: func count() { for left := 3; left >= 0; left-- { tick() } }

  # "Not empty" becomes "more than one".
  - language: go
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
      - file: form.go
        source: func bad() bool { return len(problems) > 0 }
        result: func bad() bool { return len(problems) > 1 }
      - file: form.go
        source: func named() bool { return len(name) > 0 }

  # What follows a separator now starts at the separator.
  - language: go
    hint: '\+ ?1 ?:'
    rule:
      pattern: $AT + 1
      inside: { kind: slice_expression, field: start, has: { field: operand, pattern: $TEXT } }
    replace: "{{AT}}"
    defect: The slice of {{TEXT}} starts at {{AT}} instead of just after it, so it takes one element too many.
    examples:
      - file: pair.go
        source: func value() string { return line[colon+1:] }
        result: func value() string { return line[colon:] }
      - file: pair.go
        source: func head() string { return line[:width+1] }

  # A slice from the start is one short, as if its end were inclusive.
  - language: go
    hint: '\[:[a-zA-Z]'
    rule:
      kind: slice_expression
      regex: '\[:[^:]*\]$'
      all: [{ has: { field: operand, pattern: $TEXT } }, { has: { field: end, pattern: $END } }]
    constraints:
      END: { regex: '^[a-zA-Z][\w.]*(\([^()]*\))?$' }
      # A document is mostly cut at white space, which nobody misses.
      TEXT: { not: { regex: '(?i)(code|source|contents?|html|css|\bjs)$' } }
    unless:
      # Nobody misses a character of what is shortened for display.
      - { in: statement, find: '{{match}}.*(\.\.\.["''`]|…)' }
    target: END
    replace: "{{END}}-1"
    defect: The slice of {{TEXT}} ends one before {{END}}, so it loses its last element.
    examples:
      - file: read.go
        source: func got() []byte { return buf[:n] }
        result: func got() []byte { return buf[:n-1] }
      - file: read.go
        source: func reset() []byte { return buf[:0] }

  # A range of whole numbers or characters loses its lowest value.
  - language: go
    hint: ">= (\\d\\w*|'.') && "
    rule:
      pattern: $VALUE >= $LOW
      inside: { any: [{ pattern: $_ && $VALUE < $_HIGH }, { pattern: $_ && $VALUE <= $_HIGH }] }
    constraints:
      LOW: { regex: "^(\\d+|0x[\\da-fA-F]+|'.')$" }
    # What misses a shortcut still gets the right answer the long way.
    unless: { in: function, find: "[fF]ast.?path" }
    replace: "{{VALUE}} > {{LOW}}"
    defect: The range check leaves out its lowest value, so {{VALUE}} is handled wrongly when it is exactly {{LOW}}.
    examples:
      - file: digit.go
        source: func digit(c byte) bool { return c >= '0' && c <= '9' }
        result: func digit(c byte) bool { return c > '0' && c <= '9' }
      - file: digit.go
        source: func busy() bool { return load >= 8 && free < 2 }

  # The guard before an index lets the length itself through.
  - language: go
    hint: '>= len\('
    rule: { pattern: $INDEX >= $END }
    with:
      - { in: END, find: '^(len\()?(?<LIST>[\w.]+?)(\)|\.length|\.(size|len)\(\))$' }
      - {
          in: function,
          find: '{{match}}[^]*\b(return|throw|raise|break)\b[^]*{{LIST}}\[{{INDEX}}\]',
        }
    replace: "{{INDEX}} > {{END}}"
    defect: The guard lets {{INDEX}} equal {{END}}, so {{LIST}} is read one past its end.
    examples:
      - file: pick.go
        source: func pick(n int) *Row { if n >= len(rows) { return nil }; return rows[n] }
        result: func pick(n int) *Row { if n > len(rows) { return nil }; return rows[n] }
      - file: pick.go
        source: func enough(n int) bool { return n >= len(rows) }

  # A check against a maximum moves by one: it refuses the maximum itself, or lets one more by.
  - language: go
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
      - file: retry.go
        source: func next() error { if tries >= maxTries { return ErrGaveUp }; return nil }
        result: func next() error { if tries > maxTries { return ErrGaveUp }; return nil }
      - file: retry.go
        source: func next() error { if waited >= maxWait { return ErrGaveUp }; return nil }

  # The last element is read at the length. Plain to see, so only where there is nothing better.
  - language: go
    fallback: true
    hint: \) ?- ?1\]
    rule:
      pattern: len($LIST) - 1
      inside: { kind: index_expression, has: { field: operand, pattern: $LIST } }
    replace: len({{LIST}})
    defect: "{{LIST}} is indexed at its length, one past its last element."
    examples:
      - file: last.go
        source: func last() Row { return rows[len(rows)-1] }
        result: func last() Row { return rows[len(rows)] }
      - file: last.go
        source: func gaps() int { return len(rows) - 1 }
