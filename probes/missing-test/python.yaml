variants:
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
