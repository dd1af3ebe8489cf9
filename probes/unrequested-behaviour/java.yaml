variants:
  # A string that a call returned. One that a lambda or inner class may use has to stay final.
  - language: java
    hint: ^\s+String \w+ = .*\);
    find: (?<=^[ \t]+)String (?<NAME>\w+) = [\w.()]*\b(get|read|fetch|find|load|query)\w*\([^;\n]*\);$
    with:
      - &suggestive
        in: NAME
        find: (?:^|_|(?<=[a-z])(?=[A-Z]))(?:(?<host>[hH]ost(name)?|[dD]omain)|(?<port>[pP]ort)|(?<type>([cC]ontent|[mM]ime|[mM]edia)_?[tT]ype)|(?<charset>[cC]harset)|(?<language>[lL]ang(uage)?|[lL]ocale)|(?<path>[lL]ocation|[pP]athname)|(?<scheme>[sS]cheme|[pP]roto(col)?)|(?<url>[bB]ase_?(?:[uU]rl|URL)|[oO]rigin|[eE]ndpoint)|(?<method>[mM]ethod)|(?<currency>[cC]urrency)|(?<user>[uU]ser(_?[nN]ame)?)|(?<branch>[bB]ranch)|(?<zone>[tT]ime_?[zZ]one)|(?<role>[rR]ole)|(?<title>[tT]itle)|([qQ]ueue|[pP]ool|[gG]roup|[pP]rofile|[bB]ucket)_?[nN]ame|[nN]amespace|[tT]enant|[rR]egion|[tT]heme|[pP]lan)$
      - { in: function, find: . }
    unless:
      - &java-tested
        in: function
        find: '\b{{NAME}} [!=]= null|null [!=]= {{NAME}}\b|\b{{NAME}}(\.trim\(\))?\.(isEmpty|isBlank|length)\(|(Null|Empty|Blank)\w*\({{NAME}}\b|->|new [\w<>.]+\(.*\)\s*\{|\b(this|super)\('
    let: &suggested
      text: >-
        {{#if host}}localhost{{else if port}}8080{{else if type}}application/json{{else if charset}}utf-8{{else
        if language}}en{{else if path}}/{{else if scheme}}http{{else if url}}http://localhost{{else
        if method}}GET{{else if currency}}USD{{else if user}}anonymous{{else
        if branch}}main{{else if zone}}UTC{{else if role}}member{{else if title}}Untitled{{else}}default{{/if}}
      default: '{{#if (matches file "\.(go|rs|java)$")}}"{{text}}"{{else}}{{q}}{{text}}{{q}}{{/if}}'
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
    defect: An empty reply in {{NAME}} is silently replaced by {{default}}, a fallback that nobody asked for.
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
    unless:
      - *java-tested
      - in: function
        find: '(?<![^])[^\n]*\b(([iI]s|[hH]as|[pP]arse|[cC]heck|[vV]alid\w*|[mM]atch\w*)([A-Z_]\w*)?( = )?\(|bool(ean)?\b[^,()\n]*$)'
      - { in: function, find: '(?<![^])[^{]*\bprivate ' }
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
