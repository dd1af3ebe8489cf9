variants:
  # A counting loop that indexes its list runs one step too far. JavaScript reads undefined there,
  # which does harm only if the loop looks into the element or collects it, and expects no gap.
  - language: typescript
    hint: for .*; \w+ < .*\+\+
    rule:
      pattern: $INDEX < $END
      inside: { kind: for_statement, field: condition, regex: '^[^\n]*\+\+' }
    with:
      - {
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

  # A loop that counts down stops before the first element.
  - language: typescript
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

  # "Not empty" becomes "more than one". Only for what is named like a list: text is seldom one
  # character long. Nor where all that hangs on it is a log line or a sort.
  - language: typescript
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

  # What follows a separator now starts at the separator.
  - language: typescript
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

  # A slice from the start is one short, as if its end were inclusive.
  - language: typescript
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

  # A range of whole numbers or characters loses its lowest value.
  - language: typescript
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

  # The guard before an index lets the length itself through.
  - language: typescript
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

  # A check against a maximum moves by one: it refuses the maximum itself, or lets one more by.
  # Only where it ends in an error, since a clamp gives the same either way, and not for times.
  - language: typescript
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

  # The last element is read at the length. Plain to see, so only where there is nothing better.
  - language: typescript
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
