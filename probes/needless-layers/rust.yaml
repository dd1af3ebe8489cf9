variants:
  # A new function or inherent method. A trait's `impl` has no room for more methods, and a `cfg`
  # attribute would not cover the layers.
  - language: rust
    hint: \bfn \w+\(
    rule:
      kind: function_item
      any:
        - inside: { kind: source_file }
        - inside:
            kind: declaration_list
            inside: { kind: impl_item, not: { has: { field: trait, regex: . } } }
      not:
        follows:
          kind: attribute_item
          stopBy: { not: { kind: line_comment } }
      all:
        - has: { field: name, pattern: $NAME }
        - has: { field: parameters, pattern: $PARAMS }
        - has: { field: body, pattern: $BODY, regex: '\n.*\n.*\n' }
    written: [match]
    with:
      - in: match
        find: (?<![^])(pub(\(\w+\))? )?(?<async>async )?fn {{NAME}}(?<signature>\(\s*(?<self>(&|&mut )?self\b)?[^{]*?)\{$
      - { in: PARAMS, find: '(?<=(^\(|,)\s*)\w+(?=: )', as: ARG, all: true }
    unless:
      - { in: PARAMS, find: '(?<!&)\bmut |\b_|[/#]|.\(|self:|(,[^,]+\w){5}' }
      - in: ancestors
        rule: { kind: impl_item, not: { regex: 'fn {{NAME}}\(\s*(&|&mut )?self\b' } }
      - find: \b({{middle}}|{{inner}})\b
      - { in: NAME, find: "^_*do[A-Z_]|(Internal|Impl|Inner|_internal|_impl|_inner)$|.{25}" }
    let:
      middle: "{{NAME}}_internal"
      inner: "{{NAME}}_impl"
      arguments: '({{join all.ARG ", "}}){{#if async}}.await{{/if}}'
      call: "{{#if self}}self.{{/if}}"
    target: BODY
    replace: |
      {
        {{call}}{{middle}}{{arguments}}
      }

      {{async}}fn {{middle}}{{signature}}{
        {{call}}{{inner}}{{arguments}}
      }

      {{async}}fn {{inner}}{{signature}}{{BODY}}
    examples:
      - file: src/price.rs
        source: |
          pub fn total(items: &[Item], rate: f64) -> f64 {
              let net = sum(items);
              net + net * rate
          }
        result: |
          pub fn total(items: &[Item], rate: f64) -> f64 {
              total_internal(items, rate)
          }

          fn total_internal(items: &[Item], rate: f64) -> f64 {
              total_impl(items, rate)
          }

          fn total_impl(items: &[Item], rate: f64) -> f64 {
              let net = sum(items);
              net + net * rate
          }
      - file: src/price.rs
        source: |
          impl Priced for Order {
              fn total(&self, rate: f64) -> f64 {
                  let net = sum(&self.items);
                  net + net * rate
              }
          }
      - file: src/price.rs
        source: |
          mod orders {
              impl Order {
                  pub fn of(item: Item) -> Self {
                      let items = vec![item];
                      Self { items }
                  }
              }
          }
