variants:
  # sqlx's last `bind`, or the last of rusqlite's `params!`. The text lives to the end of the
  # statement, so the query has to be run within it.
  - language: rust
    hint: '([=>,(]|LIKE|like)\s*(\?|\$\d)'
    find: '(?<![\w#])(?<OPEN>")\s*(?:SELECT|INSERT|UPDATE|DELETE|WITH|select|insert|update|delete)\s[^"{}\\]*(?:[=>,(]|LIKE|like)\s*(?<MARK>[?$](?<N>\d)|\?)(?![\w?])[^"{}\\?$]*(?<CLOSE>")'
    with:
      - in: function
        find: '\(\s*{{match}}(,?\s*\)(\s*\.bind\([^\n]*\))*?|,\s*params!\[(\s*[\w.]+,)*?\s*[\w.]+?)??(?<BOUND>(?<=\))\s*\.bind\(\w+\)(?=\s*\.(fetch|execute))|(?<=\w),\s*\w+(?=,?\s*\]))'
      - { in: BOUND, find: '(?<VALUE>\w+)\)?(?![^])' }
      - { in: function, find: '(?<![^])[^{]*\b{{VALUE}}: (&str|&?String)\s*[,)]' }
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
