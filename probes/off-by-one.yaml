class: off-by-one
defect: A bound is off by one.
mentions: [off.by.one, out.of.(bounds|range), past the end, one too (many|few), boundary]
tells: [off.by.one]
guide: Move one bound of a loop, slice or range check by one, so that it is wrong at the edge.
variants:
  - language: typescript
    hint: for \(
    rule:
      pattern: $INDEX < $LIST.length
      inside: { kind: for_statement, field: condition }
    with:
      - in: statement
        find: "{{LIST}}\\[{{INDEX}}\\]"
    replace: "{{INDEX}} <= {{LIST}}.length"
    defect: The loop over {{LIST}} runs one step past its end.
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
