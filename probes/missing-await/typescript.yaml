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
