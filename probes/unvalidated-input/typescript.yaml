variants:
  # A guard on a value's form, which refuses it outright. The value has to be used afterwards.
  - language: typescript
    hint: 'if\b.*([vV]alid|[sS]afe|\.test\(|[mM]atch|"\.\."|''\.\.''|is_?[A-Za-z]*([iI]d|ID)\(|isInteger|isNaN|isdigit|isalnum|IsLocal|Parse\()'
    rule:
      kind: if_statement
      has:
        {
          field: consequence,
          regex: &refusal '\b(throw|raise|abort|bail|Err|Error\w*|err|Err[A-Z]\w+|40[034]|422|\w*(?i:bad_?request|not_?found))\b',
        }
      all:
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

  # A call that does nothing but check one of the function's own arguments. Any further argument is a
  # constant, or it might be the one that is checked.
  - language: typescript
    hint: '[vV]alidate\w*\(|(assert|ensure)_?([vV]alid|[sS]afe)'
    rule:
      kind: expression_statement
      regex: '^(await )?([\w.:]+[.:])?_?(validate\w*|(assert|ensure)_?(?i:valid|safe)\w*)\(&?\w+(, ["A-Z\d][^\n]*|, \x27[^\n]*)?\)\??;?$'
      not: { regex: "^[^(]*(?i:conn|config|option|state|setting)" }
    with:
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
    defect: "{{RAW}} is used as {{NAME}} without being parsed, so any text from outside reaches the query or call behind it."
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
      RAW: { regex: '^[a-z_][\w.]*(\[[\w\[\]"''.]+\])?$' }
    # A name that promises escaping, or a bare alias, would show what is gone. Text that is only
    # handed back, or printed for a developer, reaches no sink here.
    unless:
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

  # A statement that escapes a value in place, before it is used.
  - language: typescript
    hint: '= [\w.]*(encodeURIComponent|[eE]scape\w*|quote\w*|secure_filename)\('
    find: '(?<=^[ \t]+)(?<RAW>\w+) = (?<ESCAPE>encodeURIComponent|escape(Html)?|url\.(Path|Query)Escape|html\.(EscapeString|escape)|(urllib\.parse\.|shlex\.)?quote(_plus)?|secure_filename)\(\k<RAW>\);?$'
    with:
      - { in: function, find: '{{match}}[\s\S]*?(?<use>(?<![\w.]){{RAW}}\b)' }
    unless:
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
