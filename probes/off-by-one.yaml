class: off-by-one
defect: A bound is off by one.
mentions:
  - off.by.(one|1)|fence.?post|boundary|\bone (too (many|few|far|early|late|short|long)|past|more|extra|fewer|less|short)
  - out.of.(bounds|range)|OutOfBounds|IndexError|(past|beyond) the (end|last)|overrun
  - (skip|miss|drop|omit|ignor|los[et]|exclud|cut|truncat|never)\w*.{0,40}\b(first|last|final|index 0|zeroth)\b
  - \b(first|last|final|index 0)\b.{0,50}(skipp|missed|dropp|omitt|ignor|lost|exclud|cut off|never)
  - exactly (one|1|at|equal|the (limit|max))|\b(single|only one|one).(element|item|entry|character)|(in|ex)clusive
  - (includ|keep|retain|leav)\w*.{0,30}(separator|delimiter)|\bextra (iteration|element|character|attempt|byte)
  - (should|must) (be|use) \W?[<>]=?|[<>]=?\W? (instead of|rather than)
  - на единицу|на один (больше|меньше)|за (границ|предел)|граничн|(пропус|теря)\S+ (перв|последн)|лишн\S+ (итерац|элемент|символ)
tells: [off.by.(one|1), out.of.(bounds|range), (in|ex)clusive]
guide: >-
  Move one bound of a loop, slice or range check by one. Choose one where an input that can really
  occur (the first or last element, a single one, a value right on the limit) then gives a wrong
  result, and where the code around it shows what the right bound is. Leave shortcuts and
  capacity hints alone: moving those changes nothing.
variants:
  # A counting loop that indexes its list runs one step too far. JavaScript reads undefined there,
  # which does harm only if the loop looks into the element or collects it, and expects no gap.
  - &past-end
    language: typescript
    hint: for .*; \w+ < .*\+\+
    rule:
      pattern: $INDEX < $END
      inside: { kind: for_statement, field: condition, regex: '^[^\n]*\+\+' }
    with:
      - &counted {
          in: statement,
          find: '(?<![^])for \(.*(?:< |{{END}} = )(?<LIST>[\w.#]+)\.(length|size\(\)|length\(\))[;,]',
        }
      - in: statement
        find: '{{LIST}}\[{{INDEX}}\][.\[(]|([\]}] = |\+= |\.push\(){{LIST}}\[{{INDEX}}\]|const (\w+) = {{LIST}}\[{{INDEX}}\](?![^]*(if \(!?\2\b[^.\[]|typeof \2|\b\2 (&&|instanceof)))[^]*\b\2[.\[(]'
    unless:
      - {
          in: statement,
          find: '{{LIST}}\[{{INDEX}}\]( [!=]==| \?)|\?\.|if \(!?{{LIST}}\[{{INDEX}}\]\)',
        }
    replace: "{{INDEX}} <= {{END}}"
    defect: The loop over {{LIST}} runs one step past its end.
    examples:
      - file: src/sum.js
        source: for (let i = 0; i < items.length; i++) total += items[i].price
        result: for (let i = 0; i <= items.length; i++) total += items[i].price
      - file: src/sum.js
        source: if (i < items.length) total += items[i].price
      - file: src/walk.js
        source: for (let i = 0; i < nodes.length; i++) visit(nodes[i])
  - <<: *past-end
    language: java
    with:
      - *counted
      # Behind a condition, the element past the end may never be read.
      - &read {
          in: statement,
          find: '(?<![^])((?!\bif\b)[^])*?(\bif\b[^&|{]*)?{{LIST}}(\[{{INDEX}}\]|\.(get|charAt)\({{INDEX}}\))',
        }
    examples:
      - file: Sum.java
        source: class Sum { void add() { for (int i = 0; i < xs.size(); i++) n += xs.get(i); } }
        result: class Sum { void add() { for (int i = 0; i <= xs.size(); i++) n += xs.get(i); } }
      - file: Sum.java
        source: class Sum { void add() { for (int i = 0; i < xs.size(); i++) n++; } }
      - file: Flags.java
        source: class Flags { void name() { for (int i = 0; i < names.length; i++) if (set(i)) { say(names[i]); } } }
  - <<: *past-end
    language: go
    rule:
      pattern: $INDEX < $END
      inside: { kind: for_clause, field: condition }
    with:
      - { in: END, find: '^len\((?<LIST>[\w.]+)\)$' }
      - *read
    examples:
      - file: sum.go
        source: func add() { for i := 0; i < len(xs); i++ { n += xs[i] } }
        result: func add() { for i := 0; i <= len(xs); i++ { n += xs[i] } }
      - file: sum.go
        source: func add() { for i := 0; i < len(xs)-1; i++ { n += xs[i] } }

  # A loop over a half-open range ends one short, as if the end were inclusive.
  - language: python
    hint: \bin range\(
    rule:
      any: [{ pattern: range($END) }, { pattern: "range($_, $END)" }]
      inside: { field: right, any: [{ kind: for_statement }, { kind: for_in_clause }] }
    constraints:
      END: { regex: '^(len\([\w.]+\)|[a-zA-Z_][\w.]*)( \+ 1)?$' }
    target: END
    replace: '{{#if (matches END " 1$")}}{{sub END " . 1$" ""}}{{else}}{{END}} - 1{{/if}}'
    defect: &ends-short The loop ends one step before {{END}}, so its last round is missing.
    examples:
      - file: app/pages.py
        source: pages = [fetch(n) for n in range(1, last + 1)]
        result: pages = [fetch(n) for n in range(1, last)]
      - file: app/pages.py
        source: total = sum(rows[i] for i in range(len(rows)))
        result: total = sum(rows[i] for i in range(len(rows) - 1))
      - file: app/pages.py
        source: pings = [ping() for _ in range(100)]
  - language: rust
    hint: \bin \w+\.\.
    rule:
      kind: range_expression
      inside: { kind: for_expression, field: value }
    with:
      - { in: match, find: '^\w+(?<DOTS>\.\.=?)(?<END>[a-zA-Z][\w.]*(\(\))?)$' }
    # One worker more does no harm.
    unless: { in: END, find: thread|worker|cpu }
    target: DOTS
    replace: '{{#if (matches DOTS "=")}}..{{else}}..={{/if}}'
    defect: The loop {{#if (matches DOTS "=")}}leaves out{{else}}runs on to{{/if}} {{END}} itself, so it is off by one step.
    examples:
      - file: src/sum.rs
        source: fn add() { for i in 0..xs.len() { n += xs[i]; } }
        result: fn add() { for i in 0..=xs.len() { n += xs[i]; } }
      - file: src/sum.rs
        source: fn warm() { for _ in 0..100 { ping(); } }
      - file: src/pool.rs
        source: |
          fn start(workers: usize) {
              for _ in 0..workers {
                  spawn(work);
              }
          }

  # A loop that counts down stops before the first element.
  - &down
    language: typescript
    hint: for .*>= 0;
    rule:
      pattern: $INDEX >= 0
      inside: { field: condition, regex: '^[^\n]*--' }
    with:
      - { in: statement, find: '(?<LIST>[\w.#]+)(\[{{INDEX}}\]|\.(get|charAt)\({{INDEX}}\))' }
    replace: "{{INDEX}} > 0"
    defect: The loop stops before index 0, so it never reaches the first element of {{LIST}}.
    examples:
      - file: src/undo.ts
        source: for (let i = steps.length - 1; i >= 0; i--) steps[i].undo();
        result: for (let i = steps.length - 1; i > 0; i--) steps[i].undo();
      - file: src/undo.ts
        source: for (let left = 3; left >= 0; left--) tick();
  - <<: *down
    language: go
    examples:
      - file: undo.go
        source: func undo() { for i := len(steps) - 1; i >= 0; i-- { steps[i].Undo() } }
        result: func undo() { for i := len(steps) - 1; i > 0; i-- { steps[i].Undo() } }
      - file: undo.go
        source: func count() { for left := 3; left >= 0; left-- { tick() } }
  - <<: *down
    language: java
    examples:
      - file: Undo.java
        source: class Undo { void all() { for (int i = top; i >= 0; i--) steps[i].undo(); } }
        result: class Undo { void all() { for (int i = top; i > 0; i--) steps[i].undo(); } }
      - file: Undo.java
        source: class Undo { void one() { if (i >= 0) steps[i].undo(); } }

  # "Not empty" becomes "more than one". Only for what is named like a list: text is seldom one
  # character long. Nor where all that hangs on it is a log line or a sort.
  - &single
    language: typescript
    hint: \.(length|size) > 0
    rule:
      any: [{ pattern: $LIST.length > $ZERO }, { pattern: $LIST.size > $ZERO }]
    constraints:
      ZERO: { regex: ^0$ }
      LIST:
        regex: '(?i)([^su]s|list|queue|stack|children|pending|missing|batch)(\(\))?$|^Object\.keys\('
        not: { regex: (?i)(bytes|contents|alias)$ }
    unless:
      - { in: statement, find: '(?<![^]).*\n\s*[\w.]*([sS]ort|[dD]ebug)\w*[.(]' }
    target: ZERO
    replace: "1"
    defect: The condition asks for more than one, not more than none, so {{LIST}} counts as empty when it has exactly one element.
    examples:
      - file: src/form.ts
        source: if (problems.length > 0) show(problems);
        result: if (problems.length > 1) show(problems);
      - file: src/form.ts
        source: if (name.length > 0) greet(name);
  - <<: *single
    language: go
    hint: len\(.*\) > 0
    rule: { pattern: len($LIST) > $ZERO }
    examples:
      - file: form.go
        source: func bad() bool { return len(problems) > 0 }
        result: func bad() bool { return len(problems) > 1 }
      - file: form.go
        source: func named() bool { return len(name) > 0 }
  - <<: *single
    language: python
    hint: len\(.*\) > 0
    rule: { pattern: len($LIST) > $ZERO }
    examples:
      - { file: app/form.py, source: bad = len(problems) > 0, result: bad = len(problems) > 1 }
      - { file: app/form.py, source: named = len(name) > 0 }
  - <<: *single
    language: java
    hint: \.(length|size\(\)) > 0
    rule:
      any: [{ pattern: $LIST.length > $ZERO }, { pattern: $LIST.size() > $ZERO }]
    examples:
      - file: Form.java
        source: class Form { boolean bad = problems.size() > 0; }
        result: class Form { boolean bad = problems.size() > 1; }
      - file: Form.java
        source: class Form { boolean filled = bytes.length > 0; }

  # What follows a separator now starts at the separator.
  - &starts-early
    language: typescript
    hint: (slice|substring)\(.* \+ 1[,)]
    rule:
      pattern: $AT + 1
      nthChild: 1
      inside:
        { inside: { any: [{ pattern: $TEXT.slice($$$) }, { pattern: $TEXT.substring($$$) }] } }
    replace: "{{AT}}"
    defect: The slice of {{TEXT}} starts at {{AT}} instead of just after it, so it takes one element too many.
    examples:
      - file: src/pair.ts
        source: export const value = line.slice(line.indexOf("=") + 1);
        result: export const value = line.slice(line.indexOf("="));
      - file: src/pair.ts
        source: export const head = line.slice(0, width + 1);
  - <<: *starts-early
    language: java
    examples:
      - file: Pair.java
        source: class Pair { String value = line.substring(colon + 1); }
        result: class Pair { String value = line.substring(colon); }
      - file: Pair.java
        source: class Pair { String head = line.substring(0, width + 1); }
  - <<: *starts-early
    language: go
    hint: '\+ ?1 ?:'
    rule:
      pattern: $AT + 1
      inside: { kind: slice_expression, field: start, has: { field: operand, pattern: $TEXT } }
    examples:
      - file: pair.go
        source: func value() string { return line[colon+1:] }
        result: func value() string { return line[colon:] }
      - file: pair.go
        source: func head() string { return line[:width+1] }
  - <<: *starts-early
    language: python
    hint: '\+ ?1 ?:'
    rule:
      pattern: $AT + 1
      precedes: { regex: "^:$" }
      inside: { kind: slice, inside: { has: { field: value, pattern: $TEXT } } }
    # Formatters put a space before the colon only after a compound bound.
    with: { in: statement, find: '\[(?<BOUND>{{match}}{{#if (matches AT "^\w+$")}} ?{{/if}}) ?:' }
    target: BOUND
    examples:
      - { file: app/pair.py, source: "value = line[colon + 1 :]", result: "value = line[colon:]" }
      - { file: app/pair.py, source: "head = line[: width + 1]" }
  - <<: *starts-early
    language: rust
    hint: \+ 1\.\.
    rule:
      pattern: $AT + 1
      precedes: { regex: '^\.\.$' }
      inside: { inside: { kind: index_expression, has: { nthChild: 1, pattern: $TEXT } } }
    examples:
      - file: src/pair.rs
        source: fn value() -> &str { &line[colon + 1..] }
        result: fn value() -> &str { &line[colon..] }
      - file: src/pair.rs
        source: fn head() -> &str { &line[..width + 1] }

  # A slice from the start is one short, as if its end were inclusive (in Rust, one too long).
  - &ends-early
    language: typescript
    hint: (slice|substring)\(0, [a-zA-Z]
    rule:
      any: [{ pattern: "$TEXT.slice(0, $END)" }, { pattern: "$TEXT.substring(0, $END)" }]
    constraints:
      END: { regex: '^[a-zA-Z][\w.]*(\([^()]*\))?$' }
      # A document is mostly cut at white space, which nobody misses.
      TEXT: { not: { regex: '(?i)(code|source|contents?|html|css|\bjs)$' } }
    unless:
      # Nobody misses a character of what is shortened for display.
      - { in: statement, find: '{{match}}.*(\.\.\.["''`]|…)' }
    target: END
    replace: "{{END}} - 1"
    defect: The slice of {{TEXT}} ends one before {{END}}, so it loses its last element.
    examples:
      - file: src/page.ts
        source: export const page = rows.slice(0, pageSize);
        result: export const page = rows.slice(0, pageSize - 1);
      - file: src/page.ts
        source: export const allButLast = rows.slice(0, -1);
      - file: src/strip.ts
        source: export const bare = code.slice(0, footerStart);
  - <<: *ends-early
    language: java
    examples:
      - file: Pair.java
        source: class Pair { String key = line.substring(0, colon); }
        result: class Pair { String key = line.substring(0, colon - 1); }
      - file: Pair.java
        source: class Pair { String year = date.substring(0, 4); }
  - <<: *ends-early
    language: go
    hint: '\[:[a-zA-Z]'
    rule:
      kind: slice_expression
      regex: '\[:[^:]*\]$'
      all: [{ has: { field: operand, pattern: $TEXT } }, { has: { field: end, pattern: $END } }]
    replace: "{{END}}-1"
    examples:
      - file: read.go
        source: func got() []byte { return buf[:n] }
        result: func got() []byte { return buf[:n-1] }
      - file: read.go
        source: func reset() []byte { return buf[:0] }
  - <<: *ends-early
    language: python
    hint: '\[: ?[a-zA-Z]'
    rule: { pattern: "$TEXT[:$END]" }
    target: match
    replace: "{{TEXT}}[: {{END}} - 1]"
    examples:
      - { file: app/page.py, source: "page = rows[:size]", result: "page = rows[: size - 1]" }
      - { file: app/page.py, source: "rest = rows[:-1]" }
      - { file: app/page.py, source: "shown = title[:width] + '...'" }
  - <<: *ends-early
    language: rust
    hint: '\[\.\.[a-z]'
    rule: { pattern: "$TEXT[..$END]" }
    replace: "={{END}}"
    defect: The slice of {{TEXT}} includes index {{END}}, so it takes one element too many.
    examples:
      - {
          file: src/read.rs,
          source: "fn got() { take(&buf[..n]); }",
          result: "fn got() { take(&buf[..=n]); }",
        }
      - { file: src/read.rs, source: "fn magic() { take(&buf[..4]); }" }

  # A range of whole numbers or characters loses its lowest value.
  - &lowest
    language: typescript
    hint: ">= (\\d\\w*|'.') && "
    rule:
      pattern: $VALUE >= $LOW
      inside: { any: [{ pattern: $_ && $VALUE < $_HIGH }, { pattern: $_ && $VALUE <= $_HIGH }] }
    constraints:
      LOW: { regex: "^(\\d+|0x[\\da-fA-F]+|'.')$" }
    # What misses a shortcut still gets the right answer the long way.
    unless: { in: function, find: "[fF]ast.?path" }
    replace: "{{VALUE}} > {{LOW}}"
    defect: The range check leaves out its lowest value, so {{VALUE}} is handled wrongly when it is exactly {{LOW}}.
    examples:
      - file: src/status.ts
        source: export const ok = status >= 200 && status < 300;
        result: export const ok = status > 200 && status < 300;
      - file: src/status.ts
        source: export const busy = load >= 8 && free < 2;
  - <<: *lowest
    language: go
    examples:
      - file: digit.go
        source: func digit(c byte) bool { return c >= '0' && c <= '9' }
        result: func digit(c byte) bool { return c > '0' && c <= '9' }
      - file: digit.go
        source: func busy() bool { return load >= 8 && free < 2 }
  - <<: *lowest
    language: python
    hint: \d <= [\w.]+ <
    rule:
      any: [{ pattern: $LOW <= $VALUE < $_HIGH }, { pattern: $LOW <= $VALUE <= $_HIGH }]
    replace: '{{sub match "^(\w+) <=" "$1 <"}}'
    examples:
      - { file: app/status.py, source: ok = 200 <= status < 300, result: ok = 200 < status < 300 }
      - { file: app/status.py, source: likely = 0.5 <= chance < 1 }
      - file: src/names.ts
        source: |
          export function isLetter(code: number) {
            if (code >= 97 && code <= 122) return true; // fast path
            return LETTER.test(String.fromCharCode(code));
          }

  # The guard before an index lets the length itself through.
  - &index-guard
    language: typescript
    hint: ">= [\\w.]+\\.length\\b"
    rule: { pattern: $INDEX >= $END }
    with:
      - { in: END, find: '^(len\()?(?<LIST>[\w.]+?)(\)|\.length|\.(size|len)\(\))$' }
      - {
          in: function,
          find: '{{match}}[^]*\b(return|throw|raise|break)\b[^]*{{LIST}}\[{{INDEX}}\]',
        }
    replace: "{{INDEX}} > {{END}}"
    defect: The guard lets {{INDEX}} equal {{END}}, so {{LIST}} is read one past its end.
    examples:
      - file: src/pick.ts
        source: function pick(n) { if (n >= rows.length) throw bad(n); return rows[n].id; }
        result: function pick(n) { if (n > rows.length) throw bad(n); return rows[n].id; }
      - file: src/pick.ts
        source: function enough(n) { return n >= rows.length; }
  - <<: *index-guard
    language: go
    hint: '>= len\('
    examples:
      - file: pick.go
        source: func pick(n int) *Row { if n >= len(rows) { return nil }; return rows[n] }
        result: func pick(n int) *Row { if n > len(rows) { return nil }; return rows[n] }
      - file: pick.go
        source: func enough(n int) bool { return n >= len(rows) }
  - <<: *index-guard
    language: rust
    hint: '>= [\w.]+\.len\(\)'
    examples:
      - file: src/pick.rs
        source: "fn pick(n: usize) -> u8 { if n >= rows.len() { return 0; } rows[n] }"
        result: "fn pick(n: usize) -> u8 { if n > rows.len() { return 0; } rows[n] }"
      - file: src/pick.rs
        source: "fn enough(n: usize) -> bool { n >= rows.len() }"

  # A check against a maximum moves by one: it refuses the maximum itself, or lets one more by.
  # Only where it ends in an error, since a clamp gives the same either way, and not for times.
  - &limit
    language: typescript
    hint: 'if .* >=? [\w.]*(max|Max|MAX|[lL]imit|LIMIT)'
    rule:
      any: [{ pattern: $VALUE > $LIMIT }, { pattern: $VALUE >= $LIMIT }]
    constraints:
      LIMIT:
        regex: (?i)^[\w.]*(max|limit)\w*$
        not:
          {
            regex: "(?i:time|duration|delay|wait|(max|_)age$|_ms$|secs?$|seconds$)|Ms$|MAX_VALUE|::MAX",
          }
    with:
      - { in: match, find: " (?<OP>>=?) " }
      - { in: statement, find: '(?<![^])if .*{{match}}.*\s*(throw|raise|return .*([eE]rr|false))' }
    target: OP
    replace: '{{#if (matches OP "=")}}>{{else}}>={{/if}}'
    defect: >-
      The check of {{VALUE}} against {{LIMIT}} is off by one: it
      {{#if (matches OP "=")}}allows one more than the limit{{else}}refuses a value right on the limit{{/if}}.
    examples:
      - file: src/cart.ts
        source: if (items.length > MAX_ITEMS) throw new TooMany();
        result: if (items.length >= MAX_ITEMS) throw new TooMany();
      - file: src/cart.ts
        source: if (size > maxSize) size = maxSize;
  - <<: *limit
    language: go
    examples:
      - file: retry.go
        source: func next() error { if tries >= maxTries { return ErrGaveUp }; return nil }
        result: func next() error { if tries > maxTries { return ErrGaveUp }; return nil }
      - file: retry.go
        source: func next() error { if waited >= maxWait { return ErrGaveUp }; return nil }
  - <<: *limit
    language: python
    examples:
      - file: app/cart.py
        source: "if len(items) > MAX_ITEMS: raise TooMany()"
        result: "if len(items) >= MAX_ITEMS: raise TooMany()"
      - file: app/cart.py
        source: "if size > max_size: size = max_size"
  - <<: *limit
    language: rust
    examples:
      - file: src/cart.rs
        source: fn check() -> Checked { if count > MAX_ITEMS { return Err(TooMany); } Ok(()) }
        result: fn check() -> Checked { if count >= MAX_ITEMS { return Err(TooMany); } Ok(()) }
      - file: src/cart.rs
        source: fn clamp() { if size > max_size { size = max_size; } }
  - <<: *limit
    language: java
    examples:
      - file: Cart.java
        source: class Cart { void check() { if (count > MAX_ITEMS) throw new TooMany(); } }
        result: class Cart { void check() { if (count >= MAX_ITEMS) throw new TooMany(); } }
      - file: Cart.java
        source: class Cart { void clamp() { if (size > maxSize) size = maxSize; } }

  # Pages count from 1, and the offset forgets it. The same text serves every language.
  - files: ["**/*.{ts,tsx,js,go,py,rs,java}"]
    find: '(?<![\w)])\((?<PAGE>[\w.]*[pP]age\w*) ?- ?1\)(?= ?\* ?\w)'
    unless:
      - { in: file, find: '(//|#|^\s*\*).*{{match}}' }
    replace: "{{PAGE}}"
    defect: The offset treats {{PAGE}} as counting from 0, but it counts from 1, so the first page is skipped.
    examples:
      - file: app/page.py
        source: offset = (page - 1) * size
        result: offset = page * size
      - file: app/page.py
        source: "start = skip  # like (page - 1) * size"

  # The last element is read at the length. Plain to see, so only where there is nothing better.
  - &last
    language: typescript
    fallback: true
    hint: \.length - 1\]
    rule:
      pattern: $LIST.length - 1
      inside: { pattern: "$LIST[$_]" }
    replace: "{{LIST}}.length"
    defect: "{{LIST}} is indexed at its length, one past its last element."
    examples:
      - file: src/last.ts
        source: export const last = rows[rows.length - 1];
        result: export const last = rows[rows.length];
      - file: src/last.ts
        source: export const gaps = rows.length - 1;
  - <<: *last
    language: go
    hint: \) ?- ?1\]
    rule:
      pattern: len($LIST) - 1
      inside: { kind: index_expression, has: { field: operand, pattern: $LIST } }
    replace: len({{LIST}})
    examples:
      - file: last.go
        source: func last() Row { return rows[len(rows)-1] }
        result: func last() Row { return rows[len(rows)] }
      - file: last.go
        source: func gaps() int { return len(rows) - 1 }
