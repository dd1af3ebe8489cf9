# Written by a model for the escaped defect 2026-12-29-take-no-rule-for-a-title. Edit it as you see fit.
class: overbroad-pattern
defect: A text pattern used to recognise one kind of input also matches a
  different, realistic kind that reaches it and happens to look alike, so that
  input is misclassified and gets the wrong handling.
mentions:
  - also matches
  - too broad
  - overbroad
  - false positive
  - misclassif
  - mistaken for
  - wrongly matches
  - too loose
guide: Where a commit classifies text with a regular expression or a prefix,
  suffix or substring test, make the test check only a surface feature that
  another legitimate kind of input shares, and let that input reach it and take
  the wrong branch. This can be done by dropping an exclusion, an anchor or a
  check of the input's kind, but it also comes about in new code with none, when
  the author writes the shortest pattern that fits the wanted examples and
  applies it to everything without asking what else it matches. It is harmless
  if the lookalike cannot occur there, is filtered out or handled by an earlier
  branch, or ends up with the same result on either branch.
