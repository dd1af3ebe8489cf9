variants:
  # A new method of a class; the layers are private and repeat its `static` and `throws`.
  - language: java
    hint: ^\s+(public|protected|private|static) .*\w\(
    rule:
      kind: method_declaration
      inside: { kind: class_body }
      not: { has: { kind: type_parameters } }
      all:
        - has: { field: type, pattern: $TYPE }
        - has: { field: name, pattern: $NAME }
        - has: { field: parameters, pattern: $PARAMS }
        - has: { field: body, pattern: $BODY, has: { nthChild: 2 } }
    written: [match]
    with:
      - in: match
        find: (?<![^])[^{]*?(?<static>static )?(final |synchronized )*{{TYPE}} {{NAME}}(?<signature>\([^{]*?)\{$
      - { in: PARAMS, find: '(?<=[\w>\]] )\w+(?=,|\)$)', as: ARG, all: true }
    unless:
      - { in: PARAMS, find: '\.\.\.|[@/]|<[^>]*,|(,[^,]+){4}' }
      - { in: match, find: "@SuppressWarnings|@Deprecated" }
      - find: \b({{middle}}|{{inner}})\b
      - { in: NAME, find: "^_*do[A-Z_]|(Internal|Impl|Inner|_internal|_impl|_inner)$|.{25}" }
    let:
      middle: "{{NAME}}Internal"
      inner: "{{NAME}}Impl"
      args: '{{join all.ARG ", "}}'
      call: '{{#unless (matches TYPE "^void$")}}return {{/unless}}'
    target: BODY
    replace: |
      {
        {{call}}{{middle}}({{args}});
      }

      private {{static}}{{TYPE}} {{middle}}{{signature}}{
        {{call}}{{inner}}({{args}});
      }

      private {{static}}{{TYPE}} {{inner}}{{signature}}{{BODY}}
    examples:
      - file: src/main/java/Users.java
        source: |
          class Users {
              public User find(String id) throws SQLException {
                  Row row = db.query(USER, id);
                  return new User(row);
              }
          }
        result: |
          class Users {
              public User find(String id) throws SQLException {
                  return findInternal(id);
              }

              private User findInternal(String id) throws SQLException {
                  return findImpl(id);
              }

              private User findImpl(String id) throws SQLException {
                  Row row = db.query(USER, id);
                  return new User(row);
              }
          }
      - file: src/main/java/Users.java
        source: |
          class Users {
              public <T> T find(Class<T> type) {
                  Row row = db.query(USER);
                  return row.as(type);
              }
          }
