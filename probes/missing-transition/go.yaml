variants:
  # A state no longer takes a named value.
  - language: go
    hint: &state-hint '([sS]tate|[sS]tatus|[pP]hase|[sS]tage)(\.(set|Store|store))?( = |\()|[tT]ransition(_?[tT]o)?\(|\.[mM]ark(_|[A-Z])'
    rule:
      any: [{ kind: expression_statement }, { kind: assignment_statement }]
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
      # A next call such as `schedule(job)` most likely sets SCHEDULED itself.
      - { in: function, find: '{{match}}\s*.*\b{{sub (snake value) "e?d$" ""}}(?!ed)\w*\(' }
      - &under-lock {
          in: function,
          find: 'Lock\(\)\s*{{match}}\s*.*Unlock\(|synchronized ?\(.*\)\s*\{\s*if [^{}]*\{[^{}]*\}\s*{{match}}\s*\}',
        }
    replace: ""
    tells: &state-tells [transition, '\b(state|status|phase)\b', '\bmark', статус, состояни]
    examples:
      - file: orders/ship.go
        source: |
          package orders

          func (s *Service) Ship(order *Order) error {
          	s.carrier.Book(order)
          	order.Status = StatusShipped
          	return s.store.Save(order)
          }
        result: |
          package orders

          func (s *Service) Ship(order *Order) error {
          	s.carrier.Book(order)
          	return s.store.Save(order)
          }
      - file: orders/reply.go
        source: |
          package orders

          func refuse(out *Reply) {
          	out.Status = http.StatusForbidden
          	send(out)
          }

  # A life cycle kept in a flag: the flag is never raised here, though the file tests it.
  - language: go
    hint: '(ed|ing|[dD]one|[rR]eady|[sS]ent|[sS]hut_?[dD]own|ritten|wrote\w+)( = |\.([sS]tore|set)\()[tT]rue'
    rule:
      any: [{ kind: expression_statement }, { kind: assignment_statement }]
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
      - file: feed/feed.go
        source: |
          package feed

          func (f *Feed) Start() {
          	if f.started {
          		return
          	}
          	f.started = true
          	go f.loop()
          }
        result: |
          package feed

          func (f *Feed) Start() {
          	if f.started {
          		return
          	}
          	go f.loop()
          }
      - file: feed/feed.go
        source: |
          package feed

          func NewFeed() *Feed {
          	f := &Feed{}
          	f.started = true
          	if f.started {
          		go f.loop()
          	}
          	return f
          }

  # Go checks the error of a stored transition, so the whole `if` goes.
  - language: go
    hint: *state-hint
    rule:
      kind: if_statement
      regex: '^if err := [\w.]+\.((?i:set|update)\w*(State|Status)|Transition(To)?|Mark(As)?[A-Z]\w+ed)\([^\n]*\); err != nil \{'
      not: { has: { field: alternative, regex: "." } }
      all: [*in-company]
    with: [{ in: match, find: "^if err := (?<call>.*); err" }]
    replace: ""
    defect: "{{functionName}} does its work but never calls {{call}}, so the stored state stays as it was."
    tells: *state-tells
    examples:
      - file: jobs/run.go
        source: |
          package jobs

          func (w *Worker) run(job Job) error {
          	w.send(job)
          	if err := w.store.SetStatus(job.ID, Sent); err != nil {
          		return err
          	}
          	return nil
          }
        result: |
          package jobs

          func (w *Worker) run(job Job) error {
          	w.send(job)
          	return nil
          }
      - file: jobs/run.go
        source: |
          package jobs

          func (w *Worker) run(job Job) error {
          	if err := w.store.SetOwner(job.ID, w.name); err != nil {
          		return err
          	}
          	return nil
          }
