class: leaked-resource
defect: "{{#if functionName}}{{functionName}}{{else}}The code{{/if}} does not close `{{RESOURCE}}`, so it can leak."
mentions:
  - leak|un(closed|released)|exhaust|descriptor|zombie|clean.?up|cleaned up
  - (\bnot|\bnever|n't|\bwithout|\bno|\bmissing|\bmust|\bshould|\bforg[eo]t\w*|\bnothing)\b[^.\n]{0,40}\b(clos(e|es|ed|ing)|releas|dispos|destroy|reap|remov|delet|return\w* to the pool)
  - (left|stays?|remains?|kept) (open|behind|registered|attached)|defer [\w.]*close|\.close\(\)|\bfinally\b
  - try.with.resources|context.manager|with.(statement|block)|consider.using.with|bodyclose
  - утеч|утека|не ?(закры|освобожд|удал)|без закрыт|оста[её]тся открыт
tells:
  - leak|\bclos(e|es|ed|ing|ure)\b|\bhang(s|ing)?\b|releas(e|es|ed|ing)\b(?! ?v?\d)|clean(s|ed|ing)?.?up|dispos|descriptor|zombie
  - \bfinally\b|try.with.resources|context.manager|ResourceWarning
  - утеч|закры|освобожд
guide: >-
  Find a file, connection, response body, cursor or subscription that the change acquires and then
  releases. Remove the release, on every path or only on an error path, so that nothing else frees
  it. The code must still use the resource, and do the same work.
# The files, in the order in which their variants are tried.
variants: [go, python, typescript, rust, java]
