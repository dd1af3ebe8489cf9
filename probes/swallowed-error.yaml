class: swallowed-error
defect: An error is caught and ignored, so the failure goes unnoticed.
mentions:
  - swallow|silent|silenc|suppress|discard|\bignor|unchecked|unnoticed
  - empty\W+(\w+\W+)?(catch|except|block|handler|branch)|no-empty|(catch|except)\W+(\w+ ){0,2}(is |left )?empty
  - (error|exception|failure|rejection|\berr\b|result).{0,40}(not|never|n't|no longer) (be )?(checked|handled|returned|reported|propagated|logged|surfaced|re-?thrown|re-?raised)
  - (hides?|hidden|masks?|masked|drops?|dropped|loses?|lost|eats?)\b.{0,30}(error|exception|failure)
  - (error|exception|failure)s?\b.{0,30}\b(hidden|masked|dropped|lost|eaten)
  - errcheck|nilerr|try.except.pass|except\W.{0,30}\bpass\b|(returns?|reports?) (nil|success|ok\b)
  - проглат|проглоч|глота|глуш|подавл|игнорир|молча|пуст\S+ (блок|catch|except)|ошибк\S+ (не (провер|обраб|возвращ|лог)|теря|скрыва)
tells:
  - re-?throw|re-?rais|swallow|propagat|bubble
  - \b(handl|report|surfac|log|throw|rais|return|catch|check|wrap|show|print)\w* .{0,40}\b(err|errors?|failures?|exceptions?)\b
  - error.handling|\b(throws?|raises?|warn\w*)\b
guide: >-
  Find one place where the change reports, returns or rethrows the failure of something that
  matters (a write, a request, a check), and make it ignore the error and carry on as if all were
  well. Leave clean-up and other best-effort calls alone: ignoring their errors is often right.
  The code must still compile, with every variable assigned and every path returning.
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
      not: { precedes: { kind: finally_clause } }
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
    replace: catch {}
    defect: &emptied >-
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
      not: { inside: { stopBy: end, any: [{ kind: try_statement }] } }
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
