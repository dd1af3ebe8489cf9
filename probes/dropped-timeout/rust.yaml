variants:
  # A statement that puts a limit on a connection. It must have company in its block.
  - language: rust
    hint: set_(read|write)_timeout\(
    rule:
      kind: expression_statement
      regex: ^(try!\()?[\w.]+\.set_(read|write)_timeout\(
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
    defect: The request made with {{CALL}} has no timeout, so it can hang for ever when the other side does not answer.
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
