variants:
  # Hands on two parameters of one declared type, whose names tell them apart.
  - language: java
    hint: '\w\(.*\b[a-z]\w+, [a-z]\w+[,)]'
    rule:
      pattern: $FIRST
      matches: argument
      precedes: { regex: "^,$", precedes: { pattern: $SECOND, matches: argument } }
      inside:
        kind: argument_list
        inside:
          {
            any:
              [
                { has: { field: name, matches: ordered } },
                { has: { field: type, matches: ordered } },
              ],
          }
    utils:
      argument: { kind: identifier, regex: '^[a-z]\w*[a-zA-Z]$' }
      ordered:
        pattern: $CALLEE
        regex: '^[\w.#:]+$'
        not:
          regex: (?i)equal|same|\beq$|compar|cmp|(^|\W)(max|min|add|plus\w*|sum|is|all|any|zip|hypot|push|of|asList|hash|hashCode|log|debug|info|warn\w*|error\w*|trace|s?print\w*|format|assert\w*|check\w*)$|overlap|intersect|union|distance|^(console|log|logger)\.
    with:
      - { in: function, find: '(?<![^])[^{]*[(,]\s*(final )?(?<TYPE>\w+(\[\])?) {{FIRST}}\s*[,)]' }
      - { in: function, find: '(?<![^])[^{]*[(,]\s*(final )?{{TYPE}} {{SECOND}}\s*[,)]' }
    unless:
      - { in: FIRST, find: "^{{SECOND}}$" }
      - { in: TYPE, find: ^Object$ }
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: Bank.java
        source: class Bank { void pay(String payer, String payee) { transfer(payer, payee, FEE); } }
        result: class Bank { void pay(String payer, String payee) { transfer(payee, payer, FEE); } }
      - file: Bank.java
        source: class Bank { void pay(String payer, long cents) { charge(payer, cents); } }
