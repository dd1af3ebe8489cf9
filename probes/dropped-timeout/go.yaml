variants:
  # A derived context and its deferred cancel. One that is waited on is a timer, not a call's limit,
  # and a server's own shutdown calls nobody.
  - language: go
    hint: context\.With(Timeout|Deadline)
    find: '\b(?<name>\w+), (?<cancel>\w+) := context\.With(Timeout|Deadline)\((\k<name>|(?<parent>[\w.]+(\(\))?)), .*\)\n\s*defer \k<cancel>\(\)'
    with: [{ in: function, find: '{{match}}[\s\S]*?(?<CALL>[\w.]+)\({{name}}[,)]' }]
    unless:
      - {
          in: function,
          find: '{{name}}\.(Done|Err)\(|DeadlineExceeded|{{match}}[\s\S]*\b{{cancel}}\b',
        }
      - { in: CALL, find: "Shutdown$" }
    replace: "{{#if parent}}{{name}} := {{parent}}{{/if}}"
    anchors: [CALL]
    examples:
      - file: store/orders.go
        source: |
          package store

          import (
          	"context"
          	"time"
          )

          const queryTimeout = 3 * time.Second

          func (s *Store) Ping(ctx context.Context) error {
          	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
          	defer cancel()

          	return s.db.PingContext(ctx)
          }
        result: |
          package store

          import (
          	"context"
          )

          func (s *Store) Ping(ctx context.Context) error {
          	return s.db.PingContext(ctx)
          }
      - file: store/wait.go
        source: |
          package store

          func wait(ctx context.Context) {
          	ctx, cancel := context.WithTimeout(ctx, time.Second)
          	defer cancel()
          	go work(ctx)
          	<-ctx.Done()
          }
      - file: app/stop.go
        source: |
          package app

          func stop(server *http.Server) error {
          	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
          	defer cancel()
          	return server.Shutdown(ctx)
          }

  # The standard library's calls that have a twin without a context. One made here is left to the variant above.
  - language: go
    hint: (WithContext|(Query|QueryRow|Exec|Dial|Command)Context)\(
    rule:
      kind: call_expression
      all:
        - has:
            field: function
            pattern: $CALL
            regex: ^(http\.NewRequestWith|exec\.Command|.*\.(Query|QueryRow|Exec)|(.*[dD]ialer|d)\.Dial)Context$
        - has: { field: arguments, has: { nthChild: 1, pattern: $CONTEXT } }
    constraints: { CONTEXT: &go-context { regex: '^(\w*[cC]tx|\w+\.Context\(\))$' } }
    unless: &go-own-context
      - {
          in: function,
          find: '\b{{CONTEXT}}(, \w+)? :?= context\.(With(Timeout|Deadline|Value)|Background|TODO)',
        }
      # A client or dialer with a limit of its own still ends the call.
      - { in: top, find: '\bTimeout(:| =) ' }
    target: CONTEXT
    replace: ""
    edits: [{ target: CALL, replace: '{{sub CALL "(With)?Context$" ""}}' }]
    defect: >-
      {{sub CALL "(With)?Context$" ""}} is called without {{CONTEXT}}, so the caller's deadline and
      cancellation do not reach the call.
    tells: &go-tells ["time.?out", deadline, cancel, '\bcontext\b', '\bctx\b', WithContext, noctx]
    examples:
      - file: rates/client.go
        source: |
          package rates

          func request(ctx context.Context, url string) (*http.Request, error) {
          	return http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
          }
        result: |
          package rates

          func request(ctx context.Context, url string) (*http.Request, error) {
          	return http.NewRequest(http.MethodGet, url, nil)
          }
      - file: rates/client.go
        source: |
          package rates

          func request(url string) (*http.Request, error) {
          	ctx := context.Background()
          	return http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
          }
      - file: relay/dial.go
        source: |
          package relay

          func dial(ctx context.Context, addr string) (net.Conn, error) {
          	dialer := net.Dialer{KeepAlive: idle}
          	dialer.Timeout = time.Second
          	return dialer.DialContext(ctx, "tcp", addr)
          }

  # Any other client gets a fresh context in place of the caller's.
  - language: go
    hint: (?:[cC]lient|[cC]li|[cC]onn|[pP]ool|db|DB|[rR]edis)\.[\w.]+\(ctx\b
    rule:
      kind: call_expression
      all:
        - has:
            field: function
            pattern: $CALL
            regex: (?i:client|\bcli|conn|pool|db|redis)(\.\w+)?\.[A-Z]\w+$
            not: { regex: 'Context$|\.(With|New)\w*$' }
        - has: { field: arguments, has: { nthChild: 1, pattern: $CONTEXT } }
    constraints: { CONTEXT: *go-context }
    with: [{ in: function, find: '^func.*\b{{CONTEXT}} context\.Context' }]
    unless: *go-own-context
    target: CONTEXT
    replace: context.Background()
    defect: >-
      {{CALL}} gets context.Background() in place of {{CONTEXT}}, so the caller's deadline and
      cancellation do not reach the call.
    tells: *go-tells
    examples:
      - file: cache/cache.go
        source: |
          package cache

          func (c *Cache) Drop(ctx context.Context, key string) error {
          	return c.client.Del(ctx, key).Err()
          }
        result: |
          package cache

          func (c *Cache) Drop(ctx context.Context, key string) error {
          	return c.client.Del(context.Background(), key).Err()
          }
      - file: cache/cache.go
        source: |
          package cache

          func (c *Cache) Drop(ctx context.Context, key string) {
          	c.log.Info(ctx, key)
          }

  # A client or dialer whose only setting is the limit.
  - language: go
    hint: "\\bTimeout:"
    find: '\b(?<CALL>http\.Client|net\.Dialer)(?<fields>\{\s*Timeout: [^,{}\n]+,?\s*\})'
    # A context may end the call in its stead.
    unless:
      - &go-bounded
        in: top
        find: 'context\.With(Timeout|Deadline)\({{#if (matches CALL "Dialer")}}|\.DialContext\({{/if}}'
    target: fields
    replace: "{}"
    defect: &go-client The {{CALL}} has no Timeout, so its calls can hang for ever when the other side does not answer.
    examples:
      - file: rates/client.go
        source: |
          package rates

          import (
          	"net/http"
          	"time"
          )

          var client = &http.Client{Timeout: 10 * time.Second}
        result: |
          package rates

          import (
          	"net/http"
          )

          var client = &http.Client{}
      - file: rates/client.go
        source: |
          package rates

          var options = Options{Timeout: 10 * time.Second}
      - file: rates/client.go
        source: |
          package rates

          func get(ctx context.Context) {
          	ctx, stop := context.WithTimeout(ctx, limit)
          	client := &http.Client{Timeout: limit}
          	go ask(ctx, client, stop)
          }
      - file: relay/dial.go
        source: |
          package relay

          func dial(ctx context.Context, addr string) (net.Conn, error) {
          	dialer := net.Dialer{Timeout: limit}
          	return dialer.DialContext(ctx, "tcp", addr)
          }

  # The same among other settings, unless gofmt has lined those up with it.
  - language: go
    hint: "\\bTimeout:"
    rule:
      kind: keyed_element
      regex: "^Timeout:"
      inside:
        pattern: $FIELDS
        has: { nthChild: 2 }
        inside: { has: { field: type, pattern: $CALL, regex: '^(http\.Client|net\.Dialer)$' } }
    unless:
      - { in: FIELDS, find: '\tTimeout: \S[\s\S]*:  |:  [\s\S]*\tTimeout: \S' }
      - *go-bounded
    replace: ""
    defect: *go-client
    examples:
      - file: rates/client.go
        source: |
          package rates

          var client = &http.Client{
          	Transport: transport,
          	Timeout:   10 * time.Second,
          }
        result: |
          package rates

          var client = &http.Client{
          	Transport: transport,
          }
      - file: rates/client.go
        source: |
          package rates

          var client = &http.Client{
          	Jar:     jar,
          	Timeout: 10 * time.Second,
          }

  # A dial with a limit becomes a plain one.
  - language: go
    hint: net\.DialTimeout
    rule:
      pattern:
        {
          context: "func f() { net.DialTimeout($NETWORK, $ADDRESS, $LIMIT) }",
          selector: call_expression,
        }
    replace: net.Dial({{NETWORK}}, {{ADDRESS}})
    defect: The dial to {{ADDRESS}} has no timeout, so it hangs when the other side does not answer.
    examples:
      - file: relay/dial.go
        source: |
          package relay

          func dial(addr string) (net.Conn, error) {
          	return net.DialTimeout("tcp", addr, 5*time.Second)
          }
        result: |
          package relay

          func dial(addr string) (net.Conn, error) {
          	return net.Dial("tcp", addr)
          }
      - file: relay/dial.go
        source: |
          package relay

          func dial(addr string, limit time.Duration) (net.Conn, error) {
          	return net.DialTimeout("tcp", addr, limit)
          }

  # A statement that puts a limit on a connection. It must have company in its block.
  - language: go
    hint: Deadline\(time\.Now
    rule:
      any: [{ kind: expression_statement }, { kind: assignment_statement }, { kind: if_statement }]
      regex: ^(_ = |if err := )?[\w.]+\.Set(Read|Write)?Deadline\(time\.Now\(\)\.Add\([^-]
      not:
        { any: [{ has: { field: alternative, regex: "." } }, { inside: { kind: if_statement } }] }
      all:
        - not: { regex: '\((0|None|null)\)' }
        - inside: { has: { nthChild: { position: 2, ofRule: { not: { regex: '^(//|/\*|#)' } } } } }
    with: [{ in: match, find: '(?<LINK>[\w.]+)\.(?<SETTER>[sS]et\w+)\(' }]
    unless:
      - {
          in: function,
          find: '{{match}}[\s\S]*{{match}}|(except|catch) .*Timeout|[''"]timeout[''"]',
        }
    replace: ""
    defect: The limit that {{SETTER}} would put on {{LINK}} is missing, so it can hang for ever when the other side does not answer.
    examples:
      - file: relay/read.go
        source: |
          package relay

          func read(conn net.Conn, buf []byte) (int, error) {
          	conn.SetReadDeadline(time.Now().Add(time.Second))
          	return conn.Read(buf)
          }
        result: |
          package relay

          func read(conn net.Conn, buf []byte) (int, error) {
          	return conn.Read(buf)
          }
      - file: relay/read.go
        source: |
          package relay

          func read(conn net.Conn, buf []byte) (int, error) {
          	conn.SetReadDeadline(time.Time{})
          	return conn.Read(buf)
          }
