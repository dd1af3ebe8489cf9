variants:
  # A counting loop that indexes its list runs one step too far.
  - language: rust
    hint: \bin \w+\.\.
    rule:
      kind: range_expression
      inside: { kind: for_expression, field: value }
    with:
      - { in: match, find: '^\w+(?<DOTS>\.\.=?)(?<END>[a-zA-Z][\w.]*(\(\))?)$' }
    # One worker more does no harm.
    unless: { in: END, find: thread|worker|cpu }
    target: DOTS
    replace: '{{#if (matches DOTS "=")}}..{{else}}..={{/if}}'
    defect: The loop {{#if (matches DOTS "=")}}leaves out{{else}}runs on to{{/if}} {{END}} itself, so it is off by one step.
    examples:
      - file: src/sum.rs
        source: fn add() { for i in 0..xs.len() { n += xs[i]; } }
        result: fn add() { for i in 0..=xs.len() { n += xs[i]; } }
      - file: src/sum.rs
        source: fn warm() { for _ in 0..100 { ping(); } }
      - file: src/pool.rs
        source: |
          fn start(workers: usize) {
              for _ in 0..workers {
                  spawn(work);
              }
          }

  # What follows a separator now starts at the separator.
  - language: rust
    hint: \+ 1\.\.
    rule:
      pattern: $AT + 1
      precedes: { regex: '^\.\.$' }
      inside: { inside: { kind: index_expression, has: { nthChild: 1, pattern: $TEXT } } }
    replace: "{{AT}}"
    defect: The slice of {{TEXT}} starts at {{AT}} instead of just after it, so it takes one element too many.
    examples:
      - file: src/pair.rs
        source: fn value() -> &str { &line[colon + 1..] }
        result: fn value() -> &str { &line[colon..] }
      - file: src/pair.rs
        source: fn head() -> &str { &line[..width + 1] }

  # A slice from the start is one too long: its end becomes inclusive.
  - language: rust
    hint: '\[\.\.[a-z]'
    rule: { pattern: "$TEXT[..$END]" }
    constraints:
      END: { regex: '^[a-zA-Z][\w.]*(\([^()]*\))?$' }
      # A document is mostly cut at white space, which nobody misses.
      TEXT: { not: { regex: '(?i)(code|source|contents?|html|css|\bjs)$' } }
    unless:
      # Nobody misses a character of what is shortened for display.
      - { in: statement, find: '{{match}}.*(\.\.\.["''`]|…)' }
    target: END
    replace: "={{END}}"
    defect: The slice of {{TEXT}} includes index {{END}}, so it takes one element too many.
    examples:
      - {
          file: src/read.rs,
          source: "fn got() { take(&buf[..n]); }",
          result: "fn got() { take(&buf[..=n]); }",
        }
      - { file: src/read.rs, source: "fn magic() { take(&buf[..4]); }" }

  # The guard before an index lets the length itself through.
  - language: rust
    hint: '>= [\w.]+\.len\(\)'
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
      - file: src/pick.rs
        source: "fn pick(n: usize) -> u8 { if n >= rows.len() { return 0; } rows[n] }"
        result: "fn pick(n: usize) -> u8 { if n > rows.len() { return 0; } rows[n] }"
      - file: src/pick.rs
        source: "fn enough(n: usize) -> bool { n >= rows.len() }"

  # A check against a maximum moves by one: it refuses the maximum itself, or lets one more by.
  - language: rust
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
      - file: src/cart.rs
        source: fn check() -> Checked { if count > MAX_ITEMS { return Err(TooMany); } Ok(()) }
        result: fn check() -> Checked { if count >= MAX_ITEMS { return Err(TooMany); } Ok(()) }
      - file: src/cart.rs
        source: fn clamp() { if size > max_size { size = max_size; } }
