variants:
  # A guard on a value's form, which refuses it outright. The value has to be used afterwards.
  - language: rust
    hint: 'if\b.*([vV]alid|[sS]afe|\.test\(|[mM]atch|"\.\."|''\.\.''|is_?[A-Za-z]*([iI]d|ID)\(|isInteger|isNaN|isdigit|isalnum|IsLocal|Parse\()'
    rule:
      kind: expression_statement
      has:
        kind: if_expression
        all:
          - has: { field: consequence, regex: '\b(return Err|bail!)' }
          - has: { field: condition, pattern: $TEST }
          - not: { has: { field: alternative, regex: "." } }
    with:
      - in: TEST
        find: '^(![\w.:]*(is_match|is_valid\w*|is_safe\w*)\(&?|(?=[\w.]+\.contains\("\.\."\)$))(?<value>[\w.]+?)(\.contains\("\.\.")?\)$'
      - &used-later { in: function, find: '{{match}}[\s\S]*?(?<use>(?<![\w.]){{value}}\b)' }
    unless: &only-checks
      - {
          in: function,
          find: '(?<![\s\S])[^({]*(\([^()]*\) )?\b_?([vV]alidate|[cC]heck|[vV]erify|assert|[iI]s[A-Z_]|Provision)\w*[(<]',
        }
    replace: ""
    anchors: [use]
    examples:
      - file: src/files.rs
        source: |
          pub fn open(name: &str) -> Result<Vec<u8>> {
              if name.contains("..") {
                  return Err(Error::Name);
              }
              read(root().join(name))
          }
        result: |
          pub fn open(name: &str) -> Result<Vec<u8>> {
              read(root().join(name))
          }
      - file: src/files.rs
        source: |
          pub fn open(name: &str) -> Result<Vec<u8>> {
              if !is_cached(name) {
                  return Err(Error::Absent);
              }
              read(name)
          }

  # A call that does nothing but check one of the function's own arguments.
  - language: rust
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
      - file: src/users.rs
        source: |
          pub fn user(id: &str) -> Result<User> {
              validate_id(id)?;
              find(id)
          }
        result: |
          pub fn user(id: &str) -> Result<User> {
              find(id)
          }
      - file: src/users.rs
        source: |
          pub fn accept(id: &str) -> Result<()> {
              validate_id(id)?;
              Ok(())
          }
