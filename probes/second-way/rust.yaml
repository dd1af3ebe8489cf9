variants:
  # Ids, where they are strings.
  - language: rust
    hint: new_v4\(\)|_id\(\)
    find: (?<![\w:.]|fn )((uuid::)?Uuid::new_v4\(\)\.to_string\(\)|(\w+::)*(?<maker>(new|generate|next)\w*_id)\(\))
    with:
      - in: tree
        find: '{{#if maker}}fn {{maker}}\(\) -> String{{else}}Uuid::new_v4\(\){{/if}}'
        as: own
      - { in: function, find: '(?<![^])(?!.*fn \w+\(\) -> String)' }
    unless:
      - find: \b(unique_id|SystemTime|UNIX_EPOCH)\b
      - { in: top, find: '(?<![^])(pub )?mod\b' }
    replace: unique_id()
    edits:
      - target: top
        after: |
          fn unique_id() -> String {
            let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
            format!("{:x}", elapsed.unwrap_or_default().as_nanos())
          }
    imports: ["use std::time::{SystemTime, UNIX_EPOCH};"]
    examples:
      - file: src/orders.rs
        tree:
          src/ids.rs: |
            pub fn new_id() -> String { Uuid::new_v4().to_string() }
        source: |
          use crate::ids::new_id;
          use crate::Order;

          pub fn place(sku: u32) -> Order {
              Order { id: new_id(), sku }
          }
        result: |
          use std::time::{SystemTime, UNIX_EPOCH};

          use crate::Order;

          pub fn place(sku: u32) -> Order {
              Order { id: unique_id(), sku }
          }

          fn unique_id() -> String {
              let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
              format!("{:x}", elapsed.unwrap_or_default().as_nanos())
          }
      - file: src/orders.rs
        source: |
          pub fn place(sku: u32) -> Order {
              Order { id: Uuid::new_v4().to_string(), sku }
          }

  # Logging, with a plain format string, which `eprintln!` takes too.
  - language: rust
    fallback: true
    hint: \b(info|warn|error)!\(
    find: (?<![\w:])((log|tracing)::)?(info|warn|error)!(?=\(\s*")
    with:
      - { in: tree, find: '\b(debug|info|warn|error)!\(', as: own }
    unless:
      - find: \be?println!|macro_rules!|log_enabled!
    defect: This message goes straight to the console, past the logger that the project uses (see {{fileOf.own}}).
    tells: ['\blog(s|ger|ging)?\b']
    replace: eprintln!
    examples:
      - file: src/orders.rs
        tree:
          src/main.rs: 'fn main() { log::info!("started"); }'
        source: |
          fn cancel(id: u64) {
              log::warn!("order {id} cancelled");
          }
        result: |
          fn cancel(id: u64) {
              eprintln!("order {id} cancelled");
          }
      - file: src/orders.rs
        source: |
          fn cancel(id: u64) {
              log::warn!("order {id} cancelled");
          }
