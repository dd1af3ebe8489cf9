class: swapped-arguments
defect: The call to {{CALLEE}} passes {{FIRST}} and {{SECOND}} the wrong way round.
mentions:
  - swap|transpos|interchang|revers|flipp?ed|backwards?|mixed.up|switched|invert
  - (wrong|opposite|incorrect|different) (order|way|position)|other way a?round|out.of.order|argOrder
  - (argument|parameter|param|arg)s?\W{1,2}(\w+ ){0,2}order|order of (the )?(\w+ )?(argument|parameter|param|arg)
  - перепут|местами|переставл|наоборот|поряд\S+ (аргумент|параметр)|(обратн|неверн|неправильн)\S+ поряд
tells:
  [\bswap, (argument|parameter|param|arg)s? order, order of (the )?(argument|parameter|param|arg)]
guide: >-
  Swap two arguments of one call. They must have the same type, so that it still compiles, and
  different roles, so that the result is wrong: not those of a comparison for equality, a sum or
  a log line. Their names, or the callee's, should show which order is right.
variants:
  # Hands on two parameters of one declared type, so the swap compiles whatever the callee is.
  # Their names must tell them apart, and the callee must care about the order.
  - &handed-on
    language: typescript
    hint: '\w\(.*\b[a-z]\w+, [a-z]\w+[,)]'
    utils: &calls
      argument: { kind: identifier, regex: '^[a-z]\w*[a-zA-Z]$' }
      ordered:
        pattern: $CALLEE
        regex: '^[\w.#:]+$'
        not:
          regex: (?i)equal|same|\beq$|compar|cmp|(^|\W)(max|min|add|plus\w*|sum|is|all|any|zip|hypot|push|of|asList|hash|hashCode|log|debug|info|warn\w*|error\w*|trace|s?print\w*|format|assert\w*|check\w*)$|overlap|intersect|union|distance|^(console|log|logger)\.
    rule:
      pattern: $FIRST
      matches: argument
      precedes: { regex: "^,$", precedes: { pattern: $SECOND, matches: argument } }
      inside:
        kind: arguments
        inside:
          {
            any:
              [
                { has: { field: function, matches: ordered } },
                { has: { field: constructor, matches: ordered } },
              ],
          }
    with:
      - in: function
        find: '(?<![^])[^{]*[(,]\s*{{FIRST}}: (?<TYPE>\w+(\[\])?)\s*[,)]'
      - in: function
        find: '(?<![^])[^{]*[(,]\s*{{SECOND}}: {{TYPE}}\s*[,)]'
    unless:
      - &same { in: FIRST, find: "^{{SECOND}}$" }
      - { in: TYPE, find: "^(any|unknown)$" }
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: src/bank.ts
        source: "function pay(payer: string, payee: string) { transfer(payer, payee, FEE); }"
        result: "function pay(payer: string, payee: string) { transfer(payee, payer, FEE); }"
      - file: src/bank.ts
        source: "function pay(payer: string, cents: number) { charge(payer, cents); }"
      - file: src/bank.ts
        source: "function cap(asked: number, limit: number) { return Math.min(asked, limit); }"
  - <<: *handed-on
    language: go
    rule: &in-list
      pattern: $FIRST
      matches: argument
      precedes: { regex: "^,$", precedes: { pattern: $SECOND, matches: argument } }
      inside: { kind: argument_list, inside: { has: { field: function, matches: ordered } } }
    with:
      - { in: function, find: '(?<![^])func.*[(,] ?{{FIRST}}(, \w+)* (?<TYPE>[\w.*\[\]]+)[,)]' }
      - { in: function, find: '(?<![^])func.*[(,] ?{{SECOND}}(, \w+)* {{TYPE}}[,)]' }
    unless:
      - *same
      - { in: function, find: '\b({{FIRST}}|{{SECOND}})(, \w+)* :=' }
    examples:
      - file: bank.go
        source: func pay(payer, payee string) { transfer(payer, payee, fee) }
        result: func pay(payer, payee string) { transfer(payee, payer, fee) }
      - file: bank.go
        source: func pay(payer string, cents int) { charge(payer, cents) }
  - <<: *handed-on
    language: python
    rule: *in-list
    with:
      - { in: function, find: '(?<![^])[^()]*\([^()]*\b{{FIRST}}: (?<TYPE>[\w.]+)\s*[,)]' }
      - { in: function, find: '(?<![^])[^()]*\([^()]*\b{{SECOND}}: {{TYPE}}\s*[,)]' }
    unless:
      - *same
      - { in: TYPE, find: "Any$" }
    examples:
      - file: app/bank.py
        source: "def pay(payer: str, payee: str): transfer(payer, payee, FEE)"
        result: "def pay(payer: str, payee: str): transfer(payee, payer, FEE)"
      - file: app/bank.py
        source: "def pay(payer: str, cents: int): charge(payer, cents)"
  - <<: *handed-on
    language: rust
    rule:
      <<: *in-list
      inside: { kind: arguments, inside: { has: { field: function, matches: ordered } } }
    with:
      - { in: function, find: '(?<![^])[^{]*[(,]\s*{{FIRST}}: (?<TYPE>&?[\w:\[\]]+)\s*[,)]' }
      - { in: function, find: '(?<![^])[^{]*[(,]\s*{{SECOND}}: {{TYPE}}\s*[,)]' }
    unless:
      - *same
      - { in: function, find: '\blet [^=]*\b({{FIRST}}|{{SECOND}})\b' }
    examples:
      - file: src/bank.rs
        source: "fn pay(payer: &str, payee: &str) { transfer(payer, payee, FEE); }"
        result: "fn pay(payer: &str, payee: &str) { transfer(payee, payer, FEE); }"
      - file: src/bank.rs
        source: "fn pay(payer: &str, payee: &str) { let payee = find(payee); transfer(payer, payee); }"
      - file: src/bytes.rs
        source: "fn only(byte: u8) -> Span { Span::new(byte, byte) }"
  - <<: *handed-on
    language: java
    rule:
      <<: *in-list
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
    with:
      - { in: function, find: '(?<![^])[^{]*[(,]\s*(final )?(?<TYPE>\w+(\[\])?) {{FIRST}}\s*[,)]' }
      - { in: function, find: '(?<![^])[^{]*[(,]\s*(final )?{{TYPE}} {{SECOND}}\s*[,)]' }
    unless:
      - *same
      - { in: TYPE, find: ^Object$ }
    examples:
      - file: Bank.java
        source: class Bank { void pay(String payer, String payee) { transfer(payer, payee, FEE); } }
        result: class Bank { void pay(String payer, String payee) { transfer(payee, payer, FEE); } }
      - file: Bank.java
        source: class Bank { void pay(String payer, long cents) { charge(payer, cents); } }

  # Calls a function of the same file whose first two parameters have one type, or none.
  - &declared
    language: typescript
    hint: '\w\([a-z][\w.]+, [a-z][\w.]+[,)]'
    utils:
      <<: *calls
      argument:
        {
          regex: '^[a-z][\w.]*[a-zA-Z]$',
          not: { regex: ^(true|false|null|nil|undefined|self|this)$ },
        }
    rule:
      pattern: $FIRST
      matches: argument
      nthChild: 1
      precedes: { regex: "^,$", precedes: { pattern: $SECOND, matches: argument } }
      inside: { regex: '^\(', inside: { has: { field: function, matches: ordered } } }
    with:
      - find: '(function {{CALLEE}}|const {{CALLEE}} = (async )?)\(\s*\w{2,}(: (string|number|boolean),\s*\w{2,}: \4|,\s*\w{2,}{{#unless (matches file "jsx?$")}}(?!){{/unless}})\s*[,)]'
    unless: *same
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: src/bank.ts
        source: |
          export function transfer(from: string, to: string) { post({ from, to }); }
          transfer(order.buyer, order.seller);
        result: |
          export function transfer(from: string, to: string) { post({ from, to }); }
          transfer(order.seller, order.buyer);
      - file: src/bank.ts
        source: |
          export function charge(from: string, cents: number) { post({ from, cents }); }
          charge(order.buyer, order.total);
  - <<: *declared
    language: go
    with:
      - find: '^func {{CALLEE}}\(\w{2,}(, \w{2,}[ ,]| (\S+), \w{2,} \2[,)])'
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
  - <<: *declared
    language: python
    with:
      - find: 'def {{sub CALLEE "^self\\\." ""}}\(\s*(self,\s*)?(?!self)\w{2,}(,\s*\w{2,}|: ([\w.]+),\s*\w{2,}: \3)\s*[,)]'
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
  - &standard
    language: typescript
    hint: (relative|rename|copyFile|symlink|renameSync|copyFileSync|symlinkSync|[hH]eaders\.(set|append)|\.substr|\.slice)\(.*,
    rule:
      pattern: $FIRST
      nthChild: 1
      precedes: { regex: "^,$", precedes: { pattern: $SECOND } }
      inside: { regex: '^\([^\n]*$', inside: { has: { field: function, pattern: $CALLEE } } }
    constraints:
      FIRST: &named { regex: '^&?[a-zA-Z][\w.]*(\([^()]*\))?$' }
      SECOND: *named
      CALLEE:
        regex: ^((path|posix|path\.posix)\.relative|(fs|fsp|fs\.promises)\.(rename|copyFile|symlink)(Sync)?|[\w.#]*[hH]eaders\.(set|append)|[\w.#]+\.slice)$
    unless: *same
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: src/paths.ts
        source: export const shown = path.relative(root, file);
        result: export const shown = path.relative(file, root);
      - file: src/paths.ts
        source: export const widest = Math.max(left, right);
  - <<: *standard
    language: go
    hint: ((strings|bytes)\.(Has|Trim|Cut|Contains|Index|Split)\w*|errors\.Is|os\.(Rename|Symlink)|filepath\.(Rel|Match))\(
    constraints:
      FIRST: *named
      SECOND: { regex: '^([a-zA-Z][\w.]*|"[^"]+")$' }
      CALLEE:
        regex: ^((strings|bytes)\.((Has|Trim|Cut)(Prefix|Suffix)|Contains|Index|Split|Cut)|os\.(Rename|Symlink)|filepath\.(Rel|Match))$
    examples:
      - file: route.go
        source: func api() bool { return strings.HasPrefix(path, prefix) }
        result: func api() bool { return strings.HasPrefix(prefix, path) }
      - file: route.go
        source: func same() bool { return strings.EqualFold(path, prefix) }
  - <<: *standard
    language: python
    hint: (relpath|os\.(rename|replace|symlink)|shutil\.\w+|urljoin|fnmatch|divmod|\.replace)\(.*,
    constraints:
      FIRST: *named
      SECOND: *named
      CALLEE:
        regex: ^(os\.(path\.relpath|rename|symlink)|shutil\.(copy\w*|move)|[\w.]*(urljoin|fnmatch)|divmod|[\w.]+\.replace)$
    examples:
      - file: app/files.py
        source: shutil.move(draft, final)
        result: shutil.move(final, draft)
      - file: app/files.py
        source: widest = max(left, right)
  - <<: *standard
    language: rust
    hint: fs::(rename|copy|hard_link)\(
    constraints:
      FIRST: *named
      SECOND: *named
      CALLEE: { regex: "fs::(rename|copy|hard_link)$" }
    examples:
      - file: src/files.rs
        source: fn publish() -> Done { fs::rename(&draft, &target) }
        result: fn publish() -> Done { fs::rename(&target, &draft) }
      - file: src/files.rs
        source: fn publish() -> Done { fs::write(&target, &text) }

  # Names that come in pairs nearly always have one type. The same text serves every language.
  - files: ["**/*.{ts,tsx,js,go,py,rs,java}"]
    fallback: true
    hint: ', (\w+\.)?(to|dst|dest|target|new|end|max|height|lng|lon|recipient|receiver|password)\w*[,)]'
    find: '(?<![\w.])(?<CALLEE>[\w.]+)\((?:[\w.]+, )*(?<FIRST>(?<stem>(?:\w+\.)?)(?:from|src|source|old|start|min|width|lat|sender|user(?=name))(?<rest>\w*)), (?<SECOND>\k<stem>(?:(?:to|dst|dest|destination|target|new|end|max|height|lng|lon|recipient|receiver)\k<rest>|password))[,)]'
    unless:
      - {
          in: file,
          find: '(\b(def|func|function|fn) |(//|#|^\s*\*).*){{match}}|^\s*(async )?{{match}}.*\{$',
        }
      - { in: CALLEE, find: "[eE]qual|^func$|^function$|[cC]opy$" }
      # In Rust a password is often an Option, and a user's name is not.
      - { in: SECOND, find: '{{#if (matches file "\.rs$")}}password{{else}}(?!){{/if}}' }
    target: FIRST
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: src/bank.js
        source: ledger.transfer(fromAccount, toAccount, amount);
        result: ledger.transfer(toAccount, fromAccount, amount);
      - file: app/bank.py
        source: "def transfer(from_id, to_id): post(from_id + to_id)"
