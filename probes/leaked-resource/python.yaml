variants:
  # `with` becomes an assignment, for the types whose `__enter__` only returns the object.
  # A script that is about to end leaks nothing.
  - language: python
    hint: '\bwith .* as \w+:'
    rule:
      kind: with_statement
      not: { has: { kind: comment } }
      inside: { kind: function_definition, stopBy: end }
      all:
        - has:
            kind: with_clause
            not: { has: { nthChild: 2 } }
            has:
              has:
                kind: as_pattern
                all:
                  - has: { kind: call, pattern: $OPENING, has: { field: function, pattern: $OPEN } }
                  - has: { kind: as_pattern_target, pattern: $RESOURCE, regex: ^\w+$ }
        - has: { field: body, pattern: $BODY }
    constraints:
      OPEN:
        regex: ^((io|os|gzip|codecs|tarfile|\w*path)\.)?(fd)?open$|\b(urlopen|socket|create_connection|ZipFile|SMTP|ClientSession|(requests|httpx)\.(Session|Client|AsyncClient))$
    with:
      - { in: BODY, find: '\b{{RESOURCE}}\b' }
    unless:
      - { in: BODY, find: '\b{{RESOURCE}}\.a?close\(' }
      - { in: function, find: '^(async )?def main\(' }
      - find: ^(from|import) (setuptools|distutils)\b
    replace: |
      {{RESOURCE}} = {{OPENING}}
      {{BODY}}
    examples:
      - file: config.py
        source: |
          def load(path):
              with open(path) as file:
                  for line in file:
                      yield parse(line)
        result: |
          def load(path):
              file = open(path)
              for line in file:
                  yield parse(line)
      - file: fetch.py
        source: |
          async def main():
              async with httpx.AsyncClient() as client:
                  await client.get(URL)
      # This block ends a transaction; it does not close the connection.
      - file: store.py
        source: |
          def save(path, row):
              with sqlite3.connect(path) as db:
                  db.execute(INSERT, row)

  # A `try` whose `finally` only closes gives way to its body.
  - language: python
    hint: \.(a?close|disconnect)\(\)
    rule:
      kind: try_statement
      not: { has: { any: [{ kind: except_clause }, { kind: comment }] } }
      all:
        - has: { field: body, pattern: $BODY }
        - has: &python-finally
            kind: finally_clause
            pattern: $FINALLY
            regex: ^finally:\s+(await )?[\w.]+\.(a?close|disconnect)\(\)$
            not: { regex: '\bself\.\w+\(' }
    with:
      - &closed { in: FINALLY, find: '(?<RESOURCE>[\w.#]*\w)\??\.\w+\(' }
      - &used { in: BODY, find: '\b{{RESOURCE}}\b' }
    unless: &python-closed-anyway
      - { in: BODY, find: '\b{{RESOURCE}}\.(a?close|disconnect)\(' }
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: store.py
        source: |
          def count(pool):
              db = pool.connect()
              try:
                  return db.count()
              finally:
                  db.close()
        result: |
          def count(pool):
              db = pool.connect()
              return db.count()
      - file: store.py
        source: |
          def count(db):
              try:
                  return db.count()
              finally:
                  log.flush()

  # The same with an `except`: only the `finally` goes.
  - language: python
    hint: \.(a?close|disconnect)\(\)
    rule:
      kind: try_statement
      all:
        - has: { kind: except_clause }
        - has: { field: body, pattern: $BODY }
        - has: *python-finally
    with: [*closed, *used]
    unless: *python-closed-anyway
    target: FINALLY
    replace: ""
    anchors: [function]
    examples:
      - file: store.py
        source: |
          def count(pool):
              db = pool.connect()
              try:
                  return db.count()
              except TimeoutError:
                  return 0
              finally:
                  db.close()
        result: &python-unclosed |
          def count(pool):
              db = pool.connect()
              try:
                  return db.count()
              except TimeoutError:
                  return 0
      - file: store.py
        source: *python-unclosed
