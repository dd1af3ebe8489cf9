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
      - { in: own, find: '(.*\n){25}' }
      - { in: own, find: '\b{{match}}\b[^]*\b{{match}}\b' }
    let:
      copy: >-
        {{#if check}}checkIs{{else if contains}}contains{{else if read}}read{{else if make}}make{{else
        if drop}}drop{{else
        if clean}}clean{{else if combine}}combine{{else if to}}to{{else if from}}from{{else if swap}}swap{{else
        if find}}find{{else if cut}}cut{{else}}convert{{/if}}{{pascal rest}}
    defect: "{{copy}} does again what the project's own {{match}} in {{fileOf.own}} does."
    tells: [helper, \butil, reuse, shared, duplicat, \bDRY\b, extract]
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

  # Logging: a message goes straight to the console, although other code logs through a logger.
  - language: typescript
    fallback: true
    hint: \blog(ger)?\.(info|warn|error)\(
    find: (?<![\w.])(?<logger>(\w+\.)*log(ger)?)\.(?<level>info|warn|error)(?=\([`'"].*[`'"]\);?$)
    with:
      - {
          in: tree,
          find: '\b(log|logger|LOG|LOGGER)\.(info|warn|warning|error|Info|Warn)\(',
          as: own,
        }
    unless:
      - find: \bconsole\b
    defect: This message goes straight to the console, past the logger that the project uses (see {{fileOf.own}}).
    tells: ['\blog(s|ger|ging)?\b']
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
