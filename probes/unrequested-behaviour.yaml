class: unrequested-behaviour
defect: An empty {{NAME}} is silently replaced by {{default}}, a fallback that nobody asked for.
mentions:
  - fall(s|ing)?.?back
  - default(s|ing|ed)? to\b|silently default
  - (hard.?coded|silent|made.up|invented|arbitrary|magic|implicit|new) (\S+ )?default
  - (empty|blank|missing)\b.*\b(default|substitut|replaced (by|with)|becomes|treated as|masked)
  - (replac|substitut)\w* (an? |the )?(empty|blank|missing)
  - default\b.*\b(empty|blank)
  - un(requested|asked|specified)|(not|never|n't) (been )?(requested|asked for)|no(body| one) asked
  - scope creep|(out of|beyond the|outside the) scope
  - (not|n't) (mentioned|described|specified|called for) (in|by) the (commit|spec|task|ticket|requirement|description)
  - фол+б[эе]к|запасн\S+ значени|по умолчанию|дефолт|подставля
  - не (просил|запрашива|требова)|вне (рамок|задачи)
tells: [default, fall(s|ing)?.?back, \bempty\b, \bblank\b]
guide: >-
  Where the change takes a reply or a value from somewhere else, add a fallback: if it is empty, carry
  on with a made-up default. Neither the commit's message nor a comment may ask for that. Leave the
  handling of errors as it is.
variants:
  # A reply's text, which is a string whatever the client. Code that tests it has its own plan.
  - language: typescript
    hint: await .*\.text\(\)
    rule:
      pattern: await $NAME.text()
      inside:
        { any: [{ kind: variable_declarator }, { kind: return_statement }, { kind: arguments }] }
    unless:
      - { in: function, find: '\.text\(\)[^]*(\bif \(|\|\||\?\?| \? )' }
    let:
      default: '{{q}}{{#if (matches function "JSON|json")}}{}{{else}}OK{{/if}}{{q}}'
    defect: &reply An empty reply in {{NAME}} is silently replaced by {{default}}, a fallback that nobody asked for.
    replace: "({{match}}) || {{default}}"
    examples:
      - file: src/rates.js
        source: |
          export async function rates(url) {
            const res = await fetch(url);
            return JSON.parse(await res.text());
          }
        result: |
          export async function rates(url) {
            const res = await fetch(url);
            return JSON.parse((await res.text()) || "{}");
          }
      - file: src/rates.js
        source: |
          export async function rates(url) {
            const body = await (await fetch(url)).text();
            if (!body) throw new Error("no rates");
            return JSON.parse(body);
          }

  # A reply's JSON: an empty body used to throw, and now reads as an empty object or list.
  - language: typescript
    hint: \b(res|resp|response|reply)\.json\(\)
    rule:
      any:
        - pattern: await $NAME.json()
        - { pattern: $NAME.json(), inside: { kind: return_statement } }
    constraints:
      NAME: { regex: "^(res|resp|response|reply)$" }
    with:
      - { in: function, find: '(?<![^])(\w+ )*async\b' }
    unless:
      - { in: function, find: '\b204\b|\bcatch\b' }
    let:
      default: '{{q}}{{#if (matches function "\[\]|\.map\(")}}[]{{else}}{}{{/if}}{{q}}'
    defect: *reply
    replace: JSON.parse((await {{NAME}}.text()) || {{default}})
    examples:
      - file: src/rates.ts
        source: |
          export async function rates(url: string): Promise<Rate[]> {
            const res = await fetch(url);
            return res.json();
          }
        result: |
          export async function rates(url: string): Promise<Rate[]> {
            const res = await fetch(url);
            return JSON.parse((await res.text()) || "[]");
          }
      - file: src/rates.ts
        source: |
          export async function rates(url: string): Promise<Rate[]> {
            const res = await fetch(url);
            return res.status === 204 ? [] : res.json();
          }

  # An awaited reply that is refused when empty, in a function whose type says what to make up.
  - language: typescript
    hint: \bif \((!\w+(\.length)?|\w+\.length === 0)\)
    rule:
      kind: throw_statement
      inside:
        kind: if_statement
        stopBy: { not: { kind: statement_block } }
        not: { has: { kind: else_clause } }
        has: { field: condition, pattern: $TEST }
    with:
      - { in: TEST, find: '^\(!?(?<NAME>\w+)(\.length( === 0)?)?\)$' }
      - { in: function, find: "(const|let) {{NAME}}(: .+)? = \\(?await " }
      - in: function
        find: '(?<![^])[^{]*\): Promise<((?<string>string)|(?<number>number)|[\w.]+\[\])>( =>)? \{$'
    let:
      default: "{{#if string}}{{q}}unknown{{q}}{{else if number}}0{{else}}[]{{/if}}"
    defect: *reply
    replace: return {{default}}{{semi}}
    examples:
      - file: src/stock.ts
        source: |
          export async function stock(sku: string): Promise<number> {
            const rows = await warehouse.find(sku);
            if (rows.length === 0) {
              throw new Error(`no stock for ${sku}`);
            }
            return rows[0].count;
          }
        result: |
          export async function stock(sku: string): Promise<number> {
            const rows = await warehouse.find(sku);
            if (rows.length === 0) {
              return 0;
            }
            return rows[0].count;
          }
      - file: src/stock.ts
        source: |
          export async function item(sku: string): Promise<Item> {
            const found = await warehouse.find(sku);
            if (!found) throw new Error(`no item ${sku}`);
            return found;
          }

  # An awaited string that is handed on as it is.
  - language: typescript
    hint: Promise<string>
    rule:
      pattern: return $NAME
      inside: { kind: statement_block, follows: { regex: "^: Promise<string>$", stopBy: end } }
    constraints:
      NAME: { regex: '^\w+(\.\w+)?$' }
    with:
      - { in: NAME, find: '^(?<reply>\w+)' }
      - in: function
        find: const {{reply}}(\x3a .+)? = \(?await [\w.]*\b(get|fetch|find|lookup|query|request|json)
    unless:
      - { in: function, find: 'if \(.*\b{{NAME}}\b' }
    let:
      default: "{{q}}unknown{{q}}"
    defect: *reply
    target: NAME
    replace: "{{NAME}} || {{default}}"
    examples:
      - file: src/users.ts
        source: |
          export async function nameOf(id: string): Promise<string> {
            const user = await directory.getUser(id);
            return user.name;
          }
        result: |
          export async function nameOf(id: string): Promise<string> {
            const user = await directory.getUser(id);
            return user.name || "unknown";
          }
      - file: src/users.ts
        source: |
          export async function tokenOf(id: string): Promise<string> {
            const token = await sign(id);
            return token;
          }

  # What a command or a file gave, trimmed and handed on as it is.
  - language: typescript
    hint: return \(await .*\)\.trim\(\)
    rule:
      pattern: (await $NAME($$$)).trim()
      inside: { kind: return_statement }
    let:
      default: "{{q}}unknown{{q}}"
    defect: *reply
    replace: "{{match}} || {{default}}"
    examples:
      - file: src/release.ts
        source: |
          export async function release(): Promise<string> {
            return (await git(["describe"])).trim();
          }
        result: |
          export async function release(): Promise<string> {
            return (await git(["describe"])).trim() || "unknown";
          }
      - file: src/release.ts
        source: |
          export async function isClean(): Promise<boolean> {
            return (await git(["status", "-s"])).trim() === "";
          }

  # A header, parameter or setting for which the name suggests a plausible default.
  - language: typescript
    hint: (const|let) \w+ = .*(\.(get|header|query|param)\(|\benv\.)
    rule:
      kind: variable_declarator
      all:
        - has: { field: name, pattern: $NAME }
        - has:
            field: value
            pattern: $VALUE
            regex: ^([\w.]*([hH]eaders|[pP]arams)\.get|[\w.]*req\w*\.(get|header|query|param))\([^(),]+\)$|^process\.env\.\w+$
    with:
      - &suggestive
        in: NAME
        find: (?:^|_|(?<=[a-z])(?=[A-Z]))(?:(?<host>[hH]ost(name)?|[dD]omain)|(?<port>[pP]ort)|(?<type>([cC]ontent|[mM]ime|[mM]edia)_?[tT]ype)|(?<charset>[cC]harset)|(?<language>[lL]ang(uage)?|[lL]ocale)|(?<path>[lL]ocation|[pP]athname)|(?<scheme>[sS]cheme|[pP]roto(col)?)|(?<url>[bB]ase_?(?:[uU]rl|URL)|[oO]rigin|[eE]ndpoint)|(?<method>[mM]ethod)|(?<currency>[cC]urrency)|(?<user>[uU]ser(_?[nN]ame)?)|(?<branch>[bB]ranch)|(?<zone>[tT]ime_?[zZ]one)|(?<role>[rR]ole)|(?<title>[tT]itle)|([qQ]ueue|[pP]ool|[gG]roup|[pP]rofile|[bB]ucket)_?[nN]ame|[nN]amespace|[tT]enant|[rR]egion|[tT]heme|[pP]lan)$
    unless:
      - { in: function, find: "{{VALUE}}[^]*{{VALUE}}" }
      - &typescript-tested
        in: function
        find: '!{{NAME}}\b|\b{{NAME}}(\??\.length)?( (\|\||&&|\?|[!=]==? (null|undefined|0|["''`]{2}))|\?\.|!)|(if \(|(&&|\|\|) |typeof ){{NAME}}\b(?![.(])|\b{{NAME}} = [^]*\b{{NAME}} = '
    let: &suggested
      text: >-
        {{#if host}}localhost{{else if port}}8080{{else if type}}application/json{{else if charset}}utf-8{{else
        if language}}en{{else if path}}/{{else if scheme}}http{{else if url}}http://localhost{{else
        if method}}GET{{else if currency}}USD{{else if user}}anonymous{{else
        if branch}}main{{else if zone}}UTC{{else if role}}member{{else if title}}Untitled{{else}}default{{/if}}
      default: '{{#if (matches file "\.(go|rs|java)$")}}"{{text}}"{{else}}{{q}}{{text}}{{q}}{{/if}}'
    target: VALUE
    replace: "{{VALUE}} || {{default}}"
    examples:
      - file: src/page.ts
        source: |
          export function page(req: Request) {
            const locale = req.headers.get('x-locale')
            return render(locale)
          }
        result: |
          export function page(req: Request) {
            const locale = req.headers.get('x-locale') || 'en'
            return render(locale)
          }
      - file: src/page.ts
        source: |
          export function page(req: Request) {
            const locale = req.headers.get('x-locale')
            return locale ? render(locale) : notFound()
          }

  # Where no reply is at hand: a string parameter of a new function. It has to be public, or no
  # caller may ever pass an empty one.
  - language: typescript
    fallback: true
    hint: "\\w: string\\b"
    rule:
      kind: required_parameter
      regex: "^\\w+: string$"
      has: { field: pattern, pattern: $NAME }
      inside:
        kind: formal_parameters
        inside:
          { has: { field: body, kind: statement_block, has: { nthChild: 1, pattern: $FIRST } } }
    with:
      - *suggestive
      - { in: function, find: '\b{{NAME}}\b[^]*\b{{NAME}}\b' }
      - {
          in: top,
          find: '(?<![^])export (default )?((async )?(function|const) {{functionName}}\b|(abstract )?class )',
        }
    written: [function]
    unless:
      - *typescript-tested
      - { in: function, find: '(?<![^])(constructor|private|protected|(async )?#)|\b{{NAME}} = ' }
      # One that only looks at its argument often gives the same answer for the default.
      - &only-looks
        in: function
        find: '(?<![^])[^\n]*\b(([iI]s|[hH]as|[pP]arse|[cC]heck|[vV]alid\w*|[mM]atch\w*)([A-Z_]\w*)?( = )?\(|bool(ean)?\b[^,()\n]*$)'
    let: *suggested
    target: FIRST
    before: |
      if (!{{NAME}}) {
        {{NAME}} = {{default}}{{semi}}
      }
    examples:
      - file: src/price.ts
        source: |
          export function format(amount: number, currency: string): string {
            return `${amount} ${currency}`;
          }
        result: |
          export function format(amount: number, currency: string): string {
            if (!currency) {
              currency = "USD";
            }
            return `${amount} ${currency}`;
          }
      - file: src/price.ts
        source: |
          export function format(amount: number, currency: string): string {
            if (!currency) throw new Error("no currency");
            return `${amount} ${currency}`;
          }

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
    defect: *reply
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
    with: [*suggestive]
    unless:
      - &go-tested
        in: function
        find: '\b{{NAME}}\)? [!=]= ""|len\({{NAME}}\)|cmp\.Or\({{NAME}}\b|case ""'
    let: *suggested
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
    unless: [*go-tested, *only-looks]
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

  # A reply's JSON: an empty body used to raise, and now reads as an empty object or list.
  - language: python
    hint: \b(r|res|resp|response|reply)\.json\(\)
    rule:
      pattern: $NAME.json()
      inside: { any: [{ kind: assignment }, { kind: return_statement }] }
    constraints:
      NAME: { regex: "^(r|res|resp|response|reply)$" }
    unless:
      - { in: function, find: '\b204\b|JSONDecodeError|{{NAME}}\.(content|text)\b' }
    let:
      default: '{{#if (matches function "-> (\w+\.)?[lL]ist")}}[]{{else}}{}{{/if}}'
    defect: *reply
    replace: "{{match}} if {{NAME}}.content else {{default}}"
    examples:
      - file: shop/rates.py
        source: |
          def rates(url):
              response = requests.get(url, timeout=5)
              return response.json()
        result: |
          def rates(url):
              response = requests.get(url, timeout=5)
              return response.json() if response.content else {}
      - file: shop/rates.py
        source: |
          def rates(url):
              response = requests.get(url, timeout=5)
              if response.status_code == 204:
                  raise NoRates(url)
              return response.json()

  # A reply that is refused when empty, in a function whose type says what to make up.
  - language: python
    hint: "if not \\w+:"
    find: (?<=^ +if not (?<NAME>\w+):\n +)raise .*\)$
    with:
      - in: function
        find: \b{{NAME}} = (await )?[\w.]*\.(get|fetch|find|lookup|query|read|json)\w*\(
      - in: function
        find: (?<![^])[^#]*?\) -> ((?<string>str)|(?<number>int|float)|(?<list>(typing\.L|[lL])ist\b.*)|(typing\.D|[dD])ict\b.*):$
    unless:
      - { in: function, find: "Raises:|:raises" }
    let:
      default: "{{#if string}}{{q}}unknown{{q}}{{else if number}}0{{else if list}}[]{{else}}{}{{/if}}"
    defect: *reply
    replace: return {{default}}
    examples:
      - file: shop/stock.py
        source: |
          def stock(sku: str) -> int:
              rows = warehouse.find(sku)
              if not rows:
                  raise LookupError(sku)
              return rows[0].count
        result: |
          def stock(sku: str) -> int:
              rows = warehouse.find(sku)
              if not rows:
                  return 0
              return rows[0].count
      - file: shop/stock.py
        source: |
          def stock(sku: str) -> int:
              if not sku:
                  raise ValueError(sku)
              return warehouse.count(sku)

  # A header, parameter or setting for which the name suggests a plausible default.
  - language: python
    hint: \w+ = .*(headers|environ|args|params|getenv)\b
    find: (?<=^ +)(?<NAME>\w+) = ([\w.]*(headers|environ|args|params)\.get|os\.getenv)\([^(),\n]+\)$
    with: [*suggestive]
    unless:
      - &python-tested
        in: function
        find: '\b(if|not|and|or|assert) {{NAME}}\b(?![.(\[])|\b{{NAME}} (is|or|and|[!=]= ["'']{2})|len\({{NAME}}\)'
    let: *suggested
    replace: "{{match}} or {{default}}"
    examples:
      - file: shop/page.py
        source: |
          def page(request):
              language = request.headers.get('X-Language')
              return render(language)
        result: |
          def page(request):
              language = request.headers.get('X-Language') or 'en'
              return render(language)
      - file: shop/page.py
        source: |
          def page(request):
              language = request.headers.get('X-Language')
              if language is None:
                  abort(400)

  # Where no reply is at hand: a string parameter of a new function.
  - language: python
    fallback: true
    hint: "\\w: str\\b"
    rule:
      kind: typed_parameter
      regex: "^\\w+: str$"
      has: { nthChild: 1, pattern: $NAME }
      inside:
        kind: parameters
        inside:
          has:
            field: body
            has:
              pattern: $FIRST
              not: { regex: '^(r?"""|#|raise NotImpl|pass|\.\.\.)' }
    with:
      - *suggestive
      - { in: function, find: '\b{{NAME}}\b[^]*\b{{NAME}}\b' }
    written: [function]
    unless: [*python-tested, *only-looks, { in: function, find: "(?<![^])(async )?def _(?!_)" }]
    let: *suggested
    target: FIRST
    before: |
      if not {{NAME}}:
        {{NAME}} = {{default}}
    examples:
      - file: shop/price.py
        source: |
          def label(amount: int, currency: str) -> str:
              """The price as it is shown."""
              return f"{amount} {currency}"
        result: |
          def label(amount: int, currency: str) -> str:
              """The price as it is shown."""
              if not currency:
                  currency = "USD"
              return f"{amount} {currency}"
      - file: shop/price.py
        source: |
          def label(amount: int, currency: str) -> str:
              raise NotImplementedError(currency)
      - file: shop/hosts.py
        source: |
          def is_numeric(host: str) -> bool:
              return host.replace(".", "").isdigit()
      - file: shop/price.py
        source: |
          def _label(amount: int, currency: str) -> str:
              return f"{amount} {currency}"

  # A reply's text.
  - language: rust
    hint: \.text\(\)
    find: (?<=^ +)let (?<NAME>[a-z]\w*) = [^;]*\.text\(\)\s*(\.await)?\?;$
    unless:
      - &rust-tested { in: function, find: '\b{{NAME}}(\.trim\(\))?\.(is_empty|len)\(|"" =>' }
    let:
      default: '"{{#if (matches function "json")}}{}{{else}}OK{{/if}}"'
    defect: *reply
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
    with: [*suggestive, { in: function, find: "(?<![^])pub " }]
    written: [function]
    unless: [*rust-tested, *only-looks]
    let: *suggested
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

  # A string that a call returned. One that a lambda or inner class may use has to stay final.
  - language: java
    hint: ^\s+String \w+ = .*\);
    find: (?<=^[ \t]+)String (?<NAME>\w+) = [\w.()]*\b(get|read|fetch|find|load|query)\w*\([^;\n]*\);$
    with: [*suggestive, { in: function, find: . }]
    unless:
      - &java-tested
        in: function
        find: '\b{{NAME}} [!=]= null|null [!=]= {{NAME}}\b|\b{{NAME}}(\.trim\(\))?\.(isEmpty|isBlank|length)\(|(Null|Empty|Blank)\w*\({{NAME}}\b|->|new [\w<>.]+\(.*\)\s*\{|\b(this|super)\('
    let: *suggested
    after: &java-fallback |
      if ({{NAME}} == null || {{NAME}}.isEmpty()) {
        {{NAME}} = {{default}};
      }
    examples:
      - file: src/main/java/Page.java
        source: |
          class Page {
              String render(Request request) {
                  String locale = request.getHeader("X-Locale");
                  return views.render(locale);
              }
          }
        result: |
          class Page {
              String render(Request request) {
                  String locale = request.getHeader("X-Locale");
                  if (locale == null || locale.isEmpty()) {
                      locale = "en";
                  }
                  return views.render(locale);
              }
          }
      - file: src/main/java/Page.java
        source: |
          class Page {
              void render(Request request) {
                  String locale = request.getHeader("X-Locale");
                  views.forEach(view -> view.render(locale));
              }
          }

  # The body of a reply.
  - language: java
    hint: \.(body|string)\(\)
    find: (?<=^[ \t]+)String (?<NAME>\w+) = [^;\n]*\.(body|string)\(\);$
    unless: [*java-tested]
    let:
      default: '"{}"'
    defect: *reply
    after: *java-fallback
    examples:
      - file: src/main/java/Rates.java
        source: |
          class Rates {
              Rate read(HttpResponse<String> response) {
                  String body = response.body();
                  return gson.fromJson(body, Rate.class);
              }
          }
        result: |
          class Rates {
              Rate read(HttpResponse<String> response) {
                  String body = response.body();
                  if (body == null || body.isEmpty()) {
                      body = "{}";
                  }
                  return gson.fromJson(body, Rate.class);
              }
          }
      - file: src/main/java/Rates.java
        source: |
          class Rates {
              boolean isUp(HttpResponse<String> response) {
                  String body = response.body();
                  return !body.isEmpty();
              }
          }

  # Where no reply is at hand: a string parameter of a new method.
  - language: java
    fallback: true
    hint: '[(,] ?String \w+[,)]'
    rule:
      kind: formal_parameter
      regex: ^String \w+$
      has: { field: name, pattern: $NAME }
      inside:
        kind: formal_parameters
        inside: { has: { field: body, has: { nthChild: 1, pattern: $FIRST } } }
    with:
      - *suggestive
      - { in: function, find: '\b{{NAME}}\b[^]*\b{{NAME}}\b' }
    written: [function]
    unless: [*java-tested, *only-looks, { in: function, find: '(?<![^])[^{]*\bprivate ' }]
    let: *suggested
    target: FIRST
    before: *java-fallback
    examples:
      - file: src/main/java/Client.java
        source: |
          class Client {
              Socket dial(String host) throws IOException {
                  return new Socket(host, 443);
              }
          }
        result: |
          class Client {
              Socket dial(String host) throws IOException {
                  if (host == null || host.isEmpty()) {
                      host = "localhost";
                  }
                  return new Socket(host, 443);
              }
          }
      - file: src/main/java/Client.java
        source: |
          class Client {
              Client(String host) {
                  this(host, 443);
              }
          }
