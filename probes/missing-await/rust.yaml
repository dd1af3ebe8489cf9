variants:
  # A future that is not awaited never runs; the compiler only warns. A spawned task runs anyway.
  - language: rust
    hint: \)\.await;|^\s*\.await;
    rule:
      pattern: $CALL.await
      inside:
        any:
          - { kind: expression_statement, regex: ;$ }
          - { kind: let_declaration, regex: "^let _ =" }
    constraints: &rust-call
      CALL:
        kind: call_expression
        has: { field: function, pattern: $CALLEE }
        not: { regex: spawn }
    replace: "{{CALL}}"
    defect: &dropped The future from {{CALLEE}} is dropped without .await, so it never runs.
    examples:
      - file: src/jobs.rs
        source: "async fn finish(job: Job) { let _ = queue.send(job).await; }"
        result: "async fn finish(job: Job) { let _ = queue.send(job); }"
      - file: src/jobs.rs
        source: "async fn next() -> Job { let job = queue.recv().await; job }"

  # With the await goes the `?`, which a future does not take.
  - language: rust
    fallback: true
    hint: \.await\?;
    rule:
      pattern: $CALL.await?
      inside: { kind: expression_statement, regex: ;$ }
    constraints: *rust-call
    replace: "{{CALL}}"
    defect: *dropped
    examples:
      - file: src/jobs.rs
        source: "async fn finish(out: &mut Out) -> Done { out.flush().await?; Ok(()) }"
        result: "async fn finish(out: &mut Out) -> Done { out.flush(); Ok(()) }"
      - file: src/jobs.rs
        source: "async fn next() -> Next { let job = queue.recv().await?; Ok(job) }"
