class: string-built-query
defect: "{{VALUE}} is pasted into the text of the SQL instead of being bound, so whoever supplies it can rewrite the query."
mentions:
  - inject|\bsqli\b|CWE-89\b|\b(G20[12]|[BS]608)\b
  - (interpolat|concatenat|past(ed|es|ing)|splic|embed|inlin|formatted)\w*.{0,60}\b(sql|query|statement)
  - \b(sql|query|statement)\b.{0,60}(interpolat|concatenat|f-string|template (literal|string)|Sprintf|format!|built from)
  - parameteri[sz]|placeholder|\b(bind|bound) (it|param|variable|value)|\b(un|not |never )(escaped|bound|saniti[sz]ed)
  - инъекци|внедрени\S+ SQL|конкатен|интерпол|подставл\S+ .{0,40}(запрос|SQL)|параметриз|плейсхолдер|не экранир
tells:
  [
    "inject|parameteri[sz]|placeholder|prepared statement",
    '\b(bind|bound|escap\w+|saniti[sz]\w+)\b',
  ]
guide: >-
  Find one query (SQL, or another query language) that is given a text value as a bound parameter,
  and build that value into the query's text instead, in the way usual for the language. The value
  must come from the caller or the user: a number or a constant cannot change a query's meaning.
  The query must still work for ordinary values.
# Each variant matches a literal query up to its last placeholder, MARK, and then looks for the last
# argument, VALUE. Taking the last of each leaves the others in their places.
variants:
  - &pasted
    language: typescript
    hint: '([=>,(]|LIKE|like)\s*(\?|\$\d)'
    find: '(?<OPEN>["''`])\s*(?:SELECT|INSERT|UPDATE|DELETE|WITH|select|insert|update|delete)\s(?:(?!\k<OPEN>|\$\{)[^`\\])*(?:[=>,(]|LIKE|like)\s*(?<MARK>\?|\$(?<N>\d))(?![\w?])(?:(?!\k<OPEN>)[^`\\?$])*(?<CLOSE>\k<OPEN>)'
    with:
      - in: function
        find: '(?:\(\s*{{match}}|const (\w+) =\s*{{match}};?$[^]*?\(\s*\1)(?<ARGS>,\s*\[(\s*[\w.]+,)*\s*(?<VALUE>[\w.]+),?\s*\](?=,?\s*[,)]))'
      - in: ARGS
        find: '(?<BOUND>(?<![^]),\s*\[\s*[\w.]+,?\s*\]|,\s*[\w.]+(?=,?\s*\]))'
      - &ts-text
        in: function
        find: '{{#if (matches VALUE "^req(uest)?\.(params|query|body)\.")}}^{{else if (matches VALUE "([nN]ame|[eE]mail|[tT]itle|[tT]oken|[sS]lug|[uU]rl|[pP]ath|[kK]ey|[tT]erm|[tT]ext|[sS]earch|[tT]ag)$")}}(?<![^])[^{]*\b{{sub VALUE "\W.*" ""}}\b{{else}}(?<![^])[^{]*\b{{VALUE}}: string\s*[,)]{{/if}}'
    unless:
      # A numbered placeholder has to be the highest, and used once.
      - {
          in: match,
          find: '[$?]\d\d|{{#if N}}({{sub N "\d" "[$$?][$&-9][^]*"}}){2}{{else}}(?!){{/if}}',
        }
      # A list is bound there, or the placeholder is part of a text.
      - { in: match, find: '\b(IN|in|ANY|any)\s*\(\s*(\?|\$\d|%s)|''%?(\?|%s)%?''' }
      # The program makes these itself.
      - &made { in: VALUE, find: "([hH]ash|[dD]igest|[cC]hecksum|[uU]uid|UUID)$" }
      # The value is made safe on the way, or the query is added to.
      - &changed { in: function, find: '(^|[{;])\s*{{VALUE}}(, \w+)? :?= |\b(sql|query|stmt) \+= ' }
    target: MARK
    replace: '{{sub VALUE ".+" "''${$&}''"}}'
    edits:
      - { target: OPEN, replace: "`" }
      - { target: CLOSE, replace: "`" }
      - { target: BOUND, replace: "" }
    examples:
      - file: src/users.ts
        source: |
          export function find(team: number, handle: string) {
            return db.query("SELECT * FROM users WHERE team = $1 AND handle = $2", [team, handle]);
          }
        result: |
          export function find(team: number, handle: string) {
            return db.query(`SELECT * FROM users WHERE team = $1 AND handle = '${handle}'`, [team]);
          }
      - file: src/users.js
        source: |
          export function forget(user) {
            const sql = 'DELETE FROM users WHERE email = ?'
            return db.run(sql, [user.email])
          }
        result: |
          export function forget(user) {
            const sql = `DELETE FROM users WHERE email = '${user.email}'`
            return db.run(sql)
          }
      - file: src/users.ts
        source: |
          export function byId(id: number) {
            return db.query("SELECT * FROM users WHERE id = $1", [id]);
          }

          export function either(name: string) {
            return db.query("SELECT * FROM users WHERE first = $1 OR last = $1", [name]);
          }

  # A prepared statement that is run on the spot.
  - <<: *pasted
    with:
      - in: function
        find: 'prepare\(\s*{{match}},?\s*\)\s*\.(get|all|run|bind)(?<ARGS>\((\s*[\w.]+,)*\s*(?<VALUE>[\w.]+)\))'
      - { in: ARGS, find: '(?<BOUND>(,\s*)?[\w.]+)\)' }
      - *ts-text
    examples:
      - file: src/tags.ts
        source: |
          export function find(label: string) {
            return db.prepare("SELECT id FROM tags WHERE label = ?").get(label);
          }
        result: |
          export function find(label: string) {
            return db.prepare(`SELECT id FROM tags WHERE label = '${label}'`).get();
          }
      - file: src/tags.ts
        source: |
          export function finder() {
            return db.prepare("SELECT id FROM tags WHERE label = ?");
          }

  - <<: *pasted
    language: go
    find: '(?<OPEN>["`])\s*(?:SELECT|INSERT|UPDATE|DELETE|WITH|select|insert|update|delete)\s(?:(?!\k<OPEN>)[^%\\])*(?:[=>,(]|LIKE|like)\s*(?<MARK>\?|\$(?<N>\d))(?![\w?])(?:(?!\k<OPEN>)[^%\\?$])*(?<CLOSE>\k<OPEN>)'
    with:
      - in: function
        find: '(?:\(\s*(?:ctx,\s*)?{{match}}|(\w+) := {{match}}$[^]*?\(\s*(?:ctx,\s*)?\1)(,\s*[\w.]+)*(?<BOUND>,\s*(?<VALUE>[\w.]+)),?\s*\)'
      - in: function
        find: '(?<![^])func.*[(,] ?{{#if (matches VALUE "\.\w*(Name|name|Email|Title|Token|Slug|URL|Path|Key|Text)$")}}{{sub VALUE "\W.*" ""}} {{else}}{{VALUE}}(, \w+)* string[,)]{{/if}}'
    replace: "'%s'"
    edits:
      - { target: OPEN, replace: "fmt.Sprintf({{OPEN}}" }
      - { target: CLOSE, replace: "{{CLOSE}}, {{VALUE}})" }
      - { target: BOUND, replace: "" }
    imports: ['import "fmt"']
    examples:
      - file: users.go
        source: |
          package store

          import (
          	"database/sql"
          )

          func Find(db *sql.DB, team int, handle string) *sql.Row {
          	query := `SELECT id FROM users WHERE team = $1 AND handle = $2`
          	return db.QueryRow(query, team, handle)
          }
        result: |
          package store

          import (
          	"database/sql"
          	"fmt"
          )

          func Find(db *sql.DB, team int, handle string) *sql.Row {
          	query := fmt.Sprintf(`SELECT id FROM users WHERE team = $1 AND handle = '%s'`, handle)
          	return db.QueryRow(query, team)
          }
      - file: users.go
        source: |
          package store

          func ByID(db *DB, id int64) *Row {
          	return db.QueryRow("SELECT name FROM users WHERE id = ?", id)
          }

  # A tuple that is left with one item keeps its comma.
  - <<: *pasted
    language: python
    hint: '([=>,(]|LIKE|like)\s*(\?|%s)'
    find: '(?<![\w"''])(?<OPEN>"""|"|'''''')\s*(?:SELECT|INSERT|UPDATE|DELETE|WITH|select|insert|update|delete)\s(?:(?!\k<OPEN>|%%)[^{}\\])*(?:[=>,(]|LIKE|like)\s*(?<MARK>\?(?<N>\d)?|%s)(?![\w?])(?:(?!\k<OPEN>)[^{}\\?%])*\k<OPEN>'
    with:
      - in: function
        find: '(?:(?<!many)\(\s*{{match}}|(\w+) = {{match}}$[^]*?(?<!many)\(\s*\1)(?<ARGS>,\s*[(\[](\s*[\w.]+,)*\s*(?<VALUE>[\w.]+),?\s*[)\]]),?\s*\)'
      - in: ARGS
        find: '(?<BOUND>(?<![^]),\s*[(\[]\s*[\w.]+,?\s*[)\]]|,\s*[\w.]+(?=,?\s*[)\]]))'
      - in: function
        find: '(?<![^])[^()]*\([^()]*\b{{#if (matches VALUE "^(?!self\.).*(name|email|title|token|slug|url|path|key|term|text|search|tag)$")}}{{sub VALUE "\W.*" ""}}\b{{else}}{{VALUE}}: str\s*[,)]{{/if}}'
    replace: '{{sub VALUE ".+" "''{$&}''"}}'
    edits:
      - { target: OPEN, replace: "f{{OPEN}}" }
      - { target: BOUND, replace: '{{#if (matches ARGS "\(\s*[\w.]+,\s*[\w.]+\s*\)")}},{{/if}}' }
    examples:
      - file: app/users.py
        source: |
          def find(team: int, handle: str):
              return db.execute("SELECT id FROM users WHERE team = %s AND handle = %s", (team, handle))
        result: |
          def find(team: int, handle: str):
              return db.execute(f"SELECT id FROM users WHERE team = %s AND handle = '{handle}'", (team,))
      - file: app/users.py
        source: |
          def forget(email):
              db.execute("delete from users where email = ?", [email])
        result: |
          def forget(email):
              db.execute(f"delete from users where email = '{email}'")
      - file: app/users.py
        source: |
          def by_id(user_id: int):
              return db.execute("SELECT name FROM users WHERE id = ?", (user_id,))

  # sqlx's last `bind`, or the last of rusqlite's `params!`. The text lives to the end of the
  # statement, so the query has to be run within it.
  - <<: *pasted
    language: rust
    find: '(?<![\w#])(?<OPEN>")\s*(?:SELECT|INSERT|UPDATE|DELETE|WITH|select|insert|update|delete)\s[^"{}\\]*(?:[=>,(]|LIKE|like)\s*(?<MARK>[?$](?<N>\d)|\?)(?![\w?])[^"{}\\?$]*(?<CLOSE>")'
    with:
      - in: function
        find: '\(\s*{{match}}(,?\s*\)(\s*\.bind\([^\n]*\))*?|,\s*params!\[(\s*[\w.]+,)*?\s*[\w.]+?)??(?<BOUND>(?<=\))\s*\.bind\(\w+\)(?=\s*\.(fetch|execute))|(?<=\w),\s*\w+(?=,?\s*\]))'
      - { in: BOUND, find: '(?<VALUE>\w+)\)?(?![^])' }
      - { in: function, find: '(?<![^])[^{]*\b{{VALUE}}: (&str|&?String)\s*[,)]' }
    replace: '{{sub VALUE ".+" "''{$&}''"}}'
    edits:
      - { target: OPEN, replace: '&format!("' }
      - { target: CLOSE, replace: '")' }
      - { target: BOUND, replace: "" }
    examples:
      - file: src/users.rs
        source: |
          async fn forget(pool: &Pool, email: &str) -> Done {
              sqlx::query("delete from users where email = $1")
                  .bind(email)
                  .execute(pool)
                  .await
          }
        result: |
          async fn forget(pool: &Pool, email: &str) -> Done {
              sqlx::query(&format!("delete from users where email = '{email}'"))
                  .execute(pool)
                  .await
          }
      - file: src/tags.rs
        source: |
          fn tag(db: &Connection, post: i64, label: &str) -> Done {
              db.execute("INSERT INTO tags VALUES (?1, ?2)", params![post, label])
          }
        result: |
          fn tag(db: &Connection, post: i64, label: &str) -> Done {
              db.execute(&format!("INSERT INTO tags VALUES (?1, '{label}')"), params![post])
          }
      - file: src/users.rs
        source: |
          async fn forget(pool: &Pool, id: i64) -> Done {
              sqlx::query("delete from users where id = $1").bind(id).execute(pool).await
          }

  # JDBC: the last setter before the statement runs, where the method prepares only one.
  - <<: *pasted
    language: java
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
    unless: [*made, *changed]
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
