variants:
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
