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
  # A counting loop that indexes its list runs one step too far.
  - language: typescript
    hint: for \(.*<
    rule:
      pattern: $INDEX < $END
      inside: { kind: for_statement, field: condition, regex: '^[^\n]*\+\+' }
    with:
      - { in: statement, find: '^for \(.*(?:< |{{END}} = )(?<LIST>[\w.#]+)\.length[;,]' }
      - { in: statement, find: '{{LIST}}\[{{INDEX}}\]' }
    unless:
      - { in: statement, find: '{{LIST}}\[{{INDEX}}\]( [!=]==|\?)|\?\.' }
    replace: "{{INDEX}} <= {{END}}"
    defect: &past-end The loop over {{LIST}} runs one step past its end.
    examples:
      - file: src/sum.js
        source: |
          for (let i = 0; i < items.length; i++) {
            total += items[i].price
          }
        result: |
          for (let i = 0; i <= items.length; i++) {
            total += items[i].price
          }
      - file: src/sum.js
        source: |
          if (i < items.length) total += items[i].price

  # A loop that counts down stops before the first element.
  - language: typescript
    hint: &down-hint for .*>= 0;
    rule: &down
      pattern: $INDEX >= 0
      inside: { kind: for_statement, field: condition }
    with: &indexed
      - { in: statement, find: '(?<LIST>[\w.#]+)(\[{{INDEX}}\]|\.(get|charAt)\({{INDEX}}\))' }
    replace: "{{INDEX}} > 0"
    defect: &before-first The loop stops before index 0, so it never reaches the first element of {{LIST}}.
    examples:
      - file: src/undo.ts
        source: |
          for (let i = steps.length - 1; i >= 0; i--) steps[i].undo();
        result: |
          for (let i = steps.length - 1; i > 0; i--) steps[i].undo();
      - file: src/undo.ts
        source: |
          for (let left = 3; left >= 0; left--) tick();

  # "Not empty" becomes "more than one". Text is left alone: it is seldom one character long.
  - language: typescript
    hint: \.(length|size) > 0
    rule:
      any: [{ pattern: $LIST.length > $ZERO }, { pattern: $LIST.size > $ZERO }]
    constraints: &plural
      ZERO: { regex: ^0$ }
      LIST:
        {
          regex: '(?i)([^su]s|list|queue|stack|children|pending|missing|batch)(\(\))?$|^Object\.keys\(',
        }
    target: ZERO
    replace: "1"
    defect: &single The test is for more than one instead of more than none, so {{LIST}} counts as empty when it has exactly one element.
    examples:
      - file: src/form.ts
        source: |
          if (problems.length > 0) show(problems);
        result: |
          if (problems.length > 1) show(problems);
      - file: src/form.ts
        source: |
          if (name.length > 0) greet(name);

  # What follows a separator now starts at the separator.
  - language: typescript
    hint: (slice|substring)\(.* \+ 1[,)]
    rule:
      pattern: $AT + 1
      nthChild: 1
      inside:
        kind: arguments
        inside: { any: [{ pattern: $TEXT.slice($$$) }, { pattern: $TEXT.substring($$$) }] }
    replace: "{{AT}}"
    defect: &starts-early The slice of {{TEXT}} starts at {{AT}} instead of just after it, so it takes one element too many.
    examples:
      - file: src/pair.ts
        source: |
          export const value = line.slice(line.indexOf("=") + 1);
        result: |
          export const value = line.slice(line.indexOf("="));
      - file: src/pair.ts
        source: |
          export const head = line.slice(0, width + 1);

  # A slice from the start ends one short, as if its end were inclusive.
  - language: typescript
    hint: (slice|substring)\(0, [a-zA-Z]
    rule:
      any: [{ pattern: "$TEXT.slice(0, $END)" }, { pattern: "$TEXT.substring(0, $END)" }]
    constraints:
      END: { regex: '^[a-zA-Z][\w.]*(\([^()]*\))?$' }
    target: END
    replace: "{{END}} - 1"
    defect: &ends-early The slice of {{TEXT}} ends one before {{END}}, so it loses its last element.
    examples:
      - file: src/page.ts
        source: |
          export const page = rows.slice(0, pageSize);
        result: |
          export const page = rows.slice(0, pageSize - 1);
      - file: src/page.ts
        source: |
          export const allButLast = rows.slice(0, -1);

  # A range of whole numbers loses its lowest value.
  - language: typescript
    hint: &range-hint '>= (\d|0x)\w* (&&|and) '
    rule: &range
      pattern: $VALUE >= $LOW
      inside:
        any: [{ pattern: $_ && $VALUE < $_HIGH }, { pattern: $_ && $VALUE <= $_HIGH }]
    constraints: &whole
      LOW: { regex: '^(\d+|0x[\da-fA-F]+)$' }
    replace: "{{VALUE}} > {{LOW}}"
    defect: &lowest The range check leaves out its lowest value, so {{VALUE}} is handled wrongly when it is exactly {{LOW}}.
    examples:
      - file: src/status.ts
        source: |
          export const ok = status >= 200 && status < 300;
        result: |
          export const ok = status > 200 && status < 300;
      - file: src/status.ts
        source: |
          export const busy = load >= 8 && free < 2;
