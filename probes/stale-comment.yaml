class: stale-comment
defect: A comment says something that the code does not do.
mentions:
  - 'comment|doc.?(string|block|umentation)|\bdocs?\b'
tells: []
guide: >-
  Make one comment or doc comment that the change adds say something false about the code that it
  describes: a default, a limit, a return value, an order or a side effect. It should read as if it
  were true of an earlier version. Leave the code as it is.
