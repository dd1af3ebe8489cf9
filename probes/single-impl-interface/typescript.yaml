variants:
  # A new class gets an interface that repeats its public methods.
  - language: typescript
    files: ["*.ts", "*.tsx", "*.mts", "*.cts"]
    hint: ^(export )?class \w+ \{
    find: ^(?<export>export )?class (?<NAME>\w+)(?= \{$)
    with:
      - in: top
        find: (?<=^( {2}| {4}|\t)(public )?(async )?)(?!constructor|if|for|while|switch)[a-z]\w*\([^=\n]*\)\x3a [^={\n]+(?= \{$)
        as: METHOD
        all: true
    written: [top]
    unless:
      - find: \b{{interface}}\b
    let:
      interface: I{{NAME}}
      implementation: "{{NAME}}"
    target: top
    before: |
      {{export}}interface {{interface}} {
      {{#each all.METHOD}}
        {{this}}{{../semi}}
      {{/each}}
      }
    edits:
      - { target: NAME, replace: "{{NAME}} implements {{interface}}" }
    examples:
      - file: src/users.ts
        source: |
          export class UserStore {
            async find(id: string): Promise<User> {
              return this.load(id);
            }

            private load(id: string): User {
              return users[id];
            }
          }
        result: |
          export interface IUserStore {
            find(id: string): Promise<User>;
          }

          export class UserStore implements IUserStore {
            async find(id: string): Promise<User> {
              return this.load(id);
            }

            private load(id: string): User {
              return users[id];
            }
          }
      - file: src/users.ts
        source: |
          export class UserStore extends Store {
            find(id: string): User {
              return users[id];
            }
          }

  # A new call of one of the file's own functions goes through an interface, named after its verb.
  - language: typescript
    files: ["*.ts", "*.tsx", "*.mts", "*.cts"]
    hint: \b(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|match|render|send|find|extract|merge)[A-Z]\w*\(
    rule:
      kind: identifier
      regex: ^(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|match|render|send|find|extract|merge)[A-Z]\w{2,17}$
      inside:
        kind: call_expression
        field: function
        inside: { kind: statement_block, stopBy: end }
    with:
      - find: ^(export )?(?:(async )?function {{match}}(?<declared>\([^(){}=]*\)\x3a [^={\n]+) \{|const {{match}} = (async )?(?<assigned>\([^(){}=]*\)\x3a [^={\n]+) =>)
        as: callee
      - { in: top, find: '(?<![\w.]|::){{match}}(?=\()', as: CALL, all: true }
      - { in: callee, find: '(?<=[(,]\s*)\w+(?=\??:)', as: ARG, all: true }
      - {
          in: top,
          find: '(?<![^])(export )?((async )?function|class|const \w+(: [^=]+)? = (async )?[(<])',
        }
    unless:
      - { in: callee, find: '\.\.\.|\bthis\b| is |asserts|/' }
      - { in: top, find: '(function|const|let) {{match}}\b|\b{{match}}\??:' }
      - find: \b({{interface}}|{{instance}})\b|function {{match}}\b[^]*function {{match}}\b
      # `getOrCreate` or `parseToInt` names no thing to call an interface after, and an acronym
      # would come out in the wrong case.
      - {
          in: match,
          find: "(^[a-z]+|_)((Or|And|To|From|If|For|By|With|As)[A-Z]|(or|and|to|from|if|for|by|with|as)_)|ed$|[a-z]To[A-Z]|[A-Z]{2}",
        }
    let:
      verb: '{{sub (snake match) "_.*" ""}}'
      agent: '{{sub (sub (sub (sub verb "^get$" "provide") "^format$" "formatt") "([^e])e?$" "$1er") "(at|ct)er$" "$1or"}}'
      noun: '{{sub (sub (sub (pascal match) "^.[a-z]+" "") "ies$" "y") "(?<![suia]|[sxh]e)s$" ""}}'
      interface: "{{noun}}{{pascal agent}}"
      implementation: Default{{interface}}
      instance: "{{camel interface}}"
      args: '{{join all.ARG ", "}}'
    target: CALL
    replace: "{{instance}}.{{verb}}"
    edits:
      - target: top
        before: |
          interface {{interface}} {
            {{verb}}{{declared}}{{assigned}}{{semi}}
          }

          class {{implementation}} implements {{interface}} {
            {{verb}}{{declared}}{{assigned}} {
              return {{match}}({{args}}){{semi}}
            }
          }

          const {{instance}}: {{interface}} = new {{implementation}}(){{semi}}
    examples:
      - file: src/range.ts
        source: |
          const parseRange = (header: string): Range => toRange(header.split('-'))

          export function slice(header: string): Range {
            return parseRange(header)
          }
        result: |
          const parseRange = (header: string): Range => toRange(header.split('-'))

          interface RangeParser {
            parse(header: string): Range
          }

          class DefaultRangeParser implements RangeParser {
            parse(header: string): Range {
              return parseRange(header)
            }
          }

          const rangeParser: RangeParser = new DefaultRangeParser()

          export function slice(header: string): Range {
            return rangeParser.parse(header)
          }
      - file: src/range.ts
        source: |
          import { parseRange } from './parse'

          export function slice(header: string): Range {
            return parseRange(header)
          }
