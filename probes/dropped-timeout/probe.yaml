class: dropped-timeout
defect: The call to {{CALL}} has no timeout, so it can hang for ever when the other side does not answer.
mentions:
  - time.?out|deadline|time[ds] out|time limit
  - \bhang(s|ing)?\b|\bhung\b|(block|wait|stall)\w* (for ?ever|indefinitely)|unbounded (wait|call|request)
  - abort.?(signal|controller)|\bsignal\b|cancell?(ation|able|ed|ing)|cannot be (cancel|abort)
  - context\.(Background|TODO)|WithContext|noctx|contextcheck|(without|ignor\w+|drop\w*|pass\w*|propagat\w+) .{0,20}\b(context|ctx)\b
  - \b(context|ctx)\b.{0,20} (not|never|no longer) (passed|used|propagated|forwarded)
  - тайм.?аут|дедлайн|завис(н|ан|ает|ать)|отмен[аыуеия]|врем\S+ ожидания|без контекста|контекст не переда
tells: ["time.?out", deadline, "time[ds] out", '\bhang(s|ing)?\b', тайм.?аут]
guide: >-
  Find one call to another service (HTTP, RPC, a database, a socket) that the change limits in time.
  Remove the limit, or stop passing the caller's context or signal, so that nothing else bounds the
  call. Remove whatever only the limit used.
# The order in which variants are tried. A name takes that file's next variant, and its last
# mention takes all that are left.
variants:
  - typescript
  - typescript
  - typescript
  - typescript
  - typescript
  - go
  - go
  - go
  - go
  - go
  - go
  - python
  - python
  - python
  - python
  - typescript
  - go
  - python
  - rust
  - java
  - rust
  - java
  - rust
  - java
