variants:
  # A state no longer takes a named value.
  - language: rust
    hint: '([sS]tate|[sS]tatus|[pP]hase|[sS]tage)(\.(set|Store|store))?( = |\()|[tT]ransition(_?[tT]o)?\(|\.[mM]ark(_|[A-Z])'
    rule:
      kind: expression_statement
      all:
        - any:
            - regex: '^[\w.#]+\.#?\w*(?i:state|status|phase|stage) = (["''][A-Za-z_-]+["'']|(\w+(\.|::))*[A-Z]\w+|[a-z]*(State|Status|Phase|Stage)[A-Z]\w+);?$'
            - regex: '^(await |_ = )?([\w.#]+\.)?#?_?(?i:(set|update|change)_?\w*(state|status|phase|stage)|transition(_?to)?|\w*(state|status)\.(set|store))\(([\w.]+, ){0,2}(["''][A-Za-z_-]+["'']|(\w+(\.|::))*[A-Z]\w+|[a-z]*(State|Status|Phase|Stage)[A-Z]\w+)(, [\w.=]+)*\)(\.await)?\??;?$'
            - regex: '^(await )?[\w.#]+\.(?i:mark_?(as_?)?(done|paid|sent|ready|running|started|shipped|failed|finished|completed?|processed|processing|cancell?ed|closed))\([\w., ]*\)(\.await)?\??;?$'
        - not:
            {
              regex: '\bhttp\.|(?i:http_?(status|servlet))|^(ctx|c|w|res|resp|response|reply)\.|\b(None|True|False)\b',
            }
        - &in-company
          inside:
            { has: { nthChild: { position: 2, ofRule: { not: { regex: '^(//|/\*|#|""")' } } } } }
    with:
      - in: match
        find: '(?<value>[\w-]+)(["'']?(, (?![a-z]*(State|Status|Phase|Stage)[A-Z])[a-z_][\w.=]*)*\)?|(?<=\.[mM]ark\w*)\(.*\))(\.await)?\??;?$'
      - { in: function, find: "^" }
      # A string that reads like a message is a debugging sentinel, unless other code knows it too.
      - in: match
        find: '^(?=(.*["''](?<message>[\w-]*([^\W_][_-][^\W_]+[_-][^\W_]|debug|DEBUG|sentinel|SENTINEL)[\w-]*)["''])?).'
      - { in: tree, find: '{{#if message}}\b{{message}}\b{{else}}(?<![^])[^]{{/if}}' }
    unless:
      - &in-constructor
        in: function
        find: '(?<![\s\S])(constructor\b|def __(init|new|post_init|setstate)__|func (\(.*?\) )?([nN]ew|Unmarshal|[pP]arse|Provision)|(pub )?fn (new|default)\b|((public|private|protected) )?[A-Z]\w*\()'
      - { in: function, find: '(([^=!]= |(?<!if .*)[(,] ?)[\w.:"'']*\b{{value}}\b[\s\S]*){2}' }
      - { in: function, find: '{{match}}\s*.*\b{{sub (snake value) "e?d$" ""}}(?!ed)\w*\(' }
      # The compiler names a private enum's variant that nothing makes any more.
      - find: '(?<![^])(?=[^]*^enum \w+[^}]*\b{{value}}\b)(?!([^]*?(= |: |\()[\w:]*::{{value}}\b(?!\)* *[=|])){2})'
    replace: ""
    tells: [transition, '\b(state|status|phase)\b', '\bmark', статус, состояни]
    examples:
      - file: src/job.rs
        source: |
          pub fn run(job: &mut Job) {
              job.work();
              job.state = State::Done;
          }
        result: |
          pub fn run(job: &mut Job) {
              job.work();
          }
      - file: src/job.rs
        source: |
          pub fn finish(job: &mut Job) {
              job.state = State::Done;
          }
      - file: src/job.rs
        source: |
          enum State {
              New,
              Done,
          }

          pub fn run(job: &mut Job) {
              job.work();
              job.state = State::Done;
          }

  # A life cycle kept in a flag: the flag is never raised here, though the file tests it.
  - language: rust
    hint: '(ed|ing|[dD]one|[rR]eady|[sS]ent|[sS]hut_?[dD]own|ritten|wrote\w+)( = |\.([sS]tore|set)\()[tT]rue'
    rule:
      all:
        - kind: expression_statement
          all:
            - regex: '^([\w.#]+\.#?\w*|_?(is|has)?)(?i:closed|closing|started|stopped|stopping|running|done|ready|finished|finalized|completed|aborted|cancell?ed|consumed|connected|initiali[sz]ed|disposed|destroyed|committed|flushed|sent|written|wrote\w+|shut_?down|paused|suspended|loaded|settled|evicted|opened|ended)( = [tT]rue|\.(Store|store|set)\(true[^)]*\));?$'
            - *in-company
        - { regex: '^\w+\.' }
    with:
      - { in: match, find: '(?<flag>\w+)( = |\.\w+\(true)' }
      - { in: function, find: "^" }
      # To a test for exactly `false`, a flag that was never set may look raised.
      - {
          find: '^(?!\s*(//|#|\*)).*?\b(if|while|for|elif)\b.*\b{{flag}}\b(?! = | [=!]== false)',
          as: test,
        }
    unless:
      - *in-constructor
      - { in: function, find: '{{match}}[\s\S]*{{match}}' }
      # A local flag steers a loop; it is the state of nothing.
      - { in: function, find: '\b(boolean|let|var) {{flag}}\b|\b{{flag}} := ' }
      - {
          in: function,
          find: 'Lock\(\)\s*{{match}}\s*.*Unlock\(|synchronized ?\(.*\)\s*\{\s*if [^{}]*\{[^{}]*\}\s*{{match}}\s*\}',
        }
    replace: ""
    defect: >-
      {{flag}} is never set{{#if functionName}} in {{functionName}}{{/if}}: the step happens but is
      not recorded, so the code that tests {{flag}} acts as if it had not.
    anchors: [test]
    tells: [transition, '\bflag', '\bmark', '\bset\w* .*\btrue\b', флаг]
    examples:
      - file: src/feed.rs
        source: |
          pub fn close(feed: &mut Feed) {
              if !feed.closed {
                  feed.closed = true;
                  feed.release();
              }
          }
        result: |
          pub fn close(feed: &mut Feed) {
              if !feed.closed {
                  feed.release();
              }
          }
      - file: src/feed.rs
        source: |
          pub fn configure(feed: &mut Feed) {
              feed.verbose = true;
              feed.apply();
          }
