variants:
  # A guard on a value's form, which refuses it outright. The value has to be used afterwards.
  - language: python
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
        find: '^(not [\w.]*(match|(is_)?valid\w*|is_safe\w*)\((.*, )?|not (?=[\w.]+\.is(digit|decimal|alnum|identifier)\(\)$)|["'']\.\.["''] in )(?<value>[\w.]+?)(\.is\w+\()?\)?$'
      - &used-later { in: function, find: '{{match}}[\s\S]*?(?<use>(?<![\w.]){{value}}\b)' }
    unless: &only-checks
      - {
          in: function,
          find: '(?<![\s\S])[^({]*(\([^()]*\) )?\b_?([vV]alidate|[cC]heck|[vV]erify|assert|[iI]s[A-Z_]|Provision)\w*[(<]',
        }
    replace: ""
    anchors: [use]
    examples:
      - file: app/users.py
        source: |
          def user(user_id):
              if not user_id.isdigit():
                  abort(400)
              return users.find(user_id)
        result: |
          def user(user_id):
              return users.find(user_id)
      - file: app/users.py
        source: |
          def validate_id(user_id):
              if not user_id.isdigit():
                  raise ValueError(user_id)
              return user_id

  # A call that does nothing but check one of the function's own arguments.
  - language: python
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
      - file: app/users.py
        source: |
          def user(user_id):
              validate_id(user_id)
              return users.find(user_id)
        result: |
          def user(user_id):
              return users.find(user_id)
      - file: app/users.py
        source: |
          def root():
              user_id = 1
              validate_id(user_id)
              return users.find(user_id)

  # Python's parse. A handler for its ValueError would be left over, and arithmetic would simply crash.
  - language: python
    hint: \b(int|UUID|parse_\w*id)\(
    rule:
      pattern: $PARSE($RAW)
      inside:
        { kind: assignment, has: { field: left, pattern: $NAME }, not: { has: { kind: type } } }
    constraints:
      PARSE: { regex: '^(int|(uuid\.)?UUID|parse_\w*id)$' }
      RAW:
        {
          regex: '^((self\.)?request\.(args|form|GET|POST|json|\w*params|match_info)\b|params\[|raw_?\w*id$)',
        }
      NAME: { regex: "(^|_)(id|pk|uuid)$" }
    with: [{ in: function, find: '{{statement}}[\s\S]*?(?<use>\b{{NAME}}\b)' }]
    unless: [{ in: function, find: "except .*ValueError" }]
    replace: "{{RAW}}"
    anchors: [use]
    defect: "{{RAW}} is used as {{NAME}} without being parsed, so any text from outside reaches the query or call behind it."
    tells: [valid, saniti, '\bpars(e|ing)', inject, untrusted, malformed, валид]
    examples:
      - file: app/orders.py
        source: |
          def order():
              order_id = int(request.args["id"])
              return db.execute(BY_ID, (order_id,))
        result: |
          def order():
              order_id = request.args["id"]
              return db.execute(BY_ID, (order_id,))
      - file: app/orders.py
        source: |
          def orders():
              page = int(request.args["page"])
              return db.execute(PAGE, (page * 20,))

  # A value goes into a URL, a page or a command unescaped.
  - language: python
    hint: (quote|quote_plus|escape|secure_filename)\(
    rule:
      kind: call
      all:
        - has:
            {
              field: function,
              pattern: $ESCAPE,
              regex: '^((urllib\.parse\.|parse\.|shlex\.)?quote(_plus)?|(html\.)?escape|secure_filename)$',
            }
        - has:
            field: arguments
            has:
              nthChild: 1
              pattern: $RAW
              all:
                - { regex: '^[a-z_][\w.]*(\[[\w\[\]"''.]+\])?$' }
    unless:
      - in: statement
        find: '(?<![^])((const |let |var )?(\w*([sS]afe|[eE]scaped|[eE]ncoded|[qQ]uoted|[cC]lean)\w* :?= |\w+ :?= {{match}}$)|return {{match}}(\.encode\(.*\))?$)'
      - &escaper
        in: function
        find: '(?<![^])(func \(.*?\) )?[^(]*([eE]scape|[qQ]uote|[sS]aniti[sz]e|__repr__)\w*\('
    replace: "{{RAW}}"
    defect: &unescaped >-
      {{RAW}} is put into the text without {{ESCAPE}}, so special characters in it change the meaning
      of the URL, markup or command that it becomes part of.
    tells:
      &escape-tells [
        "escap",
        saniti,
        encod,
        '\bquot(e|ing)',
        inject,
        '\bxss\b',
        traversal,
        special char,
        экранир,
      ]
    examples:
      - file: app/users.py
        source: |
          from urllib.parse import quote


          def address(user_id):
              return f"/users/{quote(user_id)}"
        result: |
          def address(user_id):
              return f"/users/{user_id}"
      - file: app/users.py
        source: |
          def pattern(word):
              return re.escape(word)

  # A statement that escapes a value in place, before it is used.
  - language: python
    hint: '= [\w.]*(encodeURIComponent|[eE]scape\w*|quote\w*|secure_filename)\('
    find: '(?<=^[ \t]+)(?<RAW>\w+) = (?<ESCAPE>encodeURIComponent|escape(Html)?|url\.(Path|Query)Escape|html\.(EscapeString|escape)|(urllib\.parse\.|shlex\.)?quote(_plus)?|secure_filename)\(\k<RAW>\);?$'
    with:
      - { in: function, find: '{{match}}[\s\S]*?(?<use>(?<![\w.]){{RAW}}\b)' }
    unless:
      - *escaper
      - { in: function, find: '(\{|\belse|\bif .*)\s*{{match}}\s*\}' }
    replace: ""
    anchors: [use]
    defect: *unescaped
    tells: *escape-tells
    examples:
      - file: app/files.py
        source: |
          def save(name, data):
              name = secure_filename(name)
              (UPLOADS / name).write_bytes(data)
        result: |
          def save(name, data):
              (UPLOADS / name).write_bytes(data)
      - file: app/files.py
        source: |
          def __repr__(name):
              name = quote(name)
              return f"<File {name}>"
