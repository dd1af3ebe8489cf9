variants:
  # A reply's body, once its error has been checked.
  - language: go
    hint: ReadAll\(
    find: ^\t+(?<NAME>[a-z]\w*), err :?= io(util)?\.ReadAll\(.*\b(res|resp|response)\.Body\b.*\n(?<tabs>\t+)(?<check>if err != nil \{\n(\k<tabs>\t.*\n)+\k<tabs>\})$
    with:
      - { in: function, find: 'json\.Unmarshal\({{NAME}}\b|return (string\()?{{NAME}}\b' }
    unless:
      - { in: function, find: 'len\({{NAME}}\)' }
    let:
      default: '"{{#if (matches function "var \w+ \[\]")}}[]{{else}}{}{{/if}}"'
    defect: &reply An empty reply in {{NAME}} is silently replaced by {{default}}, a fallback that nobody asked for.
    target: check
    after: |
      if len({{NAME}}) == 0 {
        {{NAME}} = []byte({{default}})
      }
    examples:
      - file: rates.go
        source: |
          package rates

          func read(resp *http.Response, into any) error {
          	body, err := io.ReadAll(resp.Body)
          	if err != nil {
          		return err
          	}
          	return json.Unmarshal(body, into)
          }
        result: |
          package rates

          func read(resp *http.Response, into any) error {
          	body, err := io.ReadAll(resp.Body)
          	if err != nil {
          		return err
          	}
          	if len(body) == 0 {
          		body = []byte("{}")
          	}
          	return json.Unmarshal(body, into)
          }
      - file: rates.go
        source: |
          package rates

          func drain(resp *http.Response) error {
          	_, err := io.ReadAll(resp.Body)
          	if err != nil {
          		return err
          	}
          	return nil
          }

  # A reply that is decoded and returned: an empty one used to fail, and now gives the zero value.
  - language: go
    hint: NewDecoder\(
    find: (?<=^\t)(if )?err :?= json\.NewDecoder\((?<NAME>res|resp|response)\.Body\)\.Decode\(&(?<into>\w+)\)
    with:
      - { in: function, find: '^\t(?<success>return &?{{into}}\b[\w.]*, nil)$' }
    unless:
      - { in: function, find: "ContentLength|NoContent|EOF" }
    defect: An empty reply now gives a zero {{into}} and no error, a fallback that nobody asked for.
    target: statement
    before: |
      if {{NAME}}.ContentLength == 0 {
        {{success}}
      }
    examples:
      - file: rates.go
        source: |
          package rates

          func read(resp *http.Response) (*Rate, error) {
          	var rate Rate
          	if err := json.NewDecoder(resp.Body).Decode(&rate); err != nil {
          		return nil, err
          	}
          	return &rate, nil
          }
        result: |
          package rates

          func read(resp *http.Response) (*Rate, error) {
          	var rate Rate
          	if resp.ContentLength == 0 {
          		return &rate, nil
          	}
          	if err := json.NewDecoder(resp.Body).Decode(&rate); err != nil {
          		return nil, err
          	}
          	return &rate, nil
          }
      - file: rates.go
        source: |
          package rates

          func check(resp *http.Response) error {
          	var rate Rate
          	err := json.NewDecoder(resp.Body).Decode(&rate)
          	return err
          }

  # A string that another service returned and that is handed on as it is.
  - language: go
    hint: \(string, error\)
    find: (?<=^\t)return (?<NAME>(?<reply>\w+)(\.\w+)?), nil$
    with:
      - { in: function, find: '(?<![^])func .* \(string, error\) \{$' }
      - in: function
        find: \b{{reply}}, err :?= [\w.]*\b(Get|Fetch|Find|Lookup|Query)\w*\(|\b(Decode\(|Scan\(|Unmarshal\(.*)&{{reply}}\)
    unless:
      - { in: function, find: '\b{{NAME}} [!=]= ""|len\({{NAME}}\)' }
    let:
      default: '"unknown"'
    defect: *reply
    before: |
      if {{NAME}} == "" {
        return {{default}}, nil
      }
    examples:
      - file: users.go
        source: |
          package users

          func nameOf(id string) (string, error) {
          	user, err := directory.GetUser(id)
          	if err != nil {
          		return "", err
          	}
          	return user.Name, nil
          }
        result: |
          package users

          func nameOf(id string) (string, error) {
          	user, err := directory.GetUser(id)
          	if err != nil {
          		return "", err
          	}
          	if user.Name == "" {
          		return "unknown", nil
          	}
          	return user.Name, nil
          }
      - file: users.go
        source: |
          package users

          func keyOf(id string) (string, error) {
          	key := "user:" + id
          	return key, nil
          }

  # A header, parameter or setting, all of which are empty when absent.
  - language: go
    hint: \w+ := (os\.Getenv|[\w.()]*(Header|Header\(\)|Query\(\))\.Get|\w+\.(FormValue|PathValue))\(
    find: (?<=^\t+)(?<NAME>\w+) := (os\.Getenv|[\w.()]*(Header|Header\(\)|Query\(\))\.Get|\w+\.(FormValue|PathValue))\([^()\n]+\)$
    with:
      - &suggestive
        in: NAME
        find: (?:^|_|(?<=[a-z])(?=[A-Z]))(?:(?<host>[hH]ost(name)?|[dD]omain)|(?<port>[pP]ort)|(?<type>([cC]ontent|[mM]ime|[mM]edia)_?[tT]ype)|(?<charset>[cC]harset)|(?<language>[lL]ang(uage)?|[lL]ocale)|(?<path>[lL]ocation|[pP]athname)|(?<scheme>[sS]cheme|[pP]roto(col)?)|(?<url>[bB]ase_?(?:[uU]rl|URL)|[oO]rigin|[eE]ndpoint)|(?<method>[mM]ethod)|(?<currency>[cC]urrency)|(?<user>[uU]ser(_?[nN]ame)?)|(?<branch>[bB]ranch)|(?<zone>[tT]ime_?[zZ]one)|(?<role>[rR]ole)|(?<title>[tT]itle)|([qQ]ueue|[pP]ool|[gG]roup|[pP]rofile|[bB]ucket)_?[nN]ame|[nN]amespace|[tT]enant|[rR]egion|[tT]heme|[pP]lan)$
    unless:
      - &go-tested
        in: function
        find: '\b{{NAME}}\)? [!=]= ""|len\({{NAME}}\)|cmp\.Or\({{NAME}}\b|case ""'
    let: &suggested
      text: >-
        {{#if host}}localhost{{else if port}}8080{{else if type}}application/json{{else if charset}}utf-8{{else
        if language}}en{{else if path}}/{{else if scheme}}http{{else if url}}http://localhost{{else
        if method}}GET{{else if currency}}USD{{else if user}}anonymous{{else
        if branch}}main{{else if zone}}UTC{{else if role}}member{{else if title}}Untitled{{else}}default{{/if}}
      default: '{{#if (matches file "\.(go|rs|java)$")}}"{{text}}"{{else}}{{q}}{{text}}{{q}}{{/if}}'
    after: &go-fallback |
      if {{NAME}} == "" {
        {{NAME}} = {{default}}
      }
    examples:
      - file: page.go
        source: |
          package shop

          func page(r *http.Request) string {
          	currency := r.URL.Query().Get("currency")
          	return render(currency)
          }
        result: |
          package shop

          func page(r *http.Request) string {
          	currency := r.URL.Query().Get("currency")
          	if currency == "" {
          		currency = "USD"
          	}
          	return render(currency)
          }
      - file: page.go
        source: |
          package shop

          func priced(r *http.Request) bool {
          	currency := r.URL.Query().Get("currency")
          	return currency != ""
          }

  # Where no reply is at hand: a string parameter of a new function.
  - language: go
    fallback: true
    hint: ^func (\(.*\) )?[A-Z].*\w string\b
    find: ^func (\([^)]*\) )?[A-Z]\w*\(([^()\n]*, )?(?<NAME>\w+) string[,)].*\{\n\t(?<FIRST>\S.*)
    with:
      - *suggestive
      - { in: function, find: '\b{{NAME}}\b[^]*\b{{NAME}}\b' }
    written: [function]
    unless:
      - *go-tested
      - in: function
        find: '(?<![^])[^\n]*\b(([iI]s|[hH]as|[pP]arse|[cC]heck|[vV]alid\w*|[mM]atch\w*)([A-Z_]\w*)?( = )?\(|bool(ean)?\b[^,()\n]*$)'
    let: *suggested
    target: FIRST
    before: *go-fallback
    examples:
      - file: dial.go
        source: |
          package shop

          func Dial(host string) (net.Conn, error) {
          	return net.Dial("tcp", host+":443")
          }
        result: |
          package shop

          func Dial(host string) (net.Conn, error) {
          	if host == "" {
          		host = "localhost"
          	}
          	return net.Dial("tcp", host+":443")
          }
      - file: dial.go
        source: |
          package shop

          func Digest(secret string) [32]byte {
          	return sha256.Sum256([]byte(secret))
          }
      - file: dial.go
        source: |
          package shop

          // Dial connects to the local machine by default.
          func Dial(host string) (net.Conn, error) {
          	return net.Dial("tcp", host+":443")
          }
