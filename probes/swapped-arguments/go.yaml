variants:
  # Hands on two parameters of one declared type, whose names tell them apart.
  - language: go
    hint: '\w\(.*\b[a-z]\w+, [a-z]\w+[,)]'
    rule:
      pattern: $FIRST
      matches: argument
      precedes: { regex: "^,$", precedes: { pattern: $SECOND, matches: argument } }
      inside: { kind: argument_list, inside: { has: { field: function, matches: ordered } } }
    utils: &calls
      argument: { kind: identifier, regex: '^[a-z]\w*[a-zA-Z]$' }
      ordered:
        pattern: $CALLEE
        regex: '^[\w.#:]+$'
        not:
          regex: (?i)equal|same|\beq$|compar|cmp|(^|\W)(max|min|add|plus\w*|sum|is|all|any|zip|hypot|push|of|asList|hash|hashCode|log|debug|info|warn\w*|error\w*|trace|s?print\w*|format|assert\w*|check\w*)$|overlap|intersect|union|distance|^(console|log|logger)\.
    with:
      - { in: function, find: '(?<![^])func.*[(,] ?{{FIRST}}(, \w+)* (?<TYPE>[\w.*\[\]]+)[,)]' }
      - { in: function, find: '(?<![^])func.*[(,] ?{{SECOND}}(, \w+)* {{TYPE}}[,)]' }
    unless:
      - &same { in: FIRST, find: "^{{SECOND}}$" }
      - { in: function, find: '\b({{FIRST}}|{{SECOND}})(, \w+)* :=' }
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: bank.go
        source: func pay(payer, payee string) { transfer(payer, payee, fee) }
        result: func pay(payer, payee string) { transfer(payee, payer, fee) }
      - file: bank.go
        source: func pay(payer string, cents int) { charge(payer, cents) }

  # Calls a function of the same file, with the first two arguments swapped.
  - language: go
    hint: '\w\([a-z][\w.]+, [a-z][\w.]+[,)]'
    rule:
      pattern: $FIRST
      matches: argument
      nthChild: 1
      precedes: { regex: "^,$", precedes: { pattern: $SECOND, matches: argument } }
      inside: { regex: '^\(', inside: { has: { field: function, matches: ordered } } }
    utils:
      <<: *calls
      argument:
        {
          regex: '^[a-z][\w.]*[a-zA-Z]$',
          not: { regex: ^(true|false|null|nil|undefined|self|this)$ },
        }
    with:
      - find: '^func {{CALLEE}}\(\w{2,}(, \w{2,}[ ,]| (\S+), \w{2,} \2[,)])'
    unless: *same
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: bank.go
        source: |
          func transfer(from, to string) { post(from + to) }
          func pay() { transfer(order.Buyer, order.Seller) }
        result: |
          func transfer(from, to string) { post(from + to) }
          func pay() { transfer(order.Seller, order.Buyer) }
      - file: bank.go
        source: func pay() { transfer(order.Buyer, order.Seller) }

  # Calls of the standard library that take two of a kind, in an order that is easy to forget.
  - language: go
    hint: ((strings|bytes)\.(Has|Trim|Cut|Contains|Index|Split)\w*|errors\.Is|os\.(Rename|Symlink)|filepath\.(Rel|Match))\(
    rule:
      pattern: $FIRST
      nthChild: 1
      precedes: { regex: "^,$", precedes: { pattern: $SECOND } }
      inside: { regex: '^\([^\n]*$', inside: { has: { field: function, pattern: $CALLEE } } }
    constraints:
      FIRST: { regex: '^&?[a-zA-Z][\w.]*(\([^()]*\))?$' }
      SECOND: { regex: '^([a-zA-Z][\w.]*|"[^"]+")$' }
      CALLEE:
        regex: ^((strings|bytes)\.((Has|Trim|Cut)(Prefix|Suffix)|Contains|Index|Split|Cut)|os\.(Rename|Symlink)|filepath\.(Rel|Match))$
    unless: *same
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: route.go
        source: func api() bool { return strings.HasPrefix(path, prefix) }
        result: func api() bool { return strings.HasPrefix(prefix, path) }
      - file: route.go
        source: func same() bool { return strings.EqualFold(path, prefix) }
