variants:
  # Only libraries that wait for ever by default: httpx, for one, has a limit of its own.
  - language: python
    hint: timeout\s*=
    rule:
      kind: keyword_argument
      regex: ^timeout\s*=
      not: { regex: None$ }
      inside: { inside: { kind: call, has: { field: function, pattern: $CALL } } }
    constraints:
      CALL:
        regex: (^requests|(?i:session))\.(get|post|put|patch|delete|head|request|send)$|(urlopen|socket\.create_connection|client\.HTTPS?Connection|SMTP(_SSL)?|stub\.[A-Z]\w+)$
    unless: &py-handled [{ in: function, find: 'except .*Timeout|if \w*timeout is None' }]
    replace: ""
    examples:
      - file: app/rates.py
        source: |
          import requests

          TIMEOUT = 5


          def rates(url):
              return requests.get(url, timeout=TIMEOUT).json()
        result: |
          import requests


          def rates(url):
              return requests.get(url).json()
      - file: app/rates.py
        source: |
          def rates(url):
              return httpx.get(url, timeout=5).json()

  # An awaited call loses its `wait_for`. A handler for the time-out would be left with nothing to do.
  - language: python
    hint: wait_for\(
    rule: &py-wait-for
      pattern: asyncio.wait_for($WORK, $$$)
      inside: { kind: await }
    constraints: &py-work
      WORK:
        kind: call
        has:
          {
            field: function,
            pattern: $CALL,
            not: { regex: '(wait|sleep|acquire|join|queue\.get)$' },
          }
    unless: *py-handled
    replace: "{{WORK}}"
    examples:
      - file: app/stock.py
        source: |
          import asyncio


          async def stock(sku):
              return await asyncio.wait_for(warehouse.count(sku), timeout=2)
        result: |
          async def stock(sku):
              return await warehouse.count(sku)
      - file: app/stock.py
        source: |
          async def pause(stop):
              await asyncio.wait_for(stop.wait(), timeout=2)

  # The same where the call is alone in a `try` for the time-out: the handler goes too.
  - language: python
    hint: wait_for\(
    rule:
      kind: try_statement
      all:
        - has: { field: body, pattern: $BODY, not: { has: { nthChild: 2 } } }
        - has: { kind: except_clause, regex: '^except (asyncio\.)?TimeoutError\b[^\n]*\n\s*raise' }
      not: { has: { nthChild: { position: 3, ofRule: { not: { kind: comment } } } } }
    with:
      - { in: BODY, find: '^(?<lead>.*await )asyncio\.wait_for\([\s\S]*\)$' }
      - { in: BODY, rule: *py-wait-for, constraints: *py-work }
    unless: [{ in: function, find: 'if \w*timeout is None' }]
    replace: "{{lead}}{{WORK}}"
    examples:
      - file: app/link.py
        source: |
          async def receive(reader):
              try:
                  data = await asyncio.wait_for(reader.read(1024), 5)
              except asyncio.TimeoutError:
                  raise LinkError("no answer")
              return data
        result: |
          async def receive(reader):
              data = await reader.read(1024)
              return data
      - file: app/link.py
        source: |
          async def receive(reader):
              try:
                  return await asyncio.wait_for(reader.read(1024), 5)
              except asyncio.TimeoutError:
                  raise LinkError("no answer")
              finally:
                  reader.close()

  # A block under a time limit is left bare.
  - language: python
    hint: with .*(timeout|fail_after)\(
    rule:
      kind: with_statement
      regex: ^(async )?with ((asyncio|async_timeout)\.timeout|(trio|anyio)\.fail_after)\([^\n]*\):\n
      has: { field: body, pattern: $BODY }
    with: [{ in: BODY, find: 'await (?<CALL>[\w.]+)\(' }]
    unless: *py-handled
    replace: "{{BODY}}"
    examples:
      - file: app/stock.py
        source: |
          async def stock(sku):
              async with asyncio.timeout(2):
                  reply = await warehouse.count(sku)
                  return reply.total
        result: |
          async def stock(sku):
              reply = await warehouse.count(sku)
              return reply.total
      - file: app/stock.py
        source: |
          async def stock(sku):
              async with lock:
                  return await warehouse.count(sku)

  # A statement that puts a limit on a connection. It must have company in its block.
  - language: python
    hint: \.settimeout\(
    rule:
      kind: expression_statement
      regex: '^[\w.]+\.settimeout\('
      all:
        - not: { regex: '\((0|None|null)\)' }
        - inside: { has: { nthChild: { position: 2, ofRule: { not: { regex: '^(//|/\*|#)' } } } } }
    with: [{ in: match, find: '(?<LINK>[\w.]+)\.(?<SETTER>[sS]et\w+)\(' }]
    unless:
      - {
          in: function,
          find: '{{match}}[\s\S]*{{match}}|(except|catch) .*Timeout|[''"]timeout[''"]',
        }
    replace: ""
    defect: The limit that {{SETTER}} would put on {{LINK}} is missing, so it can hang for ever when the other side does not answer.
    examples:
      - file: app/link.py
        source: |
          def receive(sock):
              sock.settimeout(5)
              return sock.recv(1024)
        result: |
          def receive(sock):
              return sock.recv(1024)
      - file: app/link.py
        source: |
          def receive(sock):
              sock.settimeout(None)
              return sock.recv(1024)
