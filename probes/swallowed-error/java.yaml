variants:
  # Empties a catch block that only reports. Where the try block assigns a variable, either the
  # compiler or a later check would notice; where it returns, the compiler would miss a `throw`.
  - language: java
    hint: \bcatch \(
    utils: &java-utils
      only-reports:
        kind: catch_clause
        not:
          any:
            - { regex: '^catch \([^)]*Interrupted' }
            - { regex: '(?i)\b(trying|retrying|fall(ing|s)?.?back|skipping|ignoring|instead)\b' }
        has:
          field: body
          pattern: $BODY
          regex: '(?i)^\{\s*(([\w.()]*\.(error|warn|warning|severe|\w*exception)|\w+\.printStackTrace)\([^;]*;\s*)?(throw [^;]*;\s*)?\}$'
          not: { regex: '^\{\s*\}$' }
    rule:
      matches: only-reports
      not:
        any:
          - inside: { has: { field: body, regex: '(?m)^\s*[\w.]+ = ' } }
          - regex: \bthrow\b
            inside: { has: { field: body, regex: '\b(return|throw)\b' } }
          - inside:
              {
                has:
                  {
                    field: body,
                    regex: '^[^;]{0,120}\b(close|destroy|disconnect|dispose|quit|shutdown|unlink)\w*\([^;\n]*;?[\s}]*$',
                  },
              }
    unless: { in: function, find: '(?<![^])[^({]*\b(close|unregister|shutdown|clean|dispose)\w*\(' }
    target: BODY
    replace: |
      {
      }
    defect: >-
      The catch block{{#if functionName}} in {{functionName}}{{/if}} is empty, so a failure goes
      unreported and the code carries on.
    examples:
      - file: src/main/java/Store.java
        source: |
          class Store {
            void save(Order order) {
              try {
                writer.write(order);
              } catch (IOException e) {
                throw new StoreException(e);
              }
            }
          }
        result: |
          class Store {
            void save(Order order) {
              try {
                writer.write(order);
              } catch (IOException e) {
              }
            }
          }
      - file: src/main/java/Store.java
        source: |
          class Store {
            void stop() {
              try {
                if (client.isOpen()) {
                  client.quit();
                }
              } catch (IOException e) {
                log.warn("Could not quit", e);
              }
            }
          }
      - file: src/main/java/Store.java
        source: |
          class Store {
            int size() {
              try {
                return reader.size();
              } catch (IOException e) {
                throw new StoreException(e);
              }
            }
          }
      - file: src/Meters.java
        source: |
          class Meters {
            void unregisterAll() {
              try {
                registry.forget(name);
              } catch (Exception e) {
                log.warn("forget", e);
              }
            }
          }

  # The try block gives the method its result, so the catch block returns null.
  - language: java
    hint: \bcatch \(
    utils: *java-utils
    rule:
      matches: only-reports
      regex: \bthrow\b
      inside:
        has: { field: body, regex: '\breturn ' }
        inside:
          {
            kind: block,
            inside: { kind: method_declaration, has: { field: type, regex: "^[A-Z]" } },
          }
    target: BODY
    replace: |
      {
        return null;
      }
    defect: >-
      A failure{{#if functionName}} in {{functionName}}{{/if}} is caught and turned into an empty
      result, which callers cannot tell from a real one.
    examples:
      - file: src/main/java/Store.java
        source: |
          class Store {
            Order load() {
              try {
                return reader.read();
              } catch (IOException e) {
                throw new StoreException(e);
              }
            }
          }
        result: |
          class Store {
            Order load() {
              try {
                return reader.read();
              } catch (IOException e) {
                return null;
              }
            }
          }
      - file: src/main/java/Store.java
        source: |
          class Store {
            int size() {
              try {
                return reader.size();
              } catch (IOException e) {
                throw new StoreException(e);
              }
            }
          }
