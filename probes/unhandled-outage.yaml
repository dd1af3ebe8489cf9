class: unhandled-outage
defect: Nothing handles a failure of {{CALL}}, so an outage of that dependency escapes as a raw error.
mentions:
  - outage|unavailab|unreachable|\b(is|goes|are|be) down\b|transient|\bblip\b
  - un(handled|caught)|(no|not|n't|never|without|missing|lacks?|outside) .{0,30}(handl|ca(tch|ught)|\btry\b|except\b|retr(y|ie)|back.?off)
  - (kill|crash|stop|end|exit|terminat|abort|break)\w* .{0,30}\b(loop|worker|poller|consumer|process|goroutine|thread|task)\b
  - \b(loop|worker|poller|consumer|goroutine|thread|task)\b.{0,30}\b(dies?|exits?|stops?|ends?|crash\w*|terminates?|returns?)\b
  - (network|connection|transport|socket) (error|failure|exception)|ECONN|raw (error|exception)
  - \b5(xx|0[0-4])\b|non-?(2xx|200|ok)|\.ok\b|status.?code|(raise|error)_for_status|(http|response|error) status
  - недоступ|сбо[йея]|не (обрабатыва|обработан|перехватыва|перехвачен)|необработан|упад[её]т|падени|(цикл|воркер).{0,30}(заверш|останов)
tells:
  - outage|unavailab|unreachable|reconnect|\bretr(y|ie)|back.?off|keep (going|running|polling)|недоступ
  - (handl|catch|surviv|tolerat|recover|ignor|map|wrap)\w*[ _].*(error|failure|exception|timeout)
  - (error|failure|exception)s? (handling|mapping)
guide: >-
  Find where the change copes with a dependency that is down (a retry, a fallback, a check of the
  reply's status, a handler that keeps a loop alive) and remove that, so that one outage ends the loop
  or escapes raw. Prefer a background loop. Do not swallow the error: that is another class.
variants:
  # The `try` that keeps a background loop or a timer alive.
  - language: typescript
    hint: \bcatch\b
    rule:
      kind: try_statement
      all:
        - &ts-try
          has:
            {
              field: body,
              pattern: { context: "try { $$$BODY } catch {}", selector: statement_block },
            }
          not: { has: { kind: finally_clause } }
        - not: { has: { kind: catch_clause, regex: '\b(throw|break|return|exit)\b' } }
        - inside:
            stopBy:
              {
                any:
                  [
                    { kind: function_declaration },
                    { kind: method_definition },
                    { kind: try_statement },
                  ],
              }
            any:
              # A loop over matches or a list ends by itself: it is no background work.
              - &endless
                kind: while_statement
                regex: '^while \(?(?i:true|1|(!|not )[\w.#]*(stop|clos|abort|cancel|shut|exit|quit)[\w.]*(\(.*\))?|[\w.#]*(running|alive|active)(\(\))?)[):]'
              - { kind: for_statement, regex: '^for \(;;\)' }
              - { kind: for_in_statement, regex: "^for await" }
              - { kind: call_expression, regex: '^setInterval\(' }
    with:
      - {
          in: BODY,
          find: 'await (?!sleep|delay|wait|new )(?<CALL>[\w.#]+)(?<!\b(fs|fsp)\.[\w.]+)\(',
        }
      # A loop that ends on a bad file or setting has met no outage.
      - &remote
        in: BODY
        find: '[cC]lient|[cC]onn|[sS]ocket|[rR]emote|[rR]edis|[qQ]ueue|[bB]roker|\b(db|api|http)\b|HTTP|SQL|[pP]ublish|[sS]end|[fF]etch|[pP]oll|[pP]ull|[uU]pload|[dD]ownload|[dD]ial|[rR]equest|[qQ]uery|[rR]ec(v|eive)|[cC]onsume|[hH]eartbeat|[rR]enew|(\b|_)[pP]ing|[mM]essage\('
    replace: "{{BODY}}"
    defect: &loop-defect >-
      Nothing in the loop handles a failure of its work, such as {{CALL}}, so one outage or passing
      failure ends the background work for good.
    examples:
      - file: src/poll.ts
        source: |
          export async function poll() {
            while (running) {
              try {
                const jobs = await queue.take();
                await run(jobs);
              } catch (error) {
                log.warn(error);
              }
              await sleep(1000);
            }
          }
        result: |
          export async function poll() {
            while (running) {
              const jobs = await queue.take();
              await run(jobs);
              await sleep(1000);
            }
          }
      - file: src/poll.ts
        source: |
          export async function poll() {
            while (running) {
              try {
                await queue.take();
              } catch (error) {
                throw new PollError(error);
              }
            }
          }
      - file: src/links.ts
        source: |
          export async function links(text: string) {
            while ((found = LINK.exec(text))) {
              try {
                await resolve(found[1]);
              } catch {
                missing.push(found[1]);
              }
            }
          }

  # The `try` around a call that is plainly remote. A handler that only throws on changes little.
  - language: typescript
    hint: \bcatch\b
    rule: &ts-remote
      kind: try_statement
      all: [*ts-try]
      not: { has: { kind: catch_clause, regex: '\bthrow \w+;?\s*\}$' } }
    with:
      - &ts-remote-call
        in: BODY
        find: 'await (?<CALL>fetch|axios[\w.]*|([\w.#]*([cC]lient|[rR]edis|[aA]pi|Service|[gG]ateway|[tT]ransport)|([\w.]+\.)?(db|pool))\.[\w.]+)\('
    unless:
      - &handled-outside
        in: ancestors
        rule: { any: [{ kind: try_statement }, { kind: while_statement }] }
      - { find: '\blet \w+[^=\n]*\n\s*{{match}}' }
    replace: "{{BODY}}"
    examples:
      - file: src/rates.ts
        source: |
          export async function rates() {
            try {
              return await ratesClient.latest();
            } catch {
              return lastKnown();
            }
          }
        result: |
          export async function rates() {
            return await ratesClient.latest();
          }
      - file: src/rates.ts
        source: |
          export async function rates() {
            try {
              return JSON.parse(await readFile(path));
            } catch {
              return {};
            }
          }

  # The same where a variable was declared apart for the sake of the `try`: it joins its value.
  - language: typescript
    hint: \bcatch\b
    rule: *ts-remote
    with:
      - *ts-remote-call
      - { in: BODY, find: '(?<![^])(?<name>\w+) = (?<rest>[^]*)' }
      - { in: function, find: '(?<declared>let {{name}}(?<type>: [^=;\n]+)?;?)\n\s*{{match}}' }
    unless:
      - *handled-outside
      - { in: function, find: '{{match}}[^]*\b{{name}} \S*=[^=]' }
      - { in: rest, find: '\b{{name}} \S*=[^=]' }
    replace: "const {{name}}{{type}} = {{rest}}"
    edits: [{ target: declared, replace: "" }]
    examples:
      - file: src/rates.ts
        source: |
          export async function rates() {
            let reply: Response;
            try {
              reply = await fetch(URL);
            } catch {
              return lastKnown();
            }
            return reply.json();
          }
        result: |
          export async function rates() {
            const reply: Response = await fetch(URL);
            return reply.json();
          }
      - file: src/rates.ts
        source: |
          export async function rates() {
            let table;
            try {
              table = await ratesClient.latest();
            } catch {
              return lastKnown();
            }
            table ??= {};
            return table;
          }

  # The check that tells an error page from an answer, where the body is then read.
  - language: typescript
    hint: \.ok\b|\.status (!==? 200|>= [45]00)
    rule:
      kind: if_statement
      regex: '^if \((!\w+\.ok|\w+\.status (!==? 200|>= [45]00))\)'
      has: { field: consequence, regex: '\b(throw|return|continue)\b' }
      not: &has-else { has: { field: alternative, regex: "." } }
    with:
      - { in: match, find: '^if \(!?(?<reply>\w+)' }
      - {
          in: function,
          find: '{{match}}[\s\S]*?(?<read>\b{{reply}}\.(json|text|arrayBuffer|blob|body)\b)',
        }
    replace: ""
    anchors: [read]
    defect: &status-defect >-
      The status of {{reply}} is never checked, so when the other service is down its error page is
      taken for an answer.
    tells:
      &status-tells [
        '\bstatus',
        '\b[245](xx|\d\d)\b',
        non-?ok,
        unavailab,
        outage,
        "(error|failed|bad) (response|repl)",
        статус,
      ]
    examples:
      - file: src/rates.ts
        source: |
          export async function rates() {
            const reply = await fetch(URL);
            if (!reply.ok) throw new Error("no rates");
            return reply.json();
          }
        result: |
          export async function rates() {
            const reply = await fetch(URL);
            return reply.json();
          }
      - file: src/rates.ts
        source: |
          export function rates() {
            const result = parse(text);
            if (!result.ok) throw new Error("no rates");
            return result.value;
          }

  # An endless loop gives up at the first failure. A bare `return` needs a function without results.
  - language: go
    hint: \bcontinue\b
    rule:
      kind: continue_statement
      inside:
        stopBy: { kind: block }
        all: &go-handler
          - { kind: block, pattern: $HANDLER, regex: "(?i)log|print|warn" }
          - not: { regex: '(?i)retry|again|sleep|back.?off|\b(return|break|fatal\w*|panic|if)\b' }
          - inside:
              kind: if_statement
              has: { field: condition, regex: "^err != nil$" }
              inside:
                stopBy: { any: [{ kind: for_statement }, { kind: func_literal }] }
                regex: '^for (\{|(\w+ := )?range ([\w.]+\.C|time\.Tick\(.*\)) \{|ctx\.Err\(\) == nil)'
    with:
      - &go-may-return {
          in: function,
          find: '(?<![\s\S])func ?(\([^()]*\) \w+|\w*)\([^()]*\)(?<fails> error)? \{',
        }
      - {
          in: function,
          find: 'err :?= (?<CALL>[\w.]+)(?<!arshal|Parse\w*|Decode|Atoi)\(.*\s+(if err != nil )?{{HANDLER}}',
        }
      - &remote-call { <<: *remote, in: CALL }
    replace: &go-return "return{{#if fails}} err{{/if}}"
    anchors: [CALL]
    defect: &gives-up >-
      The loop ends when {{CALL}} fails, so one outage or passing failure stops the background work
      for good.
    tells:
      &loop-tells [
        '\bretr(y|ie)',
        try again,
        '\bcontinu',
        "keep (going|running|polling)",
        next (tick|time|round),
        outage,
        unavailab,
      ]
    examples:
      - file: jobs/poll.go
        source: |
          package jobs

          func (w *Worker) poll() {
          	for range w.ticker.C {
          		jobs, err := w.queue.Take()
          		if err != nil {
          			log.Printf("take: %v", err)
          			continue
          		}
          		w.run(jobs)
          	}
          }
        result: |
          package jobs

          func (w *Worker) poll() {
          	for range w.ticker.C {
          		jobs, err := w.queue.Take()
          		if err != nil {
          			log.Printf("take: %v", err)
          			return
          		}
          		w.run(jobs)
          	}
          }
      - file: jobs/poll.go
        source: |
          package jobs

          func (w *Worker) load(paths []string) {
          	for _, path := range paths {
          		if err := w.read(path); err != nil {
          			log.Print(err)
          			continue
          		}
          	}
          }
      - file: jobs/watch.go
        source: |
          package jobs

          func (w *Worker) watch() {
          	for range w.ticker.C {
          		settings, err := config.Load(w.path)
          		if err != nil {
          			log.Print(err)
          			continue
          		}
          		w.apply(settings)
          	}
          }

  # The same where the handler only logs and the loop goes round by itself.
  - language: go
    hint: err != nil
    rule: { all: *go-handler, not: { regex: '\bcontinue\b' } }
    with:
      - *go-may-return
      - {
          in: function,
          find: 'err :?= (?<CALL>[\w.]+)(?<!arshal|Parse\w*|Decode|Atoi|Close)\(.*\s+(if err != nil )?{{HANDLER}}',
        }
      - *remote-call
      - { in: match, find: '\{\s+(?<last>[\s\S]*\S)\s+\}' }
    target: last
    after: *go-return
    anchors: [CALL]
    defect: *gives-up
    tells: *loop-tells
    examples:
      - file: jobs/sync.go
        source: |
          package jobs

          func (w *Worker) sync(ctx context.Context) error {
          	for {
          		if err := w.remote.Pull(ctx); err != nil {
          			log.Printf("pull: %v", err)
          		}
          		<-w.ticker.C
          	}
          }
        result: |
          package jobs

          func (w *Worker) sync(ctx context.Context) error {
          	for {
          		if err := w.remote.Pull(ctx); err != nil {
          			log.Printf("pull: %v", err)
          			return err
          		}
          		<-w.ticker.C
          	}
          }
      - file: jobs/sync.go
        source: |
          package jobs

          func (w *Worker) sync() (int, error) {
          	for {
          		if err := w.remote.Pull(); err != nil {
          			log.Printf("pull: %v", err)
          		}
          	}
          }

  # The check of a reply's status, where its body is read as the answer.
  - language: go
    hint: \.StatusCode (!=|>=?|<)
    rule:
      kind: if_statement
      regex: '^if \w+\.StatusCode (!= (200|http\.StatusOK)|>= ([345]00|http\.Status\w+)|> [23]99|< 200 \|\|[^{]*) \{'
      has: { field: consequence, regex: '\b(return|continue)\b' }
      not: *has-else
    with:
      - { in: match, find: '^if (?<reply>\w+)' }
      - { in: function, find: '{{match}}[\s\S]*?(?<read>(ReadAll|NewDecoder|Copy|Unmarshal)\()' }
    unless:
      &checked-again [
        { in: function, find: '{{match}}[\s\S]*{{reply}}\.(StatusCode|status_code|raise_for)' },
      ]
    replace: ""
    anchors: [read]
    defect: *status-defect
    tells: *status-tells
    examples:
      - file: rates/read.go
        source: |
          package rates

          func read(resp *http.Response) ([]byte, error) {
          	if resp.StatusCode != http.StatusOK {
          		return nil, errUpstream
          	}
          	return io.ReadAll(resp.Body)
          }
        result: |
          package rates

          func read(resp *http.Response) ([]byte, error) {
          	return io.ReadAll(resp.Body)
          }
      - file: rates/read.go
        source: |
          package rates

          func read(resp *http.Response) ([]byte, error) {
          	if resp.StatusCode == http.StatusNotModified {
          		return cached, nil
          	}
          	return io.ReadAll(resp.Body)
          }

  # The `try` that keeps a background loop alive, with one handler, for any failure or a remote one.
  - language: python
    hint: \bexcept\b
    rule:
      kind: try_statement
      all:
        - &py-try
          has: { field: body, pattern: $BODY }
          not: { has: { nthChild: { position: 3, ofRule: { not: { kind: comment } } } } }
        - has:
            kind: except_clause
            any:
              - regex: '^except( Exception\b|:)'
              - &py-outage
                regex: '^except [^:\n]*(Connect(ion\w*)?(Error|Timeout)|RequestException|(HTTP|URL|Operational|Transport|Network|Redis|Rpc|Client|Request)Error|Unavailable|socket\.(error|gaierror))'
            not: { regex: '\b(raise|break|return|exit)\b' }
        - inside:
            all: [*endless]
            stopBy: { any: [{ kind: function_definition }, { kind: try_statement }] }
    with:
      - {
          in: BODY,
          find: '^(?!\s*#).*?(?<CALL>\b(?!(self\.)?_?log|time\.|asyncio\.wait_for)\w+\.[\w.]+|\b(?!print|len|range|int|str)[a-z_]+(?<!\..*))\(',
        }
      - { <<: *remote, in: match }
    replace: "{{BODY}}"
    defect: *loop-defect
    examples:
      - file: app/poll.py
        source: |
          def poll(queue):
              while True:
                  try:
                      run(queue.take())
                  except ConnectionError:
                      log.warning("no queue")
                  time.sleep(1)
        result: |
          def poll(queue):
              while True:
                  run(queue.take())
                  time.sleep(1)
      - file: app/poll.py
        source: |
          def poll(queue):
              while True:
                  try:
                      run(queue.take())
                  except KeyError:
                      log.warning("odd job")
      - file: app/watch.py
        source: |
          def watch(settings):
              while True:
                  try:
                      settings.reload()
                  except Exception:
                      log.warning("bad file")

  # Outside a loop, the handler has to name a remote failure, or guard a socket.
  - language: python
    hint: &py-outage-hint except .*(Error|Timeout|RequestException|Unavailable|socket\.)
    rule:
      kind: try_statement
      all:
        - *py-try
        - any:
            - has: { kind: except_clause, all: [*py-outage] }
            - regex: '(connect\w*|recv|sendall|drain|urlopen)\([\s\S]*except [^:\n]*(OSError|TimeoutError)'
        - not: { has: { kind: except_clause, regex: '\braise$' } }
    with: &py-failure
      - { in: match, find: '^\s*except (?<FAILURE>[^:\n]+?)( as \w+)?:(?![^]*^\s*except )' }
    unless: [*handled-outside]
    replace: "{{BODY}}"
    defect: &raw-defect >-
      Nothing{{#if functionName}} in {{functionName}}{{/if}} handles {{FAILURE}}, so an outage of the
      service that it calls escapes as a raw error.
    examples:
      - file: app/rates.py
        source: |
          def rates():
              try:
                  return requests.get(URL, timeout=5).json()
              except requests.ConnectionError:
                  return last_known()
        result: |
          def rates():
              return requests.get(URL, timeout=5).json()
      - file: app/rates.py
        source: |
          def rates():
              try:
                  return path.read_text()
              except OSError:
                  return ""

  # One handler of several goes, if none of the others would catch the same.
  - language: python
    hint: *py-outage-hint
    rule:
      kind: except_clause
      all: [*py-outage]
      not: { regex: '\braise$' }
      inside:
        pattern: $TRY
        all:
          - has: { field: body, pattern: $BODY }
          - any:
              [
                { has: { kind: finally_clause }, not: { has: { kind: else_clause } } },
                { has: { nthChild: { position: 2, ofRule: { kind: except_clause } } } },
              ]
    with: *py-failure
    unless:
      [
        {
          in: TRY,
          find: 'except(:| .*\b(Exception|BaseException|OSError)\b)|{{match}}[\s\S]*except .*(RequestException|(HTTP|Redis|Client)Error)',
        },
      ]
    replace: ""
    anchors: [BODY]
    defect: *raw-defect
    examples:
      - file: app/rates.py
        source: |
          def rates():
              try:
                  return client.latest()
              except ConnectionError:
                  return last_known()
              except ValueError:
                  return {}
        result: |
          def rates():
              try:
                  return client.latest()
              except ValueError:
                  return {}
      - file: app/rates.py
        source: |
          def rates():
              try:
                  return client.latest()
              except ConnectionError:
                  return last_known()
              except Exception:
                  return {}

  # The check of a reply's status, where its body is then read.
  - language: python
    hint: raise_for_status|\.status_code (!=|>=)|not \w+\.ok
    rule:
      any:
        - { kind: expression_statement, regex: '^\w+\.raise_for_status\(\)$' }
        - kind: if_statement
          regex: '^if (not \w+\.ok|\w+\.status_code (!= 200|>= [45]00)):'
          has: { field: consequence, regex: '\b(raise|return|continue)\b' }
          not: *has-else
    with:
      - { in: match, find: '(?<reply>\w+)\.' }
      - {
          in: function,
          find: '{{match}}[\s\S]*?(?<read>\b{{reply}}\.(json|text|content|iter_\w+)\b)',
        }
    unless: *checked-again
    replace: ""
    anchors: [read]
    defect: *status-defect
    tells: *status-tells
    examples:
      - file: app/rates.py
        source: |
          def rates():
              reply = session.get(URL)
              reply.raise_for_status()
              return reply.json()
        result: |
          def rates():
              reply = session.get(URL)
              return reply.json()
      - file: app/rates.py
        source: |
          def check(reply):
              reply.raise_for_status()

  # A block that turns a transport's failures into the project's own errors is left bare.
  - language: python
    hint: with \w*(exceptions|errors)\(
    rule:
      kind: with_statement
      regex: ^with _?(map|wrap|translate|convert)\w*_(exceptions|errors)\([^\n]*\):\n
      has: { field: body, pattern: $BODY }
    with:
      - { in: BODY, find: '(?<CALL>[\w.]*(request|send|connect|execute|recv)\w*)\(' }
    replace: "{{BODY}}"
    examples:
      - file: app/link.py
        source: |
          def call(message):
              with translate_errors():
                  return channel.send(message)
        result: |
          def call(message):
              return channel.send(message)
      - file: app/link.py
        source: |
          def call(message):
              with lock:
                  return channel.send(message)
      - file: app/link.py
        message: Tidy map_errors
        source: |
          def call(message):
              with map_errors():
                  return channel.send(message)

  # An endless loop breaks at the first failure. Only a function without a result may then end.
  - language: rust
    hint: \bcontinue\b
    rule:
      kind: continue_expression
      inside:
        stopBy: { kind: match_arm }
        kind: match_arm
        regex: '^Err\(\w+\) =>[\s\S]*(warn|error|eprintln)!'
        not: { regex: "(?i)retry|again|sleep|back.?off" }
        inside:
          inside:
            pattern: $CHECK
            inside:
              {
                kind: loop_expression,
                stopBy:
                  {
                    any:
                      [
                        { kind: for_expression },
                        { kind: closure_expression },
                        { kind: async_block },
                      ],
                  },
              }
    with:
      - { in: function, find: '(?<![\s\S])[^{>]*\{' }
      - { in: CHECK, find: '^match (?<CALL>[\w.:]+)(?<!parse|from_\w+|(File|fs)::\w+)\(' }
      - *remote-call
    replace: return
    anchors: [CALL]
    defect: *gives-up
    tells: *loop-tells
    examples:
      - file: src/poll.rs
        source: |
          pub fn poll(queue: &Queue) {
              loop {
                  let job = match queue.take() {
                      Ok(job) => job,
                      Err(error) => {
                          warn!("take: {error}");
                          continue;
                      }
                  };
                  job.run();
              }
          }
        result: |
          pub fn poll(queue: &Queue) {
              loop {
                  let job = match queue.take() {
                      Ok(job) => job,
                      Err(error) => {
                          warn!("take: {error}");
                          return;
                      }
                  };
                  job.run();
              }
          }
      - file: src/poll.rs
        source: |
          pub fn next(queue: &Queue) -> Job {
              loop {
                  match queue.take() {
                      Ok(job) => return job,
                      Err(error) => {
                          warn!("take: {error}");
                          continue;
                      }
                  }
              }
          }

  # The status check in a chain that goes on to read the body.
  - language: rust
    hint: error_for_status
    rule:
      pattern: $REPLY.error_for_status()?
      inside: { kind: field_expression, has: { field: field, regex: ^(json|text|bytes)$ } }
    replace: "{{REPLY}}"
    defect: The reply's status is never checked, so when the other service is down its error page is taken for an answer.
    tells: *status-tells
    examples:
      - file: src/rates.rs
        source: |
          pub async fn rates() -> Result<String> {
              get(URL).await?.error_for_status()?.text().await
          }
        result: |
          pub async fn rates() -> Result<String> {
              get(URL).await?.text().await
          }
      - file: src/rates.rs
        source: |
          pub async fn ping() -> Result<()> {
              get(URL).await?.error_for_status()?;
              Ok(())
          }

  # A `try` for a client library's unchecked failure; a checked one could not go unhandled.
  - language: java
    hint: catch \(
    rule:
      kind: try_statement
      all:
        - has: { field: body, pattern: $BLOCK }
        - has:
            kind: catch_clause
            regex: '^catch \((final )?(\w+Connection(Failure)?|DataAccess|RestClient|ResourceAccess|StatusRuntime|SdkClient|WebClient\w*|Feign|Kafka|Amqp)Exception \w+\)'
            not: { regex: '^catch \((final )?SQL|\bthrow \w+;\s*\}$' }
      not: { has: { nthChild: { position: 3, ofRule: { not: { regex: ^/ } } } } }
    with:
      - { in: BLOCK, find: '\{\s+(?<BODY>[\s\S]*\S)\s+\}' }
      - { in: match, find: '\}\s*catch \((final )?(?<FAILURE>\w+) \w+\)(?![^]*\bcatch \()' }
    unless:
      # A body that ends by throwing expects the connection to drop: that is no outage.
      - { in: BODY, find: '\bthrow [^;]*;(?![^])' }
      # A variable that was declared apart for the handler's sake would show where the `try` stood.
      - { in: function, find: '= null;\s*{{match}}' }
      - { in: ancestors, rule: { kind: try_statement } }
      # What follows a `return` would be unreachable.
      - { in: function, find: '(?=try \{[^}]*\breturn\b){{match}}(?!\s*\})' }
    replace: "{{BODY}}"
    defect: *raw-defect
    examples:
      - file: src/Rates.java
        source: |
          class Rates {
            Table latest() {
              try {
                return rest.getForObject(URL, Table.class);
              } catch (ResourceAccessException e) {
                return lastKnown;
              }
            }
          }
        result: |
          class Rates {
            Table latest() {
              return rest.getForObject(URL, Table.class);
            }
          }
      - file: src/Rates.java
        source: |
          class Rates {
            Table latest() {
              try {
                return client.send(request);
              } catch (ConnectException e) {
                return lastKnown;
              }
            }
          }
      - file: src/Admin.java
        source: |
          class Admin {
            void stop() {
              try {
                throw new RefusedException(link.reply());
              } catch (LinkConnectionException e) {
                link.discard();
              }
            }
          }

  # A background loop returns from a handler that only logged.
  - language: java
    hint: catch \(
    rule:
      kind: catch_clause
      regex: '^catch \((final )?(\w*(Connect\w*|IO|SQL|Runtime))?Exception \w+\) \{\s*(?i:log)\w*\.\w+\([^;]*;\s*\}$'
      not: { regex: "(?i)retry|again" }
      inside:
        has: { field: body, pattern: $BLOCK }
        inside:
          {
            inside:
              { kind: while_statement, not: { regex: '^while \([^\n]*(hasNext|hasMore|[<>])' } },
          }
    with:
      - { in: function, find: '(?<![\s\S])[^{]*\bvoid\b' }
      - { in: BLOCK, find: '(?<CALL>\b(?!log|LOG)\w+\.[\w.]+)\(' }
      - { <<: *remote, in: BLOCK }
      - { in: match, find: '\{\s+(?<last>[\s\S]*;)' }
    target: last
    after: return;
    anchors: [CALL]
    defect: *gives-up
    tells: *loop-tells
    examples:
      - file: src/Poller.java
        source: |
          class Poller {
            public void run() {
              while (running) {
                try {
                  queue.take().run();
                } catch (IOException e) {
                  log.warn("take", e);
                }
              }
            }
          }
        result: |
          class Poller {
            public void run() {
              while (running) {
                try {
                  queue.take().run();
                } catch (IOException e) {
                  log.warn("take", e);
                  return;
                }
              }
            }
          }
      - file: src/Poller.java
        source: |
          class Poller {
            public void run() {
              try {
                queue.take().run();
              } catch (IOException e) {
                log.warn("take", e);
              }
            }
          }
