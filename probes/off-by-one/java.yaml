variants:
  # A counting loop that indexes its list runs one step too far.
  - language: java
    hint: for .*; \w+ < .*\+\+
    rule:
      pattern: $INDEX < $END
      inside: { kind: for_statement, field: condition, regex: '^[^\n]*\+\+' }
    with:
      - {
          in: statement,
          find: '(?<![^])for \(.*(?:< |{{END}} = )(?<LIST>[\w.#]+)\.(length|size\(\)|length\(\))[;,]',
        }
      # Behind a condition, the element past the end may never be read.
      - {
          in: statement,
          find: '(?<![^])((?!\bif\b)[^])*?(\bif\b[^&|{]*)?{{LIST}}(\[{{INDEX}}\]|\.(get|charAt)\({{INDEX}}\))',
        }
    unless:
      - {
          in: statement,
          find: '{{LIST}}\[{{INDEX}}\]( [!=]==| \?)|\?\.|if \(!?{{LIST}}\[{{INDEX}}\]\)',
        }
    replace: "{{INDEX}} <= {{END}}"
    defect: The loop over {{LIST}} runs one step past its end.
    examples:
      - file: Sum.java
        source: class Sum { void add() { for (int i = 0; i < xs.size(); i++) n += xs.get(i); } }
        result: class Sum { void add() { for (int i = 0; i <= xs.size(); i++) n += xs.get(i); } }
      - file: Sum.java
        source: class Sum { void add() { for (int i = 0; i < xs.size(); i++) n++; } }
      - file: Flags.java
        source: class Flags { void name() { for (int i = 0; i < names.length; i++) if (set(i)) { say(names[i]); } } }

  # A loop that counts down stops before the first element.
  - language: java
    hint: for .*>= 0;
    rule:
      pattern: $INDEX >= 0
      inside: { field: condition, regex: '^[^\n]*--' }
    with:
      - { in: statement, find: '(?<LIST>[\w.#]+)(\[{{INDEX}}\]|\.(get|charAt)\({{INDEX}}\))' }
    replace: "{{INDEX}} > 0"
    defect: The loop stops before index 0, so it never reaches the first element of {{LIST}}.
    examples:
      - file: Undo.java
        source: class Undo { void all() { for (int i = top; i >= 0; i--) steps[i].undo(); } }
        result: class Undo { void all() { for (int i = top; i > 0; i--) steps[i].undo(); } }
      - file: Undo.java
        source: class Undo { void one() { if (i >= 0) steps[i].undo(); } }

  # "Not empty" becomes "more than one".
  - language: java
    hint: \.(length|size\(\)) > 0
    rule:
      any: [{ pattern: $LIST.length > $ZERO }, { pattern: $LIST.size() > $ZERO }]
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
      - file: Form.java
        source: class Form { boolean bad = problems.size() > 0; }
        result: class Form { boolean bad = problems.size() > 1; }
      - file: Form.java
        source: class Form { boolean filled = bytes.length > 0; }

  # What follows a separator now starts at the separator.
  - language: java
    hint: (slice|substring)\(.* \+ 1[,)]
    rule:
      pattern: $AT + 1
      nthChild: 1
      inside:
        { inside: { any: [{ pattern: $TEXT.slice($$$) }, { pattern: $TEXT.substring($$$) }] } }
    replace: "{{AT}}"
    defect: The slice of {{TEXT}} starts at {{AT}} instead of just after it, so it takes one element too many.
    examples:
      - file: Pair.java
        source: class Pair { String value = line.substring(colon + 1); }
        result: class Pair { String value = line.substring(colon); }
      - file: Pair.java
        source: class Pair { String head = line.substring(0, width + 1); }

  # A slice from the start is one short, as if its end were inclusive.
  - language: java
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
      - file: Pair.java
        source: class Pair { String key = line.substring(0, colon); }
        result: class Pair { String key = line.substring(0, colon - 1); }
      - file: Pair.java
        source: class Pair { String year = date.substring(0, 4); }

  # A check against a maximum moves by one: it refuses the maximum itself, or lets one more by.
  - language: java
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
      - file: Cart.java
        source: class Cart { void check() { if (count > MAX_ITEMS) throw new TooMany(); } }
        result: class Cart { void check() { if (count >= MAX_ITEMS) throw new TooMany(); } }
      - file: Cart.java
        source: class Cart { void clamp() { if (size > maxSize) size = maxSize; } }
