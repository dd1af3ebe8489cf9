variants:
  # Drops the negation from a guard.
  - language: rust
    hint: if !
    rule:
      pattern: "!$TEST"
      inside: { kind: if_expression, field: condition }
    constraints:
      TEST: { not: { any: [{ kind: parenthesized_expression }, { regex: ^cfg! }] } }
    with:
      - { in: match, find: "(?<CONDITION>.+)" }
    unless: &idle # Nothing but a diagnostic hangs on it.
      - { in: statement, find: '(?<![^]).*\n\s*[\w.:()]*([dD]ebug|[tT]race)\w*!?[.(]' }
    replace: "{{TEST}}"
    examples:
      - file: src/access.rs
        source: fn check() -> Checked { if !allowed(role) { return Err(Denied); } Ok(()) }
        result: fn check() -> Checked { if allowed(role) { return Err(Denied); } Ok(()) }
      - file: src/access.rs
        source: fn denied() -> bool { !allowed(role) }

  # Turns round the one comparison of a guard; an order only between two named values.
  - language: rust
    hint: if .* ([!=]=|[<>]=?) .* \{
    rule:
      kind: binary_expression
      inside: { kind: if_expression, field: condition }
      regex: '^[\w.()\[\]]+ ([!=]= ([\w.()\[\]:]+|"[^"]*")|[<>]=? [a-zA-Z][\w.()]*)$'
    with:
      - { in: match, find: "(?<CONDITION>.+? (?<OP>[!=]==?|[<>]=?|not in|in|is not|is) .+)" }
      - { in: statement, find: '{{match}}[)\s{:]*(throw|raise|return|continue|break)\b' }
    unless: *idle
    target: OP
    replace: >-
      {{#if (matches OP "^!")}}{{sub OP "!" "="}}{{else if (matches OP "^=")}}{{sub OP "^=" "!"}}
      {{~else if (matches OP "<")}}{{sub OP "<" ">"}}{{else if (matches OP ">")}}{{sub OP ">" "<"}}
      {{~else if (matches OP "not")}}{{sub OP " ?not ?" ""}}{{else if (matches OP "in")}}not in
      {{~else}}is not{{/if}}
    examples:
      - file: src/owner.rs
        source: fn check() -> Checked { if post.author != user.id { return Err(Denied); } Ok(()) }
        result: fn check() -> Checked { if post.author == user.id { return Err(Denied); } Ok(()) }
      - file: src/owner.rs
        source: fn check() -> Checked { if count > 0 { return Err(Busy); } Ok(()) }
