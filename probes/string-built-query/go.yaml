variants:
  - language: go
    hint: '([=>,(]|LIKE|like)\s*(\?|\$\d)'
    find: '(?<OPEN>["`])\s*(?:SELECT|INSERT|UPDATE|DELETE|WITH|select|insert|update|delete)\s(?:(?!\k<OPEN>)[^%\\])*(?:[=>,(]|LIKE|like)\s*(?<MARK>\?|\$(?<N>\d))(?![\w?])(?:(?!\k<OPEN>)[^%\\?$])*(?<CLOSE>\k<OPEN>)'
    with:
      - in: function
        find: '(?:\(\s*(?:ctx,\s*)?{{match}}|(\w+) := {{match}}$[^]*?\(\s*(?:ctx,\s*)?\1)(,\s*[\w.]+)*(?<BOUND>,\s*(?<VALUE>[\w.]+)),?\s*\)'
      - in: function
        find: '(?<![^])func.*[(,] ?{{#if (matches VALUE "\.\w*(Name|name|Email|Title|Token|Slug|URL|Path|Key|Text)$")}}{{sub VALUE "\W.*" ""}} {{else}}{{VALUE}}(, \w+)* string[,)]{{/if}}'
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
