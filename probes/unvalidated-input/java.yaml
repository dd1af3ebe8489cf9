variants:
  # A guard on a value's form, which refuses it outright. The value has to be used afterwards.
  - language: java
    hint: 'if\b.*([vV]alid|[sS]afe|\.test\(|[mM]atch|"\.\."|''\.\.''|is_?[A-Za-z]*([iI]d|ID)\(|isInteger|isNaN|isdigit|isalnum|IsLocal|Parse\()'
    rule:
      kind: if_statement
      has:
        field: consequence
        regex: '\b(throw|raise|abort|bail|Err|Error\w*|err|Err[A-Z]\w+|40[034]|422|\w*(?i:bad_?request|not_?found))\b'
      all:
        - has: { field: condition, pattern: $TEST }
        - not: { has: { field: alternative, regex: "." } }
        - not: { inside: { kind: if_statement } }
    with:
      - in: TEST
        find: '^\((![\w.]*(is(Valid|Safe)\w*|matcher)\(|!(?=\w+\.matches\()|(?=\w+\.contains\("\.\."\)))(?<value>\w+)(\)|\)?\.(matches|contains)\(.*\))\)$'
      - &used-later { in: function, find: '{{match}}[\s\S]*?(?<use>(?<![\w.]){{value}}\b)' }
    unless: &only-checks
      - {
          in: function,
          find: '(?<![\s\S])[^({]*(\([^()]*\) )?\b_?([vV]alidate|[cC]heck|[vV]erify|assert|[iI]s[A-Z_]|Provision)\w*[(<]',
        }
    replace: ""
    anchors: [use]
    examples:
      - file: src/Users.java
        source: |
          class Users {
            User find(String id) {
              if (!id.matches("[0-9]+")) {
                throw new IllegalArgumentException(id);
              }
              return store.load(id);
            }
          }
        result: |
          class Users {
            User find(String id) {
              return store.load(id);
            }
          }
      - file: src/Users.java
        source: |
          class Users {
            User find(Connection link) {
              if (!link.isValid(5)) {
                throw new IllegalStateException();
              }
              return store.load(link);
            }
          }

  # A call that does nothing but check one of the function's own arguments.
  - language: java
    hint: '[vV]alidate\w*\(|(assert|ensure)_?([vV]alid|[sS]afe)'
    rule:
      kind: expression_statement
      regex: '^(await )?([\w.:]+[.:])?_?(validate\w*|(assert|ensure)_?(?i:valid|safe)\w*)\(&?\w+(, ["A-Z\d][^\n]*|, \x27[^\n]*)?\)\??;?$'
      not: { regex: "^[^(]*(?i:conn|config|option|state|setting)" }
    with:
      - { in: match, find: '\(&?(?<value>\w+)' }
      - {
          in: function,
          find: '(?<![\s\S])[^(]*\([^)]*\b{{value}}\b|\b{{value}}\b.* = .*\b(req|request)\b',
        }
      - *used-later
    unless: *only-checks
    replace: ""
    anchors: [use]
    examples:
      - file: src/Users.java
        source: |
          class Users {
            User find(String id) {
              Ids.validate(id);
              return store.load(id);
            }
          }
        result: |
          class Users {
            User find(String id) {
              return store.load(id);
            }
          }
      - file: src/Users.java
        source: |
          class Users {
            User find(Link link) {
              validateConnection(link);
              return store.load(link);
            }
          }
