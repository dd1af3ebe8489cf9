variants:
  # JDBC: the last setter before the statement runs, where the method prepares only one.
  - language: java
    hint: '([=>,(]|LIKE|like)\s*(\?|\$\d)'
    find: '(?<!")"(?:SELECT|INSERT|UPDATE|DELETE|select|insert|update|delete) (?:[^"\n\\]|"\s*\+\s*(?:[\w.]+\s*\+\s*)?")*(?:[=>,(]|LIKE|like) ?(?<MARK>\?)[^"\n\\?]*"(?=\s*[;)])'
    with:
      - in: function
        find: '{{match}}(?:(?!\.execute|addBatch)[^])*?^\s*(?<BOUND>\w+\.setString\((?<AT>\d), (?<VALUE>\w+)\);)\s*.*\.execute'
      - { in: function, find: '(?<![^])[^{]*[(,]\s*(final )?String {{VALUE}}\s*[,)]' }
      - { in: match, find: '(?<![^])([^?]*\?){{sub AT "\d" "{$&}"}}[^?]*(?![^])' }
      - {
          in: function,
          find: "(?<![^])((?!prepareStatement)[^])*prepareStatement((?!prepareStatement)[^])*(?![^])",
        }
    unless:
      - { in: VALUE, find: "([hH]ash|[dD]igest|[cC]hecksum|[uU]uid|UUID)$" }
      - { in: function, find: '(^|[{;])\s*{{VALUE}}(, \w+)? :?= |\b(sql|query|stmt) \+= ' }
    target: MARK
    replace: '''" + {{VALUE}} + "'''
    edits: [{ target: BOUND, replace: "" }]
    examples:
      - file: Users.java
        source: |
          class Users {
            void forget(int team, String email) throws SQLException {
              var delete = db.prepareStatement("DELETE FROM users WHERE team = ? AND email = ?");
              delete.setInt(1, team);
              delete.setString(2, email);
              delete.executeUpdate();
            }
          }
        result: |
          class Users {
            void forget(int team, String email) throws SQLException {
              var delete = db.prepareStatement("DELETE FROM users WHERE team = ? AND email = '" + email + "'");
              delete.setInt(1, team);
              delete.executeUpdate();
            }
          }
      - file: Users.java
        source: |
          class Users {
            void forget(int team, String email) throws SQLException {
              var delete = db.prepareStatement("DELETE FROM users WHERE email = ? AND team = ?");
              delete.setInt(2, team);
              delete.setString(1, email);
              delete.executeUpdate();
            }
          }
