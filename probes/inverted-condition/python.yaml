variants:
  # In Python, a call or a flag; a bare name may be narrowed, unless the function has no types.
  - language: python
    hint: if not [\w.]+
    rule:
      pattern: not $TEST
      inside: { field: condition, any: [{ kind: if_statement }, { kind: elif_clause }] }
    constraints:
      TEST:
        regex: '^[\w.]+(\(.*\))?$'
        not: { regex: ^(isinstance|issubclass|hasattr|callable|inspect\.) }
    with:
      - { in: match, find: "(?<CONDITION>.+)" }
    unless:
      - in: function
        find: '{{#if (matches TEST "\(|(^|\.|_)(is|has|can|should|allow)_")}}(?!){{else}}(?<![^])[^#]*?(\) -> |\w: \w){{/if}}'
    replace: "{{TEST}}"
    examples:
      - file: app/access.py
        source: "if not user.can_edit(page): raise Denied()"
        result: "if user.can_edit(page): raise Denied()"
      - file: app/access.py
        source: |
          def greet(user: User | None) -> None:
              if not user:
                  return
              say(user.name)

  # Turns round the one comparison of a guard; an order only between two named values.
  - language: python
    hint: if .* ([!=]=|[<>]=?|in|is) .*:$
    rule:
      kind: comparison_operator
      inside: { kind: if_statement, field: condition }
      any:
        - regex: '^[\w.()\[\]]+ ([!=]= ([\w.()\[\]:]+|"[^"]*")|[<>]=? [a-zA-Z][\w.()]*)$'
        - regex: '^("[^" ]*"|[\w.]+) (not )?in [\w.]+$'
        - regex: '^[\w.]+ is (not )?None$'
    with:
      - { in: match, find: "(?<CONDITION>.+? (?<OP>[!=]==?|[<>]=?|not in|in|is not|is) .+)" }
      - { in: statement, find: '{{match}}[)\s{:]*(throw|raise|return|continue|break)\b' }
    unless:
      # A type checker follows a test for None.
      - {
          in: function,
          find: '{{#if (matches match "None$")}}(?<![^])[^#]*?(\) -> |\w: \w){{else}}(?!){{/if}}',
        }
    target: OP
    replace: >-
      {{#if (matches OP "^!")}}{{sub OP "!" "="}}{{else if (matches OP "^=")}}{{sub OP "^=" "!"}}
      {{~else if (matches OP "<")}}{{sub OP "<" ">"}}{{else if (matches OP ">")}}{{sub OP ">" "<"}}
      {{~else if (matches OP "not")}}{{sub OP " ?not ?" ""}}{{else if (matches OP "in")}}not in
      {{~else}}is not{{/if}}
    examples:
      - file: app/access.py
        source: |
          if role not in ALLOWED:
              raise Denied()
        result: |
          if role in ALLOWED:
              raise Denied()
      - file: app/access.py
        source: |
          def greet(user: User | None) -> None:
              if user is None:
                  return
              say(user.name)
