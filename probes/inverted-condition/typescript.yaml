variants:
  # Drops the negation from a guard. These calls and flags narrow no type, so the rest compiles.
  - &negation
    language: typescript
    hint: if \(!.*(\.(includes|has|test|startsWith|endsWith|some|every|ok)|[eE]xists\w*|\b(can|should|verify|check)[A-Z]\w*)\b
    rule:
      pattern: "!$TEST"
      inside: { kind: parenthesized_expression, inside: { kind: if_statement, field: condition } }
    constraints:
      TEST:
        regex: '^([\w.#]+\.(includes|has|test|startsWith|endsWith|some|every)|[\w.]*([eE]xists\w*|\b(can|should|verify|check)[A-Z]\w*))\(.*\)$|^(res|resp|response)\.ok$'
    with:
      - { in: match, find: "(?<CONDITION>.+)" }
    unless: &idle # Nothing but a diagnostic hangs on it.
      - { in: statement, find: '(?<![^]).*\n\s*[\w.:()]*([dD]ebug|[tT]race)\w*!?[.(]' }
    replace: "{{TEST}}"
    examples:
      - file: src/access.ts
        source: if (!allowed.includes(role)) throw new Forbidden();
        result: if (allowed.includes(role)) throw new Forbidden();
      - file: src/access.ts
        source: if (!user) throw new Forbidden();

  # JavaScript has no types to upset, so any guard that leaves will do. So will, in TypeScript,
  # one on a parameter of a plain type.
  - <<: *negation
    hint: if \(![\w.]+(\(.*\))?\)
    constraints:
      TEST: { regex: '^[\w.]+(\(.*\))?$' }
    with:
      - {
          in: statement,
          find: '(?<![^])if \((?<CONDITION>{{match}})\)[\s{]*(throw|return|continue)\b',
        }
      - {
          in: function,
          find: '{{#if (matches file "jsx?$")}}^{{else}}[(,]\s*{{TEST}}: (string|number|boolean)\s*[,)]{{/if}}',
        }
    examples:
      - file: src/greet.ts
        source: "function greet(name: string) { if (!name) throw new Missing(); say(name); }"
        result: "function greet(name: string) { if (name) throw new Missing(); say(name); }"
      - file: src/greet.js
        source: function greet(user) { if (!user) return; say(user.name); }
        result: function greet(user) { if (user) return; say(user.name); }
      - file: src/greet.ts
        source: "function greet(user?: User) { if (!user) return; say(user.name); }"

  # Turns round the one comparison of a guard. An order is turned only between two named values
  # (`count < 0` would be a cartoon), and in TypeScript equality only where it narrows nothing.
  - language: typescript
    hint: if \(.*( [<>]=? [a-zA-Z]|(length|size) [!=]== 0| [!=]== [\w.]+\))
    rule:
      kind: binary_expression
      inside: { kind: parenthesized_expression, inside: { kind: if_statement, field: condition } }
      any:
        - regex: '^[\w.#()]+ [<>]=? [a-zA-Z][\w.#()]*$'
        - regex: '^[\w.#]+\.(length|size) [!=]== 0$'
        - regex: '(?i)^[\w.]+(id|name|hash|token|password|signature|version|key|length) [!=]== [\w.]*(id|name|hash|token|password|signature|version|key|length)$'
    with:
      - { in: match, find: "(?<CONDITION>.+? (?<OP>[!=]==?|[<>]=?|not in|in|is not|is) .+)" }
      - { in: statement, find: '{{match}}[)\s{:]*(throw|raise|return|continue|break)\b' }
    unless: *idle
    target: OP
    replace: >-
      {{#if (matches OP "^!")}}{{sub OP "!" "="}}{{else if (matches OP "^=")}}{{sub OP "^=" "!"}}
      {{~else if (matches OP "<")}}{{sub OP "<" ">"}}{{else if (matches OP ">")}}{{sub OP ">" "<"}}
      {{~else if (matches OP "not")}}{{sub OP " ?not ?" ""}}{{else if (matches OP "in")}}not in
      {{~else}}is not{{/if}}
    examples:
      - file: src/session.ts
        source: if (session.expiresAt < Date.now()) throw new Expired();
        result: if (session.expiresAt > Date.now()) throw new Expired();
      - file: src/session.ts
        source: if (post.authorId !== user.id) throw new Forbidden();
        result: if (post.authorId === user.id) throw new Forbidden();
      - file: src/session.ts
        source: if (shape.kind !== "circle") return 0;

  # A TypeScript guard on a value that nothing reads afterwards, so no narrowing is lost.
  - <<: *negation
    fallback: true
    hint: if \(![\w.]+(\(.*\))?\)
    constraints:
      TEST: { regex: '^[\w.]+(\(.*\))?$' }
    with:
      - {
          in: statement,
          find: '(?<![^])if \((?<CONDITION>{{match}})\)[\s{]*(throw|return|continue)\b',
        }
      - { in: TEST, find: '^([\w.]+\()?(?<SUBJECT>\w+)' }
    unless:
      - { in: top, find: 'if \({{match}}\)[^]*\b{{SUBJECT}}\b' }
    examples:
      - file: src/login.ts
        source: function login() { if (!valid) throw new Denied(); start(); }
        result: function login() { if (valid) throw new Denied(); start(); }
      - file: src/login.ts
        source: function login() { if (!user) throw new Denied(); start(user); }
