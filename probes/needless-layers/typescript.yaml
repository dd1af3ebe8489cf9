variants:
  # A new function. Generic, overloaded and destructuring ones cannot be forwarded by name alone.
  - language: typescript
    hint: \bfunction \w+\(|\bconst \w+ = (async )?\(
    rule:
      any:
        - kind: function_declaration
          has: { field: name, pattern: $NAME }
        - kind: arrow_function
          inside:
            kind: variable_declarator
            has: { field: name, pattern: $NAME }
            not: { has: { nthChild: 3 } }
      all:
        - has: { field: parameters, pattern: $PARAMS }
        - has: { field: body, kind: statement_block, pattern: $BODY, has: { nthChild: 2 } }
    written: [match]
    with:
      - in: top
        find: (?<![^])(export )?(?<keyword>(async )?function|const) {{NAME}}(?<signature>(?:\(| = (async )?\()[^{]*?)\{$
      - { in: NAME, find: "^(?!use[A-Z])[a-z]" }
      - &typescript-arguments
        in: PARAMS
        find: (?<=(^\(|,)\s*)\w+(?=\??\s*[:,)=]|\s*$)
        as: ARG
        all: true
    unless:
      - &typescript-unforwardable
        in: PARAMS
        find: '[{/''"`]|\.\.\.|(?<!\w)\[|.\(|<[^>]*,|\bthis\b|\b_|(,[^,]+){4}'
      - { in: top, find: '\b(arguments|this|asserts|never)\b|\.stack\b' }
      - find: \b({{middle}}|{{inner}})\b|function {{NAME}}\b[^]*function {{NAME}}\b
      # A name that is a layer already, or so long that a formatter would wrap the new lines.
      - &layered {
          in: NAME,
          find: "^_*do[A-Z_]|(Internal|Impl|Inner|_internal|_impl|_inner)$|.{25}",
        }
    let:
      middle: "{{NAME}}Internal"
      inner: "{{NAME}}Impl"
      args: '{{join all.ARG ", "}}'
      end: '{{#if (matches keyword "const")}}{{semi}}{{/if}}'
    target: BODY
    replace: |
      {
        return {{middle}}({{args}}){{semi}}
      }{{end}}

      {{keyword}} {{middle}}{{signature}}{
        return {{inner}}({{args}}){{semi}}
      }{{end}}

      {{keyword}} {{inner}}{{signature}}{{BODY}}
    examples:
      - file: src/price.ts
        source: |
          export const total = (items: Item[], rate = 0): number => {
            const net = sum(items)
            return net + net * rate
          }
        result: |
          export const total = (items: Item[], rate = 0): number => {
            return totalInternal(items, rate)
          }

          const totalInternal = (items: Item[], rate = 0): number => {
            return totalImpl(items, rate)
          }

          const totalImpl = (items: Item[], rate = 0): number => {
            const net = sum(items)
            return net + net * rate
          }
      - file: src/users.js
        source: |
          export async function loadUser(id) {
              const rows = await db.query(USER, [id]);
              return rows[0];
          }
        result: |
          export async function loadUser(id) {
              return loadUserInternal(id);
          }

          async function loadUserInternal(id) {
              return loadUserImpl(id);
          }

          async function loadUserImpl(id) {
              const rows = await db.query(USER, [id]);
              return rows[0];
          }
      - file: src/price.ts
        source: |
          export function total({ items, rate }: Order): number {
            const net = sum(items);
            return net + net * rate;
          }

  # A new method of a class. JavaScript has no `private`, so its layers go unmarked.
  - language: typescript
    hint: ^\s+((public|private|protected|async) )*(?!if|for|while|switch|constructor)\w+\(.*\{$
    rule:
      kind: method_definition
      inside: { kind: class_body }
      all:
        - has: { field: name, pattern: $NAME }
        - has: { field: parameters, pattern: $PARAMS }
        - has: { field: body, pattern: $BODY, has: { nthChild: 2 } }
    written: [match]
    with:
      - in: match
        find: (?<![^])((public|private|protected) )?(?<async>async )?(?!constructor)[a-z]\w*(?<signature>\([^{]*?)\{$
      - *typescript-arguments
    unless:
      - *typescript-unforwardable
      - { in: match, find: '\b(arguments|asserts|never)\b|\bthis is\b' }
      - find: \b({{middle}}|{{inner}})\b
      - *layered
    let:
      middle: "{{NAME}}Internal"
      inner: "{{NAME}}Impl"
      args: '{{join all.ARG ", "}}'
      modifiers: '{{#if (matches file "tsx?$")}}private {{/if}}{{async}}'
    target: BODY
    replace: |
      {
        return this.{{middle}}({{args}}){{semi}}
      }

      {{modifiers}}{{middle}}{{signature}}{
        return this.{{inner}}({{args}}){{semi}}
      }

      {{modifiers}}{{inner}}{{signature}}{{BODY}}
    examples:
      - file: src/cart.ts
        source: |
          export class Cart {
            add(item: Item): void {
              this.items.push(item);
              this.total += item.price;
            }
          }
        result: |
          export class Cart {
            add(item: Item): void {
              return this.addInternal(item);
            }

            private addInternal(item: Item): void {
              return this.addImpl(item);
            }

            private addImpl(item: Item): void {
              this.items.push(item);
              this.total += item.price;
            }
          }
      - file: src/cart.ts
        source: |
          export class Cart {
            static of(item: Item): Cart {
              const cart = new Cart();
              return cart.with(item);
            }
          }
