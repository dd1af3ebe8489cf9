variants:
  # A `try` whose `finally` only closes gives way to its body, if no name of it can clash.
  - language: typescript
    hint: &ts-hint \.(close|release|releaseLock|end|destroy|dispose|disconnect)\(\)
    rule:
      kind: try_statement
      pattern: try { $$$BODY } finally { $$$ }
      not: { has: { kind: catch_clause } }
      has: &ts-finally
        kind: finally_clause
        pattern: $FINALLY
        regex: ^finally\s*\{\s*(if \([\w.]+\) )?(await )?[\w.#]+\??\.(close|release|releaseLock|end|destroy|dispose|disconnect)\(\);?\s*\}$
        not: { regex: '(?i)(lock|mutex|span|controller)\??\.' }
      any:
        - nthChild: { position: 1, reverse: true }
        - not: { has: { field: body, has: { kind: lexical_declaration } } }
    with:
      - &closed { in: FINALLY, find: '(?<RESOURCE>[\w.#]*\w)\??\.\w+\(' }
      - &used { in: BODY, find: '\b{{RESOURCE}}\b' }
    unless:
      - { in: BODY, rule: { kind: template_string, regex: \n } }
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: src/users.ts
        source: |
          export async function count() {
            const client = await pool.connect();
            try {
              const { rows } = await client.query(COUNT);
              return rows[0];
            } finally {
              client.release();
            }
          }
        result: |
          export async function count() {
            const client = await pool.connect();
            const { rows } = await client.query(COUNT);
            return rows[0];
          }
      - file: src/users.ts
        source: |
          export async function count() {
            try {
              return await db.count();
            } finally {
              spinner.hide();
            }
          }

  # The same with a `catch`: only the `finally` goes.
  - language: typescript
    hint: *ts-hint
    rule:
      kind: try_statement
      all:
        - has: { kind: catch_clause }
        - has: { field: body, pattern: $BODY }
        - has: *ts-finally
    with: [*closed, *used]
    target: FINALLY
    replace: ""
    anchors: [function]
    examples:
      - file: src/read.js
        source: |
          export async function read(path) {
            const file = await open(path);
            try {
              return await file.readFile();
            } catch {
              return null;
            } finally {
              await file.close();
            }
          }
        result: &ts-unclosed |
          export async function read(path) {
            const file = await open(path);
            try {
              return await file.readFile();
            } catch {
              return null;
            }
          }
      - file: src/read.js
        source: *ts-unclosed

  # The one statement that closes what this function opened and used.
  - language: typescript
    hint: \.(close|release|closeSync)\(
    rule:
      kind: expression_statement
      regex: ^(await )?(\w+\.(close|release)\(\)|(fs\.)?closeSync\(\w+\));?$
      inside:
        kind: statement_block
        not: { inside: { any: [{ kind: finally_clause }, { kind: catch_clause }] } }
      follows: { kind: lexical_declaration, stopBy: end }
    with:
      - { in: match, find: '(?<RESOURCE>\w+)(?=\.(?:close|release)\(|\))' }
      - in: function
        find: '\b(const|let) {{RESOURCE}} = .*\b(open|connect|getConnection|createConnection|launch)\w*\('
        as: opening
      - { in: function, find: '(\b{{RESOURCE}}\b[^]*?){3}' }
    unless:
      - { in: function, find: '(\b{{RESOURCE}}\.(close|release)\([^]*?){2}' }
    replace: ""
    anchors: [opening]
    examples:
      - file: src/read.ts
        source: |
          export async function size(path: string) {
            const file = await open(path);
            const { size } = await file.stat();
            await file.close();
            return size;
          }
        result: |
          export async function size(path: string) {
            const file = await open(path);
            const { size } = await file.stat();
            return size;
          }
      - file: src/dialog.ts
        source: |
          export function dismiss() {
            const dialog = find("confirm");
            dialog.reset();
            dialog.close();
          }

  # An effect no longer removes the listener that it adds.
  - language: typescript
    hint: \.removeEventListener\(
    rule:
      kind: return_statement
      regex: ^return \(\) =>\s*\{?\s*[\w.]+\.removeEventListener\([^()]*\);?\s*\}?;?$
      inside: { kind: call_expression, regex: ^(React\.)?use\w*Effect\(, stopBy: end }
    with:
      - { in: function, find: '(?<RESOURCE>[\w.]+)\.addEventListener\(', as: opening }
    replace: ""
    anchors: [opening]
    defect: The effect never removes its listener from {{RESOURCE}}, so each run leaks one.
    examples:
      - file: src/Width.tsx
        source: |
          useEffect(() => {
            window.addEventListener("resize", measure);
            return () => window.removeEventListener("resize", measure);
          }, [measure]);
        result: |
          useEffect(() => {
            window.addEventListener("resize", measure);
          }, [measure]);
      # Its caller expects a function back.
      - file: src/listen.ts
        source: |
          export function listen(measure: () => void) {
            window.addEventListener("resize", measure);
            return () => window.removeEventListener("resize", measure);
          }
