variants:
  # Hands on two parameters of one declared type, whose names tell them apart.
  - language: python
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
      - { in: function, find: '(?<![^])[^()]*\([^()]*\b{{FIRST}}: (?<TYPE>[\w.]+)\s*[,)]' }
      - { in: function, find: '(?<![^])[^()]*\([^()]*\b{{SECOND}}: {{TYPE}}\s*[,)]' }
    unless:
      - &same { in: FIRST, find: "^{{SECOND}}$" }
      - { in: TYPE, find: "Any$" }
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: app/bank.py
        source: "def pay(payer: str, payee: str): transfer(payer, payee, FEE)"
        result: "def pay(payer: str, payee: str): transfer(payee, payer, FEE)"
      - file: app/bank.py
        source: "def pay(payer: str, cents: int): charge(payer, cents)"

  # Calls a function of the same file, with the first two arguments swapped.
  - language: python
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
      - find: 'def {{sub CALLEE "^self\\\." ""}}\(\s*(self,\s*)?(?!self)\w{2,}(,\s*\w{2,}|: ([\w.]+),\s*\w{2,}: \3)\s*[,)]'
    unless: *same
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: app/bank.py
        source: |
          def transfer(source, target): post(source + target)
          transfer(order.buyer, order.seller)
        result: |
          def transfer(source, target): post(source + target)
          transfer(order.seller, order.buyer)
      - file: app/bank.py
        source: |
          def charge(source: str, cents: int): post(source * cents)
          charge(order.buyer, order.total)

  # Calls of the standard library that take two of a kind, in an order that is easy to forget.
  - language: python
    hint: (relpath|os\.(rename|replace|symlink)|shutil\.\w+|urljoin|fnmatch|divmod|\.replace)\(.*,
    rule:
      pattern: $FIRST
      nthChild: 1
      precedes: { regex: "^,$", precedes: { pattern: $SECOND } }
      inside: { regex: '^\([^\n]*$', inside: { has: { field: function, pattern: $CALLEE } } }
    constraints:
      FIRST: &named { regex: '^&?[a-zA-Z][\w.]*(\([^()]*\))?$' }
      SECOND: *named
      CALLEE:
        regex: ^(os\.(path\.relpath|rename|symlink)|shutil\.(copy\w*|move)|[\w.]*(urljoin|fnmatch)|divmod|[\w.]+\.replace)$
    unless: *same
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: app/files.py
        source: shutil.move(draft, final)
        result: shutil.move(final, draft)
      - file: app/files.py
        source: widest = max(left, right)
