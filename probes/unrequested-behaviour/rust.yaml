variants:
  # A reply's text.
  - language: rust
    hint: \.text\(\)
    find: (?<=^ +)let (?<NAME>[a-z]\w*) = [^;]*\.text\(\)\s*(\.await)?\?;$
    unless:
      - &rust-tested { in: function, find: '\b{{NAME}}(\.trim\(\))?\.(is_empty|len)\(|"" =>' }
    let:
      default: '"{{#if (matches function "json")}}{}{{else}}OK{{/if}}"'
    defect: An empty reply in {{NAME}} is silently replaced by {{default}}, a fallback that nobody asked for.
    target: statement
    after: |
      let {{NAME}} = if {{NAME}}.is_empty() {
        {{default}}.to_string()
      } else {
        {{NAME}}
      };
    examples:
      - file: src/rates.rs
        source: |
          async fn rates(url: &str) -> Result<Rates> {
              let body = reqwest::get(url).await?.text().await?;
              Ok(serde_json::from_str(&body)?)
          }
        result: |
          async fn rates(url: &str) -> Result<Rates> {
              let body = reqwest::get(url).await?.text().await?;
              let body = if body.is_empty() {
                  "{}".to_string()
              } else {
                  body
              };
              Ok(serde_json::from_str(&body)?)
          }
      - file: src/rates.rs
        source: |
          async fn is_up(url: &str) -> Result<bool> {
              let body = reqwest::get(url).await?.text().await?;
              Ok(!body.is_empty())
          }

  # Where no reply is at hand: a string parameter of a new function.
  - language: rust
    fallback: true
    hint: "\\w: &str\\b"
    rule:
      kind: parameter
      regex: "^[a-z]\\w*: &str$"
      has: { field: pattern, pattern: $NAME }
      inside:
        kind: parameters
        inside: { has: { field: body, has: { nthChild: 1, pattern: $FIRST } } }
    with:
      - in: NAME
        find: (?:^|_|(?<=[a-z])(?=[A-Z]))(?:(?<host>[hH]ost(name)?|[dD]omain)|(?<port>[pP]ort)|(?<type>([cC]ontent|[mM]ime|[mM]edia)_?[tT]ype)|(?<charset>[cC]harset)|(?<language>[lL]ang(uage)?|[lL]ocale)|(?<path>[lL]ocation|[pP]athname)|(?<scheme>[sS]cheme|[pP]roto(col)?)|(?<url>[bB]ase_?(?:[uU]rl|URL)|[oO]rigin|[eE]ndpoint)|(?<method>[mM]ethod)|(?<currency>[cC]urrency)|(?<user>[uU]ser(_?[nN]ame)?)|(?<branch>[bB]ranch)|(?<zone>[tT]ime_?[zZ]one)|(?<role>[rR]ole)|(?<title>[tT]itle)|([qQ]ueue|[pP]ool|[gG]roup|[pP]rofile|[bB]ucket)_?[nN]ame|[nN]amespace|[tT]enant|[rR]egion|[tT]heme|[pP]lan)$
      - { in: function, find: "(?<![^])pub " }
    written: [function]
    unless:
      - *rust-tested
      - in: function
        find: '(?<![^])[^\n]*\b(([iI]s|[hH]as|[pP]arse|[cC]heck|[vV]alid\w*|[mM]atch\w*)([A-Z_]\w*)?( = )?\(|bool(ean)?\b[^,()\n]*$)'
    let:
      text: >-
        {{#if host}}localhost{{else if port}}8080{{else if type}}application/json{{else if charset}}utf-8{{else
        if language}}en{{else if path}}/{{else if scheme}}http{{else if url}}http://localhost{{else
        if method}}GET{{else if currency}}USD{{else if user}}anonymous{{else
        if branch}}main{{else if zone}}UTC{{else if role}}member{{else if title}}Untitled{{else}}default{{/if}}
      default: '{{#if (matches file "\.(go|rs|java)$")}}"{{text}}"{{else}}{{q}}{{text}}{{q}}{{/if}}'
    target: FIRST
    before: let {{NAME}} = if {{NAME}}.is_empty() { {{default}} } else { {{NAME}} };
    examples:
      - file: src/dial.rs
        source: |
          pub fn dial(host: &str) -> io::Result<TcpStream> {
              TcpStream::connect((host, 443))
          }
        result: |
          pub fn dial(host: &str) -> io::Result<TcpStream> {
              let host = if host.is_empty() { "localhost" } else { host };
              TcpStream::connect((host, 443))
          }
      - file: src/dial.rs
        source: |
          pub fn is_named(host: &str) -> bool {
              !host.is_empty()
          }
