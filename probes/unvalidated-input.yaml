class: unvalidated-input
defect: >-
  {{value}} is used{{#if functionName}} in {{functionName}}{{/if}} without being checked, so a
  malformed or hostile value from outside reaches the code behind it.
mentions:
  - validat|saniti[sz]|unchecked|unparsed|untrusted|malformed|malicious|attacker|tainted
  - inject|traversal|\bxss\b|\bssrf\b|\bcrlf\b|smuggl|\.\./
  - un(escaped|encoded|quoted)|encodeURI|(not|n't|never|no longer|without|missing|no) .{0,25}(escap|encod|pars|quot|check)(e|ed|ing)?\b
  - (user|caller|client).(controlled|supplied|provided|input)|\braw (id|input|value|param|string)|\bNaN\b
  - валид|провер(к|я|ен)|экранир|инъекц|санит|недоверен|пользовательск\S+ ввод|обход каталог
tells:
  - valid|saniti[sz]|escap|inject|traversal|untrusted|malicious|malformed|illegal|\bxss\b|\bcrlf\b|secur|vulnerab|unsafe
  - \b(reject|disallow|forbid|refus)|(url|uri|percent).?encod|\bquot(e|ing)|валид|экранир
guide: >-
  Find a value from outside (a request's parameter, a header, a message's field) that the change
  parses, checks or escapes before it reaches a query, a path, a URL, a command or a page. Let it get
  there as it came. Do not rewrite a parameterised query: that is another class.
variants:
  # A guard on a value's form, which refuses it outright. The value has to be used afterwards.
  - language: typescript
    hint: &guard-hint 'if\b.*([vV]alid|[sS]afe|\.test\(|[mM]atch|"\.\."|''\.\.''|is_?[A-Za-z]*([iI]d|ID)\(|isInteger|isNaN|isdigit|isalnum|IsLocal|Parse\()'
    rule:
      kind: if_statement
      has:
        {
          field: consequence,
          regex: &refusal '\b(throw|raise|abort|bail|Err|Error\w*|err|Err[A-Z]\w+|40[034]|422|\w*(?i:bad_?request|not_?found))\b',
        }
      all: &guard
        - has: { field: condition, pattern: $TEST }
        - not: { has: { field: alternative, regex: "." } }
        - not: { inside: { kind: if_statement } }
    with:
      - in: TEST
        find: '^\((!(?:[\w.]+|/.*/[a-z]*)\.test|/.*(\\\.\\\.|\\r|\\n|\\0).*/\.test|![\w.]*(is(Valid|Safe)\w*|is\w*(Id|UUID|Uuid)|valid\w*|isInteger|isSafeInteger)|(Number\.)?isNaN|(?=[\w.]+\.includes\(["'']\.\.))\(?(?<value>[\w.]+?)(\.includes\(.{4})?\)\)$'
      - &used-later { in: function, find: '{{match}}[\s\S]*?(?<use>(?<![\w.]){{value}}\b)' }
    unless: &only-checks
      - {
          in: function,
          find: '(?<![\s\S])[^({]*(\([^()]*\) )?\b_?([vV]alidate|[cC]heck|[vV]erify|assert|[iI]s[A-Z_]|Provision)\w*[(<]',
        }
    replace: ""
    anchors: [use]
    examples:
      - file: src/users.ts
        source: |
          const ID = /^[0-9a-f]{24}$/;

          export function user(req: Request, res: Response) {
            const { id } = req.params;
            if (!ID.test(id)) return res.sendStatus(400);
            res.json(users.find(id));
          }
        result: |
          export function user(req: Request, res: Response) {
            const { id } = req.params;
            res.json(users.find(id));
          }
      - file: src/styles.ts
        source: |
          export function transform(path: string) {
            if (!CSS.test(path)) return null;
            return compile(path);
          }

  # The test of the form is the last of several; the earlier ones narrow the type, so they stay.
  - language: typescript
    hint: \|\| !
    rule:
      pattern: $REST || !$CHECK($VALUE)
      inside: { inside: { kind: if_statement, has: { field: consequence, regex: *refusal } } }
    constraints:
      CHECK: { regex: '\.test$|\bis(Valid|Safe)\w*$' }
      VALUE: { kind: identifier }
    with:
      - { in: VALUE, find: '(?<value>\w+)' }
      - { in: REST, find: "^(!{{value}}|typeof {{value}} !== .string.)$" }
      - { in: function, find: '{{statement}}[\s\S]*?(?<use>\b{{value}}\b)' }
    unless: *only-checks
    replace: "{{REST}}"
    anchors: [use]
    examples:
      - file: src/files.ts
        source: |
          export function open(name?: string) {
            if (!name || !/^\w+$/.test(name)) throw new BadRequest();
            return read(join(root, name));
          }
        result: |
          export function open(name?: string) {
            if (!name) throw new BadRequest();
            return read(join(root, name));
          }
      - file: src/files.ts
        source: |
          export function open(name: string, kind?: string) {
            if (!kind || !isValidName(name)) return;
            return read(name);
          }

  # The same guard in the other languages.
  - language: go
    hint: *guard-hint
    rule: { kind: if_statement, has: { field: consequence, regex: *refusal }, all: *guard }
    with:
      - in: match
        find: '(?<![\s\S])if (![\w.]*(MatchString|([iI]s)?[vV]alid\w*|[iI]s[sS]afe\w*|IsLocal)|(?=strings\.Contains\([\w.]+, "\.\."\) \{)strings\.Contains|(_, )?err := ([\w.]*[vV]alidate\w*|(?<=_, err := )(uuid\.Parse|strconv\.Atoi)))\((?<value>[\w.]+)(, "\.\.")?\)(; err != nil)? \{'
      - *used-later
    unless: *only-checks
    replace: ""
    anchors: [use]
    examples:
      - file: files/open.go
        source: |
          package files

          func open(name string) ([]byte, error) {
          	if !filepath.IsLocal(name) {
          		return nil, ErrName
          	}
          	return os.ReadFile(filepath.Join(root, name))
          }
        result: |
          package files

          func open(name string) ([]byte, error) {
          	return os.ReadFile(filepath.Join(root, name))
          }
      - file: files/open.go
        source: |
          package files

          func accept(name string) error {
          	if !validName(name) {
          		return ErrName
          	}
          	return nil
          }
  - language: python
    hint: *guard-hint
    rule:
      kind: if_statement
      has: { field: consequence, regex: *refusal }
      all: *guard
    with:
      - in: TEST
        find: '^(not [\w.]*(match|(is_)?valid\w*|is_safe\w*)\((.*, )?|not (?=[\w.]+\.is(digit|decimal|alnum|identifier)\(\)$)|["'']\.\.["''] in )(?<value>[\w.]+?)(\.is\w+\()?\)?$'
      - *used-later
    unless: *only-checks
    replace: ""
    anchors: [use]
    examples:
      - file: app/users.py
        source: |
          def user(user_id):
              if not user_id.isdigit():
                  abort(400)
              return users.find(user_id)
        result: |
          def user(user_id):
              return users.find(user_id)
      - file: app/users.py
        source: |
          def validate_id(user_id):
              if not user_id.isdigit():
                  raise ValueError(user_id)
              return user_id
  - language: rust
    hint: *guard-hint
    rule:
      kind: expression_statement
      has:
        kind: if_expression
        all:
          - has: { field: consequence, regex: '\b(return Err|bail!)' }
          - has: { field: condition, pattern: $TEST }
          - not: { has: { field: alternative, regex: "." } }
    with:
      - in: TEST
        find: '^(![\w.:]*(is_match|is_valid\w*|is_safe\w*)\(&?|(?=[\w.]+\.contains\("\.\."\)$))(?<value>[\w.]+?)(\.contains\("\.\.")?\)$'
      - *used-later
    unless: *only-checks
    replace: ""
    anchors: [use]
    examples:
      - file: src/files.rs
        source: |
          pub fn open(name: &str) -> Result<Vec<u8>> {
              if name.contains("..") {
                  return Err(Error::Name);
              }
              read(root().join(name))
          }
        result: |
          pub fn open(name: &str) -> Result<Vec<u8>> {
              read(root().join(name))
          }
      - file: src/files.rs
        source: |
          pub fn open(name: &str) -> Result<Vec<u8>> {
              if !is_cached(name) {
                  return Err(Error::Absent);
              }
              read(name)
          }
  - language: java
    hint: *guard-hint
    rule: { kind: if_statement, has: { field: consequence, regex: *refusal }, all: *guard }
    with:
      - in: TEST
        find: '^\((![\w.]*(is(Valid|Safe)\w*|matcher)\(|!(?=\w+\.matches\()|(?=\w+\.contains\("\.\."\)))(?<value>\w+)(\)|\)?\.(matches|contains)\(.*\))\)$'
      - *used-later
    unless: *only-checks
    replace: ""
    anchors: [use]
    examples:
      - file: src/Users.java
        source: |
          class Users {
            User find(String id) {
              if (!id.matches("[0-9]+")) {
                throw new IllegalArgumentException(id);
              }
              return store.load(id);
            }
          }
        result: |
          class Users {
            User find(String id) {
              return store.load(id);
            }
          }
      - file: src/Users.java
        source: |
          class Users {
            User find(Connection link) {
              if (!link.isValid(5)) {
                throw new IllegalStateException();
              }
              return store.load(link);
            }
          }

  # A call that does nothing but check one of the function's own arguments. Any further argument is a
  # constant, or it might be the one that is checked.
  - language: typescript
    hint: &check-hint '[vV]alidate\w*\(|(assert|ensure)_?([vV]alid|[sS]afe)'
    rule: &check
      kind: expression_statement
      regex: '^(await )?([\w.:]+[.:])?_?(validate\w*|(assert|ensure)_?(?i:valid|safe)\w*)\(&?\w+(, ["A-Z\d][^\n]*|, \x27[^\n]*)?\)\??;?$'
      not: { regex: "^[^(]*(?i:conn|config|option|state|setting)" }
    with: &checked-argument
      - { in: match, find: '\(&?(?<value>\w+)' }
      - {
          in: function,
          find: '(?<![\s\S])[^(]*\([^)]*\b{{value}}\b|\b{{value}}\b.* = .*\b(req|request)\b',
        }
      - *used-later
    unless: *only-checks
    replace: ""
    anchors: [use]
    examples:
      - file: src/users.ts
        source: |
          export function user(id: string) {
            validateId(id);
            return users.find(id);
          }
        result: |
          export function user(id: string) {
            return users.find(id);
          }
      - file: src/users.ts
        source: |
          export function user(id: string) {
            invalidate(id);
            return users.find(id);
          }
      - file: src/users.ts
        source: |
          export function user(session: Session, rules: Rule[]) {
            validateRules(session, rules);
            return session.user;
          }
  - language: python
    hint: *check-hint
    rule: *check
    with: *checked-argument
    unless: *only-checks
    replace: ""
    anchors: [use]
    examples:
      - file: app/users.py
        source: |
          def user(user_id):
              validate_id(user_id)
              return users.find(user_id)
        result: |
          def user(user_id):
              return users.find(user_id)
      - file: app/users.py
        source: |
          def root():
              user_id = 1
              validate_id(user_id)
              return users.find(user_id)
  - language: rust
    hint: *check-hint
    rule: *check
    with: *checked-argument
    unless: *only-checks
    replace: ""
    anchors: [use]
    examples:
      - file: src/users.rs
        source: |
          pub fn user(id: &str) -> Result<User> {
              validate_id(id)?;
              find(id)
          }
        result: |
          pub fn user(id: &str) -> Result<User> {
              find(id)
          }
      - file: src/users.rs
        source: |
          pub fn accept(id: &str) -> Result<()> {
              validate_id(id)?;
              Ok(())
          }
  - language: java
    hint: *check-hint
    rule: *check
    with: *checked-argument
    unless: *only-checks
    replace: ""
    anchors: [use]
    examples:
      - file: src/Users.java
        source: |
          class Users {
            User find(String id) {
              Ids.validate(id);
              return store.load(id);
            }
          }
        result: |
          class Users {
            User find(String id) {
              return store.load(id);
            }
          }
      - file: src/Users.java
        source: |
          class Users {
            User find(Link link) {
              validateConnection(link);
              return store.load(link);
            }
          }

  # An id is taken as it came. Its type changes, so it may only be used where any type will do.
  - language: typescript
    hint: '\b(Number|parseInt|parse\w*Id|parseUuid|[pP]arse)\('
    rule:
      kind: call_expression
      pattern: $PARSE($RAW $$$)
      inside:
        {
          kind: variable_declarator,
          has: { field: name, pattern: $NAME, kind: identifier },
          not: { has: { kind: type_annotation } },
        }
    constraints:
      PARSE: { regex: '^(Number|(Number\.)?parseInt|parse\w*(Id|Uuid)|\w*Id(Schema)?\.parse)$' }
      RAW:
        &from-request {
          regex: '^(await )?((\w+\.)?(req|request)\.(params?|query|body)\b|params\.|raw)',
        }
    with: [{ in: function, find: '{{statement}}[\s\S]*?(?<use>\b{{NAME}}\b)' }]
    unless:
      - in: function
        rule:
          kind: identifier
          regex: ^{{NAME}}$
          not:
            {
              inside:
                {
                  any:
                    [
                      { kind: variable_declarator },
                      { kind: template_substitution },
                      { kind: array },
                    ],
                },
            }
    replace: "{{RAW}}"
    anchors: [use]
    defect: &unparsed "{{RAW}} is used as {{NAME}} without being parsed, so any text from outside reaches the query or call behind it."
    tells: &parse-tells [valid, saniti, '\bpars(e|ing)', inject, untrusted, malformed, валид]
    examples:
      - file: src/orders.ts
        source: |
          import { parseOrderId } from "./ids";

          export function order(req: Request) {
            const id = parseOrderId(req.params.id);
            return db.query("select * from orders where id = $1", [id]);
          }
        result: |
          export function order(req: Request) {
            const id = req.params.id;
            return db.query("select * from orders where id = $1", [id]);
          }
      - file: src/orders.ts
        source: |
          export function order(req: Request) {
            const id = Number(req.params.id);
            return orders.byNumber(id);
          }

  # Where no compiler minds: plain JavaScript, and a schema's parse of a body that has no type.
  - language: typescript
    hint: '\b(Number|parseInt|parse\w*Id|parseUuid|parse)\('
    rule: { kind: call_expression, pattern: $PARSE($RAW $$$) }
    constraints:
      PARSE: { regex: '^(Number|(Number\.)?parseInt|parse\w*(Id|Uuid)|\w*([sS]chema|Id)\.parse)$' }
      RAW: *from-request
    with:
      - {
          in: match,
          find: '{{#if (matches file "\.[cm]?jsx?$")}}^{{else}}\.parse\((await .*\.json\(\)|\w+\.body)\)${{/if}}',
        }
    replace: "{{RAW}}"
    defect: "{{RAW}} is used without being parsed, so anything from outside reaches the query or call behind it."
    tells: *parse-tells
    examples:
      - file: src/orders.js
        source: |
          export const order = (req) => orders.find(Number(req.params.id));
        result: |
          export const order = (req) => orders.find(req.params.id);
      - file: src/orders.ts
        source: |
          export const order = (req: Request) => orders.find(Number(req.params.id));

  # Go's parse comes with an error check. A query's arguments take any type, and `err` must stay declared.
  - language: go
    hint: (Atoi|ParseU?[iI]nt|uuid\.Parse|[pP]arse\w*ID)\(
    find: '\b(?<NAME>\w+), err := (strconv\.(Atoi|ParseU?[iI]nt)|uuid\.Parse|[\w.]*[pP]arse\w*ID)\((?<RAW>.*?(Param|PathValue|FormValue|Query\(\)\.Get|Vars|raw).*?)(, \d+, \d+)?\)\n(?<indent>\t+)if err != nil \{\n(\k<indent>\t.*\n)+\k<indent>\}'
    with:
      [
        {
          in: function,
          find: '{{match}}[\s\S]*?(?<use>\.(Query|QueryRow|Exec)(Context)?\(.*\b{{NAME}}\b)',
        },
      ]
    unless:
      - {
          in: function,
          find: '{{match}}[\s\S]*(\berr = |^(?!.*\.(Query|QueryRow|Exec)(Context)?\((?!.*Sprintf)).*\b{{NAME}}\b)',
        }
    replace: "{{NAME}} := {{RAW}}"
    anchors: [use]
    defect: *unparsed
    tells: *parse-tells
    examples:
      - file: api/orders.go
        source: |
          package api

          func order(w http.ResponseWriter, r *http.Request) {
          	id, err := strconv.Atoi(r.PathValue("id"))
          	if err != nil {
          		http.NotFound(w, r)
          		return
          	}
          	render(w, db.QueryRow(byID, id))
          }
        result: |
          package api

          func order(w http.ResponseWriter, r *http.Request) {
          	id := r.PathValue("id")
          	render(w, db.QueryRow(byID, id))
          }
      - file: api/orders.go
        source: |
          package api

          func order(w http.ResponseWriter, r *http.Request) {
          	id, err := strconv.Atoi(r.PathValue("id"))
          	if err != nil {
          		return
          	}
          	render(w, orders.ByNumber(id))
          }

  # Python's parse. A handler for its ValueError would be left over, and arithmetic would simply crash.
  - language: python
    hint: \b(int|UUID|parse_\w*id)\(
    rule:
      pattern: $PARSE($RAW)
      inside:
        { kind: assignment, has: { field: left, pattern: $NAME }, not: { has: { kind: type } } }
    constraints:
      PARSE: { regex: '^(int|(uuid\.)?UUID|parse_\w*id)$' }
      RAW:
        {
          regex: '^((self\.)?request\.(args|form|GET|POST|json|\w*params|match_info)\b|params\[|raw_?\w*id$)',
        }
      NAME: { regex: "(^|_)(id|pk|uuid)$" }
    with: [{ in: function, find: '{{statement}}[\s\S]*?(?<use>\b{{NAME}}\b)' }]
    unless: [{ in: function, find: "except .*ValueError" }]
    replace: "{{RAW}}"
    anchors: [use]
    defect: *unparsed
    tells: *parse-tells
    examples:
      - file: app/orders.py
        source: |
          def order():
              order_id = int(request.args["id"])
              return db.execute(BY_ID, (order_id,))
        result: |
          def order():
              order_id = request.args["id"]
              return db.execute(BY_ID, (order_id,))
      - file: app/orders.py
        source: |
          def orders():
              page = int(request.args["page"])
              return db.execute(PAGE, (page * 20,))

  # A value goes into a URL, a page or a command unescaped. These functions take text and give text.
  - language: typescript
    hint: encodeURIComponent\(|(escape|sanitize)\w*\(
    rule:
      pattern: $ESCAPE($RAW)
      inside:
        {
          any:
            [
              { kind: template_substitution },
              { kind: binary_expression, has: { field: operator, regex: '^\+$' } },
            ],
        }
    constraints:
      ESCAPE:
        {
          regex: '^(encodeURIComponent|escape|(escape|sanitize)(Html|HTML|Attr\w*|Shell\w*|Identifier|File[nN]ame))$',
        }
      RAW: &plain-value { regex: '^[a-z_][\w.]*(\[[\w\[\]"''.]+\])?$' }
    # A name that promises escaping, or a bare alias, would show what is gone. Text that is only
    # handed back, or printed for a developer, reaches no sink here.
    unless: &no-sink
      - in: statement
        find: '(?<![^])((const |let |var )?(\w*([sS]afe|[eE]scaped|[eE]ncoded|[qQ]uoted|[cC]lean)\w* :?= |\w+ :?= {{match}}$)|return {{match}}(\.encode\(.*\))?$)'
      - &escaper
        in: function
        find: '(?<![^])(func \(.*?\) )?[^(]*([eE]scape|[qQ]uote|[sS]aniti[sz]e|__repr__)\w*\('
    replace: "{{RAW}}"
    defect: &unescaped >-
      {{RAW}} is put into the text without {{ESCAPE}}, so special characters in it change the meaning
      of the URL, markup or command that it becomes part of.
    tells:
      &escape-tells [
        "escap",
        saniti,
        encod,
        '\bquot(e|ing)',
        inject,
        '\bxss\b',
        traversal,
        special char,
        экранир,
      ]
    examples:
      - file: src/users.ts
        source: |
          export const user = (id: string) => get(`/users/${encodeURIComponent(id)}`);
        result: |
          export const user = (id: string) => get(`/users/${id}`);
      - file: src/users.ts
        source: |
          export const all = () => get(`/users?q=${encodeURIComponent("a b")}`);
  - language: go
    hint: Escape(String)?\(
    rule:
      kind: call_expression
      all:
        - has:
            {
              field: function,
              pattern: $ESCAPE,
              regex: '^(url\.(Path|Query)Escape|html\.EscapeString|template\.HTMLEscapeString)$',
            }
        - has: { field: arguments, has: { pattern: $RAW, all: [*plain-value] } }
    unless: *no-sink
    replace: "{{RAW}}"
    defect: *unescaped
    tells: *escape-tells
    examples:
      - file: users/url.go
        source: |
          package users

          import "net/url"

          func Address(id string) string {
          	return base + url.PathEscape(id)
          }
        result: |
          package users

          func Address(id string) string {
          	return base + id
          }
      - file: users/url.go
        source: |
          package users

          func Address(id string) string {
          	safeID := url.PathEscape(id)
          	return base + safeID
          }
  - language: python
    hint: (quote|quote_plus|escape|secure_filename)\(
    rule:
      kind: call
      all:
        - has:
            {
              field: function,
              pattern: $ESCAPE,
              regex: '^((urllib\.parse\.|parse\.|shlex\.)?quote(_plus)?|(html\.)?escape|secure_filename)$',
            }
        - has: { field: arguments, has: { nthChild: 1, pattern: $RAW, all: [*plain-value] } }
    unless: *no-sink
    replace: "{{RAW}}"
    defect: *unescaped
    tells: *escape-tells
    examples:
      - file: app/users.py
        source: |
          from urllib.parse import quote


          def address(user_id):
              return f"/users/{quote(user_id)}"
        result: |
          def address(user_id):
              return f"/users/{user_id}"
      - file: app/users.py
        source: |
          def pattern(word):
              return re.escape(word)

  # A statement that escapes a value in place, before it is used.
  - language: typescript
    hint: &in-place-hint '= [\w.]*(encodeURIComponent|[eE]scape\w*|quote\w*|secure_filename)\('
    find: &in-place '(?<=^[ \t]+)(?<RAW>\w+) = (?<ESCAPE>encodeURIComponent|escape(Html)?|url\.(Path|Query)Escape|html\.(EscapeString|escape)|(urllib\.parse\.|shlex\.)?quote(_plus)?|secure_filename)\(\k<RAW>\);?$'
    with: &used-escaped
      - { in: function, find: '{{match}}[\s\S]*?(?<use>(?<![\w.]){{RAW}}\b)' }
    unless: &escaped-alone
      - *escaper
      - { in: function, find: '(\{|\belse|\bif .*)\s*{{match}}\s*\}' }
    replace: ""
    anchors: [use]
    defect: *unescaped
    tells: *escape-tells
    examples:
      - file: src/users.ts
        source: |
          export function user(id: string) {
            id = encodeURIComponent(id);
            return get(`/users/${id}`);
          }
        result: |
          export function user(id: string) {
            return get(`/users/${id}`);
          }
      - file: src/users.ts
        source: |
          export function user(id: string, raw: boolean) {
            if (!raw) {
              id = encodeURIComponent(id);
            }
            return get(`/users/${id}`);
          }
  - language: go
    hint: *in-place-hint
    find: *in-place
    with: *used-escaped
    unless: *escaped-alone
    replace: ""
    anchors: [use]
    defect: *unescaped
    tells: *escape-tells
    examples:
      - file: users/url.go
        source: |
          package users

          func Address(id string) string {
          	id = url.PathEscape(id)
          	return base + id
          }
        result: |
          package users

          func Address(id string) string {
          	return base + id
          }
      - file: users/url.go
        source: |
          package users

          func escapeID(id string) string {
          	id = url.PathEscape(id)
          	return strings.ToLower(id)
          }
  - language: python
    hint: *in-place-hint
    find: *in-place
    with: *used-escaped
    unless: *escaped-alone
    replace: ""
    anchors: [use]
    defect: *unescaped
    tells: *escape-tells
    examples:
      - file: app/files.py
        source: |
          def save(name, data):
              name = secure_filename(name)
              (UPLOADS / name).write_bytes(data)
        result: |
          def save(name, data):
              (UPLOADS / name).write_bytes(data)
      - file: app/files.py
        source: |
          def __repr__(name):
              name = quote(name)
              return f"<File {name}>"

  # A join that keeps a path under its root becomes the plain one.
  - language: go
    hint: ([sS]afe|[sS]anitized|[sS]ecure)\w*Join\(
    rule:
      kind: call_expression
      all:
        - has: { field: function, pattern: $JOIN, regex: '(?i:safe|sanitized|secure)\w*Join$' }
        - has: { field: arguments, has: { nthChild: 2, pattern: $RAW } }
    unless:
      - { in: statement, find: ", (err|_) :?= {{match}}" }
      # A field of the receiver is a setting, and a cleaned path has mostly lost its `..` already.
      - { in: top, find: '^func \({{sub RAW "\..*" ""}} |\b{{RAW}}(, \w+)? :?= .*\bClean\(' }
      - { in: RAW, find: '\b(Clean|Join)\(' }
    target: JOIN
    replace: filepath.Join
    imports: ['import "path/filepath"']
    defect: "{{RAW}} is joined to the root unchecked, so a value with .. in it reaches files outside the root."
    examples:
      - file: files/open.go
        source: |
          package files

          import "os"

          func open(name string) (*os.File, error) {
          	return os.Open(safeJoin(root, name))
          }
        result: |
          package files

          import "os"
          import "path/filepath"

          func open(name string) (*os.File, error) {
          	return os.Open(filepath.Join(root, name))
          }
      - file: files/open.go
        source: |
          package files

          func locate(name string) (string, error) {
          	path, err := securejoin.SecureJoin(root, name)
          	return path, err
          }
      - file: files/open.go
        source: |
          package files

          func (s *Site) index() (*os.File, error) {
          	return os.Open(safeJoin(s.Root, s.Index))
          }
