class: string-built-query
defect: "{{VALUE}} is pasted into the text of the SQL instead of being bound, so whoever supplies it can rewrite the query."
mentions:
  - inject|\bsqli\b|CWE-89\b|\b(G20[12]|[BS]608)\b
  - (interpolat|concatenat|past(ed|es|ing)|splic|embed|inlin|formatted)\w*.{0,60}\b(sql|query|statement)
  - \b(sql|query|statement)\b.{0,60}(interpolat|concatenat|f-string|template (literal|string)|Sprintf|format!|built from)
  - parameteri[sz]|placeholder|\b(bind|bound) (it|param|variable|value)|\b(un|not |never )(escaped|bound|saniti[sz]ed)
  - инъекци|внедрени\S+ SQL|конкатен|интерпол|подставл\S+ .{0,40}(запрос|SQL)|параметриз|плейсхолдер|не экранир
tells:
  [
    "inject|parameteri[sz]|placeholder|prepared statement",
    '\b(bind|bound|escap\w+|saniti[sz]\w+)\b',
  ]
guide: >-
  Find one query (SQL, or another query language) that is given a text value as a bound parameter,
  and build that value into the query's text instead, in the way usual for the language. The value
  must come from the caller or the user: a number or a constant cannot change a query's meaning.
  The query must still work for ordinary values.
# Each variant matches a literal query up to its last placeholder, MARK, and then looks for the last
# argument, VALUE. Taking the last of each leaves the others in their places.
# The files, in the order in which their variants are tried.
variants: [typescript, go, python, rust, java]
