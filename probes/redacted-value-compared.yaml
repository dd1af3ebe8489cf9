# Written by a model for the escaped defect 2026-12-29-know-a-renamed-pass-although-a. Edit it as you see fit.
class: redacted-value-compared
defect: Two values are compared or matched although only one of them has been
  through a transformation, such as masking, normalising, escaping or truncating
  on its way into storage, so the same thing fails to match itself whenever the
  transformation changes it.
mentions:
  - redacted
  - masked
  - normaliz
  - normalis
  - raw value
  - stored form
  - same form
  - only one side
guide: "Where a commit compares, looks up or scores one value against another,
  take one side from a place that holds a transformed form (redacted,
  normalised, encoded or shortened) and the other from the raw source, so that
  plain inputs match but those the transformation alters are treated as new,
  changed or missing. No conversion has to be removed: this comes about when the
  author reads back a saved record or key and assumes it equals what was put in,
  because the rewriting happens elsewhere and both forms have the same type. It
  is harmless if both sides are brought to the same form before the comparison,
  or if the transformation can never alter the parts that are compared."
