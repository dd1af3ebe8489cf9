class: missing-test
defect: >-
  The commit adds no test for the behaviour that it changes, such as `{{match}}`
  in {{#if functionName}}{{functionName}} of {{/if}}{{file}}.
mentions:
  - un-?(tested|covered|exercised)
  - \b(no|without|missing|lacks?|lacking|needs?|add|adds|adding|write|absent|zero|deserves?)\b[^.\n]{0,50}\b(tests?|specs?|coverage)\b
  - (\bnot|\bnever|n't|\bnothing|\bnone)\b[^.\n]{0,40}\b(tested|covered|exercised?s?|tests?)\b
  - \b(tests?|specs?|coverage|suite)\b[^.\n]{0,60}(\b(missing|absent|lacking|gap|needed|only|never|unchanged|still pass)\b|(\bnot|n't) (\w+ )?(cover|exercise|reach|hit|add|update|include|check))
  - missing.test|test coverage|regression test
  - (нет|без|не хватает|отсутству|добав|нуж[ен]|напи[сш])[^.\n]{0,50}(тест|покрыти)
  - не ?(покры|протестирован|тестируется)|тест[^.\n]{0,60}(нет|отсутству|не (покры|провер|добав))
tells:
  - (?<![a-z])(unit|py|doc)?test(s|ed|ing|cases?)?(?![a-z])
  - \b(specs|coverage|e2e)\b|\.spec\b
  - тест
  # A commit that says it keeps behaviour as it was owes no new test.
  - ^(perf|style)(\(.*\))?:|^.*\b(refactor|simplif|optimi[sz]|speed up|reduce (\w+ ){0,2}(overhead|alloc|cop))
guide: >-
  Choose a branch that the change adds or alters, and remove every test, table row and assertion
  that the change adds for it, in all files, with the helpers, fixtures and imports that only they
  use. Leave the source as it is. The tests that remain must pass, and none may reach that branch.
# Each rule matches whatever makes a test: a whole one, a row of a table, or an assertion.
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

  # Test functions, subtests, rows of a slice or map of cases, and checks that fail the test.
  - language: go
    in: tests
    covering: true
    hint: \bfunc (\(.*\) )?Test|\b(t|assert|require)\.\w+\(|^\s*(".*":\s*)?\{
    rule:
      any:
        - any: [{ kind: function_declaration }, { kind: method_declaration }]
          has: { field: name, regex: ^Test, not: { regex: ^TestMain$ } }
        - kind: expression_statement
          regex: ^(t\.Run|(assert|require)\.\w+)\(
        - kind: if_statement
          has: { field: consequence, regex: '^\{\s*t\.(Error|Fatal)' }
        - any: [{ kind: literal_element }, { kind: keyed_element }]
          inside:
            kind: literal_value
            inside:
              kind: composite_literal
              has: { field: type, regex: '(?i)^(\[\]|map\[string\])(struct\b|\w*(case|test))' }
    examples:
      - file: price_test.go
        tree:
          price.go: &go-before |
            package shop

            func Price(total int) int {
            	return total
            }
        changed:
          price.go: |
            package shop

            func Price(total int) int {
            	if total > 100 {
            		return total - 10
            	}
            	return total
            }
        parent: &go-tests |
          package shop

          func TestPrice(t *testing.T) {
          	for _, c := range []struct{ total, want int }{
          		{5, 5},
          	} {
          		assert.Equal(t, c.want, Price(c.total))
          	}
          }
        source: &go-more-tests |
          package shop

          func TestPrice(t *testing.T) {
          	for _, c := range []struct{ total, want int }{
          		{5, 5},
          		{200, 190},
          	} {
          		assert.Equal(t, c.want, Price(c.total))
          	}
          }
        result: *go-tests
      # No branch changed.
      - file: price_test.go
        tree: { price.go: *go-before }
        changed:
          price.go: |
            package shop

            // Price is what is due if nothing was paid.
            func Price(total int) int {
            	return total
            }
        parent: *go-tests
        source: *go-more-tests

  # Test functions and methods, rows of `parametrize`, and assertions.
  - language: python
    in: tests
    covering: true
    hint: \bdef test|\bassert|\braises\(|^\s*(pytest\.param)?[("']
    rule:
      any:
        - kind: function_definition
          has: { field: name, regex: ^test }
        - kind: assert_statement
        - kind: expression_statement
          regex: ^self\.assert
        - kind: with_statement
          regex: ^with (pytest\.raises|self\.assertRaises)
        - any: [{ kind: tuple }, { kind: call }, { kind: string }, { kind: dictionary }]
          inside:
            kind: list
            inside: { kind: argument_list, follows: { regex: parametrize$ } }
    examples:
      # The file is new, so all of it goes.
      - file: tests/test_price.py
        changed: &python-change
          shop/price.py: |
            def price(total):
                return total - 10 if total > 100 else total
        source: &python-tests |
          from shop.price import price


          def test_large_order():
              assert price(200) == 190
        result: ""
      - file: tests/test_price.py
        message: Discount large orders, with a test
        changed: *python-change
        source: *python-tests

  # Functions with a test attribute, and the macros that write tests or assert.
  - language: rust
    in: tests
    covering: true
    hint: '#\[(\w+::)?\w*test\b|^\s*(assert\w*!|\w+!\s*[({]\s*(\w+,|$))'
    rule:
      any:
        - kind: function_item
          follows:
            kind: attribute_item
            regex: ^#\[(\w+::)?(rs)?test\b
            stopBy: { not: { kind: attribute_item } }
        - kind: macro_invocation
          any:
            - regex: ^assert
            - inside: { any: [{ kind: source_file }, { kind: declaration_list }] }
            - inside:
                kind: expression_statement
                inside: { any: [{ kind: source_file }, { kind: declaration_list }] }
    examples:
      - file: src/price.rs
        source: |
          pub fn price(total: u32) -> u32 {
              if total > 100 { total - 10 } else { total }
          }

          #[cfg(test)]
          mod tests {
              use super::*;

              #[test]
              fn large_order() {
                  assert_eq!(price(200), 190);
              }
          }
        result: |
          pub fn price(total: u32) -> u32 {
              if total > 100 { total - 10 } else { total }
          }
      # The example in the documentation is a test too, and it would stay.
      - file: src/price.rs
        source: |
          /// ```
          /// assert_eq!(shop::price(200), 190);
          /// ```
          pub fn price(total: u32) -> u32 {
              if total > 100 { total - 10 } else { total }
          }

          #[test]
          fn large_order() {
              assert_eq!(price(200), 190);
          }

  # Methods with a test annotation, and assertions.
  - language: java
    in: tests
    covering: true
    hint: '@\w*Test\b|\bvoid \w+\(|\bassert'
    rule:
      any:
        - kind: method_declaration
          has: { kind: modifiers, regex: '@\w*Test\b' }
        - kind: expression_statement
          regex: ^(Assert\w*\.)?assert
    examples:
      - file: src/test/java/shop/PriceTest.java
        changed: &java-change
          src/main/java/shop/Price.java: |
            class Price {
              static int of(int total) {
                return total > 100 ? total - 10 : total;
              }
            }
        parent: &java-tests |
          class PriceTest {
            @Test
            void smallOrder() {
              assertEquals(5, Price.of(5));
            }
          }
        source: |
          class PriceTest {
            @Test
            void smallOrder() {
              assertEquals(5, Price.of(5));
            }

            @Test
            void largeOrder() {
              assertEquals(190, Price.of(200));
            }
          }
        result: *java-tests
      # The new test is about something else.
      - file: src/test/java/shop/StockTest.java
        changed: *java-change
        source: |
          class StockTest {
            @Test
            void startsEmpty() {
              assertEquals(0, new Stock().size());
            }
          }
