variants:
  # Hands on two parameters of one declared type, whose names tell them apart.
  - language: rust
    hint: '\w\(.*\b[a-z]\w+, [a-z]\w+[,)]'
    rule:
      pattern: $FIRST
      matches: argument
      precedes: { regex: "^,$", precedes: { pattern: $SECOND, matches: argument } }
      inside: { kind: arguments, inside: { has: { field: function, matches: ordered } } }
    utils:
      argument: { kind: identifier, regex: '^[a-z]\w*[a-zA-Z]$' }
      ordered:
        pattern: $CALLEE
        regex: '^[\w.#:]+$'
        not:
          regex: (?i)equal|same|\beq$|compar|cmp|(^|\W)(max|min|add|plus\w*|sum|is|all|any|zip|hypot|push|of|asList|hash|hashCode|log|debug|info|warn\w*|error\w*|trace|s?print\w*|format|assert\w*|check\w*)$|overlap|intersect|union|distance|^(console|log|logger)\.
    with:
      - { in: function, find: '(?<![^])[^{]*[(,]\s*{{FIRST}}: (?<TYPE>&?[\w:\[\]]+)\s*[,)]' }
      - { in: function, find: '(?<![^])[^{]*[(,]\s*{{SECOND}}: {{TYPE}}\s*[,)]' }
    unless:
      - &same { in: FIRST, find: "^{{SECOND}}$" }
      - { in: function, find: '\blet [^=]*\b({{FIRST}}|{{SECOND}})\b' }
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: src/bank.rs
        source: "fn pay(payer: &str, payee: &str) { transfer(payer, payee, FEE); }"
        result: "fn pay(payer: &str, payee: &str) { transfer(payee, payer, FEE); }"
      - file: src/bank.rs
        source: "fn pay(payer: &str, payee: &str) { let payee = find(payee); transfer(payer, payee); }"
      - file: src/bytes.rs
        source: "fn only(byte: u8) -> Span { Span::new(byte, byte) }"

  # Calls of the standard library that take two of a kind, in an order that is easy to forget.
  - language: rust
    hint: fs::(rename|copy|hard_link)\(
    rule:
      pattern: $FIRST
      nthChild: 1
      precedes: { regex: "^,$", precedes: { pattern: $SECOND } }
      inside: { regex: '^\([^\n]*$', inside: { has: { field: function, pattern: $CALLEE } } }
    constraints:
      FIRST: &named { regex: '^&?[a-zA-Z][\w.]*(\([^()]*\))?$' }
      SECOND: *named
      CALLEE: { regex: "fs::(rename|copy|hard_link)$" }
    unless: *same
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: src/files.rs
        source: fn publish() -> Done { fs::rename(&draft, &target) }
        result: fn publish() -> Done { fs::rename(&target, &draft) }
      - file: src/files.rs
        source: fn publish() -> Done { fs::write(&target, &text) }
