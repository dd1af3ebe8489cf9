variants:
  # A new struct gets an interface that repeats its methods. One that is asserted against an
  # interface, or whose methods other types have too, is not the only one of its kind.
  - language: go
    hint: ^type \w+ struct\b
    find: ^type (?<NAME>\w+) struct\b
    with:
      - find: (?<=^func \((\w+ )?\*?{{NAME}}\) )(?<first>\w+)\(.*(?= \{$)
        as: METHOD
        all: true
    written: [top, METHOD]
    unless:
      - find: \b{{interface}}\b|^\s*(var )?_ .*\b{{NAME}}\b|(^func \(\w* ?\*?{{NAME}}\) [^]*?){7}
      - { in: METHOD, find: '^(Error|String|Len|Open|Read|Write|ServeHTTP|(Unm|M)arshal\w+)\(' }
      - {
          in: tree,
          find: '^type {{interface}}\b|^func \((\w+ )?\*?(?!{{NAME}}\))\w+\) {{first}}\(',
        }
    let:
      interface: "{{NAME}}Interface"
      implementation: "{{NAME}}"
    target: top
    before: |
      // {{interface}} describes the behavior of {{NAME}}.
      type {{interface}} interface {
      {{#each all.METHOD}}
        {{this}}
      {{/each}}
      }

      var _ {{interface}} = (*{{NAME}})(nil)
    examples:
      - file: store.go
        source: |
          package store

          // Store keeps users.
          type Store struct{ db *sql.DB }

          func (s *Store) Find(id string) (*User, error) {
          	return scanUser(s.db.QueryRow(userByID, id))
          }
        result: |
          package store

          // StoreInterface describes the behavior of Store.
          type StoreInterface interface {
          	Find(id string) (*User, error)
          }

          var _ StoreInterface = (*Store)(nil)

          // Store keeps users.
          type Store struct{ db *sql.DB }

          func (s *Store) Find(id string) (*User, error) {
          	return scanUser(s.db.QueryRow(userByID, id))
          }
      - file: store.go
        source: |
          package store

          type notFound struct{ id string }

          func (e notFound) Error() string {
          	return e.id + " not found"
          }

  # A new call of one of the file's own functions goes through an interface.
  - language: go
    hint: \b(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|match|render|send|find|extract|merge)[A-Z]\w*\(
    rule:
      kind: identifier
      regex: ^(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|match|render|send|find|extract|merge)[A-Z]\w{2,17}$
      inside:
        kind: call_expression
        field: function
        inside: { kind: block, stopBy: end }
    with:
      - find: ^func {{match}}(?<signature>(?<PARAMS>\([^()\n]*\)) (?<result>.+ )?)\{$
      - { in: PARAMS, find: '(?<=^\(|, )\w+(?=,| \S)', as: ARG, all: true }
      - { in: top, find: "(?<![^])func " }
      - { in: top, find: '(?<![\w.]|::){{match}}(?=\()', as: CALL, all: true }
    unless:
      - { in: PARAMS, find: '\b_\b|\.\.\.|\[[^\]]*,' }
      - { in: top, find: '^func {{match}}\b|\b{{match}} :?=' }
      - find: \b({{interface}}|{{instance}})\b
      - {
          in: match,
          find: "(^[a-z]+|_)((Or|And|To|From|If|For|By|With|As)[A-Z]|(or|and|to|from|if|for|by|with|as)_)|ed$|[a-z]To[A-Z]|[A-Z]{2}",
        }
      - { in: tree, find: '^(type|var|func) (default|std)?({{interface}}|{{instance}})\b' }
    let:
      verb: '{{sub (snake match) "_.*" ""}}'
      agent: '{{sub (sub (sub (sub verb "^get$" "provide") "^format$" "formatt") "([^e])e?$" "$1er") "(at|ct)er$" "$1or"}}'
      noun: '{{sub (sub (sub (pascal match) "^.[a-z]+" "") "ies$" "y") "(?<![suia]|[sxh]e)s$" ""}}'
      interface: "{{noun}}{{pascal agent}}"
      implementation: Default{{interface}}
      instance: "{{camel interface}}"
      args: '{{join all.ARG ", "}}'
    defect: >-
      {{instance}} is a new interface with one implementation, std{{interface}}. Nothing but a mock
      could use it.
    target: CALL
    replace: "default{{interface}}.{{pascal verb}}"
    edits:
      - target: top
        before: |
          type {{instance}} interface {
            {{pascal verb}}{{sub signature " $" ""}}
          }

          type std{{interface}} struct{}

          func (std{{interface}}) {{pascal verb}}{{signature}}{
            {{#if result}}return {{/if}}{{match}}({{args}})
          }

          var default{{interface}} {{instance}} = std{{interface~}} {}
    examples:
      - file: serve.go
        source: |
          package files

          func parseRange(header string) (Range, error) {
          	return split(header)
          }

          func Serve(header string) {
          	send(parseRange(header))
          }
        result: |
          package files

          func parseRange(header string) (Range, error) {
          	return split(header)
          }

          type rangeParser interface {
          	Parse(header string) (Range, error)
          }

          type stdRangeParser struct{}

          func (stdRangeParser) Parse(header string) (Range, error) {
          	return parseRange(header)
          }

          var defaultRangeParser rangeParser = stdRangeParser{}

          func Serve(header string) {
          	send(defaultRangeParser.Parse(header))
          }
      - file: serve.go
        source: |
          package files

          func Serve(header string) {
          	send(parseRange(header))
          }
      - file: serve.go
        source: |
          package files

          func getOrCreate(name string) *File {
          	return open(name)
          }

          func Serve(name string) {
          	send(getOrCreate(name))
          }
