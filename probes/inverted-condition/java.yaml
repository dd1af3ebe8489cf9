variants:
  # Drops the negation from a guard.
  - language: java
    hint: if \(!
    rule:
      pattern: "!$TEST"
      inside: { kind: parenthesized_expression, inside: { kind: if_statement, field: condition } }
    constraints:
      TEST: { not: { kind: parenthesized_expression } }
    with:
      - { in: match, find: "(?<CONDITION>.+)" }
    unless: &idle # Nothing but a diagnostic hangs on it.
      - { in: statement, find: '(?<![^]).*\n\s*[\w.:()]*([dD]ebug|[tT]race)\w*!?[.(]' }
    replace: "{{TEST}}"
    examples:
      - file: Access.java
        source: class Access { void check() { if (!allowed(role)) throw new Denied(); } }
        result: class Access { void check() { if (allowed(role)) throw new Denied(); } }
      - file: Access.java
        source: class Access { void check() { if (!(o instanceof User u)) return; greet(u); } }

  # Turns round the one comparison of a guard; an order only between two named values.
  - language: java
    hint: if \(.* ([!=]=|[<>]=?) .*\)
    rule:
      kind: binary_expression
      inside: { kind: parenthesized_expression, inside: { kind: if_statement, field: condition } }
      regex: '^[\w.()\[\]]+ ([!=]= ([\w.()\[\]:]+|"[^"]*")|[<>]=? [a-zA-Z][\w.()]*)$'
      not: { regex: '\bthis [!=]|= this$' }
    with:
      - { in: match, find: "(?<CONDITION>.+? (?<OP>[!=]==?|[<>]=?|not in|in|is not|is) .+)" }
      - { in: statement, find: '{{match}}[)\s{:]*(throw|raise|return|continue|break)\b' }
    unless: *idle
    target: OP
    replace: >-
      {{#if (matches OP "^!")}}{{sub OP "!" "="}}{{else if (matches OP "^=")}}{{sub OP "^=" "!"}}
      {{~else if (matches OP "<")}}{{sub OP "<" ">"}}{{else if (matches OP ">")}}{{sub OP ">" "<"}}
      {{~else if (matches OP "not")}}{{sub OP " ?not ?" ""}}{{else if (matches OP "in")}}not in
      {{~else}}is not{{/if}}
    examples:
      - file: Owner.java
        source: class Owner { void check() { if (user == null) throw new Denied(); } }
        result: class Owner { void check() { if (user != null) throw new Denied(); } }
      - file: Owner.java
        source: class Owner { boolean same(Object o) { if (this == o) return true; return eq(o); } }
