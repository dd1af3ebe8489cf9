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
# The order in which variants are tried. A name takes that file's next variant, and its last
# mention takes all that are left.
variants:
  - typescript
  - java
  - go
  - python
  - rust
  - typescript
  - go
  - java
  - typescript
  - go
  - python
  - java
  - typescript
  - java
  - go
  - python
  - rust
  - typescript
  - java
  - go
  - python
  - rust
  - typescript
  - go
  - python
  - typescript
  - go
  - rust
  - typescript
  - go
  - python
  - rust
  - java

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

  - typescript
  - go
