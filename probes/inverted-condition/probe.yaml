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
# The order in which variants are tried. A name takes that file's next variant, and its last
# mention takes all that are left.
variants:
  - typescript
  - typescript
  - go
  - rust
  - java
  - python
  - typescript
  - go
  - rust
  - java
  - python
  - go
  - typescript
