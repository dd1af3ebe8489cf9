variants:
  # Java awaits with `join` on a future. `get` throws checked exceptions, which a catch may depend on.
  - language: java
    hint: \)\.join\(\);
    rule:
      pattern: $CALL.join()
      inside: { kind: expression_statement }
    constraints:
      CALL: { kind: method_invocation, has: { field: name, pattern: $CALLEE, regex: Async$ } }
    replace: "{{CALL}}"
    examples:
      - file: Orders.java
        source: class Orders { void place() { store.saveAsync(order).join(); confirm(); } }
        result: class Orders { void place() { store.saveAsync(order); confirm(); } }
      - file: Orders.java
        source: class Orders { void stop() throws Exception { worker().join(); } }
