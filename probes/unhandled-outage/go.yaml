variants:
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
      - &remote-call
        in: CALL
        find: '[cC]lient|[cC]onn|[sS]ocket|[rR]emote|[rR]edis|[qQ]ueue|[bB]roker|\b(db|api|http)\b|HTTP|SQL|[pP]ublish|[sS]end|[fF]etch|[pP]oll|[pP]ull|[uU]pload|[dD]ownload|[dD]ial|[rR]equest|[qQ]uery|[rR]ec(v|eive)|[cC]onsume|[hH]eartbeat|[rR]enew|(\b|_)[pP]ing|[mM]essage\('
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
      not: { has: { field: alternative, regex: "." } }
    with:
      - { in: match, find: '^if (?<reply>\w+)' }
      - { in: function, find: '{{match}}[\s\S]*?(?<read>(ReadAll|NewDecoder|Copy|Unmarshal)\()' }
    unless:
      [{ in: function, find: '{{match}}[\s\S]*{{reply}}\.(StatusCode|status_code|raise_for)' }]
    replace: ""
    anchors: [read]
    defect: >-
      The status of {{reply}} is never checked, so when the other service is down its error page is
      taken for an answer.
    tells:
      [
        '\bstatus',
        '\b[245](xx|\d\d)\b',
        non-?ok,
        unavailab,
        outage,
        "(error|failed|bad) (response|repl)",
        статус,
      ]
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
