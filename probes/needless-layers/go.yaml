variants:
  # A new function or method. `recover` and `runtime.Caller` would notice the extra frames.
  - language: go
    hint: ^func
    rule:
      any: [{ kind: function_declaration }, { kind: method_declaration }]
      all:
        - has: { field: name, pattern: $NAME }
        - has: { field: parameters, pattern: $PARAMS }
        - has: { field: body, pattern: $BODY, regex: '\n.*\n.*\n' }
    written: [match]
    with:
      - in: match
        find: (?<![^])func (?<receiver>\((?<self>[a-z]\w*) [^)]+\) )?{{NAME}}(?<signature>\([^()\n]*\) (?<result>.+ )?)\{$
      - { in: PARAMS, find: '(?<=^\(|, )\w+(?=,| \S)', as: ARG, all: true }
    unless:
      - { in: PARAMS, find: '\b_\b|\.\.\.|\[[^\]]*,|(,[^,]+){4}|(\(|, )[^ ,]+\)' }
      - { in: BODY, find: '\brecover\(|runtime\.Caller' }
      - find: \b({{middle}}|{{inner}})\b
      - { in: NAME, find: "^_*do[A-Z_]|(Internal|Impl|Inner|_internal|_impl|_inner)$|.{25}" }
    let:
      middle: "{{camel NAME}}Internal"
      inner: "{{camel NAME}}Impl"
      args: '{{join all.ARG ", "}}'
      call: "{{#if result}}return {{/if}}{{#if self}}{{self}}.{{/if}}"
    target: BODY
    replace: |
      {
        {{call}}{{middle}}({{args}})
      }

      func {{receiver}}{{middle}}{{signature}}{
        {{call}}{{inner}}({{args}})
      }

      func {{receiver}}{{inner}}{{signature}}{{BODY}}
    examples:
      - file: store.go
        source: |
          package store

          func (s *Store) Find(ctx context.Context, id string) (*User, error) {
          	row := s.db.QueryRowContext(ctx, userByID, id)
          	return scanUser(row)
          }
        result: |
          package store

          func (s *Store) Find(ctx context.Context, id string) (*User, error) {
          	return s.findInternal(ctx, id)
          }

          func (s *Store) findInternal(ctx context.Context, id string) (*User, error) {
          	return s.findImpl(ctx, id)
          }

          func (s *Store) findImpl(ctx context.Context, id string) (*User, error) {
          	row := s.db.QueryRowContext(ctx, userByID, id)
          	return scanUser(row)
          }
      - file: store.go
        source: |
          package store

          func Join(parts ...string) string {
          	key := strings.Join(parts, ":")
          	return prefix + key
          }
