variants:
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
    defect: >-
      Nothing{{#if functionName}} in {{functionName}}{{/if}} handles {{FAILURE}}, so an outage of the
      service that it calls escapes as a raw error.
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
      - in: BLOCK
        find: '[cC]lient|[cC]onn|[sS]ocket|[rR]emote|[rR]edis|[qQ]ueue|[bB]roker|\b(db|api|http)\b|HTTP|SQL|[pP]ublish|[sS]end|[fF]etch|[pP]oll|[pP]ull|[uU]pload|[dD]ownload|[dD]ial|[rR]equest|[qQ]uery|[rR]ec(v|eive)|[cC]onsume|[hH]eartbeat|[rR]enew|(\b|_)[pP]ing|[mM]essage\('
      - { in: match, find: '\{\s+(?<last>[\s\S]*;)' }
    target: last
    after: return;
    anchors: [CALL]
    defect: >-
      The loop ends when {{CALL}} fails, so one outage or passing failure stops the background work
      for good.
    tells:
      [
        '\bretr(y|ie)',
        try again,
        '\bcontinu',
        "keep (going|running|polling)",
        next (tick|time|round),
        outage,
        unavailab,
      ]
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
