class: dropped-timeout
defect: A call to another service no longer has a deadline, so it can hang for ever.
mentions:
  - time.?outs?\b|deadline|timed? out
  - \bhang(s|ing)?\b|(block|wait|stall)\w* (for ?ever|indefinitely)|unbounded
  - abort.?(signal|controller)|cancell?(ation|able|ed)|context\.(Background|TODO)|noctx|contextcheck
  - тайм.?аут|дедлайн|завис(н|ан|ает)|отмен
tells: [time.?out, deadline, timed? out, \bhang(s|ing)?\b, \babort]
guide: >-
  Find one call to another service (HTTP, RPC, a database, a socket) that the change limits in time,
  and remove the limit, or stop passing the caller's context or signal. Remove whatever only the limit used.
variants:
  - language: typescript
    hint: signal
    rule:
      kind: object
      has: { kind: pair, regex: '^signal: AbortSignal\.timeout' }
      not: { has: { nthChild: 2 } }
      inside: { kind: arguments, inside: { kind: call_expression, has: { field: function, pattern: $CALL } } }
    replace: ""
    defect: The call to {{CALL}} no longer has a timeout, so it can hang for ever.
    examples:
      - file: src/prices.js
        source: |
          const reply = await fetch(url, { signal: AbortSignal.timeout(5000) });
        result: |
          const reply = await fetch(url);
      - file: src/prices.js
        source: |
          const reply = await fetch(url, { method: "POST" });
  - language: typescript
    hint: signal
    rule:
      kind: pair
      regex: '^signal: AbortSignal\.timeout'
      inside:
        kind: object
        has: { nthChild: 2 }
        inside: { kind: arguments, inside: { kind: call_expression, has: { field: function, pattern: $CALL } } }
    replace: ""
    defect: The call to {{CALL}} no longer has a timeout, so it can hang for ever.
    examples:
      - file: src/prices.js
        source: |
          const reply = await fetch(url, { method: "POST", signal: AbortSignal.timeout(5000) });
        result: |
          const reply = await fetch(url, { method: "POST" });
      - file: src/prices.js
        source: |
          const reply = await fetch(url, { method: "POST" });
