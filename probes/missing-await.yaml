class: missing-await
defect: "{{CALLEE}} is no longer awaited, so the code carries on before it has finished and misses its failure."
mentions:
  - \b(un|not |never |n't |be |missing |without |no |add |forgot\w* |needs? |lacks? )(an? |the |to |being )?\W{0,2}await|await\W{0,2} is (missing|needed|required)
  - floating.promise|misused.promise|return-await|require-await|unhandled (promise )?rejection|fire.and.forget|dangling.task|unused.(coroutine|awaitable|future)
  - (promise|coroutine|future).{0,40}(truthy|never (run|poll|execut|start)|dropped|discarded|ignored|do(es)? nothing)
  - (not|never|n't|without|no longer) (wait|join)|before .{0,60}(finish|complet|resolv|settl)|(missing|no|never call\w*) \W?(\w+\.)?(Wait|join)\b
  - (без|нет|пропущен|забыт|отсутствует|не хватает)\S* \W?await|не (дожида|ожида|жд[её]т)|не дождавшись
tells: [\bawait, \bwait(s|ing)? (for|until|on)\b, \basync(hronous\w*)?\b.*\b(fix|order|race)]
guide: >-
  Stop waiting for one asynchronous call whose outcome matters: later code depends on it, or its
  failure should be caught. The call must really be asynchronous, and the code must still pass the
  type checker, so choose one whose value is unused or only tested for truth.
variants:
  # A call made for its effect, with code after it or a try around it. Some calls are awaited only
  # for form's sake, and at the end of a script nothing is left to go wrong.
  - &statement
    language: typescript
    hint: (^|[{;])\s*await [\w.#]+\(
    rule:
      pattern: await $CALL
      inside:
        kind: expression_statement
        any:
          - precedes: { stopBy: end, regex: "^[a-zA-Z]", not: { regex: "^(return|break);?$" } }
          - inside: { inside: { kind: try_statement, field: body } }
    constraints: &call
      CALL:
        kind: call_expression
        has: { field: function, pattern: $CALLEE, regex: '^[\w.#]+$' }
        not:
          {
            regex: '(?i)^(Promise\.resolve|import|[\w.]*\b(append|push|log\w*|debug|expect|cancel|close|dispose))\(',
          }
    replace: "{{CALL}}"
    examples:
      - file: src/orders.ts
        source: async function place(order) { await store.save(order); return order.id; }
        result: async function place(order) { store.save(order); return order.id; }
      - file: src/orders.ts
        source: async function total() { const rows = await store.all(); return rows.length; }

  # A promise returned from a try block rejects after the catch has gone by.
  - language: typescript
    hint: return await [\w.#]+\(
    rule:
      pattern: await $CALL
      inside:
        kind: return_statement
        inside: { inside: { kind: try_statement, field: body, has: { kind: catch_clause } } }
    constraints: *call
    replace: "{{CALL}}"
    defect: The promise of {{CALLEE}} is returned from the try block without await, so the catch block never sees its failure.
    examples:
      - file: src/users.ts
        source: async function find(id) { try { return await db.get(id); } catch { return null; } }
        result: async function find(id) { try { return db.get(id); } catch { return null; } }
      - file: src/users.ts
        source: async function find(id) { return await db.get(id); }

  # A promise is always truthy. The compiler objects to `if (promise)`, but not to `if (!promise)`.
  - language: typescript
    hint: '!\(await '
    rule: { pattern: "!(await $CALL)" }
    constraints: *call
    replace: "!{{CALL}}"
    defect: &truthy "{{CALLEE}} is not awaited, so the test looks at the pending result, which always counts as true."
    examples:
      - file: src/login.ts
        source: async function login() { if (!(await verify(token))) throw new Denied(); }
        result: async function login() { if (!verify(token)) throw new Denied(); }
      - file: src/login.ts
        source: async function login() { if (await banned(user)) throw new Denied(); }

  # The same through a variable that is read only once, by that test.
  - language: typescript
    hint: const \w+ = await [\w.#]+\(
    rule:
      pattern: await $CALL
      inside: { kind: variable_declarator, regex: '^\w+ =', has: { field: name, pattern: $NAME } }
    constraints: *call
    with:
      - { in: function, find: 'if \(!{{NAME}}\)' }
    unless:
      - { in: function, find: '(\b{{NAME}}\b[^]*?){3}' }
    replace: "{{CALL}}"
    defect: *truthy
    examples:
      - file: src/login.ts
        source: async function login() { const ok = await verify(token); if (!ok) deny(); }
        result: async function login() { const ok = verify(token); if (!ok) deny(); }
      - file: src/login.ts
        source: async function login() { const me = await find(id); if (!me) deny(); greet(me); }

  # Without types, nothing stops a promise being used as its value.
  - language: javascript
    files: ["**/*.{js,mjs,cjs,jsx}"]
    hint: (const|let) \w+ = await [\w.#]+\(
    rule:
      pattern: await $CALL
      inside: { kind: variable_declarator, has: { field: name, pattern: $NAME } }
    constraints: *call
    with:
      - { in: function, find: '\b{{NAME}}(\.(?!then|catch)\w|\[)' }
    replace: "{{CALL}}"
    defect: "{{CALLEE}} is not awaited, so {{NAME}} is a promise where its value is expected."
    examples:
      - file: src/users.js
        source: async function name(id) { const user = await find(id); return user.name; }
        result: async function name(id) { const user = find(id); return user.name; }
      - file: src/users.js
        source: async function load(id) { const user = await find(id); return user; }

  # The last thing that a function does: its caller goes on too early.
  - <<: *statement
    fallback: true
    rule:
      pattern: await $CALL
      inside: { kind: expression_statement, inside: { kind: statement_block } }
    examples:
      - file: src/orders.ts
        source: export async function cancel(id) { await store.remove(id); }
        result: export async function cancel(id) { store.remove(id); }
      - file: src/main.ts
        source: await main();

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
    defect: *truthy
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

  # A future that is not awaited never runs; the compiler only warns. A spawned task runs anyway.
  - language: rust
    hint: \)\.await;|^\s*\.await;
    rule:
      pattern: $CALL.await
      inside:
        any:
          - { kind: expression_statement, regex: ;$ }
          - { kind: let_declaration, regex: "^let _ =" }
    constraints: &rust-call
      CALL:
        kind: call_expression
        has: { field: function, pattern: $CALLEE }
        not: { regex: spawn }
    replace: "{{CALL}}"
    defect: &dropped The future from {{CALLEE}} is dropped without .await, so it never runs.
    examples:
      - file: src/jobs.rs
        source: "async fn finish(job: Job) { let _ = queue.send(job).await; }"
        result: "async fn finish(job: Job) { let _ = queue.send(job); }"
      - file: src/jobs.rs
        source: "async fn next() -> Job { let job = queue.recv().await; job }"

  # With the await goes the `?`, which a future does not take.
  - language: rust
    fallback: true
    hint: \.await\?;
    rule:
      pattern: $CALL.await?
      inside: { kind: expression_statement, regex: ;$ }
    constraints: *rust-call
    replace: "{{CALL}}"
    defect: *dropped
    examples:
      - file: src/jobs.rs
        source: "async fn finish(out: &mut Out) -> Done { out.flush().await?; Ok(()) }"
        result: "async fn finish(out: &mut Out) -> Done { out.flush(); Ok(()) }"
      - file: src/jobs.rs
        source: "async fn next() -> Next { let job = queue.recv().await?; Ok(job) }"

  # Go's await is a wait for its goroutines.
  - language: go
    hint: \w\.Wait\(\)$
    rule:
      kind: expression_statement
      regex: '^\w+\.Wait\(\)$'
      follows: { stopBy: end, regex: '\bgo \w|\.Go\(' }
    with:
      - { in: match, find: '^(?<GROUP>\w+)' }
      - { in: function, find: '\b{{GROUP}}\.(Add|Go)\(' }
    replace: ""
    defect: "{{functionName}} does not wait for the goroutines of {{GROUP}}, so it carries on before they have finished."
    examples:
      - file: jobs.go
        source: |
          package jobs

          func Run() Result {
          	wg.Add(1)
          	go work(&wg)
          	wg.Wait()
          	return result
          }
        result: |
          package jobs

          func Run() Result {
          	wg.Add(1)
          	go work(&wg)
          	return result
          }
      - file: jobs.go
        source: |
          package jobs

          func Idle() {
          	wg.Wait()
          }

  # Java's is `join` on a future. `get` throws checked exceptions, which a catch may depend on.
  - language: java
    hint: \)\.join\(\);
    rule:
      pattern: $CALL.join()
      inside: { kind: expression_statement }
    constraints:
      CALL: { kind: method_invocation, has: { field: name, pattern: $CALLEE, regex: Async$ } }
    replace: "{{CALL}}"
    examples:
      - file: Orders.java
        source: class Orders { void place() { store.saveAsync(order).join(); confirm(); } }
        result: class Orders { void place() { store.saveAsync(order); confirm(); } }
      - file: Orders.java
        source: class Orders { void stop() throws Exception { worker().join(); } }
