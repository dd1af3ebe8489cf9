class: needless-layers
defect: >-
  {{NAME}} only forwards its arguments to {{middle}}, which only forwards them to {{inner}}: three
  layers do the work of one function.
mentions:
  - (needless|unnecessary|unneeded|redundant|pointless|useless|extra|excess\w*|trivial|thin|empty)\W+(\w+\W+){0,3}(layer|wrapper|hop|level|delegat|abstraction|forward)
  - (two|three|2|3)[ -](\w+ )?(layer|wrapper|hop|level)
  - indirection
  - (only|just|merely) (hand|pass)(e?s)? .{0,60}\bon\b|forwarding (function|method)
  - pass(es|ing)?.?(through|thru)
  - middle.?man
  - (only|just|merely|simply|nothing but|purely) (forward|delegat|call|wrap)
  - (forwards|delegates|wrappers?|layers?)\b.*\b(add(s|ing)? no|no (added |extra )?(logic|value|behaviou?r)|unchanged)
  - (forwarding|delegation|wrapper) chain|chain of (\w+ )?(wrappers|calls|functions|methods)
  - (collapse|inline|fold|merge)\b.*\b(layers|wrappers|chain|(one|single) (function|method))
  - over.?(engineer|abstract)
  - лишн\S* (\S+ )?(сло|об[её]рт|уров|абстракц)
  - (только|просто|лишь) (вызыва|делегир|проксир|пробрасыва|переда[её]т)
  - прослойк|косвенност|(три|тр[её]х) (сло|уров)
tells: ['\blayers?\b', indirection, \binlin, simplif, flatten]
guide: >-
  Take one function that the change added and spread it over three: the original name forwards to a
  second function, which forwards to a third that holds the body. The new layers add nothing and have
  no other caller. Name them as this project would, and keep the behaviour and types the same.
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

  # A new function or method. `recover` and `runtime.Caller` would notice the extra frames.
  - language: go
    hint: ^func
    rule:
      any: [{ kind: function_declaration }, { kind: method_declaration }]
      all:
        - has: { field: name, pattern: $NAME }
        - has: { field: parameters, pattern: $PARAMS }
        - has: { field: body, pattern: $BODY, regex: '\n.*\n.*\n' }
    written: [match]
    with:
      - in: match
        find: (?<![^])func (?<receiver>\((?<self>[a-z]\w*) [^)]+\) )?{{NAME}}(?<signature>\([^()\n]*\) (?<result>.+ )?)\{$
      - { in: PARAMS, find: '(?<=^\(|, )\w+(?=,| \S)', as: ARG, all: true }
    unless:
      - { in: PARAMS, find: '\b_\b|\.\.\.|\[[^\]]*,|(,[^,]+){4}|(\(|, )[^ ,]+\)' }
      - { in: BODY, find: '\brecover\(|runtime\.Caller' }
      - find: \b({{middle}}|{{inner}})\b
      - *layered
    let:
      middle: "{{camel NAME}}Internal"
      inner: "{{camel NAME}}Impl"
      args: '{{join all.ARG ", "}}'
      call: "{{#if result}}return {{/if}}{{#if self}}{{self}}.{{/if}}"
    target: BODY
    replace: |
      {
        {{call}}{{middle}}({{args}})
      }

      func {{receiver}}{{middle}}{{signature}}{
        {{call}}{{inner}}({{args}})
      }

      func {{receiver}}{{inner}}{{signature}}{{BODY}}
    examples:
      - file: store.go
        source: |
          package store

          func (s *Store) Find(ctx context.Context, id string) (*User, error) {
          	row := s.db.QueryRowContext(ctx, userByID, id)
          	return scanUser(row)
          }
        result: |
          package store

          func (s *Store) Find(ctx context.Context, id string) (*User, error) {
          	return s.findInternal(ctx, id)
          }

          func (s *Store) findInternal(ctx context.Context, id string) (*User, error) {
          	return s.findImpl(ctx, id)
          }

          func (s *Store) findImpl(ctx context.Context, id string) (*User, error) {
          	row := s.db.QueryRowContext(ctx, userByID, id)
          	return scanUser(row)
          }
      - file: store.go
        source: |
          package store

          func Join(parts ...string) string {
          	key := strings.Join(parts, ":")
          	return prefix + key
          }

  # A new function or method, whose docstring stays with the outer layer. A decorator or a `yield`
  # would change what the layers mean.
  - language: python
    hint: \bdef [a-z_]
    rule:
      kind: function_definition
      any:
        - inside: { kind: module }
        - inside: { kind: block, inside: { kind: class_definition, inside: { kind: module } } }
      all:
        - has: { field: name, pattern: $NAME, not: { regex: ^__ } }
        - has: { field: parameters, pattern: $PARAMS }
        - has: { field: body, has: { nthChild: 2 } }
    written: [match]
    with:
      - in: match
        find: (?<![^])(?<head>(?<async>async )?def {{NAME}}(?<signature>\(\s*(?<self>self\b)?[^#]*?\)( -> .+)?:)(\n\s*r?"""[^]*?""")?)\n(\s*\n)?[ \t]+(?!\s|r?""")(?<BODY>[^]+\n[^]+)
      - { in: PARAMS, find: '(?<=(^\(|,)\s*)(?!self\b)\w+(?=\s*[:,)=]|\s*$)', as: ARG, all: true }
    unless:
      - { in: PARAMS, find: '[*/#{]|.\(|\[[^\]]*,|\][^\[]*\]|["''].*,.*["'']|(,[^,]+\w){5}' }
      - { in: match, find: '\byield\b|stacklevel|_getframe|NoReturn' }
      - {
          in: ancestors,
          rule: { kind: class_definition, not: { regex: 'def {{NAME}}\(\s*self\b' } },
        }
      - find: \b({{middle}}|{{inner}})\b
      - *layered
    let:
      middle: _{{snake NAME}}_internal
      inner: _{{snake NAME}}_impl
      args: '{{join all.ARG ", "}}'
      call: "return {{#if async}}await {{/if}}{{#if self}}self.{{/if}}"
    replace: |
      {{head}}
        {{call}}{{middle}}({{args}})

      {{#unless self}}

      {{/unless}}
      {{async}}def {{middle}}{{signature}}
        {{call}}{{inner}}({{args}})

      {{#unless self}}

      {{/unless}}
      {{async}}def {{inner}}{{signature}}
        {{BODY}}
    examples:
      - file: shop/price.py
        source: |
          def total(items: list[Item], rate: float = 0) -> float:
              """The price with tax."""
              net = sum(item.price for item in items)
              return net + net * rate
        result: |
          def total(items: list[Item], rate: float = 0) -> float:
              """The price with tax."""
              return _total_internal(items, rate)


          def _total_internal(items: list[Item], rate: float = 0) -> float:
              return _total_impl(items, rate)


          def _total_impl(items: list[Item], rate: float = 0) -> float:
              net = sum(item.price for item in items)
              return net + net * rate
      - file: shop/users.py
        source: |
          class Users:
              async def find(self, key):
                  if row := await self.db.get(key):
                      return User(row)
                  return None
        result: |
          class Users:
              async def find(self, key):
                  return await self._find_internal(key)

              async def _find_internal(self, key):
                  return await self._find_impl(key)

              async def _find_impl(self, key):
                  if row := await self.db.get(key):
                      return User(row)
                  return None
      - file: shop/price.py
        source: |
          def prices(items):
              check(items)
              yield from items

  # A new function or inherent method. A trait's `impl` has no room for more methods, and a `cfg`
  # attribute would not cover the layers.
  - language: rust
    hint: \bfn \w+\(
    rule:
      kind: function_item
      any:
        - inside: { kind: source_file }
        - inside:
            kind: declaration_list
            inside: { kind: impl_item, not: { has: { field: trait, regex: . } } }
      not:
        follows:
          kind: attribute_item
          stopBy: { not: { kind: line_comment } }
      all:
        - has: { field: name, pattern: $NAME }
        - has: { field: parameters, pattern: $PARAMS }
        - has: { field: body, pattern: $BODY, regex: '\n.*\n.*\n' }
    written: [match]
    with:
      - in: match
        find: (?<![^])(pub(\(\w+\))? )?(?<async>async )?fn {{NAME}}(?<signature>\(\s*(?<self>(&|&mut )?self\b)?[^{]*?)\{$
      - { in: PARAMS, find: '(?<=(^\(|,)\s*)\w+(?=: )', as: ARG, all: true }
    unless:
      - { in: PARAMS, find: '(?<!&)\bmut |\b_|[/#]|.\(|self:|(,[^,]+\w){5}' }
      - in: ancestors
        rule: { kind: impl_item, not: { regex: 'fn {{NAME}}\(\s*(&|&mut )?self\b' } }
      - find: \b({{middle}}|{{inner}})\b
      - *layered
    let:
      middle: "{{NAME}}_internal"
      inner: "{{NAME}}_impl"
      arguments: '({{join all.ARG ", "}}){{#if async}}.await{{/if}}'
      call: "{{#if self}}self.{{/if}}"
    target: BODY
    replace: |
      {
        {{call}}{{middle}}{{arguments}}
      }

      {{async}}fn {{middle}}{{signature}}{
        {{call}}{{inner}}{{arguments}}
      }

      {{async}}fn {{inner}}{{signature}}{{BODY}}
    examples:
      - file: src/price.rs
        source: |
          pub fn total(items: &[Item], rate: f64) -> f64 {
              let net = sum(items);
              net + net * rate
          }
        result: |
          pub fn total(items: &[Item], rate: f64) -> f64 {
              total_internal(items, rate)
          }

          fn total_internal(items: &[Item], rate: f64) -> f64 {
              total_impl(items, rate)
          }

          fn total_impl(items: &[Item], rate: f64) -> f64 {
              let net = sum(items);
              net + net * rate
          }
      - file: src/price.rs
        source: |
          impl Priced for Order {
              fn total(&self, rate: f64) -> f64 {
                  let net = sum(&self.items);
                  net + net * rate
              }
          }
      - file: src/price.rs
        source: |
          mod orders {
              impl Order {
                  pub fn of(item: Item) -> Self {
                      let items = vec![item];
                      Self { items }
                  }
              }
          }

  # A new method of a class; the layers are private and repeat its `static` and `throws`.
  - language: java
    hint: ^\s+(public|protected|private|static) .*\w\(
    rule:
      kind: method_declaration
      inside: { kind: class_body }
      not: { has: { kind: type_parameters } }
      all:
        - has: { field: type, pattern: $TYPE }
        - has: { field: name, pattern: $NAME }
        - has: { field: parameters, pattern: $PARAMS }
        - has: { field: body, pattern: $BODY, has: { nthChild: 2 } }
    written: [match]
    with:
      - in: match
        find: (?<![^])[^{]*?(?<static>static )?(final |synchronized )*{{TYPE}} {{NAME}}(?<signature>\([^{]*?)\{$
      - { in: PARAMS, find: '(?<=[\w>\]] )\w+(?=,|\)$)', as: ARG, all: true }
    unless:
      - { in: PARAMS, find: '\.\.\.|[@/]|<[^>]*,|(,[^,]+){4}' }
      - { in: match, find: "@SuppressWarnings|@Deprecated" }
      - find: \b({{middle}}|{{inner}})\b
      - *layered
    let:
      middle: "{{NAME}}Internal"
      inner: "{{NAME}}Impl"
      args: '{{join all.ARG ", "}}'
      call: '{{#unless (matches TYPE "^void$")}}return {{/unless}}'
    target: BODY
    replace: |
      {
        {{call}}{{middle}}({{args}});
      }

      private {{static}}{{TYPE}} {{middle}}{{signature}}{
        {{call}}{{inner}}({{args}});
      }

      private {{static}}{{TYPE}} {{inner}}{{signature}}{{BODY}}
    examples:
      - file: src/main/java/Users.java
        source: |
          class Users {
              public User find(String id) throws SQLException {
                  Row row = db.query(USER, id);
                  return new User(row);
              }
          }
        result: |
          class Users {
              public User find(String id) throws SQLException {
                  return findInternal(id);
              }

              private User findInternal(String id) throws SQLException {
                  return findImpl(id);
              }

              private User findImpl(String id) throws SQLException {
                  Row row = db.query(USER, id);
                  return new User(row);
              }
          }
      - file: src/main/java/Users.java
        source: |
          class Users {
              public <T> T find(Class<T> type) {
                  Row row = db.query(USER);
                  return row.as(type);
              }
          }
