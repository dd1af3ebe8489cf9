variants:
  # A last try-with-resources becomes a plain declaration. What lives in memory cannot leak.
  - language: java
    hint: \btry \(
    rule:
      kind: try_with_resources_statement
      inside: { kind: block }
      nthChild: { position: 1, reverse: true }
      not: { has: &java-handlers { any: [{ kind: catch_clause }, { kind: finally_clause }] } }
      has: &java-resource
        kind: resource_specification
        not: { has: { nthChild: 2 } }
        has:
          kind: resource
          pattern: $DECLARATION
          not: { regex: ByteArray|String(Reader|Writer)|CharArray }
          all: [{ has: { field: name, pattern: $RESOURCE } }, { has: { field: value, regex: . } }]
    with:
      - in: match
        find: '\)\s*\{\n\s*(?<BODY>\S[^]*?)\s*\}(?![^])'
      - &used { in: BODY, find: '\b{{RESOURCE}}\b' }
    replace: |
      {{DECLARATION}};
      {{BODY}}
    examples:
      - file: Users.java
        source: |
          class Users {
            int count() throws SQLException {
              try (Connection db = pool.getConnection()) {
                return count(db);
              }
            }
          }
        result: |
          class Users {
            int count() throws SQLException {
              Connection db = pool.getConnection();
              return count(db);
            }
          }
      - file: Users.java
        source: |
          class Users {
            User parse(String text) throws IOException {
              try (Reader reader = new StringReader(text)) {
                return read(reader);
              }
            }
          }

  # The same with a `catch`: the declaration moves into the block.
  - language: java
    hint: \btry \(
    rule:
      kind: try_with_resources_statement
      all:
        - has: *java-handlers
        - has: *java-resource
        - has: { field: body, pattern: $BLOCK }
    with:
      - { in: match, find: '(?<![^])try(?<HEAD>\s*\([^{]*\))\s*\{\n' }
      - { in: BLOCK, find: '(?<![^])\{\n\s*(?<FIRST>\S)' }
      - { in: BLOCK, find: '\b{{RESOURCE}}\.' }
    target: HEAD
    replace: ""
    edits:
      - { target: FIRST, before: "{{DECLARATION}};" }
    examples:
      - file: Users.java
        source: |
          class Users {
            boolean reachable() {
              try (Connection db = pool.getConnection()) {
                return db.isValid(1);
              } catch (SQLException e) {
                return false;
              }
            }
          }
        result: &java-unclosed |
          class Users {
            boolean reachable() {
              try {
                Connection db = pool.getConnection();
                return db.isValid(1);
              } catch (SQLException e) {
                return false;
              }
            }
          }
      - file: Users.java
        source: *java-unclosed

  # A last `try` whose `finally` only closes gives way to its body.
  - language: java
    hint: \.close\(\);
    rule:
      kind: try_statement
      inside: { kind: block }
      nthChild: { position: 1, reverse: true }
      not: { has: { kind: catch_clause } }
      has:
        kind: finally_clause
        pattern: $FINALLY
        regex: ^finally\s*\{\s*[\w.]+\.close\(\);\s*\}$
    with:
      - {
          in: match,
          find: '(?<![^])try\s*\{\n\s*(?<BODY>\S[^]*?)\s*\}\s*finally\s*\{[^{}]*\}(?![^])',
        }
      - { in: FINALLY, find: '(?<RESOURCE>[\w.#]*\w)\??\.\w+\(' }
      - *used
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: Users.java
        source: |
          class Users {
            int count() throws SQLException {
              Connection db = pool.getConnection();
              try {
                return count(db);
              } finally {
                db.close();
              }
            }
          }
        result: &java-leaking |
          class Users {
            int count() throws SQLException {
              Connection db = pool.getConnection();
              return count(db);
            }
          }
      - file: Users.java
        source: *java-leaking
