variants:
  # Empties a catch block that does nothing but report. Control then falls out of it, which the
  # compiler refuses if the try block was to assign a variable or give the function its result.
  - language: typescript
    hint: \bcatch\b
    utils: &ts-utils
      reports:
        any:
          - kind: throw_statement
          - kind: expression_statement
            regex: (?i)^(await )?[\w.?#]*(err|warn|fatal|reject|fail|report|console\.log)\w*(\?\.)?\(
          - kind: return_statement
            regex: (?i)^return [\w.?#]*(err|reject|fail|next)\w*\(|\b50\d\b
      passes-on:
        kind: expression_statement
        has: { kind: call_expression, has: { field: arguments, regex: '\b(e|err|error|cause)\b' } }
      only-reports:
        kind: statement_block
        has: { stopBy: end, any: [{ matches: reports }, { matches: passes-on }] }
        not:
          any:
            - regex: (?i)debug|\bcontinue\b|instanceof Promise
            # The code says that it copes with the failure.
            - { regex: '(?i)\b(trying|retrying|fall(ing|s)?.?back|skipping|ignoring|instead)\b' }
            - has:
                stopBy: end
                kind: expression_statement
                not:
                  any: [{ matches: reports }, { matches: passes-on }, { regex: ^process\.exit }]
      only-logs:
        kind: statement_block
        not: { regex: '\b(throw|return|break|exit)\b' }
        regex: (?i)\.(error|warn|log)\(
      assigns:
        has:
          stopBy: end
          kind: assignment_expression
          has:
            {
              field: left,
              not: { any: [{ kind: member_expression }, { kind: subscript_expression }] },
            }
      gives-result:
        has: { stopBy: end, kind: return_statement, regex: "^return [^;]" }
    rule:
      kind: catch_clause
      has: { field: body, matches: only-reports }
      not:
        any:
          - precedes: { kind: finally_clause }
          # Ignoring a failure to clean up is often right.
          - inside:
              {
                has:
                  {
                    field: body,
                    regex: '^[^;]{0,120}\b(close|destroy|disconnect|dispose|quit|shutdown|unlink)\w*\([^;\n]*;?[\s}]*$',
                  },
              }
      any:
        - has: { field: body, matches: only-logs }
        - inside:
            kind: try_statement
            not: { has: { field: body, matches: assigns } }
            any:
              - not: { has: { stopBy: end, kind: return_statement, regex: "^return [^;]" } }
              - precedes: { stopBy: end, kind: return_statement }
              - has: { field: body, not: { matches: gives-result } }
                inside: { kind: statement_block, inside: { regex: '^[^{]*\): (Promise<)?void\b' } }
    # In two parts, since a diff often counts the closing brace among the old lines.
    with: { in: match, find: '(?<![^])(?<HEAD>catch[^{]*\{\s*)(?<REST>[^]+)' }
    target: HEAD
    replace: catch {
    edits: [{ target: REST, replace: "}" }]
    defect: >-
      The catch block{{#if functionName}} in {{functionName}}{{/if}} is empty, so a failure goes
      unreported and the code carries on.
    examples:
      - file: src/load.ts
        source: |
          import { ConfigError } from "./errors";
          import { read } from "./read";

          export async function load(path: string) {
            try {
              await read(path);
            } catch (error) {
              throw new ConfigError(path, error);
            }
          }
        result: |
          import { read } from "./read";

          export async function load(path: string) {
            try {
              await read(path);
            } catch {}
          }
      - file: src/show.ts
        parent: |
          export function show(box: Box) {
            if (box.open) {
              box.paint();
            }
          }
        source: |
          export function show(box: Box) {
            if (box.open) {
              try {
                box.paint();
              } catch (error) {
                if (!box.gone) {
                  throw error;
                }
              }
            }
          }
        result: |
          export function show(box: Box) {
            if (box.open) {
              try {
                box.paint();
              } catch {}
            }
          }
      - file: src/load.ts
        source: |
          export function parse(text: string): Config {
            try {
              return JSON.parse(text);
            } catch (error) {
              throw new ConfigError(error);
            }
          }

          export function port(text: string): number {
            let config: Config;
            try {
              config = parse(text);
            } catch (error) {
              throw new UsageError(error);
            }
            return config.port;
          }

  # Puts a call that changes or checks something into a try with an empty catch.
  - language: typescript
    hint: ^\s*await |FileSync\(
    rule:
      kind: expression_statement
      inside: { kind: statement_block }
      not: { inside: { stopBy: end, kind: try_statement } }
      any:
        [
          { has: { pattern: await $CALLEE($$$) } },
          { has: { pattern: $CALLEE($$$), regex: '^[\w.]+FileSync\(' } },
        ]
    constraints:
      CALLEE:
        regex: ^([\w#]+\.)*#?(save|write|appendFile|insert|update|upsert|commit|persist|store|put|send|publish|upload|create|copy|rename|migrate|charge|verify|validate|authori[sz]e)([A-Z]\w*)?$
        not: { regex: (?i)cache|log|metric }
    unless:
      - { in: match, find: '\n.*\n.*\n.*\n' }
    replace: |
      try {
        {{match}}
      } catch {}
    defect: A failure of {{CALLEE}} is caught and ignored, so the code carries on as if it had worked.
    examples:
      - file: src/orders.js
        source: |
          export async function place(order) {
            await store.saveOrder(order)
            return order.id
          }
        result: |
          export async function place(order) {
            try {
              await store.saveOrder(order)
            } catch {}
            return order.id
          }
      - file: src/orders.js
        source: |
          export async function stop() {
            await store.close()
          }

  # The try block gives the function its result, so the catch block returns an empty one.
  - language: typescript
    fallback: true
    hint: \bcatch\b
    utils: *ts-utils
    rule:
      kind: catch_clause
      has: { field: body, matches: only-reports, regex: \bthrow\b }
      inside: { kind: try_statement, has: { field: body, matches: gives-result } }
    with:
      # Without a declared type, only JavaScript's callers are sure to take null.
      - in: function
        find: '(?<![^])[^{]*\)(?:: (?:Promise<)?(?<TYPE>boolean|\w+\[\]|\w+ \| (?:null|undefined)|unknown|any)>?)? (?:=> )?\{'
    unless:
      - {
          in: file,
          find: '{{#if TYPE}}(?!){{else if (matches file "jsx?$")}}(?!){{else}}(await|return|=) (this\.)?{{functionName}}\({{/if}}',
        }
    replace: |
      catch {
        return {{#if (matches TYPE "^boolean")}}false{{else if (matches TYPE "\[")}}[]{{else if (matches TYPE "undefined")}}undefined{{else}}null{{/if}}{{semi}}
      }
    defect: >-
      A failure{{#if functionName}} in {{functionName}}{{/if}} is caught and turned into an empty
      result, which callers cannot tell from a real one.
    examples:
      - file: src/users.ts
        source: |
          export async function list(): Promise<User[]> {
            try {
              return await db.users();
            } catch (error) {
              throw new StoreError(error);
            }
          }
        result: |
          export async function list(): Promise<User[]> {
            try {
              return await db.users();
            } catch {
              return [];
            }
          }
      - file: src/users.ts
        source: |
          export async function count(): Promise<number> {
            try {
              return await db.count();
            } catch (error) {
              throw new StoreError(error);
            }
          }

  # Empties a promise's rejection handler, where nothing uses the promise's value.
  - language: typescript
    fallback: true
    hint: \.catch\(
    rule:
      pattern: $PROMISE.catch($HANDLER)
      inside:
        any:
          - kind: expression_statement
          - { kind: await_expression, inside: { kind: expression_statement } }
    constraints:
      HANDLER: { regex: '(?i)\bthrow\b|(error|warn|reject|fail)\w*(\(|$)' }
    target: HANDLER
    replace: "() => {}"
    defect: The rejection of {{PROMISE}} is caught and ignored, so the failure goes unreported.
    examples:
      - file: src/main.ts
        source: |
          sync().catch((error) => console.error(error));
        result: |
          sync().catch(() => {});
      - file: src/main.ts
        source: |
          export const user = await load().catch((error) => fail(error));
