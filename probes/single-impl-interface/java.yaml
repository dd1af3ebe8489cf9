variants:
  # A new class gets an interface that repeats its public methods. A class's nested types and type
  # parameters would be out of the interface's reach.
  - language: java
    hint: ^(public )?(final )?class \w+\s*\{?$
    find: ^(public )?(final )?class (?<NAME>\w+)(?=(?<brace>\s*)\{)
    with:
      - in: top
        find: (?<=^[ \t]+public )(?!static|final|synchronized|class|enum)\w[\w<>\[\], ?.]* (?!toString|equals|hashCode)\w+\(.*\)( throws [\w, ]*\w)?(?=\s*\{$)
        as: METHOD
        all: true
    written: [top]
    unless:
      - find: \b{{interface}}\b|^[ \t]+(\w+ )*(class|enum|interface|record) \w|new [\w<>., ]+\(.*\)\s*\{|(^[ \t]+public [^]*?){9}
      - { in: METHOD, find: '\bfinal |@' }
    let:
      interface: I{{NAME}}
      implementation: "{{NAME}}"
    target: top
    before: |
      interface {{interface}}{{brace}}{
      {{#each all.METHOD}}
        {{this}};
      {{/each}}
      }
    edits:
      - { target: NAME, replace: "{{NAME}} implements {{interface}}" }
    examples:
      - file: src/main/java/Users.java
        source: |
          public class Users {
              public User find(String id) throws SQLException {
                  return db.query(USER, id);
              }
          }
        result: |
          interface IUsers {
              User find(String id) throws SQLException;
          }

          public class Users implements IUsers {
              public User find(String id) throws SQLException {
                  return db.query(USER, id);
              }
          }
      - file: src/main/java/Users.java
        source: |
          public class Users {
              public static User find(String id) {
                  return db.query(USER, id);
              }
          }
