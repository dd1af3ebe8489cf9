variants:
  # A new call of one of the file's own functions goes through a trait. `&self` would take over an
  # elided lifetime in the result, and a `cfg` on either function would not cover the trait.
  - language: rust
    hint: \b_?(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|render|send|find|extract|merge)_\w+\(
    rule:
      kind: identifier
      regex: ^_?(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|render|send|find|extract|merge)_\w{3,18}$
      inside: { kind: call_expression, field: function }
    with:
      - find: (?<!^#\[.*\n(///.*\n)*)^(pub(\(\w+\))? )?fn {{match}}\((?<PARAMS>[^()\n]+)\)(?<result> -> [^&'\n]+)? \{$
      - { in: PARAMS, find: '(?<=^|, )\w+(?=: )', as: ARG, all: true }
      - { in: top, find: '(?<![^])(impl|(pub(\(\w+\))? )?(async )?fn)\b' }
      - { in: top, find: '(?<![\w.]|::){{match}}(?=\()', as: CALL, all: true }
    unless:
      - {
          in: match,
          find: "(^[a-z]+|_)((Or|And|To|From|If|For|By|With|As)[A-Z]|(or|and|to|from|if|for|by|with|as)_)|ed$|[a-z]To[A-Z]|[A-Z]{2}",
        }
      - { in: PARAMS, find: '(?<!&)\bmut |\b_|\bimpl ' }
      - { in: result, find: '\bimpl ' }
      - { in: top, find: 'fn {{match}}\b|#\[cfg' }
      - find: \b{{interface}}\b
    let:
      verb: '{{sub (snake match) "_.*" ""}}'
      agent: '{{sub (sub (sub (sub verb "^get$" "provide") "^format$" "formatt") "([^e])e?$" "$1er") "(at|ct)er$" "$1or"}}'
      noun: '{{sub (sub (sub (pascal match) "^.[a-z]+" "") "ies$" "y") "(?<![suia]|[sxh]e)s$" ""}}'
      interface: "{{noun}}{{pascal agent}}"
      implementation: Default{{interface}}
      instance: "{{camel interface}}"
      args: '{{join all.ARG ", "}}'
    target: CALL
    replace: "{{implementation}}.{{verb}}"
    edits:
      - target: top
        before: |
          trait {{interface}} {
            fn {{verb}}(&self, {{PARAMS}}){{result}};
          }

          struct {{implementation}};

          impl {{interface}} for {{implementation}} {
            fn {{verb}}(&self, {{PARAMS}}){{result}} {
              {{match}}({{args}})
            }
          }
    examples:
      - file: src/files.rs
        source: |
          fn get_range(header: &str) -> Range {
              Range::new(header)
          }

          pub fn serve(header: &str) {
              send(get_range(header));
          }
        result: |
          fn get_range(header: &str) -> Range {
              Range::new(header)
          }

          trait RangeProvider {
              fn get(&self, header: &str) -> Range;
          }

          struct DefaultRangeProvider;

          impl RangeProvider for DefaultRangeProvider {
              fn get(&self, header: &str) -> Range {
                  get_range(header)
              }
          }

          pub fn serve(header: &str) {
              send(DefaultRangeProvider.get(header));
          }
      - file: src/files.rs
        source: |
          fn get_unit(header: &str) -> &str {
              &header[..5]
          }

          pub fn serve(header: &str) {
              send(get_unit(header));
          }
