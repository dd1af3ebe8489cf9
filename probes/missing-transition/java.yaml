variants:
  # A state no longer takes a named value.
  - language: java
    hint: &state-hint '([sS]tate|[sS]tatus|[pP]hase|[sS]tage)(\.(set|Store|store))?( = |\()|[tT]ransition(_?[tT]o)?\(|\.[mM]ark(_|[A-Z])'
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
    unless: &set-anyway
      - &in-constructor
        in: function
        find: '(?<![\s\S])(constructor\b|def __(init|new|post_init|setstate)__|func (\(.*?\) )?([nN]ew|Unmarshal|[pP]arse|Provision)|(pub )?fn (new|default)\b|((public|private|protected) )?[A-Z]\w*\()'
      - { in: function, find: '(([^=!]= |(?<!if .*)[(,] ?)[\w.:"'']*\b{{value}}\b[\s\S]*){2}' }
      # A next call such as `schedule(job)` most likely sets SCHEDULED itself.
      - { in: function, find: '{{match}}\s*.*\b{{sub (snake value) "e?d$" ""}}(?!ed)\w*\(' }
      - &under-lock {
          in: function,
          find: 'Lock\(\)\s*{{match}}\s*.*Unlock\(|synchronized ?\(.*\)\s*\{\s*if [^{}]*\{[^{}]*\}\s*{{match}}\s*\}',
        }
    replace: ""
    tells: &state-tells [transition, '\b(state|status|phase)\b', '\bmark', статус, состояни]
    examples:
      - file: src/Shipping.java
        source: |
          class Shipping {
            void ship(Order order) {
              order.setStatus(Status.SHIPPED);
              orders.save(order);
            }
          }
        result: |
          class Shipping {
            void ship(Order order) {
              orders.save(order);
            }
          }
      - file: src/Shipping.java
        source: |
          class Shipping {
            void refuse(Reply out) {
              out.setStatus(HttpStatus.FORBIDDEN);
              out.send();
            }
          }

  # Java names a field without `this`. A local of that name might be left unassigned.
  - language: java
    hint: *state-hint
    rule:
      kind: expression_statement
      regex: '^\w*(?i:state|status|phase|stage) = (\w+\.)*[A-Z][A-Z_]+;$'
      all: [*in-company]
    with:
      - { in: match, find: '(?<field>\w+) = (\w+\.)*(?<value>\w+)' }
      - { in: function, find: "^" }
      - find: '\b(private|protected|volatile) [\w. ]+ {{field}}( =|;)'
    unless: *set-anyway
    replace: ""
    tells: *state-tells
    examples:
      - file: src/Pool.java
        source: |
          class Pool {
            private int state;

            void stop() {
              state = STOPPED;
              workers.clear();
            }

            boolean live() {
              return state == LIVE;
            }
          }
        result: |
          class Pool {
            private int state;

            void stop() {
              workers.clear();
            }

            boolean live() {
              return state == LIVE;
            }
          }
      - file: src/Pool.java
        source: |
          class Pool {
            int stop() {
              int state;
              state = STOPPED;
              return state;
            }
          }

  # A life cycle kept in a flag: the flag is never raised here, though the file tests it.
  - language: java
    hint: '(ed|ing|[dD]one|[rR]eady|[sS]ent|[sS]hut_?[dD]own|ritten|wrote\w+)( = |\.([sS]tore|set)\()[tT]rue'
    rule:
      kind: expression_statement
      all:
        - regex: '^([\w.#]+\.#?\w*|_?(is|has)?)(?i:closed|closing|started|stopped|stopping|running|done|ready|finished|finalized|completed|aborted|cancell?ed|consumed|connected|initiali[sz]ed|disposed|destroyed|committed|flushed|sent|written|wrote\w+|shut_?down|paused|suspended|loaded|settled|evicted|opened|ended)( = [tT]rue|\.(Store|store|set)\(true[^)]*\));?$'
        - *in-company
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
      - *under-lock
    replace: ""
    defect: >-
      {{flag}} is never set{{#if functionName}} in {{functionName}}{{/if}}: the step happens but is
      not recorded, so the code that tests {{flag}} acts as if it had not.
    anchors: [test]
    tells: [transition, '\bflag', '\bmark', '\bset\w* .*\btrue\b', флаг]
    examples:
      - file: src/Feed.java
        source: |
          class Feed {
            void close() {
              if (closed) return;
              closed = true;
              pool.release(this);
            }
          }
        result: |
          class Feed {
            void close() {
              if (closed) return;
              pool.release(this);
            }
          }
      - file: src/Feed.java
        source: |
          class Feed {
            Feed() {
              started = true;
              if (started) pool.add(this);
            }
          }
      - file: src/Feed.java
        source: |
          class Feed {
            void drain() {
              boolean done = false;
              while (!done) {
                pool.release(this);
                done = true;
              }
            }
          }
