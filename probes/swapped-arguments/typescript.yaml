variants:
  # Hands on two parameters of one declared type, so the swap compiles whatever the callee is.
  # Their names must tell them apart, and the callee must care about the order.
  - language: typescript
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

  # Calls a function of the same file whose first two parameters have one type, or none.
  - language: typescript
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

  # Calls of the standard library that take two of a kind, in an order that is easy to forget.
  - language: typescript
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
