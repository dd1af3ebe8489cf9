variants:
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

  # One link of a builder's chain.
  - language: java
    hint: \.timeout\(
    rule: { pattern: $CHAIN.timeout($LIMIT) }
    with: [{ in: CHAIN, find: '^(?<CALL>HttpRequest\.newBuilder)\(' }]
    replace: "{{CHAIN}}"
    defect: The request made with {{CALL}} has no timeout, so it can hang for ever when the other side does not answer.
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
