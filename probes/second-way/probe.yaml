class: second-way
defect: >-
  This code makes ids in a way of its own, past the project's {{match}} (see {{fileOf.own}}).
mentions:
  - (second|another|separate|own|parallel|different|competing|new) (\w+ )?(way|implementation|mechanism|generator|scheme|copy|source of)
  - identical|(delete|remove|drop) the copy
  - already (has|have|provides?|exists?|uses?|implemented|defined|available|does)
  - (existing|shared|central\w*|canonical|common|project'?s|standard) (\S+ ){0,2}(helper|util|function|generator|logger|clock|package|module|way)
  - duplicat|re-?implement|re-?invent|\bcop(y|ies|ied) (of|from)|copy.?past|\bDRY\b|\breuse
  - bypass|hand.?(roll|writ|made)|home.?(grown|made)|ad.?hoc|roll(s|ing)? (its|your|their) own
  - (rest of|elsewhere in|everywhere else in) the (code|project|repo)|inconsistent with
  - instead of (using |calling )?(the )?\S*(logger|\bid\b|new_?id|uuid|clock)|use (the )?\S*(logger|new_?id|uuid|ident\b)
  - console\.\w|no-console|println|\bprint\b|std(out|err)|System\.(out|err)|\bT201\b
  - дублир|дубликат|велосипед|в обход|переиспольз|уже (есть|существует|реализован)|втор\S+ (способ|мест|генератор|реализац)
tells: [uuid, nanoid, \bulid]
guide: >-
  Find a job for which the project has its own way (making ids above all; also hashing, time,
  encoding, logging or reading settings) and make the change do that job by itself, with new code or
  a library call. The result works, and the project's own way stays in use elsewhere.
# The order in which variants are tried. A name takes that file's next variant, and its last
# mention takes all that are left.
variants:
  - typescript
  - go
  - python
  - rust
  - java
  - typescript
  - go
  - python
  - go
  - typescript
  - python
  - rust
  - java
