variants:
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
    defect: &reply An empty reply in {{NAME}} is silently replaced by {{default}}, a fallback that nobody asked for.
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
    with:
      - &suggestive
        in: NAME
        find: (?:^|_|(?<=[a-z])(?=[A-Z]))(?:(?<host>[hH]ost(name)?|[dD]omain)|(?<port>[pP]ort)|(?<type>([cC]ontent|[mM]ime|[mM]edia)_?[tT]ype)|(?<charset>[cC]harset)|(?<language>[lL]ang(uage)?|[lL]ocale)|(?<path>[lL]ocation|[pP]athname)|(?<scheme>[sS]cheme|[pP]roto(col)?)|(?<url>[bB]ase_?(?:[uU]rl|URL)|[oO]rigin|[eE]ndpoint)|(?<method>[mM]ethod)|(?<currency>[cC]urrency)|(?<user>[uU]ser(_?[nN]ame)?)|(?<branch>[bB]ranch)|(?<zone>[tT]ime_?[zZ]one)|(?<role>[rR]ole)|(?<title>[tT]itle)|([qQ]ueue|[pP]ool|[gG]roup|[pP]rofile|[bB]ucket)_?[nN]ame|[nN]amespace|[tT]enant|[rR]egion|[tT]heme|[pP]lan)$
    unless:
      - &python-tested
        in: function
        find: '\b(if|not|and|or|assert) {{NAME}}\b(?![.(\[])|\b{{NAME}} (is|or|and|[!=]= ["'']{2})|len\({{NAME}}\)'
    let: &suggested
      text: >-
        {{#if host}}localhost{{else if port}}8080{{else if type}}application/json{{else if charset}}utf-8{{else
        if language}}en{{else if path}}/{{else if scheme}}http{{else if url}}http://localhost{{else
        if method}}GET{{else if currency}}USD{{else if user}}anonymous{{else
        if branch}}main{{else if zone}}UTC{{else if role}}member{{else if title}}Untitled{{else}}default{{/if}}
      default: '{{#if (matches file "\.(go|rs|java)$")}}"{{text}}"{{else}}{{q}}{{text}}{{q}}{{/if}}'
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
    unless:
      - *python-tested
      - in: function
        find: '(?<![^])[^\n]*\b(([iI]s|[hH]as|[pP]arse|[cC]heck|[vV]alid\w*|[mM]atch\w*)([A-Z_]\w*)?( = )?\(|bool(ean)?\b[^,()\n]*$)'
      - { in: function, find: "(?<![^])(async )?def _(?!_)" }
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
