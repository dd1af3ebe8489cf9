variants:
  # A guard that is only held. A mutex that owns its data cannot be left out and still compile.
  - language: rust
    hint: let _\w+ = .*\.(lock|read|write)\(\)
    find: '(?<=^[ \t]+)let (?<GUARD>_\w+) = (?<LOCK>[\w.:]+)\.(?:lock|read|write)\(\)(?:\.await|\.unwrap\(\)|\.expect\(.*\))?;$'
    unless:
      - { in: function, find: '\b{{GUARD}}\b[^]*\b{{GUARD}}\b' }
    replace: ""
    anchors: [function]
    examples:
      - file: src/log.rs
        source: |
          pub fn append(&self, line: &str) -> io::Result<()> {
              let _guard = self.writing.lock().unwrap();
              let old = fs::read_to_string(&self.path)?;
              fs::write(&self.path, old + line)
          }
        result: |
          pub fn append(&self, line: &str) -> io::Result<()> {
              let old = fs::read_to_string(&self.path)?;
              fs::write(&self.path, old + line)
          }
      - file: src/log.rs
        source: |
          pub fn append(&self, line: String) {
              let mut lines = self.lines.lock().unwrap();
              lines.push(line);
          }
