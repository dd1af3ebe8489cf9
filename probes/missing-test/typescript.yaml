variants:
  # `it` and `test` in all their forms, rows of an array, and `expect` or `assert` statements.
  - language: typescript
    in: tests
    covering: true
    hint: \b(it|test|expect|assert)\b|^\s*[[{]
    rule:
      any:
        - kind: expression_statement
          regex: ^(await )?((it|test|Deno\.test|t\.\w+|assert\w*|expect)[.(])
          not: { regex: '^(it|test)\.(todo|skip\(|describe|before|after|use|extend)' }
        - any: [{ kind: object }, { kind: array }, { kind: string }]
          inside:
            kind: array
            inside:
              any:
                - { kind: arguments, follows: { regex: \.(each|for)$ } }
                - { kind: variable_declarator, regex: '(?i)^\w*(cases|tests|table|scenarios)\b' }
                - { kind: for_in_statement }
    examples:
      - file: src/price.test.ts
        tree:
          src/price.ts: &ts-before |
            export function price(total: number) {
              return total;
            }
        changed: &ts-change
          src/price.ts: |
            export function price(total: number) {
              if (total > 100) return total - 10;
              return total;
            }
        parent: &ts-tests |
          import { price } from "./price";

          it("charges the total", () => {
            expect(price(5)).toBe(5);
          });
        source: |
          import { basket } from "./basket";
          import { price } from "./price";

          it("charges the total", () => {
            expect(price(5)).toBe(5);
          });

          describe("discounts", () => {
            const large = basket(200);

            it("takes 10 off a large order", () => {
              expect(price(large)).toBe(190);
            });
          });
        result: *ts-tests
      # The older test was adapted, and covers the change as well.
      - file: src/price.test.ts
        tree: { src/price.ts: *ts-before }
        changed: *ts-change
        parent: *ts-tests
        source: |
          import { price } from "./price";

          it("charges the total", () => {
            expect(price(500)).toBe(490);
          });

          it("takes 10 off a large order", () => {
            expect(price(200)).toBe(190);
          });
