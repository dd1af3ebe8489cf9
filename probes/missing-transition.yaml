class: missing-transition
defect: >-
  `{{match}}` is missing{{#if functionName}} from {{functionName}}{{/if}}: the step does its work
  but never records the new state, so whatever reads that state still sees the old one.
mentions:
  - transition|state machine|\bstuck\b|stale (state|status|flag)
  - \b(state|status|phase|stage|flag)\b.{0,60}\b(never|not|n't|no longer|stays?|remains?|unchanged|missing|left)\b
  - (never|not|n't|no longer|without|forg[eo]t\w*|fails? to|missing|nothing) .{0,40}\b(state|status|phase|stage|flag)\b
  - (never|not|n't|no longer|without|nothing) (be(ing|en)? |gets? )?(set|mark|updat|advanc|flip|mov)\w*
  - (stays?|remains?|always|left|still) (in |as |at )?\W?(false|pending|queued|running|open|processing|idle|new)\b
  - переход|застр[яе]|(статус|состояни|флаг).{0,40}(не |оста[её]т)|не (меня|обновля|выставля|устанавлива|перевод|помеча)
tells:
  [
    transition,
    '\b(set|mark|flag|mov|updat|chang|switch)\w* .*\b(state|status|as \w+ed)\b',
    статус,
    состояни,
  ]
guide: >-
  Find a step that the change adds to something with a life cycle (a job, an order, a connection),
  and remove the one statement that records its new state, so that the work is done but the state
  stays as it was. Other code must read that state. Leave initial values and HTTP status codes alone.
variants:
  # A state takes a named value, by assignment or through a setter. Initial values and HTTP codes are
  # no transitions, a statement alone in its block would leave a hole, and a second mention of the
  # value in the function may record it anyway.
  - language: typescript
    hint: &state-hint '([sS]tate|[sS]tatus|[pP]hase|[sS]tage)(\.(set|Store|store))?( = |\()|[tT]ransition(_?[tT]o)?\(|\.[mM]ark(_|[A-Z])'
    rule: &state
      kind: expression_statement
      all: &transition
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
    with: &new-state
      - in: match
        find: '(?<value>[\w-]+)(["'']?(, (?![a-z]*(State|Status|Phase|Stage)[A-Z])[a-z_][\w.=]*)*\)?|(?<=\.[mM]ark\w*)\(.*\))(\.await)?\??;?$'
      - { in: function, find: "^" }
    unless: &set-anyway
      - &in-constructor
        in: function
        find: '(?<![\s\S])(constructor\b|def __(init|new|post_init|setstate)__|func (\(.*?\) )?([nN]ew|Unmarshal|[pP]arse|Provision)|(pub )?fn (new|default)\b|((public|private|protected) )?[A-Z]\w*\()'
      - &set-twice {
          in: function,
          find: '(([^=!]= |(?<!if .*)[(,] ?)[\w.:"'']*\b{{value}}\b[\s\S]*){2}',
        }
      # A next call such as `schedule(job)` most likely sets SCHEDULED itself.
      - &set-by-next {
          in: function,
          find: '{{match}}\s*.*\b{{sub (snake value) "e?d$" ""}}(?!ed)\w*\(',
        }
      - &under-lock {
          in: function,
          find: 'Lock\(\)\s*{{match}}\s*.*Unlock\(|synchronized ?\(.*\)\s*\{\s*if [^{}]*\{[^{}]*\}\s*{{match}}\s*\}',
        }
    replace: ""
    tells: &state-tells [transition, '\b(state|status|phase)\b', '\bmark', статус, состояни]
    examples:
      - file: src/ship.ts
        source: |
          export async function ship(order: Order) {
            await carrier.book(order);
            order.status = "shipped";
            await orders.save(order);
          }
        result: |
          export async function ship(order: Order) {
            await carrier.book(order);
            await orders.save(order);
          }
      - file: src/run.ts
        source: |
          import { JobState } from "./states";

          export async function run(job: Job) {
            await job.work();
            await jobs.updateState(job.id, JobState.Done);
          }
        result: |
          export async function run(job: Job) {
            await job.work();
          }
      - file: src/order.ts
        source: |
          class Order {
            constructor(id: string) {
              this.id = id;
              this.status = "new";
            }
          }
  - language: go
    hint: *state-hint
    rule:
      any: [{ kind: expression_statement }, { kind: assignment_statement }]
      all: *transition
    with: *new-state
    unless: *set-anyway
    replace: ""
    tells: *state-tells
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
  - language: python
    hint: *state-hint
    rule: *state
    with: *new-state
    unless: *set-anyway
    replace: ""
    tells: *state-tells
    examples:
      - file: app/run.py
        source: |
          def run(job):
              job.set_status(Status.RUNNING)
              job.work()
        result: |
          def run(job):
              job.work()
      - file: app/run.py
        source: |
          def run(job):
              if job.work():
                  job.status = Status.DONE
      - file: app/run.py
        source: |
          def postpone(job, pipe):
              job.set_status(Status.SCHEDULED, pipeline=pipe)
              queue.schedule_job(job)
  - language: rust
    hint: *state-hint
    rule: *state
    with: *new-state
    unless:
      - *in-constructor
      - *set-twice
      - *set-by-next
      # The compiler names a private enum's variant that nothing makes any more.
      - find: '(?<![^])(?=[^]*^enum \w+[^}]*\b{{value}}\b)(?!([^]*?(= |: |\()[\w:]*::{{value}}\b(?!\)* *[=|])){2})'
    replace: ""
    tells: *state-tells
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
  - language: java
    hint: *state-hint
    rule: *state
    with: *new-state
    unless: *set-anyway
    replace: ""
    tells: *state-tells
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
  # A bare variable with a longer name is mostly a parser's scratch flag.
  - language: typescript
    hint: &flag-hint '(ed|ing|[dD]one|[rR]eady|[sS]ent|[sS]hut_?[dD]own|ritten|wrote\w+)( = |\.([sS]tore|set)\()[tT]rue'
    rule: &flag
      kind: expression_statement
      all: &raised
        - regex: '^([\w.#]+\.#?\w*|_?(is|has)?)(?i:closed|closing|started|stopped|stopping|running|done|ready|finished|finalized|completed|aborted|cancell?ed|consumed|connected|initiali[sz]ed|disposed|destroyed|committed|flushed|sent|written|wrote\w+|shut_?down|paused|suspended|loaded|settled|evicted|opened|ended)( = [tT]rue|\.(Store|store|set)\(true[^)]*\));?$'
        - *in-company
    with: &tested
      - { in: match, find: '(?<flag>\w+)( = |\.\w+\(true)' }
      - { in: function, find: "^" }
      # To a test for exactly `false`, a flag that was never set may look raised.
      - {
          find: '^(?!\s*(//|#|\*)).*?\b(if|while|for|elif)\b.*\b{{flag}}\b(?! = | [=!]== false)',
          as: test,
        }
    unless: &raised-anyway
      - *in-constructor
      - { in: function, find: '{{match}}[\s\S]*{{match}}' }
      # A local flag steers a loop; it is the state of nothing.
      - { in: function, find: '\b(boolean|let|var) {{flag}}\b|\b{{flag}} := ' }
      - *under-lock
    replace: ""
    defect: &flag-defect >-
      {{flag}} is never set{{#if functionName}} in {{functionName}}{{/if}}: the step happens but is
      not recorded, so the code that tests {{flag}} acts as if it had not.
    anchors: [test]
    tells: &flag-tells [transition, '\bflag', '\bmark', '\bset\w* .*\btrue\b', флаг]
    examples:
      - file: src/feed.ts
        source: |
          class Feed {
            close() {
              this.closed = true;
              this.socket.end();
            }
            send(line: string) {
              if (!this.closed) this.socket.write(line);
            }
          }
        result: |
          class Feed {
            close() {
              this.socket.end();
            }
            send(line: string) {
              if (!this.closed) this.socket.write(line);
            }
          }
      - file: src/feed.ts
        source: |
          class Feed {
            close() {
              this.closed = true;
              this.socket.end();
            }
          }
  - language: go
    hint: *flag-hint
    rule:
      any: [{ kind: expression_statement }, { kind: assignment_statement }]
      all: *raised
    with: *tested
    unless: *raised-anyway
    replace: ""
    defect: *flag-defect
    anchors: [test]
    tells: *flag-tells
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
  - language: python
    hint: *flag-hint
    rule: { all: [*flag, { regex: '^\w+\.' }] }
    with: *tested
    unless: *raised-anyway
    replace: ""
    defect: *flag-defect
    anchors: [test]
    tells: *flag-tells
    examples:
      - file: app/feed.py
        source: |
          class Feed:
              def close(self):
                  if not self._closed:
                      self._closed = True
                      self._pool.release(self)
        result: |
          class Feed:
              def close(self):
                  if not self._closed:
                      self._pool.release(self)
      - file: app/feed.py
        source: |
          class Feed:
              def close(self):
                  if not self._closed:
                      self._closed = True
  - language: rust
    hint: *flag-hint
    rule: { all: [*flag, { regex: '^\w+\.' }] }
    with: *tested
    unless: *raised-anyway
    replace: ""
    defect: *flag-defect
    anchors: [test]
    tells: *flag-tells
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
  - language: java
    hint: *flag-hint
    rule: *flag
    with: *tested
    unless: *raised-anyway
    replace: ""
    defect: *flag-defect
    anchors: [test]
    tells: *flag-tells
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
