variants:
  # Drops the negation from a guard.
  - language: go
    hint: (if|;) ![\w.]+.* \{
    rule:
      pattern: "!$TEST"
      inside: { kind: if_statement, field: condition }
    constraints:
      TEST: { not: { kind: parenthesized_expression } }
    with:
      - { in: match, find: "(?<CONDITION>.+)" }
    unless: &idle # Nothing but a diagnostic hangs on it.
      - { in: statement, find: '(?<![^]).*\n\s*[\w.:()]*([dD]ebug|[tT]race)\w*!?[.(]' }
    replace: "{{TEST}}"
    examples:
      - file: access.go
        source: func check() error { if !allowed(role) { return ErrDenied }; return nil }
        result: func check() error { if allowed(role) { return ErrDenied }; return nil }
      - file: access.go
        source: func denied() bool { return !allowed(role) }

  # Turns round the one comparison of a guard; an order only between two named values.
  - &comparison
    language: go
    hint: if .* ([!=]=|[<>]=?) .* \{
    rule:
      kind: binary_expression
      inside: { kind: if_statement, field: condition }
      regex: '^[\w.()\[\]]+ ([!=]= ([\w.()\[\]:]+|"[^"]*")|[<>]=? [a-zA-Z][\w.()]*)$'
      not: { regex: '(?i)^\w*err\w* [!=]= nil$' }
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
      - file: owner.go
        source: func check() error { if post.Author != user.ID { return ErrDenied }; return nil }
        result: func check() error { if post.Author == user.ID { return ErrDenied }; return nil }
      - file: owner.go
        source: func check() error { if count > 0 { return ErrBusy }; return nil }

  # Go's error check the wrong way round: it fails on the first run, so it comes last.
  - <<: *comparison
    language: go
    fallback: true
    hint: err != nil
    rule:
      pattern: err != nil
      inside: { kind: if_statement, field: condition }
    examples:
      - file: save.go
        source: func save() error { if err := put(); err != nil { return err }; return done() }
        result: func save() error { if err := put(); err == nil { return err }; return done() }
      - file: save.go
        source: func failed() bool { return err != nil }
