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
      - { in: VALUE, find: "([hH]ash|[dD]igest|[cC]hecksum|[uU]uid|UUID)$" }
      # The value is made safe on the way, or the query is added to.
      - { in: function, find: '(^|[{;])\s*{{VALUE}}(, \w+)? :?= |\b(sql|query|stmt) \+= ' }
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
