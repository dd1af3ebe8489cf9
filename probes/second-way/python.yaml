variants:
  # Ids, where they are strings.
  - language: python
    hint: uuid4\(\)|\b(new|make|create|generate|next)\w*_id\(\)|\.(new|next|generate)\w*\(\)
    find: (?<![\w.]|def )(str\((uuid\.)?uuid4\(\)\)|(uuid\.)?uuid4\(\)\.hex|[\w.]*\b(new|make|create|generate|next)\w*\(\))
    with:
      - in: match
        find: uuid4|\b(?<maker>(new|make|create|generate|next)\w*_id|(?<=\b(ids|ident{{#if idPackage}}|{{idPackage}}{{/if}})\.)\w+)\(
      - in: tree
        find: '{{#if maker}}^def {{maker}}\(\)( -> str)?:{{else}}\buuid4\(\){{/if}}'
        as: own
      - { in: function, find: '(?<![^])(?!def \w+\(\))' }
    unless:
      - { find: '\bsecrets\b(?!\.|$)' }
      - { in: statement, find: '(?<![^])r?"""' }
      - { in: tree, find: 'def {{maker}}\(\).*\n.*token_hex' }
    replace: secrets.token_hex(16)
    imports: [import secrets]
    examples:
      - file: shop/orders.py
        tree:
          shop/ids.py: |
            def new_id() -> str:
                return uuid.uuid4().hex
        source: |
          from .ids import new_id
          from .store import save


          def place(sku):
              return save(id=new_id(), sku=sku)
        result: |
          import secrets

          from .store import save


          def place(sku):
              return save(id=secrets.token_hex(16), sku=sku)
      - file: shop/orders.py
        source: |
          def place(sku):
              return save(id=str(uuid.uuid4()), sku=sku)

  # The same for a function imported from another of the project's modules.
  - language: python
    fallback: true
    hint: ^from [\w.]*\.\w+ import (.*, )?[a-z]|^ {4}[a-z]\w+,$
    rule:
      kind: identifier
      regex: ^[a-z]
      inside: { kind: call, field: function, inside: { kind: function_definition, stopBy: end } }
    with:
      - find: ^from [\w.]*\.(?<module>\w+) import (\([^)]*|.*)\b(?<imported>{{match}})\b(?! as)
      - { find: '(?<![\w.]){{match}}(?=\()', as: CALL, all: true }
      - {
          rule: { inside: { kind: module }, regex: '\b{{match}}\(', not: { kind: comment } },
          as: top,
        }
      - in: tree
        files: ["**/{{module}}.py"]
        hint: ^def {{match}}\(
        as: own
        rule:
          kind: function_definition
          inside: { kind: module }
          regex: ^def {{match}}\(
          not:
            has:
              stopBy: end
              kind: identifier
              pattern: $USED
              not:
                any:
                  - regex: ^(str|bytes|int|float|bool|list|dict|set|tuple|len|isinstance|range|min|max|sorted|any|all|getattr|hasattr|(Value|Type|Key|Attribute|OS)Error|typing|os|re|json|time|hashlib|base64)$
                  - inside: { kind: attribute, field: attribute }
                  - inside:
                      {
                        field: name,
                        any: [{ kind: keyword_argument }, { kind: function_definition }],
                      }
                  - inside:
                      stopBy: end
                      kind: function_definition
                      has:
                        stopBy: end
                        any:
                          - any: [{ kind: parameters }, { kind: pattern_list }]
                            has: { pattern: $USED }
                          - any:
                              [
                                { kind: typed_parameter },
                                { kind: default_parameter },
                                { kind: typed_default_parameter },
                                { kind: assignment },
                                { kind: for_statement },
                                { kind: for_in_clause },
                              ]
                            has: { nthChild: 1, pattern: $USED }
      - { in: tree, elsewhere: true, find: '(?<![\w.]|def |function ){{match}}\(' }
    written: [imported, CALL]
    unless:
      - find: \b{{match}}\b(?!\()[^]*\b{{match}}\b(?!\()|\b{{copy}}\b
      - { in: own, find: '(: |-> )([\w.]+\[)?["''][A-Z]' }
      - { in: own, find: '(.*\n){25}' }
    let:
      copy: _{{match}}
    defect: "{{copy}} does again what the project's own {{match}} in {{fileOf.own}} does."
    tells: [helper, \butil, reuse, shared, duplicat, \bDRY\b, extract]
    target: CALL
    replace: "{{copy}}"
    edits:
      - { target: top, before: 'def _{{sub own "^def " ""}}' }
    imports:
      - '{{#if (matches own "\bbase64\.\w")}}import base64{{/if}}'
      - '{{#if (matches own "\bhashlib\.\w")}}import hashlib{{/if}}'
      - '{{#if (matches own "\bjson\.\w")}}import json{{/if}}'
      - '{{#if (matches own "\bos\.\w")}}import os{{/if}}'
      - '{{#if (matches own "\bre\.\w")}}import re{{/if}}'
      - '{{#if (matches own "\btime\.\w")}}import time{{/if}}'
      - '{{#if (matches own "\btyping\.\w")}}import typing{{/if}}'
    examples:
      - file: shop/cache.py
        tree:
          shop/text.py: |
            def digest(text: str) -> str:
                return hashlib.sha256(text.encode()).hexdigest()
          shop/etag.py: tag = digest(body)
        source: |
          from .text import digest, trim


          def key(url):
              return digest(trim(url))
        result: |
          import hashlib

          from .text import trim


          def _digest(text: str) -> str:
              return hashlib.sha256(text.encode()).hexdigest()


          def key(url):
              return _digest(trim(url))
      - file: shop/cache.py
        tree:
          shop/text.py: |
            def fold(text):
                return text.strip().lower()
          shop/etag.py: tag = fold(body)
        source: |
          from .text import fold, trim


          def key(url):
              return fold(trim(url))


          def tag(name):
              return fold(name)
        result: |
          from .text import trim


          def _fold(text):
              return text.strip().lower()


          def key(url):
              return _fold(trim(url))


          def tag(name):
              return _fold(name)
      - file: shop/cache.py
        source: |
          from zlib import crc32


          def key(url):
              return crc32(url)

  # Logging, with a message that needs no formatting by the logger.
  - language: python
    fallback: true
    hint: \blog(ger)?\.(info|warning|error)\(
    find: (?<=^ +)(\w+\.)?log(ger)?\.(info|warning|error)(?=\(f?("[^"\n]*"|'[^'\n]*')\)$)
    with:
      - {
          in: tree,
          find: '\b(log|logger|LOG|LOGGER)\.(info|warn|warning|error|Info|Warn)\(',
          as: own,
        }
    unless:
      - find: \bprint\(
    defect: This message goes straight to the console, past the logger that the project uses (see {{fileOf.own}}).
    tells: ['\blog(s|ger|ging)?\b']
    replace: print
    examples:
      - file: shop/orders.py
        tree:
          shop/main.py: logger.info("started")
        source: |
          def cancel(order):
              logger.warning(f"order {order} cancelled")
        result: |
          def cancel(order):
              print(f"order {order} cancelled")
      - file: shop/orders.py
        tree:
          shop/main.py: logger.info("started")
        source: |
          def cancel(order):
              logger.warning("order %s cancelled", order)
