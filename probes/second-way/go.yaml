variants:
  # Ids: a call that gives a string by its form, or by its declaration in the project.
  - language: go
    hint: \b(id|(?!zap\.)[a-z]{3,})\.(New\w*|Next|Generate|Make)\(\)(?! \{)|\b([nN]ew|[gG]enerate|[nN]ext)\w*I[dD]\(\)
    rule:
      kind: call_expression
      regex: ^[\w.]+\(\)(\.String\(\))?$
      not: { inside: { kind: selector_expression } }
    with:
      - in: match
        find: ^((uuid\.New|ulid\.Make|xid\.New|ksuid\.New|(ids?|ident{{#if idPackage}}|{{idPackage}}{{/if}})\.New)\(\)\.String|uuid\.NewString|(\w+\.)?(?<maker>([nN]ew|[gG]enerate|[nN]ext)\w*(ID|Id))|(ids?|ident{{#if idPackage}}|{{idPackage}}{{/if}})\.(?<member>New\w*|Next|Generate))\(\)$
      - in: tree
        find: '{{#if maker}}^func {{maker}}\(\) string{{else if member}}^func {{member}}\(\) string{{else}}\b{{match}}{{/if}}'
        as: own
      - { in: function, find: '(?<![^])func (?!\w+\(\) string)' }
    unless:
      - find: '"math/rand|\brand :?=|\bhex :?='
      - { in: tree, find: '^func randomID\(' }
    replace: randomID()
    edits:
      - target: top
        after: |
          func randomID() string {
            b := make([]byte, 16)
            _, _ = rand.Read(b)
            return hex.EncodeToString(b)
          }
    imports: ['import "crypto/rand"', 'import "encoding/hex"']
    examples:
      - file: orders/place.go
        tree:
          ident/ident.go: |
            package ident

            func New() string { return uuid.NewString() }
        source: |
          package orders

          import (
          	"context"

          	"example.com/shop/ident"
          )

          func Place(ctx context.Context) error {
          	return save(ctx, Order{ID: ident.New()})
          }
        result: |
          package orders

          import (
          	"context"
          	"crypto/rand"
          	"encoding/hex"
          )

          func Place(ctx context.Context) error {
          	return save(ctx, Order{ID: randomID()})
          }

          func randomID() string {
          	b := make([]byte, 16)
          	_, _ = rand.Read(b)
          	return hex.EncodeToString(b)
          }
      - file: orders/place.go
        tree:
          ident/ident.go: |
            package ident

            func New() ID { return ID(uuid.New()) }
        source: |
          package orders

          func Place() Order {
          	return Order{ID: ident.New()}
          }

  # The same for a function of another of the project's packages, which may use a few standard ones.
  - language: go
    fallback: true
    hint: (?<![\w.])(?!(fmt|strings|strconv|errors|http|time|bytes|json|log|ctx|req|filepath|reflect)\.)[a-z]{3,}\.(?!New)[A-Z]\w*\(
    rule:
      kind: selector_expression
      inside: { kind: call_expression, field: function }
      all:
        - has: { field: operand, kind: identifier, regex: "^[a-z]{3,}$", pattern: $PACKAGE }
        - has: { field: field, pattern: $NAME }
    with:
      - find: ^(import |\t)"\w+\.\w+/(.*/)?{{PACKAGE}}(/v\d+)?"$
      - in: tree
        hint: ^func {{NAME}}\((?![^\n]*[*\] ][A-Z])(?<=^package {{PACKAGE}}$[^]*)
        as: own
        rule:
          kind: function_declaration
          regex: ^func {{NAME}}\(
          not:
            has:
              stopBy: end
              any: [{ kind: identifier }, { kind: type_identifier }, { kind: package_identifier }]
              pattern: $USED
              not:
                any:
                  - regex: ^(_|string|bool|byte|rune|u?int\d*|float64|error|any|len|append|make|copy|min|max|strings|strconv|fmt|os|filepath|net|time|errors|bytes|unicode|unsafe|base64|hex|sha256)$
                  - inside: { kind: function_declaration, field: name }
                  - inside: { kind: qualified_type, field: name }
                  - inside:
                      stopBy: end
                      kind: function_declaration
                      has:
                        stopBy: end
                        any:
                          - kind: expression_list
                            has: { pattern: $USED }
                            inside:
                              {
                                field: left,
                                any: [{ kind: short_var_declaration }, { kind: range_clause }],
                              }
                          - any:
                              [
                                { kind: parameter_declaration },
                                { kind: var_spec },
                                { kind: const_spec },
                              ]
                            has: { kind: identifier, pattern: $USED }
    unless:
      - find: \b{{NAME}}\b[^]*\b{{NAME}}\b|\b{{copy}}\b|/(errors|bytes|strings)"
      - { in: commit, find: '^func {{NAME}}\(' }
      - { in: own, find: '(.*\n){25}' }
      - { in: tree, find: '^(func|var|type) {{copy}}\b' }
    let:
      copy: "{{camel NAME}}"
    defect: "{{copy}} does again what the project's own {{match}} in {{fileOf.own}} does."
    tells: [helper, \butil, reuse, shared, duplicat, \bDRY\b, extract]
    replace: "{{copy}}"
    edits:
      - { target: top, after: '{{sub own "(?<=^func )\w+" copy}}' }
    imports:
      - '{{#if (matches own "\bbase64\.")}}import "encoding/base64"{{/if}}'
      - '{{#if (matches own "\bbytes\.")}}import "bytes"{{/if}}'
      - '{{#if (matches own "\berrors\.")}}import "errors"{{/if}}'
      - '{{#if (matches own "\bfilepath\.")}}import "path/filepath"{{/if}}'
      - '{{#if (matches own "\bfmt\.")}}import "fmt"{{/if}}'
      - '{{#if (matches own "\bhex\.")}}import "encoding/hex"{{/if}}'
      - '{{#if (matches own "\bnet\.")}}import "net"{{/if}}'
      - '{{#if (matches own "\bos\.")}}import "os"{{/if}}'
      - '{{#if (matches own "\bsha256\.")}}import "crypto/sha256"{{/if}}'
      - '{{#if (matches own "\bstrconv\.")}}import "strconv"{{/if}}'
      - '{{#if (matches own "\bstrings\.")}}import "strings"{{/if}}'
      - '{{#if (matches own "\btime\.")}}import "time"{{/if}}'
      - '{{#if (matches own "\bunicode\.")}}import "unicode"{{/if}}'
      - '{{#if (matches own "\bunsafe\.")}}import "unsafe"{{/if}}'
    examples:
      - file: web/page.go
        tree:
          text/slug.go: |
            package text

            func MakeSlug(title string) string {
            	lower := strings.ToLower(title)
            	return strings.ReplaceAll(lower, " ", "-")
            }
        source: |
          package web

          import (
          	"fmt"

          	"example.com/shop/text"
          )

          func link(title string) string {
          	return fmt.Sprint("/", text.MakeSlug(title))
          }
        result: |
          package web

          import (
          	"fmt"
          	"strings"
          )

          func link(title string) string {
          	return fmt.Sprint("/", makeSlug(title))
          }

          func makeSlug(title string) string {
          	lower := strings.ToLower(title)
          	return strings.ReplaceAll(lower, " ", "-")
          }
      - file: web/page.go
        tree:
          text/slug.go: |
            package text

            func MakeSlug(title string) string { return spaces.ReplaceAllString(title, "-") }
        source: |
          package web

          import "example.com/shop/text"

          func link(title string) string { return text.MakeSlug(title) }

  # Time: the project reads it from a clock that tests can set, and this code asks the system.
  - language: go
    fallback: true
    hint: \b[cC]lock\.Now\(\)
    find: (?<![\w.])(\w+\.)*[cC]lock\.Now\(\)
    with:
      - { in: tree, find: '\b[cC]lock\.Now\(\)', as: own }
    defect: This code asks the system for the time, past the project's clock (see {{fileOf.own}}).
    tells: [clock]
    replace: time.Now()
    imports: ['import "time"']
    examples:
      - file: orders/place.go
        tree:
          orders/expire.go: |
            package orders

            func (s *Service) expired(o Order) bool { return s.clock.Now().After(o.Until) }
        source: |
          package orders

          func (s *Service) Place() Order {
          	return Order{At: s.clock.Now()}
          }
        result: |
          package orders

          import "time"

          func (s *Service) Place() Order {
          	return Order{At: time.Now()}
          }
      - file: orders/place.go
        source: |
          package orders

          func (s *Service) Place() Order {
          	return Order{At: s.clock.Now()}
          }
