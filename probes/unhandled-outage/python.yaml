variants:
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
            all:
              - kind: while_statement
                regex: '^while \(?(?i:true|1|(!|not )[\w.#]*(stop|clos|abort|cancel|shut|exit|quit)[\w.]*(\(.*\))?|[\w.#]*(running|alive|active)(\(\))?)[):]'
            stopBy: { any: [{ kind: function_definition }, { kind: try_statement }] }
    with:
      - {
          in: BODY,
          find: '^(?!\s*#).*?(?<CALL>\b(?!(self\.)?_?log|time\.|asyncio\.wait_for)\w+\.[\w.]+|\b(?!print|len|range|int|str)[a-z_]+(?<!\..*))\(',
        }
      - in: match
        find: '[cC]lient|[cC]onn|[sS]ocket|[rR]emote|[rR]edis|[qQ]ueue|[bB]roker|\b(db|api|http)\b|HTTP|SQL|[pP]ublish|[sS]end|[fF]etch|[pP]oll|[pP]ull|[uU]pload|[dD]ownload|[dD]ial|[rR]equest|[qQ]uery|[rR]ec(v|eive)|[cC]onsume|[hH]eartbeat|[rR]enew|(\b|_)[pP]ing|[mM]essage\('
    replace: "{{BODY}}"
    defect: >-
      Nothing in the loop handles a failure of its work, such as {{CALL}}, so one outage or passing
      failure ends the background work for good.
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
    unless:
      - in: ancestors
        rule: { any: [{ kind: try_statement }, { kind: while_statement }] }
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
          not: { has: { field: alternative, regex: "." } }
    with:
      - { in: match, find: '(?<reply>\w+)\.' }
      - {
          in: function,
          find: '{{match}}[\s\S]*?(?<read>\b{{reply}}\.(json|text|content|iter_\w+)\b)',
        }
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
