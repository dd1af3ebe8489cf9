variants:
  # Discards a result instead of passing it up. `?` may be all that fixes the type of a conversion.
  - language: rust
    hint: \)(\.await)?\?;
    rule:
      kind: expression_statement
      has: { pattern: $CALL? }
      regex: '^[\w.:]*\b(save|write|flush|sync|commit|persist|store|send|insert|update|execute|create|copy|rename|set|add|check|verify|validate|read_exact|read_to)(_\w+)?\('
      not:
        {
          regex: 'into\b|\.(ok|ok_or\w*|with_context|context|map_err)\(|^(f|fmt|formatter)\.|set_(nodelay|keepalive|color|\w*buffer_size)',
        }
      inside: { kind: block, inside: { stopBy: end, kind: function_item } }
    unless:
      - in: ancestors
        rule: { any: [{ kind: closure_expression }, { kind: async_block }] }
    replace: let _ = {{CALL}};
    defect: &unchecked The error from {{CALL}} is dropped, so the code carries on as if the call had worked.
    examples:
      - file: src/store.rs
        source: |
          pub fn save(file: &mut File, data: &[u8]) -> io::Result<()> {
              file.write_all(data)?;
              Ok(())
          }
        result: |
          pub fn save(file: &mut File, data: &[u8]) -> io::Result<()> {
              let _ = file.write_all(data);
              Ok(())
          }
      - file: src/store.rs
        source: |
          pub fn show(f: &mut Formatter) -> fmt::Result {
              f.write_str("store")?;
              Ok(())
          }

  # Discards a result whose error was reported.
  - language: rust
    hint: if let Err\(
    rule:
      kind: if_expression
      regex: '^if let Err\(\w+\) = [^{]*\{\s*(return Err\(|(\w+::)?(error|warn|eprintln|bail)!)[^;]*;\s*\}$'
      has: { field: condition, has: { field: value, pattern: $CALL, regex: '\)(\.await)?$' } }
      inside: { kind: expression_statement }
    constraints:
      CALL: { not: { regex: "close|remove|clean|shutdown" } }
    replace: let _ = {{CALL}};
    defect: *unchecked
    examples:
      - file: src/sync.rs
        source: |
          pub fn run(store: &Store) {
              if let Err(error) = store.upload() {
                  error!("upload failed: {error}");
              }
              store.mark_done();
          }
        result: |
          pub fn run(store: &Store) {
              let _ = store.upload();
              store.mark_done();
          }
      - file: src/sync.rs
        source: |
          pub fn run(store: &Store) {
              if let Err(error) = store.upload() {
                  store.retry_later(error);
              }
          }
