class: unrequested-behaviour
defect: An empty {{NAME}} is silently replaced by {{default}}, a fallback that nobody asked for.
mentions:
  - fall(s|ing)?.?back
  - default(s|ing|ed)? to\b|silently default
  - (hard.?coded|silent|made.up|invented|arbitrary|magic|implicit|new) (\S+ )?default
  - (empty|blank|missing)\b.*\b(default|substitut|replaced (by|with)|becomes|treated as|masked)
  - (replac|substitut)\w* (an? |the )?(empty|blank|missing)
  - default\b.*\b(empty|blank)
  - un(requested|asked|specified)|(not|never|n't) (been )?(requested|asked for)|no(body| one) asked
  - scope creep|(out of|beyond the|outside the) scope
  - (not|n't) (mentioned|described|specified|called for) (in|by) the (commit|spec|task|ticket|requirement|description)
  - фол+б[эе]к|запасн\S+ значени|по умолчанию|дефолт|подставля
  - не (просил|запрашива|требова)|вне (рамок|задачи)
tells: [default, fall(s|ing)?.?back, \bempty\b, \bblank\b]
guide: >-
  Where the change takes a reply or a value from somewhere else, add a fallback: if it is empty, carry
  on with a made-up default. Neither the commit's message nor a comment may ask for that. Leave the
  handling of errors as it is.
# The files, in the order in which their variants are tried.
variants: [typescript, go, python, rust, java]
