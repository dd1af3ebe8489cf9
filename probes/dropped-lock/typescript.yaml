variants:
  # An exclusive callback gives way to its body. With no `await` in it, nothing could interleave.
  - language: typescript
    hint: \b(runExclusive|withLock|acquire|request)\(.*\basync\b
    rule:
      any:
        - pattern: return $LOCK.$RUN($$$, async () => { $$$BODY })
        - pattern: return $LOCK.$RUN(async () => { $$$BODY })
        - pattern: return await $LOCK.$RUN(async () => { $$$BODY })
        - kind: expression_statement
          has: { pattern: "await $LOCK.$RUN(async () => { $$$BODY })" }
          nthChild: { position: 1, reverse: true }
          not: { regex: \breturn\b }
      inside: { kind: statement_block }
    constraints:
      LOCK: { regex: '(?i)(mutex|(\b|_)lock)s?$|(?-i)[a-z]Locks?$' }
      RUN: { regex: ^(runExclusive|withLock|acquire|request)$ }
    with:
      - { in: BODY, find: \bawait\b }
      - { in: function, find: '^(?<![^])[\w ]*\basync\b' }
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: src/account.ts
        source: |
          export async function deposit(amount: number) {
            return mutex.runExclusive(async () => {
              const balance = await store.read();
              await store.write(balance + amount);
            });
          }
        result: |
          export async function deposit(amount: number) {
            const balance = await store.read();
            await store.write(balance + amount);
          }
      - file: src/account.ts
        source: |
          export async function deposit(amount: number) {
            return mutex.runExclusive(async () => {
              balance += amount;
            });
          }

  # The same, spelt with `acquire` and a `finally` that only releases.
  - language: typescript
    hint: \bawait .*\.(acquire|lock)\(
    find: '(?<=^(?<INDENT>[ \t]+))(?:const \w+ = )?await (?<LOCK>[\w.#]*(?:[mM]utex|\block|Lock))\.(?:acquire|lock)\(.*\);?\n+\k<INDENT>try \{\n[ \t]+(?<BODY>\S.*(?:\n+\k<INDENT>[ \t].+)*)\n\k<INDENT>\} finally \{\n[ \t]+(?:await )?[\w.#]*(?:release|unlock)\w*\(.*\);?\n\k<INDENT>\}$'
    with:
      - { in: BODY, find: \bawait\b }
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: src/account.js
        source: |
          export async function deposit(amount) {
            const release = await mutex.acquire();
            try {
              const balance = await store.read();
              await store.write(balance + amount);
            } finally {
              release();
            }
          }
        result: |
          export async function deposit(amount) {
            const balance = await store.read();
            await store.write(balance + amount);
          }
      - file: src/account.js
        source: |
          export async function deposit(amount) {
            const client = await pool.acquire();
            try {
              await client.add(amount);
            } finally {
              client.release();
            }
          }
