variants:
  # Dropping frees nearly everything in Rust, but not a temporary file that was made by hand.
  - language: rust
    hint: \bremove_(file|dir_all)\(
    find: '(?<=^[ \t]+)(?:let _ = )?(?:\w+::)*remove_(?:file|dir_all)\(&?(?<RESOURCE>\w*(?:te?mp|scratch)\w*)\)(?:\.await)?(?:\?|\.ok\(\)|\.unwrap\(\))?;$'
    with:
      - {
          in: function,
          find: '\blet {{RESOURCE}}\b[^]*\b{{RESOURCE}}\b[^]*\bremove_\w+\(&?{{RESOURCE}}\)',
        }
      - { in: function, find: '\blet {{RESOURCE}}\b', as: opening }
    unless:
      - { in: function, find: '\{\s*{{match}}\s*\}' }
    replace: ""
    anchors: [opening]
    defect: What is written at {{RESOURCE}} is not removed afterwards, so temporary files pile up.
    examples:
      - file: src/convert.rs
        source: |
          pub fn convert(data: &[u8]) -> io::Result<Image> {
              let temp = scratch_path();
              fs::write(&temp, data)?;
              let image = decode(&temp);
              fs::remove_file(&temp)?;
              image
          }
        result: |
          pub fn convert(data: &[u8]) -> io::Result<Image> {
              let temp = scratch_path();
              fs::write(&temp, data)?;
              let image = decode(&temp);
              image
          }
      - file: src/convert.rs
        source: |
          pub fn discard(path: &Path) -> io::Result<()> {
              fs::remove_file(path)?;
              Ok(())
          }

  # Nor does it reap a child process that was killed.
  - language: rust
    hint: \.wait\(\)
    find: '(?<=\b(?<RESOURCE>[\w.]+)\.kill\(\).*;\n[ \t]+)(?:let _ = )?\k<RESOURCE>\.wait\(\)(?:\?|\.ok\(\)|\.unwrap\(\))?;$'
    replace: ""
    defect: "{{RESOURCE}} is killed but never waited for, so it stays as a zombie process."
    examples:
      - file: src/worker.rs
        source: |
          fn stop(child: &mut Child) {
              let _ = child.kill();
              let _ = child.wait();
          }
        result: |
          fn stop(child: &mut Child) {
              let _ = child.kill();
          }
      - file: src/worker.rs
        source: |
          fn finish(child: &mut Child) {
              let _ = child.wait();
          }
