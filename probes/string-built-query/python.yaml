variants:
  # A tuple that is left with one item keeps its comma.
  - language: python
    hint: '([=>,(]|LIKE|like)\s*(\?|%s)'
    find: '(?<![\w"''])(?<OPEN>"""|"|'''''')\s*(?:SELECT|INSERT|UPDATE|DELETE|WITH|select|insert|update|delete)\s(?:(?!\k<OPEN>|%%)[^{}\\])*(?:[=>,(]|LIKE|like)\s*(?<MARK>\?(?<N>\d)?|%s)(?![\w?])(?:(?!\k<OPEN>)[^{}\\?%])*\k<OPEN>'
    with:
      - in: function
        find: '(?:(?<!many)\(\s*{{match}}|(\w+) = {{match}}$[^]*?(?<!many)\(\s*\1)(?<ARGS>,\s*[(\[](\s*[\w.]+,)*\s*(?<VALUE>[\w.]+),?\s*[)\]]),?\s*\)'
      - in: ARGS
        find: '(?<BOUND>(?<![^]),\s*[(\[]\s*[\w.]+,?\s*[)\]]|,\s*[\w.]+(?=,?\s*[)\]]))'
      - in: function
        find: '(?<![^])[^()]*\([^()]*\b{{#if (matches VALUE "^(?!self\.).*(name|email|title|token|slug|url|path|key|term|text|search|tag)$")}}{{sub VALUE "\W.*" ""}}\b{{else}}{{VALUE}}: str\s*[,)]{{/if}}'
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
