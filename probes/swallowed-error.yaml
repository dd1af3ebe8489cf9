class: swallowed-error
defect: An error is caught and ignored, so the failure goes unnoticed.
mentions: [swallow, silent, ignor, discard, suppress, empty (catch|block), unchecked]
tells:
  [
    rethrow,
    re-throw,
    swallow,
    "(handle|report|propagate|surface|log)\\w* .*(error|failure|exception)",
  ]
guide: >-
  Find one place where the change reports, returns or rethrows an error, and make it ignore the
  error and carry on.
variants:
  - language: typescript
    hint: \bcatch\b
    rule:
      kind: catch_clause
      has:
        field: body
        has:
          any:
            - kind: throw_statement
            - kind: expression_statement
              regex: (?i)^[\w.?]*(error|warn|reject|log)\w*\(
    replace: catch {}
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
          export function parse(text: string) {
            try {
              return JSON.parse(text);
            } catch {
              return null;
            }
          }
