class: dropped-timeout
defect: The call to {{CALL}} has no timeout, so it can hang for ever when the other side does not answer.
mentions:
  - time.?out|deadline|time[ds] out|time limit
  - \bhang(s|ing)?\b|\bhung\b|(block|wait|stall)\w* (for ?ever|indefinitely)|unbounded (wait|call|request)
  - abort.?(signal|controller)|\bsignal\b|cancell?(ation|able|ed|ing)|cannot be (cancel|abort)
  - context\.(Background|TODO)|WithContext|noctx|contextcheck|(without|ignor\w+|drop\w*|pass\w*|propagat\w+) .{0,20}\b(context|ctx)\b
  - \b(context|ctx)\b.{0,20} (not|never|no longer) (passed|used|propagated|forwarded)
  - тайм.?аут|дедлайн|завис(н|ан|ает|ать)|отмен[аыуеия]|врем\S+ ожидания|без контекста|контекст не переда
tells: ["time.?out", deadline, "time[ds] out", '\bhang(s|ing)?\b', тайм.?аут]
guide: >-
  Find one call to another service (HTTP, RPC, a database, a socket) that the change limits in time.
  Remove the limit, or stop passing the caller's context or signal, so that nothing else bounds the
  call. Remove whatever only the limit used.
variants:
  # The options hold nothing but the limit, so they go whole. The first argument may be required.
  - language: typescript
    hint: &ts-hint '\bsignal\b|\btimeout\b\s*[:,}]'
    rule:
      kind: object
      has: &ts-limit
        any: [{ kind: pair }, { kind: shorthand_property_identifier }]
        regex: ^(signal|timeout)\b
        not: { regex: ':\s*(0|null|undefined)$' }
      not: { any: [{ has: { nthChild: 2 } }, { nthChild: 1 }] }
      nthChild: { position: 1, reverse: true }
      inside: &ts-request
        kind: arguments
        inside:
          any:
            - has: { field: function, pattern: $CALL }
            - has: { field: constructor, pattern: $CALL }
    constraints: &ts-callee
      CALL:
        regex: (?i)(fetch\w*|request|axios(\.create)?|\bgot|\.(get|post|put|patch|delete|head|send|query|connect))$
        not: { regex: ^ky\b }
    replace: ""
    defect: &ts-defect >-
      The call to {{CALL}} gets no timeout or abort signal, so nothing ends it when the other side hangs.
    tells:
      &ts-tells [
        "time.?out",
        deadline,
        '\bhang(s|ing)?\b',
        '\babort',
        '\bsignal',
        cancel,
        тайм.?аут,
      ]
    examples:
      - file: src/prices.js
        source: |
          const TIMEOUT_MS = 5000;

          export const prices = (url) => fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
        result: |
          export const prices = (url) => fetch(url);
      - file: src/menu.js
        source: |
          button.addEventListener("click", open, { signal: controller.signal });

  # The limit is one option among others.
  - language: typescript
    hint: *ts-hint
    rule:
      all: [*ts-limit]
      inside: { kind: object, has: { nthChild: 2 }, inside: *ts-request }
    constraints: *ts-callee
    replace: ""
    defect: *ts-defect
    tells: *ts-tells
    examples:
      - file: src/orders.ts
        source: |
          const reply = await axios.post(url, order, {
            headers,
            timeout: 3000, // give up before the gateway's timeout
          });
        result: |
          const reply = await axios.post(url, order, {
            headers,
          });
      - file: src/toast.ts
        source: |
          showToast("Saved", { colour: "green", timeout: 3000 });

  # Options that are built apart from the call; their other keys show that they are a request's.
  - language: typescript
    hint: \bsignal\b
    rule:
      any: [{ kind: pair }, { kind: shorthand_property_identifier }]
      regex: ^signal\b
      # A table of the options' names, or a signal that is already absent.
      not: { has: { field: value, regex: '^(true|false|null|undefined|\d+|["''].*)$' } }
      inside:
        kind: object
        all: [{ has: { regex: '^method\b' } }, { has: { regex: '^(headers|body)\b' } }]
        not: { inside: { kind: arguments } }
    # A type of the project's own may require the signal.
    unless: [{ in: statement, find: '(?<![^])(const|let) \w+: (?!RequestInit\b)' }]
    replace: ""
    defect: The request's options have no abort signal, so neither a timeout nor the caller can end it.
    tells: *ts-tells
    examples:
      - file: src/relay.ts
        source: |
          export function relay(request: Request) {
            const init = { method, headers, signal: request.signal };
            return fetch(request.url, init);
          }
        result: |
          export function relay(request: Request) {
            const init = { method, headers };
            return fetch(request.url, init);
          }
      - file: src/options.ts
        source: |
          export const known = { method: true, headers: true, signal: true };
      - file: src/relay.ts
        source: |
          export function describe(request: Request) {
            const facts = { method: request.method, signal: request.signal };
            return facts;
          }
      - file: src/relay.ts
        source: |
          export function relay(request: Request) {
            const init: FullInit = { method, headers, signal: request.signal };
            return fetch(request.url, init);
          }

  # A request that is passed on whole brings its signal. Copied field by field, it loses it.
  - language: typescript
    fallback: true
    hint: (new Request|fetch)\(.*, [\w.]*(req|request|raw)\)
    rule:
      any: [{ pattern: "new Request($URL, $FROM)" }, { pattern: "fetch($URL, $FROM)" }]
    constraints: { FROM: { regex: '^(req|request|\w+\.(request|req\.raw))$' } }
    with: [{ in: function, find: '\b{{FROM}}(: Request\b|\.url\b)|\.req\.raw\)' }]
    target: FROM
    replace: |
      {
        method: {{FROM}}.method,
        headers: {{FROM}}.headers,
        body: {{FROM}}.body,
        redirect: {{FROM}}.redirect,
        duplex: {{q}}half{{q}},
      }{{#if (matches file "\.[cm]?tsx?$")}} as RequestInit{{/if}}
    defect: >-
      The request that is passed on leaves out {{FROM}}.signal, so neither the caller's timeout nor
      its abort reaches the other side.
    tells: *ts-tells
    examples:
      - file: src/relay.ts
        source: |
          export function relay(request: Request) {
            return fetch(UPSTREAM, request);
          }
        result: |
          export function relay(request: Request) {
            return fetch(UPSTREAM, {
              method: request.method,
              headers: request.headers,
              body: request.body,
              redirect: request.redirect,
              duplex: "half",
            } as RequestInit);
          }
      - file: src/relay.ts
        source: |
          export function relay(request: RequestInit) {
            return fetch(UPSTREAM, request);
          }

  # A call raced against a timer. A timer that is cleared afterwards would be left behind.
  - language: typescript
    hint: Promise\.race|[a-z]Timeout\(
    rule:
      any:
        - pattern: Promise.race([$WORK, $TIMER])
        - pattern: $WRAP($WORK, $$$)
    constraints:
      WORK: { kind: call_expression, has: { field: function, pattern: $CALL } }
      TIMER: { regex: (?i)time.?out|deadline }
      WRAP: { regex: ^(with|p|promiseWith)Timeout$ }
    unless: [{ in: function, find: "clearTimeout|TimeoutError" }]
    replace: "{{WORK}}"
    examples:
      - file: src/stock.ts
        source: |
          import { withTimeout } from "./time";
          import { warehouse } from "./warehouse";

          export const stock = (sku: string) => withTimeout(warehouse.count(sku), 2000);
        result: |
          import { warehouse } from "./warehouse";

          export const stock = (sku: string) => warehouse.count(sku);
      - file: src/stock.ts
        source: |
          export const first = () => Promise.race([primary.count(), replica.count()]);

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

  # Only libraries that wait for ever by default: httpx, for one, has a limit of its own.
  - language: python
    hint: timeout\s*=
    rule:
      kind: keyword_argument
      regex: ^timeout\s*=
      not: { regex: None$ }
      inside: { inside: { kind: call, has: { field: function, pattern: $CALL } } }
    constraints:
      CALL:
        regex: (^requests|(?i:session))\.(get|post|put|patch|delete|head|request|send)$|(urlopen|socket\.create_connection|client\.HTTPS?Connection|SMTP(_SSL)?|stub\.[A-Z]\w+)$
    unless: &py-handled [{ in: function, find: 'except .*Timeout|if \w*timeout is None' }]
    replace: ""
    examples:
      - file: app/rates.py
        source: |
          import requests

          TIMEOUT = 5


          def rates(url):
              return requests.get(url, timeout=TIMEOUT).json()
        result: |
          import requests


          def rates(url):
              return requests.get(url).json()
      - file: app/rates.py
        source: |
          def rates(url):
              return httpx.get(url, timeout=5).json()

  # An awaited call loses its `wait_for`. A handler for the time-out would be left with nothing to do.
  - language: python
    hint: wait_for\(
    rule: &py-wait-for
      pattern: asyncio.wait_for($WORK, $$$)
      inside: { kind: await }
    constraints: &py-work
      WORK:
        kind: call
        has:
          {
            field: function,
            pattern: $CALL,
            not: { regex: '(wait|sleep|acquire|join|queue\.get)$' },
          }
    unless: *py-handled
    replace: "{{WORK}}"
    examples:
      - file: app/stock.py
        source: |
          import asyncio


          async def stock(sku):
              return await asyncio.wait_for(warehouse.count(sku), timeout=2)
        result: |
          async def stock(sku):
              return await warehouse.count(sku)
      - file: app/stock.py
        source: |
          async def pause(stop):
              await asyncio.wait_for(stop.wait(), timeout=2)

  # The same where the call is alone in a `try` for the time-out: the handler goes too.
  - language: python
    hint: wait_for\(
    rule:
      kind: try_statement
      all:
        - has: { field: body, pattern: $BODY, not: { has: { nthChild: 2 } } }
        - has: { kind: except_clause, regex: '^except (asyncio\.)?TimeoutError\b[^\n]*\n\s*raise' }
      not: { has: { nthChild: { position: 3, ofRule: { not: { kind: comment } } } } }
    with:
      - { in: BODY, find: '^(?<lead>.*await )asyncio\.wait_for\([\s\S]*\)$' }
      - { in: BODY, rule: *py-wait-for, constraints: *py-work }
    unless: [{ in: function, find: 'if \w*timeout is None' }]
    replace: "{{lead}}{{WORK}}"
    examples:
      - file: app/link.py
        source: |
          async def receive(reader):
              try:
                  data = await asyncio.wait_for(reader.read(1024), 5)
              except asyncio.TimeoutError:
                  raise LinkError("no answer")
              return data
        result: |
          async def receive(reader):
              data = await reader.read(1024)
              return data
      - file: app/link.py
        source: |
          async def receive(reader):
              try:
                  return await asyncio.wait_for(reader.read(1024), 5)
              except asyncio.TimeoutError:
                  raise LinkError("no answer")
              finally:
                  reader.close()

  # A block under a time limit is left bare.
  - language: python
    hint: with .*(timeout|fail_after)\(
    rule:
      kind: with_statement
      regex: ^(async )?with ((asyncio|async_timeout)\.timeout|(trio|anyio)\.fail_after)\([^\n]*\):\n
      has: { field: body, pattern: $BODY }
    with: [{ in: BODY, find: 'await (?<CALL>[\w.]+)\(' }]
    unless: *py-handled
    replace: "{{BODY}}"
    examples:
      - file: app/stock.py
        source: |
          async def stock(sku):
              async with asyncio.timeout(2):
                  reply = await warehouse.count(sku)
                  return reply.total
        result: |
          async def stock(sku):
              reply = await warehouse.count(sku)
              return reply.total
      - file: app/stock.py
        source: |
          async def stock(sku):
              async with lock:
                  return await warehouse.count(sku)

  # In each language, a statement that puts a limit on a connection. It must have company in its block.
  - language: typescript
    hint: \.setTimeout\(
    rule:
      kind: expression_statement
      regex: ^(?i:[\w.]*(req|request|socket|conn|connection))\.setTimeout\(
      all: &limit-statement
        - not: { regex: '\((0|None|null)\)' }
        - inside: { has: { nthChild: { position: 2, ofRule: { not: { regex: '^(//|/\*|#)' } } } } }
    with: &limited [{ in: match, find: '(?<LINK>[\w.]+)\.(?<SETTER>[sS]et\w+)\(' }]
    unless: &limited-elsewhere
      - {
          in: function,
          find: '{{match}}[\s\S]*{{match}}|(except|catch) .*Timeout|[''"]timeout[''"]',
        }
    replace: ""
    defect: &link-defect The limit that {{SETTER}} would put on {{LINK}} is missing, so it can hang for ever when the other side does not answer.
    examples:
      - file: src/ping.js
        source: |
          const request = https.get(url, onReply);
          request.setTimeout(5000, () => request.destroy());
          request.end();
        result: |
          const request = https.get(url, onReply);
          request.end();
      - file: src/ping.js
        source: |
          const request = https.get(url, onReply);
          request.setTimeout(0);
          request.end();
  - language: go
    hint: Deadline\(time\.Now
    rule:
      any: [{ kind: expression_statement }, { kind: assignment_statement }, { kind: if_statement }]
      regex: ^(_ = |if err := )?[\w.]+\.Set(Read|Write)?Deadline\(time\.Now\(\)\.Add\([^-]
      not:
        { any: [{ has: { field: alternative, regex: "." } }, { inside: { kind: if_statement } }] }
      all: *limit-statement
    with: *limited
    unless: *limited-elsewhere
    replace: ""
    defect: *link-defect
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
  - language: python
    hint: \.settimeout\(
    rule: { kind: expression_statement, regex: '^[\w.]+\.settimeout\(', all: *limit-statement }
    with: *limited
    unless: *limited-elsewhere
    replace: ""
    defect: *link-defect
    examples:
      - file: app/link.py
        source: |
          def receive(sock):
              sock.settimeout(5)
              return sock.recv(1024)
        result: |
          def receive(sock):
              return sock.recv(1024)
      - file: app/link.py
        source: |
          def receive(sock):
              sock.settimeout(None)
              return sock.recv(1024)
  - language: rust
    hint: set_(read|write)_timeout\(
    rule:
      kind: expression_statement
      regex: ^(try!\()?[\w.]+\.set_(read|write)_timeout\(
      all: *limit-statement
    with: *limited
    unless: *limited-elsewhere
    replace: ""
    defect: *link-defect
    examples:
      - file: src/link.rs
        source: |
          fn receive(stream: &mut TcpStream, buf: &mut [u8]) -> io::Result<usize> {
              stream.set_read_timeout(Some(Duration::from_secs(5)))?;
              stream.read(buf)
          }
        result: |
          fn receive(stream: &mut TcpStream, buf: &mut [u8]) -> io::Result<usize> {
              stream.read(buf)
          }
      - file: src/link.rs
        source: |
          fn receive(stream: &mut TcpStream, buf: &mut [u8]) -> io::Result<usize> {
              stream.set_read_timeout(None)?;
              stream.read(buf)
          }
  # Java's setters throw checked exceptions, so one that opens a `try` may be all that its `catch` is for.
  # One in a handler only shortens a limit that the connection already has.
  - language: java
    hint: \.set(Connect|Read|So|Query)Timeout\(
    rule:
      kind: expression_statement
      regex: ^(?i:[\w.]*(socket|conn|connection|statement|stmt))\.set(Connect|Read|So|Query)Timeout\(
      not:
        any:
          - { nthChild: 1, inside: { inside: { kind: try_statement } } }
          - { inside: { kind: catch_clause, stopBy: end } }
      all: *limit-statement
    with: *limited
    unless: *limited-elsewhere
    replace: ""
    defect: *link-defect
    examples:
      - file: src/Rates.java
        source: |
          class Rates {
            InputStream open(URLConnection connection) throws IOException {
              connection.setReadTimeout(5000);
              return connection.getInputStream();
            }
          }
        result: |
          class Rates {
            InputStream open(URLConnection connection) throws IOException {
              return connection.getInputStream();
            }
          }
      - file: src/Rates.java
        source: |
          class Rates {
            int next(Socket socket) throws IOException {
              socket.setSoTimeout(0);
              return socket.getInputStream().read();
            }
          }

  # One link of a builder's chain. A blocking client has a limit by default.
  - language: rust
    hint: \.timeout\(
    rule: { pattern: $CHAIN.timeout($LIMIT) }
    with:
      [
        {
          in: CHAIN,
          find: '(?<CALL>Client(::builder|Builder::new)|client\s*\.(get|post|put|patch|delete))\(',
        },
      ]
    unless: [{ find: '\bblocking\b' }]
    replace: "{{CHAIN}}"
    defect: &chain-defect The request made with {{CALL}} has no timeout, so it can hang for ever when the other side does not answer.
    examples:
      - file: src/rates.rs
        source: |
          use std::time::Duration;

          pub async fn rates(client: &Client) -> Result<Response> {
              client.get(URL).timeout(Duration::from_secs(5)).send().await
          }
        result: |
          pub async fn rates(client: &Client) -> Result<Response> {
              client.get(URL).send().await
          }
      - file: src/rates.rs
        source: |
          pub fn client() -> Result<Client> {
              blocking::Client::builder().timeout(LIMIT).build()
          }
  - language: java
    hint: \.timeout\(
    rule: { pattern: $CHAIN.timeout($LIMIT) }
    with: [{ in: CHAIN, find: '^(?<CALL>HttpRequest\.newBuilder)\(' }]
    replace: "{{CHAIN}}"
    defect: *chain-defect
    examples:
      - file: src/Rates.java
        source: |
          class Rates {
            HttpRequest request(URI uri) {
              return HttpRequest.newBuilder(uri)
                  .timeout(Duration.ofSeconds(5))
                  .build();
            }
          }
        result: |
          class Rates {
            HttpRequest request(URI uri) {
              return HttpRequest.newBuilder(uri)
                  .build();
            }
          }
      - file: src/Rates.java
        source: |
          class Rates {
            Options options() {
              return Options.builder().timeout(5).build();
            }
          }

  # Tokio's wrapper adds one Result, so one `?` goes with it.
  - language: rust
    hint: timeout\(
    rule: { pattern: "$WRAP($LIMIT, $WORK).await?" }
    constraints:
      WRAP: { regex: "^((tokio::)?time::)?timeout$" }
      WORK: { kind: call_expression, has: { field: function, pattern: $CALL } }
    replace: "{{WORK}}.await"
    examples:
      - file: src/link.rs
        source: |
          pub async fn open(addr: &str) -> Result<TcpStream> {
              Ok(timeout(LIMIT, TcpStream::connect(addr)).await??)
          }
        result: |
          pub async fn open(addr: &str) -> Result<TcpStream> {
              Ok(TcpStream::connect(addr).await?)
          }
      - file: src/link.rs
        source: |
          pub async fn is_up(addr: &str) -> bool {
              timeout(LIMIT, TcpStream::connect(addr)).await.is_ok()
          }

  # The overload without a limit. Catching a TimeoutException that nothing throws does not compile.
  - language: java
    hint: \.connect\(.*,|\.get\(.*SECONDS
    rule:
      any:
        - pattern: $SOCKET.connect($ADDRESS, $LIMIT)
        - pattern: $FUTURE.get($LIMIT, $UNIT)
    constraints: { SOCKET: { regex: (?i)socket$ }, UNIT: { regex: SECONDS$|MINUTES$ } }
    with: [{ in: match, find: '^(?<CALL>[\s\S]*?\.(connect|get))\(' }]
    unless: [{ in: function, find: TimeoutException }]
    replace: "{{CALL}}({{ADDRESS}})"
    examples:
      - file: src/Link.java
        source: |
          class Link {
            void open(Socket socket) throws IOException {
              socket.connect(address, 2000);
            }
          }
        result: |
          class Link {
            void open(Socket socket) throws IOException {
              socket.connect(address);
            }
          }
      - file: src/Link.java
        source: |
          class Link {
            Reply await(Future<Reply> reply) throws Exception {
              try {
                return reply.get(2, TimeUnit.SECONDS);
              } catch (TimeoutException e) {
                return null;
              }
            }
          }
