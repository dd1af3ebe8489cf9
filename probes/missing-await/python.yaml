variants:
  # A coroutine that is not awaited never runs. Type checkers say so, but only in a typed function.
  - language: python
    hint: ^\s*(\w+ = )?await [\w.]+\(
    rule:
      pattern: await $CALL
      inside:
        any:
          - kind: expression_statement
          - { kind: assignment, has: { field: left, kind: identifier } }
    constraints: &python-call
      CALL: { kind: call, has: { field: function, pattern: $CALLEE, regex: '^[\w.]+$' } }
    with:
      - { in: function, find: '(?<![^])async def \w+\([^:]*\):' }
    unless:
      - { in: CALLEE, find: gather|create_task|ensure_future|run_in_executor }
    replace: "{{CALL}}"
    defect: "{{CALLEE}} is not awaited, so it gives a coroutine that never runs."
    examples:
      - file: app/orders.py
        source: |
          async def place(order):
              await store.save(order)
        result: |
          async def place(order):
              store.save(order)
      - file: app/orders.py
        source: |
          async def place(order: Order) -> None:
              await store.save(order)

  # In a typed function the call is started as a task that nobody waits for. A parameter may give
  # an awaitable that is no coroutine, and nobody would start a task in order to sleep or wait.
  # Closing in the background is mostly harmless.
  - language: python
    hint: ^\s*await [\w.]+\(
    rule:
      pattern: await $CALL
      inside: { kind: expression_statement }
    constraints: *python-call
    with:
      - { in: function, find: '(?<![^])async def \w+\(([^()]*: |[^()]*\) -> )' }
    unless:
      - { in: CALLEE, find: '^(asyncio|anyio|trio)\.|sleep|wait|acquire|close|__|\.app$' }
      - { find: '^(import|from) (trio|anyio|curio)\b' }
      - { in: function, find: '\b{{CALLEE}}: ' }
    replace: asyncio.create_task({{CALL}})
    imports: [import asyncio]
    examples:
      - file: app/orders.py
        source: |
          import asyncio


          async def place(order: Order) -> None:
              await store.save(order)
              await asyncio.sleep(1)
        result: |
          import asyncio


          async def place(order: Order) -> None:
              asyncio.create_task(store.save(order))
              await asyncio.sleep(1)
      - file: app/orders.py
        source: |
          async def reply(send: Send) -> None:
              await send(DONE)

  # A coroutine is always true, and type checkers let that pass.
  - language: python
    hint: if (not )?await [\w.]+\(
    rule:
      pattern: await $CALL
      any:
        [{ inside: { kind: not_operator } }, { inside: { kind: if_statement, field: condition } }]
    constraints: *python-call
    replace: "{{CALL}}"
    defect: "{{CALLEE}} is not awaited, so the test looks at the pending result, which always counts as true."
    examples:
      - file: app/login.py
        source: |
          async def login(token: str) -> None:
              if not await verify(token):
                  raise Denied()
        result: |
          async def login(token: str) -> None:
              if not verify(token):
                  raise Denied()
      - file: app/login.py
        source: |
          async def login(token: str) -> bool:
              return await verify(token)
