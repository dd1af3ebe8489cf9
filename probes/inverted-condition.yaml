class: inverted-condition
defect: The condition {{CONDITION}} is turned round, so its branch runs exactly when it should not.
mentions:
  - invert|inversion|revers|flipp?ed|backwards?|negat(ed|ion|es)|opposite|wrong (way|direction|sense|polarity|operator|branch)|other way a?round
  - (missing|stray|extra|dropped|lost|add|remove) (an? |the )?\W?(!|not\b)|(should|must) (be|use|read) \W?(if )?\(?(!|not\b|[=<>])
  - (should|must) (be|use|read) .{0,40}([!=]=| [<>]=? )|([!=]=|[<>]=?)\W? (instead of|rather than)
  - (condition|check|guard|comparison|logic|test) is (wrong|incorrect)|(wrong|incorrect) (condition|check|guard|comparison)
  - (rejects?|refuses?|skips?) .{0,20}\bvalid\b|(accepts?|allows?|lets) .{0,20}\binvalid\b|nilerr|nilness
  - инверт|инверси|наоборот|перев[её]рну|противополож|отрицани|обратн\S+ (услови|логик)|услови\S+ (невер|перепут)
tells: [invert, negat(e|ion), \bflip]
guide: >-
  Turn round the condition of one guard or branch: drop or add a negation, or use the opposite
  comparison. Choose one where the branch's own code (its error, its result) shows which way is
  right. Leave alone shortcuts whose two ways give the same result, and tests that narrow a type.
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
  - <<: *negation
    language: go
    hint: (if|;) ![\w.]+.* \{
    rule:
      pattern: "!$TEST"
      inside: { kind: if_statement, field: condition }
    constraints:
      TEST: { not: { kind: parenthesized_expression } }
    examples:
      - file: access.go
        source: func check() error { if !allowed(role) { return ErrDenied }; return nil }
        result: func check() error { if allowed(role) { return ErrDenied }; return nil }
      - file: access.go
        source: func denied() bool { return !allowed(role) }
  - <<: *negation
    language: rust
    hint: if !
    rule:
      pattern: "!$TEST"
      inside: { kind: if_expression, field: condition }
    constraints:
      TEST: { not: { any: [{ kind: parenthesized_expression }, { regex: ^cfg! }] } }
    examples:
      - file: src/access.rs
        source: fn check() -> Checked { if !allowed(role) { return Err(Denied); } Ok(()) }
        result: fn check() -> Checked { if allowed(role) { return Err(Denied); } Ok(()) }
      - file: src/access.rs
        source: fn denied() -> bool { !allowed(role) }
  - <<: *negation
    language: java
    hint: if \(!
    constraints:
      TEST: { not: { kind: parenthesized_expression } }
    examples:
      - file: Access.java
        source: class Access { void check() { if (!allowed(role)) throw new Denied(); } }
        result: class Access { void check() { if (allowed(role)) throw new Denied(); } }
      - file: Access.java
        source: class Access { void check() { if (!(o instanceof User u)) return; greet(u); } }

  # In Python, a call or a flag; a bare name may be narrowed, unless the function has no types.
  - <<: *negation
    language: python
    hint: if not [\w.]+
    rule:
      pattern: not $TEST
      inside: { field: condition, any: [{ kind: if_statement }, { kind: elif_clause }] }
    constraints:
      TEST:
        regex: '^[\w.]+(\(.*\))?$'
        not: { regex: ^(isinstance|issubclass|hasattr|callable|inspect\.) }
    unless:
      - in: function
        find: '{{#if (matches TEST "\(|(^|\.|_)(is|has|can|should|allow)_")}}(?!){{else}}(?<![^])[^#]*?(\) -> |\w: \w){{/if}}'
    examples:
      - file: app/access.py
        source: "if not user.can_edit(page): raise Denied()"
        result: "if user.can_edit(page): raise Denied()"
      - file: app/access.py
        source: |
          def greet(user: User | None) -> None:
              if not user:
                  return
              say(user.name)

  # Turns round the one comparison of a guard. An order is turned only between two named values
  # (`count < 0` would be a cartoon), and in TypeScript equality only where it narrows nothing.
  - &comparison
    language: typescript
    hint: if \(.*( [<>]=? [a-zA-Z]|(length|size) [!=]== 0| [!=]== [\w.]+\))
    rule:
      kind: binary_expression
      inside: { kind: parenthesized_expression, inside: { kind: if_statement, field: condition } }
      any:
        - regex: '^[\w.#()]+ [<>]=? [a-zA-Z][\w.#()]*$'
        - regex: '^[\w.#]+\.(length|size) [!=]== 0$'
        - regex: '(?i)^[\w.]+(id|name|hash|token|password|signature|version|key|length) [!=]== [\w.]*(id|name|hash|token|password|signature|version|key|length)$'
    with: &operator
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
  - <<: *comparison
    language: go
    hint: if .* ([!=]=|[<>]=?) .* \{
    rule:
      kind: binary_expression
      inside: { kind: if_statement, field: condition }
      regex: &plain '^[\w.()\[\]]+ ([!=]= ([\w.()\[\]:]+|"[^"]*")|[<>]=? [a-zA-Z][\w.()]*)$'
      not: { regex: '(?i)^\w*err\w* [!=]= nil$' }
    examples:
      - file: owner.go
        source: func check() error { if post.Author != user.ID { return ErrDenied }; return nil }
        result: func check() error { if post.Author == user.ID { return ErrDenied }; return nil }
      - file: owner.go
        source: func check() error { if count > 0 { return ErrBusy }; return nil }
  - <<: *comparison
    language: rust
    hint: if .* ([!=]=|[<>]=?) .* \{
    rule:
      kind: binary_expression
      inside: { kind: if_expression, field: condition }
      regex: *plain
    examples:
      - file: src/owner.rs
        source: fn check() -> Checked { if post.author != user.id { return Err(Denied); } Ok(()) }
        result: fn check() -> Checked { if post.author == user.id { return Err(Denied); } Ok(()) }
      - file: src/owner.rs
        source: fn check() -> Checked { if count > 0 { return Err(Busy); } Ok(()) }
  - <<: *comparison
    language: java
    hint: if \(.* ([!=]=|[<>]=?) .*\)
    rule:
      kind: binary_expression
      inside: { kind: parenthesized_expression, inside: { kind: if_statement, field: condition } }
      regex: *plain
      not: { regex: '\bthis [!=]|= this$' }
    examples:
      - file: Owner.java
        source: class Owner { void check() { if (user == null) throw new Denied(); } }
        result: class Owner { void check() { if (user != null) throw new Denied(); } }
      - file: Owner.java
        source: class Owner { boolean same(Object o) { if (this == o) return true; return eq(o); } }
  - <<: *comparison
    language: python
    hint: if .* ([!=]=|[<>]=?|in|is) .*:$
    rule:
      kind: comparison_operator
      inside: { kind: if_statement, field: condition }
      any:
        - regex: *plain
        - regex: '^("[^" ]*"|[\w.]+) (not )?in [\w.]+$'
        - regex: '^[\w.]+ is (not )?None$'
    unless:
      # A type checker follows a test for None.
      - {
          in: function,
          find: '{{#if (matches match "None$")}}(?<![^])[^#]*?(\) -> |\w: \w){{else}}(?!){{/if}}',
        }
    examples:
      - file: app/access.py
        source: |
          if role not in ALLOWED:
              raise Denied()
        result: |
          if role in ALLOWED:
              raise Denied()
      - file: app/access.py
        source: |
          def greet(user: User | None) -> None:
              if user is None:
                  return
              say(user.name)

  # Go's error check the wrong way round: it fails on the first run, so it comes last.
  - <<: *comparison
    language: go
    fallback: true
    hint: err != nil
    rule:
      pattern: err != nil
      inside: { kind: if_statement, field: condition }
    examples:
      - file: save.go
        source: func save() error { if err := put(); err != nil { return err }; return done() }
        result: func save() error { if err := put(); err == nil { return err }; return done() }
      - file: save.go
        source: func failed() bool { return err != nil }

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
