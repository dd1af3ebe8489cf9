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
      - in: function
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
