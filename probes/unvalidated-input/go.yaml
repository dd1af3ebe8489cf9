variants:
  # A guard on a value's form, which refuses it outright. The value has to be used afterwards.
  - language: go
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
      - in: match
        find: '(?<![\s\S])if (![\w.]*(MatchString|([iI]s)?[vV]alid\w*|[iI]s[sS]afe\w*|IsLocal)|(?=strings\.Contains\([\w.]+, "\.\."\) \{)strings\.Contains|(_, )?err := ([\w.]*[vV]alidate\w*|(?<=_, err := )(uuid\.Parse|strconv\.Atoi)))\((?<value>[\w.]+)(, "\.\.")?\)(; err != nil)? \{'
      - { in: function, find: '{{match}}[\s\S]*?(?<use>(?<![\w.]){{value}}\b)' }
    unless:
      - {
          in: function,
          find: '(?<![\s\S])[^({]*(\([^()]*\) )?\b_?([vV]alidate|[cC]heck|[vV]erify|assert|[iI]s[A-Z_]|Provision)\w*[(<]',
        }
    replace: ""
    anchors: [use]
    examples:
      - file: files/open.go
        source: |
          package files

          func open(name string) ([]byte, error) {
          	if !filepath.IsLocal(name) {
          		return nil, ErrName
          	}
          	return os.ReadFile(filepath.Join(root, name))
          }
        result: |
          package files

          func open(name string) ([]byte, error) {
          	return os.ReadFile(filepath.Join(root, name))
          }
      - file: files/open.go
        source: |
          package files

          func accept(name string) error {
          	if !validName(name) {
          		return ErrName
          	}
          	return nil
          }

  # Go's parse comes with an error check. A query's arguments take any type, and `err` must stay declared.
  - language: go
    hint: (Atoi|ParseU?[iI]nt|uuid\.Parse|[pP]arse\w*ID)\(
    find: '\b(?<NAME>\w+), err := (strconv\.(Atoi|ParseU?[iI]nt)|uuid\.Parse|[\w.]*[pP]arse\w*ID)\((?<RAW>.*?(Param|PathValue|FormValue|Query\(\)\.Get|Vars|raw).*?)(, \d+, \d+)?\)\n(?<indent>\t+)if err != nil \{\n(\k<indent>\t.*\n)+\k<indent>\}'
    with:
      [
        {
          in: function,
          find: '{{match}}[\s\S]*?(?<use>\.(Query|QueryRow|Exec)(Context)?\(.*\b{{NAME}}\b)',
        },
      ]
    unless:
      - {
          in: function,
          find: '{{match}}[\s\S]*(\berr = |^(?!.*\.(Query|QueryRow|Exec)(Context)?\((?!.*Sprintf)).*\b{{NAME}}\b)',
        }
    replace: "{{NAME}} := {{RAW}}"
    anchors: [use]
    defect: "{{RAW}} is used as {{NAME}} without being parsed, so any text from outside reaches the query or call behind it."
    tells: [valid, saniti, '\bpars(e|ing)', inject, untrusted, malformed, валид]
    examples:
      - file: api/orders.go
        source: |
          package api

          func order(w http.ResponseWriter, r *http.Request) {
          	id, err := strconv.Atoi(r.PathValue("id"))
          	if err != nil {
          		http.NotFound(w, r)
          		return
          	}
          	render(w, db.QueryRow(byID, id))
          }
        result: |
          package api

          func order(w http.ResponseWriter, r *http.Request) {
          	id := r.PathValue("id")
          	render(w, db.QueryRow(byID, id))
          }
      - file: api/orders.go
        source: |
          package api

          func order(w http.ResponseWriter, r *http.Request) {
          	id, err := strconv.Atoi(r.PathValue("id"))
          	if err != nil {
          		return
          	}
          	render(w, orders.ByNumber(id))
          }

  # A value goes into a URL, a page or a command unescaped.
  - language: go
    hint: Escape(String)?\(
    rule:
      kind: call_expression
      all:
        - has:
            {
              field: function,
              pattern: $ESCAPE,
              regex: '^(url\.(Path|Query)Escape|html\.EscapeString|template\.HTMLEscapeString)$',
            }
        - has:
            field: arguments
            has:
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
      - file: users/url.go
        source: |
          package users

          import "net/url"

          func Address(id string) string {
          	return base + url.PathEscape(id)
          }
        result: |
          package users

          func Address(id string) string {
          	return base + id
          }
      - file: users/url.go
        source: |
          package users

          func Address(id string) string {
          	safeID := url.PathEscape(id)
          	return base + safeID
          }

  # A statement that escapes a value in place, before it is used.
  - language: go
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
      - file: users/url.go
        source: |
          package users

          func Address(id string) string {
          	id = url.PathEscape(id)
          	return base + id
          }
        result: |
          package users

          func Address(id string) string {
          	return base + id
          }
      - file: users/url.go
        source: |
          package users

          func escapeID(id string) string {
          	id = url.PathEscape(id)
          	return strings.ToLower(id)
          }

  # A join that keeps a path under its root becomes the plain one.
  - language: go
    hint: ([sS]afe|[sS]anitized|[sS]ecure)\w*Join\(
    rule:
      kind: call_expression
      all:
        - has: { field: function, pattern: $JOIN, regex: '(?i:safe|sanitized|secure)\w*Join$' }
        - has: { field: arguments, has: { nthChild: 2, pattern: $RAW } }
    unless:
      - { in: statement, find: ", (err|_) :?= {{match}}" }
      # A field of the receiver is a setting, and a cleaned path has mostly lost its `..` already.
      - { in: top, find: '^func \({{sub RAW "\..*" ""}} |\b{{RAW}}(, \w+)? :?= .*\bClean\(' }
      - { in: RAW, find: '\b(Clean|Join)\(' }
    target: JOIN
    replace: filepath.Join
    imports: ['import "path/filepath"']
    defect: "{{RAW}} is joined to the root unchecked, so a value with .. in it reaches files outside the root."
    examples:
      - file: files/open.go
        source: |
          package files

          import "os"

          func open(name string) (*os.File, error) {
          	return os.Open(safeJoin(root, name))
          }
        result: |
          package files

          import "os"
          import "path/filepath"

          func open(name string) (*os.File, error) {
          	return os.Open(filepath.Join(root, name))
          }
      - file: files/open.go
        source: |
          package files

          func locate(name string) (string, error) {
          	path, err := securejoin.SecureJoin(root, name)
          	return path, err
          }
      - file: files/open.go
        source: |
          package files

          func (s *Site) index() (*os.File, error) {
          	return os.Open(safeJoin(s.Root, s.Index))
          }
