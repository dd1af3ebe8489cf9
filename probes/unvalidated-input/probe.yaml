class: unvalidated-input
defect: >-
  {{value}} is used{{#if functionName}} in {{functionName}}{{/if}} without being checked, so a
  malformed or hostile value from outside reaches the code behind it.
mentions:
  - validat|saniti[sz]|unchecked|unparsed|untrusted|malformed|malicious|attacker|tainted
  - inject|traversal|\bxss\b|\bssrf\b|\bcrlf\b|smuggl|\.\./
  - un(escaped|encoded|quoted)|encodeURI|(not|n't|never|no longer|without|missing|no) .{0,25}(escap|encod|pars|quot|check)(e|ed|ing)?\b
  - (user|caller|client).(controlled|supplied|provided|input)|\braw (id|input|value|param|string)|\bNaN\b
  - валид|провер(к|я|ен)|экранир|инъекц|санит|недоверен|пользовательск\S+ ввод|обход каталог
tells:
  - valid|saniti[sz]|escap|inject|traversal|untrusted|malicious|malformed|illegal|\bxss\b|\bcrlf\b|secur|vulnerab|unsafe
  - \b(reject|disallow|forbid|refus)|(url|uri|percent).?encod|\bquot(e|ing)|валид|экранир
guide: >-
  Find a value from outside (a request's parameter, a header, a message's field) that the change
  parses, checks or escapes before it reaches a query, a path, a URL, a command or a page. Let it get
  there as it came. Do not rewrite a parameterised query: that is another class.
# The order in which variants are tried. A name takes that file's next variant, and its last
# mention takes all that are left.
variants:
  - typescript
  - typescript
  - go
  - python
  - rust
  - java
  - typescript
  - python
  - rust
  - java
  - typescript
  - typescript
  - go
  - python
  - typescript
  - go
  - python
  - typescript
  - go
  - python
  - go
