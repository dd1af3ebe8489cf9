variants:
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
      - { in: NAME, find: "^_*do[A-Z_]|(Internal|Impl|Inner|_internal|_impl|_inner)$|.{25}" }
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
