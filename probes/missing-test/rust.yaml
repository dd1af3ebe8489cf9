variants:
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
