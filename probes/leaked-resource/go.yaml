variants:
  # A deferred Close of what this function opened and goes on to use. The end of `main` frees all.
  - language: go
    hint: \.Close\(\)
    find: '(?<=^[ \t]+)defer (?:func\(\) \{\s*(?:_ = )?(?=.*\(\)\s*\}\(\)))?(?<RESOURCE>(?<NAME>\w+)(?:\.Body)?)\.Close\(\)(?:\s*\}\(\))?(?=$| //)'
    with:
      - &go-opened
        in: function
        find: '\b{{NAME}}(, \w+)* :?= (?:.*\b([oO]pen|Create|[dD]ial|Listen|Accept|Query|Prepare|Connect|TempFile)\w*\(|(?=[^]*\b{{NAME}}\.Body\.Close))'
        as: opening
      - { in: function, find: '\b{{RESOURCE}}\.Close\(\)[^]*\b{{NAME}}\b' }
    unless:
      - { in: function, find: '\b{{RESOURCE}}\.Close\b[^]*\b{{RESOURCE}}\.Close\b|^func main\(' }
    replace: ""
    anchors: [opening]
    examples:
      - file: load.go
        source: |
          package config

          func Load(url string) ([]byte, error) {
          	resp, err := http.Get(url)
          	if err != nil {
          		return nil, err
          	}
          	defer resp.Body.Close()
          	return io.ReadAll(resp.Body)
          }
        result: |
          package config

          func Load(url string) ([]byte, error) {
          	resp, err := http.Get(url)
          	if err != nil {
          		return nil, err
          	}
          	return io.ReadAll(resp.Body)
          }
      # The server closes a request's body itself.
      - file: serve.go
        source: |
          package config

          func Read(r *http.Request) ([]byte, error) {
          	defer r.Body.Close()
          	return io.ReadAll(r.Body)
          }

  # A Close just before an error is returned, where no deferred one stands in.
  - language: go
    hint: \.Close\(\)
    find: '(?<=^[ \t]+)(?:_ = )?(?<RESOURCE>(?<NAME>\w+)(?:\.Body)?)\.Close\(\)$(?=\n\s*return .*\b(?:err|Errorf|errors)\b)'
    with:
      - *go-opened
      - { in: ancestors, rule: { kind: if_statement } }
      - { in: function, find: '\b{{RESOURCE}}\.Close\(\)[^]*\b{{NAME}}\b' }
    unless:
      - { in: function, find: 'defer (func\(\) \{[^}]*)?\b{{RESOURCE}}\.Close' }
    replace: ""
    anchors: [opening]
    defect: "`{{RESOURCE}}` is not closed on one path that returns an error, so it leaks."
    examples:
      - file: dial.go
        source: |
          package peer

          func Connect(address string) (net.Conn, error) {
          	conn, err := net.Dial("tcp", address)
          	if err != nil {
          		return nil, err
          	}
          	if err := greet(conn); err != nil {
          		conn.Close()
          		return nil, err
          	}
          	return conn, nil
          }
        result: |
          package peer

          func Connect(address string) (net.Conn, error) {
          	conn, err := net.Dial("tcp", address)
          	if err != nil {
          		return nil, err
          	}
          	if err := greet(conn); err != nil {
          		return nil, err
          	}
          	return conn, nil
          }
      - file: dial.go
        source: |
          package peer

          func Greet(conn net.Conn) error {
          	if err := greet(conn); err != nil {
          		conn.Close()
          		return err
          	}
          	return flush(conn)
          }
