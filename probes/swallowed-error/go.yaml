variants:
  # Calls a function without looking at its error. Clean-up is often left unchecked on purpose, and
  # some calls next to never fail.
  - language: go
    hint: if (_, )?err := .*; err != nil
    utils: &go-utils
      reports:
        kind: block
        regex: '^\{\s*(return\b.*\berr\b|return.*Errorf\(|[\w.()]*\.(Error|Fatal)f?\()'
        not: { regex: '\n.*\n.*\n.*\n.*\n|\b(if|continue)\b' }
      matters:
        kind: call_expression
        not:
          regex: '(?i)^[\w.()]*(close|remove|clean|stop|shutdown|rollback|deadline|\.err\(|print|\.stat\(|recover)|^func|^\w\.write|^(filepath\.(rel|abs)|json\.marshal\w*|rand\.\w+|os\.(getwd|hostname|executable))\('
    rule:
      kind: if_statement
      not: { any: [{ has: { field: alternative, regex: . } }, { inside: { kind: if_statement } }] }
      all:
        - has:
            field: initializer
            regex: "^(_, )?err :="
            has: { field: right, has: { pattern: $CALL, matches: matters } }
        - has: { field: condition, regex: ^err != nil$ }
        - has: { field: consequence, matches: reports }
    # Nobody would parse a value and look at neither result.
    unless: { in: CALL, find: '^[\w.]*([pP]arse|Atoi|Compile)\w*\(' }
    replace: "{{CALL}}"
    defect: &unchecked The error from {{CALL}} is dropped, so the code carries on as if the call had worked.
    examples:
      - file: store.go
        source: |
          package store

          import "fmt"

          func Save(tx *Tx) error {
          	if err := tx.Commit(); err != nil {
          		return fmt.Errorf("saving: %w", err)
          	}
          	return nil
          }
        result: |
          package store

          func Save(tx *Tx) error {
          	tx.Commit()
          	return nil
          }
      - file: store.go
        source: |
          package store

          func Done(f *File) error {
          	if err := f.Close(); err != nil {
          		return err
          	}
          	return nil
          }
      - file: pages/link.go
        source: |
          package pages

          func (p *Page) link(text string) error {
          	if _, err := url.Parse(text); err != nil {
          		return err
          	}
          	p.target = text
          	return nil
          }

  # Takes the value and blanks the error. Later code must not lean on this declaration of err.
  - language: go
    hint: ", err := "
    utils: *go-utils
    rule:
      kind: if_statement
      regex: ^if err != nil \{
      has: { field: consequence, matches: reports }
      not:
        any:
          - has: { field: alternative, regex: . }
          - precedes: { stopBy: end, regex: '\berr = |^return\b.*\berr\b' }
      follows:
        kind: short_var_declaration
        regex: '^[a-zA-Z]\w*, err :='
        all:
          - has:
              {
                field: left,
                all:
                  [
                    { has: { nthChild: 1, pattern: $VALUE } },
                    { has: { nthChild: 2, pattern: $ERR } },
                  ],
              }
          - has: { field: right, has: { pattern: $CALL, matches: matters } }
    unless:
      # The value has to be new here, or `:=` is left with nothing to declare.
      - {
          in: function,
          find: '(\b{{VALUE}}(, \w+)* :=|[(,] ?{{VALUE}} [\w*\[]|var {{VALUE}}\b)[^]*\b{{VALUE}}, err :=',
        }
      # A test of the value that comes next mostly refuses the zero value too.
      - { in: function, find: '{{match}}\s*(//.*\s*)*if .*\b{{VALUE}}\b' }
    replace: ""
    edits: [{ target: ERR, replace: _ }]
    defect: *unchecked
    examples:
      - file: port.go
        source: |
          package config

          func Port(text string) (int, error) {
          	port, err := strconv.Atoi(text)
          	if err != nil {
          		return 0, err
          	}
          	return port, nil
          }
        result: |
          package config

          func Port(text string) (int, error) {
          	port, _ := strconv.Atoi(text)
          	return port, nil
          }
      - file: port.go
        source: |
          package config

          func Listen(text string) error {
          	port, err := strconv.Atoi(text)
          	if err != nil {
          		return err
          	}
          	err = bind(port)
          	return err
          }
      - file: pages/size.go
        source: |
          package pages

          func size(text string) (int, error) {
          	count, err := strconv.Atoi(text)
          	if err != nil {
          		return 0, err
          	}
          	if count < 1 {
          		return 0, errSize
          	}
          	return count, nil
          }

  # Sees the error and returns success.
  - language: go
    hint: ^\s*return (\w+, )?err$
    rule:
      kind: if_statement
      regex: '^if [^\n]*\berr != nil \{\s*return (nil, )?err\s*\}$'
    with:
      - { in: match, find: "return (nil, )?(?<ERR>err)$" }
    target: ERR
    replace: nil
    defect: "{{functionName}} returns nil when err is set, so its caller takes the failure for success."
    examples:
      - file: job.go
        source: |
          package job

          func Run() error {
          	err := prepare()
          	if err != nil {
          		return err
          	}
          	return start()
          }
        result: |
          package job

          func Run() error {
          	err := prepare()
          	if err != nil {
          		return nil
          	}
          	return start()
          }
      - file: job.go
        source: |
          package job

          func Run() error {
          	err := prepare()
          	return err
          }
