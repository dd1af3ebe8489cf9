variants:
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
