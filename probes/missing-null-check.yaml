class: missing-null-check
defect: A value that can be absent is used as if it were always there.
mentions:
  - '\b(null|nil|none|undefined)\b'
  - "NoMethodError|AttributeError|TypeError|NullPointer|panic"
tells: []
guide: >-
  Find a value that the change treats as possibly absent, and use it without that care. Something
  elsewhere has to show that it really can be absent: a nullable column, an optional setting or a
  lookup that may find nothing. The compiler must not object.
