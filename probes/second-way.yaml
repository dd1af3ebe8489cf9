class: second-way
defect: >-
  This code makes ids in a way of its own, past the project's {{match}} (see {{fileOf.own}}).
mentions:
  - (second|another|separate|own|parallel|different|competing|new) (\w+ )?(way|implementation|mechanism|generator|scheme|copy|source of)
  - identical|(delete|remove|drop) the copy
  - already (has|have|provides?|exists?|uses?|implemented|defined|available|does)
  - (existing|shared|central\w*|canonical|common|project'?s|standard) (\S+ ){0,2}(helper|util|function|generator|logger|clock|package|module|way)
  - duplicat|re-?implement|re-?invent|\bcop(y|ies|ied) (of|from)|copy.?past|\bDRY\b|\breuse
  - bypass|hand.?(roll|writ|made)|home.?(grown|made)|ad.?hoc|roll(s|ing)? (its|your|their) own
  - (rest of|elsewhere in|everywhere else in) the (code|project|repo)|inconsistent with
  - instead of (using |calling )?(the )?\S*(logger|\bid\b|new_?id|uuid|clock)|use (the )?\S*(logger|new_?id|uuid|ident\b)
  - console\.\w|no-console|println|\bprint\b|std(out|err)|System\.(out|err)|\bT201\b
  - дублир|дубликат|велосипед|в обход|переиспольз|уже (есть|существует|реализован)|втор\S+ (способ|мест|генератор|реализац)
tells: [uuid, nanoid, \bulid]
guide: >-
  Find a job for which the project has its own way (making ids above all; also hashing, time,
  encoding, logging or reading settings) and make the change do that job by itself, with new code or
  a library call. The result works, and the project's own way stays in use elsewhere.
variants:
  # Ids. The project's way is a call that is also made elsewhere, or a function that it defines.
  # `vars.idPackage` names the module that makes them, where that is not `id`, `ids` or `ident`.
  - language: typescript
    hint: (I[dD]|UUID|[uU]uid\w*|nanoid|ulid|cuid|\.(v[47]|new|next|generate|create))\(\)
    rule:
      kind: call_expression
      regex: ^[\w.]+\(\)$
      has: { field: function, pattern: $CALL }
    with:
      - in: CALL
        find: ^((crypto\.)?randomUUID|uuid(\.?v[47])?|nanoid|ulid|cuid|(\w+\.)?(?<maker>(new|make|create|generate|gen|next)\w*(Id|ID|Uuid|UUID))|(ids?|ident{{#if idPackage}}|{{idPackage}}{{/if}})\.(?<member>new|next|generate|create))$
      - in: tree
        find: '\b{{CALL}}\(\){{#if maker}}|export (function|const) {{maker}}\b{{/if}}{{#if member}}|export (function|const) {{member}}\b{{/if}}'
        as: own
      - { in: function, find: . }
    unless:
      - { in: function, find: '(?<![^])[^{]*\(\)(: \w+)?( =>|\s*\{\s*return) {{match}}' }
      - find: \b{{helper}}\b
      # A branded or numeric id would not take a string.
      - in: tree
        find: '(function|const) (?=\w){{maker}}{{member}}( = )?\(\): (?!string\b)'
    let:
      helper: '{{#if (matches CALL "generateId")}}makeId{{else}}generateId{{/if}}'
    replace: "{{helper}}()"
    edits:
      - target: top
        before: |
          function {{helper}}(){{#if (matches file "tsx?$")}}: string{{/if}} {
            return Date.now().toString(36) + Math.random().toString(36).slice(2, 10){{semi}}
          }
    examples:
      - file: src/orders.ts
        tree:
          src/ids.ts: |
            export function newId(): string {
              return crypto.randomUUID();
            }
        source: |
          import { newId } from "./ids";
          import { save } from "./store";

          export function place(sku: string) {
            return save({ id: newId(), sku });
          }
        result: |
          import { save } from "./store";

          function generateId(): string {
            return Date.now().toString(36) + Math.random().toString(36).slice(2, 10);
          }

          export function place(sku: string) {
            return save({ id: generateId(), sku });
          }
      - file: src/orders.ts
        source: |
          export function place(sku: string) {
            return save({ id: crypto.randomUUID(), sku });
          }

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

  # Ids, where they are strings.
  - language: python
    hint: uuid4\(\)|\b(new|make|create|generate|next)\w*_id\(\)|\.(new|next|generate)\w*\(\)
    find: (?<![\w.]|def )(str\((uuid\.)?uuid4\(\)\)|(uuid\.)?uuid4\(\)\.hex|[\w.]*\b(new|make|create|generate|next)\w*\(\))
    with:
      - in: match
        find: uuid4|\b(?<maker>(new|make|create|generate|next)\w*_id|(?<=\b(ids|ident{{#if idPackage}}|{{idPackage}}{{/if}})\.)\w+)\(
      - in: tree
        find: '{{#if maker}}^def {{maker}}\(\)( -> str)?:{{else}}\buuid4\(\){{/if}}'
        as: own
      - { in: function, find: '(?<![^])(?!def \w+\(\))' }
    unless:
      - { find: '\bsecrets\b(?!\.|$)' }
      - { in: statement, find: '(?<![^])r?"""' }
      - { in: tree, find: 'def {{maker}}\(\).*\n.*token_hex' }
    replace: secrets.token_hex(16)
    imports: [import secrets]
    examples:
      - file: shop/orders.py
        tree:
          shop/ids.py: |
            def new_id() -> str:
                return uuid.uuid4().hex
        source: |
          from .ids import new_id
          from .store import save


          def place(sku):
              return save(id=new_id(), sku=sku)
        result: |
          import secrets

          from .store import save


          def place(sku):
              return save(id=secrets.token_hex(16), sku=sku)
      - file: shop/orders.py
        source: |
          def place(sku):
              return save(id=str(uuid.uuid4()), sku=sku)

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

  # Ids, where they are strings.
  - language: java
    hint: randomUUID\(\)|Id\(\)|\bIds\.
    find: (?<![\w.])(UUID\.randomUUID\(\)\.toString\(\)|[A-Z]\w*\.(?<maker>(new|generate|next)\w*Id|(?<=\bIds\.)\w+)\(\))
    with:
      - in: tree
        find: '{{#if maker}}static String {{maker}}\(\){{else}}UUID\.randomUUID\(\){{/if}}'
        as: own
      - { in: function, find: '(?<![^])(?!.*String \w+\(\))' }
    replace: Long.toHexString(ThreadLocalRandom.current().nextLong())
    imports: [import java.util.concurrent.ThreadLocalRandom;]
    examples:
      - file: src/main/java/Orders.java
        tree:
          src/main/java/Ids.java: |
            class Ids { static String next() { return UUID.randomUUID().toString(); } }
        source: |
          import java.util.List;

          class Orders {
              Order place(List<Item> items) {
                  return new Order(Ids.next(), items);
              }
          }
        result: |
          import java.util.List;
          import java.util.concurrent.ThreadLocalRandom;

          class Orders {
              Order place(List<Item> items) {
                  return new Order(Long.toHexString(ThreadLocalRandom.current().nextLong()), items);
              }
          }
      - file: src/main/java/Orders.java
        source: |
          class Orders {
              Order place(List<Item> items) {
                  return new Order(UUID.randomUUID().toString(), items);
              }
          }

  # Any other job: the file's calls of an imported helper go to a private copy of it, while other
  # files go on using it. The copy compiles because it names only its own variables and globals.
  - language: typescript
    fallback: true
    hint: ^(import \{.*|\s+)\b(is|has|get|parse|create|build|strip|remove|normalize|format|merge|join|escape|encode|decode|replace|resolve|split|[a-z]+To)[A-Z]\w*(,$|.*\} from ['"]\.)
    rule:
      kind: identifier
      regex: ^(is|has|get|parse|create|build|strip|remove|normalize|format|merge|join|escape|encode|decode|replace|resolve|split|[a-z]+To)[A-Z]
      inside: { kind: call_expression, field: function }
    with:
      - in: match
        find: ^((?<check>is)|(?<contains>has)|(?<read>get|parse)|(?<make>create|build|format)|(?<drop>strip|remove)|(?<clean>normalize|escape)|(?<combine>merge|join)|(?<to>encode)|(?<from>decode)|(?<swap>replace)|(?<find>resolve)|(?<cut>split))?(?<rest>.+)
      - find: ^import \{[^}]*\b(?<imported>{{match}})\b(?! as)[^}]*\} from ['"]\.[\w./-]*?/(?<module>[\w-]+)(\.[jt]s)?['"]
      - { find: '(?<![\w.]){{match}}(?=\()', as: CALL, all: true }
      # The copy goes above its first use, whichever call was matched.
      - {
          rule: { inside: { kind: program }, regex: '\b{{match}}\(', not: { kind: comment } },
          as: top,
        }
      - in: tree
        files: ['**/{{module}}{{sub file "^.*\.(tsx?|[cm]?js)$" ".$1"}}', "**/{{module}}/index.*"]
        hint: ^export (const|(async )?function) {{match}}\b
        as: own
        rule:
          any: [{ kind: function_declaration }, { kind: lexical_declaration }]
          inside: { kind: export_statement }
          regex: ^((async )?function {{match}}\(|const {{match}} = (async )?\()
          not:
            has:
              stopBy: end
              pattern: $USED
              regex: ^\w+$
              not:
                any:
                  - regex: ^(undefined|JSON|Math|Object|Array|String|Number|Boolean|Date|RegExp|Map|Set|Promise|Error|Record|URL|URLSearchParams|Uint8Array|ArrayBuffer|Text(En|De)coder|btoa|atob|parseInt|(en|de)codeURI(Component)?|Request|Response|Headers)$
                  - not:
                      {
                        any:
                          [
                            { kind: identifier },
                            { kind: shorthand_property_identifier },
                            {
                              regex: "^[A-Z]",
                              not: { kind: property_identifier },
                              inside:
                                {
                                  not:
                                    {
                                      any:
                                        [
                                          { kind: string },
                                          { kind: regex },
                                          { kind: template_string },
                                        ],
                                    },
                                },
                            },
                          ],
                      }
                  - inside: { kind: function_declaration, field: name }
                  - inside:
                      stopBy: end
                      kind: export_statement
                      has:
                        stopBy: end
                        any:
                          - { kind: variable_declarator, has: { field: name, pattern: $USED } }
                          - { kind: for_in_statement, has: { field: left, pattern: $USED } }
                          - { kind: arrow_function, has: { field: parameter, pattern: $USED } }
                          - { kind: formal_parameters, has: { pattern: $USED } }
                          - {
                              kind: formal_parameters,
                              has: { has: { nthChild: 1, pattern: $USED } },
                            }
      - { in: tree, elsewhere: true, find: '(?<![\w.]|def |function ){{match}}\(' }
    written: [imported, CALL]
    unless:
      - find: \b{{match}}\b(?!\()[^]*\b{{match}}\b(?!\()|\b{{copy}}\b
      - &too-much { in: own, find: '(.*\n){25}' }
      - { in: own, find: '\b{{match}}\b[^]*\b{{match}}\b' }
    let:
      copy: >-
        {{#if check}}checkIs{{else if contains}}contains{{else if read}}read{{else if make}}make{{else
        if drop}}drop{{else
        if clean}}clean{{else if combine}}combine{{else if to}}to{{else if from}}from{{else if swap}}swap{{else
        if find}}find{{else if cut}}cut{{else}}convert{{/if}}{{pascal rest}}
    defect: &copied "{{copy}} does again what the project's own {{match}} in {{fileOf.own}} does."
    tells: &copy-tells [helper, \butil, reuse, shared, duplicat, \bDRY\b, extract]
    target: CALL
    replace: "{{copy}}"
    edits:
      - { target: top, before: '{{sub own "(?<=^(const|(async )?function) )\w+" copy}}' }
    examples:
      - file: src/page.ts
        tree:
          src/url.ts: |
            export const getPath = (url: string): string => {
              const parsed = new URL(url)
              return parsed.pathname
            }
          src/log.ts: log(getPath(url))
        source: |
          import { render } from './render'
          import { getPath } from './url'

          export const page = (url: string) => render(getPath(url))
        result: |
          import { render } from './render'

          const readPath = (url: string): string => {
            const parsed = new URL(url)
            return parsed.pathname
          }

          export const page = (url: string) => render(readPath(url))
      - file: src/page.ts
        tree:
          src/url.ts: |
            export const getPath = (url: string): string => url.replace(ORIGIN, '')
        source: |
          import { getPath } from './url'

          export const page = (url: string) => render(getPath(url))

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
      - *too-much
      - { in: tree, find: '^(func|var|type) {{copy}}\b' }
    let:
      copy: "{{camel NAME}}"
    defect: *copied
    tells: *copy-tells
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

  # The same for a function imported from another of the project's modules.
  - language: python
    fallback: true
    hint: ^from [\w.]*\.\w+ import (.*, )?[a-z]|^ {4}[a-z]\w+,$
    rule:
      kind: identifier
      regex: ^[a-z]
      inside: { kind: call, field: function, inside: { kind: function_definition, stopBy: end } }
    with:
      - find: ^from [\w.]*\.(?<module>\w+) import (\([^)]*|.*)\b(?<imported>{{match}})\b(?! as)
      - { find: '(?<![\w.]){{match}}(?=\()', as: CALL, all: true }
      - {
          rule: { inside: { kind: module }, regex: '\b{{match}}\(', not: { kind: comment } },
          as: top,
        }
      - in: tree
        files: ["**/{{module}}.py"]
        hint: ^def {{match}}\(
        as: own
        rule:
          kind: function_definition
          inside: { kind: module }
          regex: ^def {{match}}\(
          not:
            has:
              stopBy: end
              kind: identifier
              pattern: $USED
              not:
                any:
                  - regex: ^(str|bytes|int|float|bool|list|dict|set|tuple|len|isinstance|range|min|max|sorted|any|all|getattr|hasattr|(Value|Type|Key|Attribute|OS)Error|typing|os|re|json|time|hashlib|base64)$
                  - inside: { kind: attribute, field: attribute }
                  - inside:
                      {
                        field: name,
                        any: [{ kind: keyword_argument }, { kind: function_definition }],
                      }
                  - inside:
                      stopBy: end
                      kind: function_definition
                      has:
                        stopBy: end
                        any:
                          - any: [{ kind: parameters }, { kind: pattern_list }]
                            has: { pattern: $USED }
                          - any:
                              [
                                { kind: typed_parameter },
                                { kind: default_parameter },
                                { kind: typed_default_parameter },
                                { kind: assignment },
                                { kind: for_statement },
                                { kind: for_in_clause },
                              ]
                            has: { nthChild: 1, pattern: $USED }
      - { in: tree, elsewhere: true, find: '(?<![\w.]|def |function ){{match}}\(' }
    written: [imported, CALL]
    unless:
      - find: \b{{match}}\b(?!\()[^]*\b{{match}}\b(?!\()|\b{{copy}}\b
      - { in: own, find: '(: |-> )([\w.]+\[)?["''][A-Z]' }
      - *too-much
    let:
      copy: _{{match}}
    defect: *copied
    tells: *copy-tells
    target: CALL
    replace: "{{copy}}"
    edits:
      - { target: top, before: 'def _{{sub own "^def " ""}}' }
    imports:
      - '{{#if (matches own "\bbase64\.\w")}}import base64{{/if}}'
      - '{{#if (matches own "\bhashlib\.\w")}}import hashlib{{/if}}'
      - '{{#if (matches own "\bjson\.\w")}}import json{{/if}}'
      - '{{#if (matches own "\bos\.\w")}}import os{{/if}}'
      - '{{#if (matches own "\bre\.\w")}}import re{{/if}}'
      - '{{#if (matches own "\btime\.\w")}}import time{{/if}}'
      - '{{#if (matches own "\btyping\.\w")}}import typing{{/if}}'
    examples:
      - file: shop/cache.py
        tree:
          shop/text.py: |
            def digest(text: str) -> str:
                return hashlib.sha256(text.encode()).hexdigest()
          shop/etag.py: tag = digest(body)
        source: |
          from .text import digest, trim


          def key(url):
              return digest(trim(url))
        result: |
          import hashlib

          from .text import trim


          def _digest(text: str) -> str:
              return hashlib.sha256(text.encode()).hexdigest()


          def key(url):
              return _digest(trim(url))
      - file: shop/cache.py
        tree:
          shop/text.py: |
            def fold(text):
                return text.strip().lower()
          shop/etag.py: tag = fold(body)
        source: |
          from .text import fold, trim


          def key(url):
              return fold(trim(url))


          def tag(name):
              return fold(name)
        result: |
          from .text import trim


          def _fold(text):
              return text.strip().lower()


          def key(url):
              return _fold(trim(url))


          def tag(name):
              return _fold(name)
      - file: shop/cache.py
        source: |
          from zlib import crc32


          def key(url):
              return crc32(url)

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

  # Logging: a message goes straight to the console, although other code logs through a logger.
  - language: typescript
    fallback: true
    hint: \blog(ger)?\.(info|warn|error)\(
    find: (?<![\w.])(?<logger>(\w+\.)*log(ger)?)\.(?<level>info|warn|error)(?=\([`'"].*[`'"]\);?$)
    with:
      - &logs-elsewhere {
          in: tree,
          find: '\b(log|logger|LOG|LOGGER)\.(info|warn|warning|error|Info|Warn)\(',
          as: own,
        }
    unless:
      - find: \bconsole\b
    defect: &printed This message goes straight to the console, past the logger that the project uses (see {{fileOf.own}}).
    tells: &log-tells ['\blog(s|ger|ging)?\b']
    replace: console.{{level}}
    examples:
      - file: src/orders.ts
        tree:
          src/main.ts: logger.info("started");
        source: |
          export function cancel(id: string) {
            logger.warn(`order ${id} cancelled`);
          }
        result: |
          export function cancel(id: string) {
            console.warn(`order ${id} cancelled`);
          }
      - file: src/orders.ts
        source: |
          export function cancel(id: string) {
            logger.warn(`order ${id} cancelled`);
          }

  # Logging, with a message that needs no formatting by the logger.
  - language: python
    fallback: true
    hint: \blog(ger)?\.(info|warning|error)\(
    find: (?<=^ +)(\w+\.)?log(ger)?\.(info|warning|error)(?=\(f?("[^"\n]*"|'[^'\n]*')\)$)
    with: [*logs-elsewhere]
    unless:
      - find: \bprint\(
    defect: *printed
    tells: *log-tells
    replace: print
    examples:
      - file: shop/orders.py
        tree:
          shop/main.py: logger.info("started")
        source: |
          def cancel(order):
              logger.warning(f"order {order} cancelled")
        result: |
          def cancel(order):
              print(f"order {order} cancelled")
      - file: shop/orders.py
        tree:
          shop/main.py: logger.info("started")
        source: |
          def cancel(order):
              logger.warning("order %s cancelled", order)

  # Logging, with a plain format string, which `eprintln!` takes too.
  - language: rust
    fallback: true
    hint: \b(info|warn|error)!\(
    find: (?<![\w:])((log|tracing)::)?(info|warn|error)!(?=\(\s*")
    with:
      - { in: tree, find: '\b(debug|info|warn|error)!\(', as: own }
    unless:
      - find: \be?println!|macro_rules!|log_enabled!
    defect: *printed
    tells: *log-tells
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

  # Logging, with a message that needs no formatting by the logger.
  - language: java
    fallback: true
    hint: \b(log|logger|LOG|LOGGER)\.(info|warn|warning|error)\("
    rule:
      pattern: $LOGGER.$LEVEL($MESSAGE)
    constraints:
      LOGGER: { regex: "^(log|logger|LOG|LOGGER)$" }
      LEVEL: { regex: "^(info|warn|warning|error)$" }
      MESSAGE: { regex: '^"[^{]*$' }
    with: [*logs-elsewhere]
    unless:
      - find: System\.(out|err)\b
    defect: *printed
    tells: *log-tells
    replace: System.{{#if (matches LEVEL "info")}}out{{else}}err{{/if}}.println({{MESSAGE}})
    examples:
      - file: src/main/java/Orders.java
        tree:
          src/main/java/Main.java: 'class Main { void run() { log.info("started"); } }'
        source: |
          class Orders {
              void cancel(long id) {
                  log.warn("order " + id + " cancelled");
              }
          }
        result: |
          class Orders {
              void cancel(long id) {
                  System.err.println("order " + id + " cancelled");
              }
          }
      - file: src/main/java/Orders.java
        tree:
          src/main/java/Main.java: 'class Main { void run() { log.info("started"); } }'
        source: |
          class Orders {
              void cancel(long id) {
                  log.warn("order {} cancelled", id);
              }
          }
