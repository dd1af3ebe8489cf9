variants:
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
      - in: CALL
        find: '[cC]lient|[cC]onn|[sS]ocket|[rR]emote|[rR]edis|[qQ]ueue|[bB]roker|\b(db|api|http)\b|HTTP|SQL|[pP]ublish|[sS]end|[fF]etch|[pP]oll|[pP]ull|[uU]pload|[dD]ownload|[dD]ial|[rR]equest|[qQ]uery|[rR]ec(v|eive)|[cC]onsume|[hH]eartbeat|[rR]enew|(\b|_)[pP]ing|[mM]essage\('
    replace: return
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
