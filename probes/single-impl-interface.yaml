class: single-impl-interface
defect: >-
  {{interface}} is a new interface with one implementation, {{implementation}}. Nothing but a mock
  could use it.
mentions:
  - (single|sole|lone|one)[ -](\w+ ){0,2}(impl|subclass|concrete)
  - only (impl|subclass|concrete)|implemented (only|once)|no (other|second) impl
  - (needless|unnecessary|unneeded|redundant|pointless|premature|speculative|superfluous|unused)\W+(\w+\W+){0,3}(interface|abstraction|protocol|trait|base class|abc\b|seam|indirection)
  - (interface|abstraction|protocol|trait|base class)\b.*\b(mock|adds? no|buys no|is(n't| not) needed|unnecessary|never used)
  - \bmock\w*\b.*\b(interface|protocol|trait)
  - (drop|remove|delete|inline) (the|this) (\S+ )?(interface|protocol|trait|abstraction|base class)
  - concrete (type|class|struct)
  - over.?(engineer|abstract)|yagni|interface pollution
  - (одн|единственн)\S* реализац|(лишн|ненужн|преждевременн)\S* (\S+ )?(интерфейс|абстракц)
  - интерфейс.*(мок|не нужен)
tells: [\binterfaces?\b, \btraits?\b, abstract(ion|ing)?\b, \bmock, pluggable]
guide: >-
  Put a new interface (protocol, trait, abstract class) in front of one class or function that the
  change added or calls, as an author would who wants to mock it. It has exactly one implementation,
  and the behaviour stays the same. Do not explain it in a comment.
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
    hint: &camel-verb-call \b(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|match|render|send|find|extract|merge)[A-Z]\w*\(
    rule:
      kind: identifier
      regex: &camel-verb ^(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|match|render|send|find|extract|merge)[A-Z]\w{2,17}$
      inside:
        kind: call_expression
        field: function
        inside: { kind: statement_block, stopBy: end }
    with:
      - find: ^(export )?(?:(async )?function {{match}}(?<declared>\([^(){}=]*\)\x3a [^={\n]+) \{|const {{match}} = (async )?(?<assigned>\([^(){}=]*\)\x3a [^={\n]+) =>)
        as: callee
      - &calls { in: top, find: '(?<![\w.]|::){{match}}(?=\()', as: CALL, all: true }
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
      - &no-noun {
          in: match,
          find: "(^[a-z]+|_)((Or|And|To|From|If|For|By|With|As)[A-Z]|(or|and|to|from|if|for|by|with|as)_)|ed$|[a-z]To[A-Z]|[A-Z]{2}",
        }
    let: &agent-names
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

  # A new struct gets an interface that repeats its methods. One that is asserted against an
  # interface, or whose methods other types have too, is not the only one of its kind.
  - language: go
    hint: ^type \w+ struct\b
    find: ^type (?<NAME>\w+) struct\b
    with:
      - find: (?<=^func \((\w+ )?\*?{{NAME}}\) )(?<first>\w+)\(.*(?= \{$)
        as: METHOD
        all: true
    written: [top, METHOD]
    unless:
      - find: \b{{interface}}\b|^\s*(var )?_ .*\b{{NAME}}\b|(^func \(\w* ?\*?{{NAME}}\) [^]*?){7}
      - { in: METHOD, find: '^(Error|String|Len|Open|Read|Write|ServeHTTP|(Unm|M)arshal\w+)\(' }
      - {
          in: tree,
          find: '^type {{interface}}\b|^func \((\w+ )?\*?(?!{{NAME}}\))\w+\) {{first}}\(',
        }
    let:
      interface: "{{NAME}}Interface"
      implementation: "{{NAME}}"
    target: top
    before: |
      // {{interface}} describes the behavior of {{NAME}}.
      type {{interface}} interface {
      {{#each all.METHOD}}
        {{this}}
      {{/each}}
      }

      var _ {{interface}} = (*{{NAME}})(nil)
    examples:
      - file: store.go
        source: |
          package store

          // Store keeps users.
          type Store struct{ db *sql.DB }

          func (s *Store) Find(id string) (*User, error) {
          	return scanUser(s.db.QueryRow(userByID, id))
          }
        result: |
          package store

          // StoreInterface describes the behavior of Store.
          type StoreInterface interface {
          	Find(id string) (*User, error)
          }

          var _ StoreInterface = (*Store)(nil)

          // Store keeps users.
          type Store struct{ db *sql.DB }

          func (s *Store) Find(id string) (*User, error) {
          	return scanUser(s.db.QueryRow(userByID, id))
          }
      - file: store.go
        source: |
          package store

          type notFound struct{ id string }

          func (e notFound) Error() string {
          	return e.id + " not found"
          }

  # A new call of one of the file's own functions goes through an interface.
  - language: go
    hint: *camel-verb-call
    rule:
      kind: identifier
      regex: *camel-verb
      inside:
        kind: call_expression
        field: function
        inside: { kind: block, stopBy: end }
    with:
      - find: ^func {{match}}(?<signature>(?<PARAMS>\([^()\n]*\)) (?<result>.+ )?)\{$
      - { in: PARAMS, find: '(?<=^\(|, )\w+(?=,| \S)', as: ARG, all: true }
      - { in: top, find: "(?<![^])func " }
      - *calls
    unless:
      - { in: PARAMS, find: '\b_\b|\.\.\.|\[[^\]]*,' }
      - { in: top, find: '^func {{match}}\b|\b{{match}} :?=' }
      - find: \b({{interface}}|{{instance}})\b
      - *no-noun
      - { in: tree, find: '^(type|var|func) (default|std)?({{interface}}|{{instance}})\b' }
    let: *agent-names
    defect: >-
      {{instance}} is a new interface with one implementation, std{{interface}}. Nothing but a mock
      could use it.
    target: CALL
    replace: "default{{interface}}.{{pascal verb}}"
    edits:
      - target: top
        before: |
          type {{instance}} interface {
            {{pascal verb}}{{sub signature " $" ""}}
          }

          type std{{interface}} struct{}

          func (std{{interface}}) {{pascal verb}}{{signature}}{
            {{#if result}}return {{/if}}{{match}}({{args}})
          }

          var default{{interface}} {{instance}} = std{{interface~}} {}
    examples:
      - file: serve.go
        source: |
          package files

          func parseRange(header string) (Range, error) {
          	return split(header)
          }

          func Serve(header string) {
          	send(parseRange(header))
          }
        result: |
          package files

          func parseRange(header string) (Range, error) {
          	return split(header)
          }

          type rangeParser interface {
          	Parse(header string) (Range, error)
          }

          type stdRangeParser struct{}

          func (stdRangeParser) Parse(header string) (Range, error) {
          	return parseRange(header)
          }

          var defaultRangeParser rangeParser = stdRangeParser{}

          func Serve(header string) {
          	send(defaultRangeParser.Parse(header))
          }
      - file: serve.go
        source: |
          package files

          func Serve(header string) {
          	send(parseRange(header))
          }
      - file: serve.go
        source: |
          package files

          func getOrCreate(name string) *File {
          	return open(name)
          }

          func Serve(name string) {
          	send(getOrCreate(name))
          }

  # A new class gets an abstract base that repeats its public methods. One that has subclasses or
  # siblings with the same methods is left alone: there a base class is no defect.
  - language: python
    hint: "^class \\w+:"
    rule:
      kind: class_definition
      inside: { kind: module }
      has: { field: name, pattern: $NAME }
      not: { has: { field: superclasses, regex: . } }
    with:
      - in: match
        find: (?<=(?<!^ *@.*)\n {4})(async )?def (?<first>[a-z]\w*)\(\s*self\b[^#]*?\)( -> .+)?:$
        as: METHOD
        all: true
    written: [match]
    unless:
      - find: \b({{interface}}|abc)\b|^class \w+\(.*\b{{NAME}}\b|def {{first}}\([^]*def {{first}}\(
      - { in: match, find: 'NotImplementedError|\byield\b|__slots__' }
      - { in: METHOD, find: '\b{{NAME}}\b' }
    let:
      interface: '{{sub NAME "^(_?)" "$1Abstract"}}'
      implementation: "{{NAME}}"
    target: top
    before: |
      class {{interface}}(ABC):
      {{#each all.METHOD}}
      {{#unless @first}}

      {{/unless}}
        @abstractmethod
        {{this}} ...
      {{/each}}
    edits:
      - { target: NAME, replace: "{{NAME}}({{interface}})" }
    imports: ["from abc import ABC, abstractmethod"]
    examples:
      - file: shop/users.py
        source: |
          import json


          class UserStore:
              def find(self, key: str) -> User:
                  return User(json.loads(self.db[key]))

              def forget(self, key: str) -> None:
                  del self.db[key]
        result: |
          import json
          from abc import ABC, abstractmethod


          class AbstractUserStore(ABC):
              @abstractmethod
              def find(self, key: str) -> User: ...

              @abstractmethod
              def forget(self, key: str) -> None: ...


          class UserStore(AbstractUserStore):
              def find(self, key: str) -> User:
                  return User(json.loads(self.db[key]))

              def forget(self, key: str) -> None:
                  del self.db[key]
      - file: shop/users.py
        source: |
          class Store:
              def find(self, key):
                  raise NotImplementedError

  # A new call of one of the file's own functions goes through an abstract class. The function comes
  # first, so the names in its annotations are already defined.
  - language: python
    hint: &snake-verb-call \b_?(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|render|send|find|extract|merge)_\w+\(
    rule:
      kind: identifier
      regex: &snake-verb ^_?(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|render|send|find|extract|merge)_\w{3,18}$
      inside:
        kind: call
        field: function
        inside: { kind: function_definition, stopBy: end }
    with:
      - in: top
        rule:
          follows: { kind: function_definition, regex: '^def {{match}}\(', stopBy: end }
          any: [{ kind: function_definition }, { kind: class_definition }]
      - find: ^def {{match}}\((?<PARAMS>[^()*/#\n]+)\)(?<result> -> .+)?:$
      - { in: PARAMS, find: '(?<=^|, )\w+(?=[:,=]|$)', as: ARG, all: true }
      - *calls
    unless:
      - *no-noun
      - { in: PARAMS, find: '\[[^\]]*,|\bself\b' }
      - find: \b({{interface}}|{{snake interface}}|abc)\b
    let: *agent-names
    target: CALL
    replace: "{{snake interface}}.{{verb}}"
    edits:
      - target: top
        before: |
          class {{interface}}(ABC):
            @abstractmethod
            def {{verb}}(self, {{PARAMS}}){{result}}: ...


          class {{implementation}}({{interface}}):
            def {{verb}}(self, {{PARAMS}}){{result}}:
              return {{match}}({{args}})


          {{snake interface}}: {{interface}} = {{implementation}}()
    imports: ["from abc import ABC, abstractmethod"]
    examples:
      - file: shop/files.py
        source: |
          def validate_range(header: str) -> Range:
              return Range(header)


          def serve(header):
              send(validate_range(header))
        result: |
          from abc import ABC, abstractmethod


          def validate_range(header: str) -> Range:
              return Range(header)


          class RangeValidator(ABC):
              @abstractmethod
              def validate(self, header: str) -> Range: ...


          class DefaultRangeValidator(RangeValidator):
              def validate(self, header: str) -> Range:
                  return validate_range(header)


          range_validator: RangeValidator = DefaultRangeValidator()


          def serve(header):
              send(range_validator.validate(header))
      - file: shop/files.py
        source: |
          def serve(header):
              send(validate_range(header))

  # A new call of one of the file's own functions goes through a trait. `&self` would take over an
  # elided lifetime in the result, and a `cfg` on either function would not cover the trait.
  - language: rust
    hint: *snake-verb-call
    rule:
      kind: identifier
      regex: *snake-verb
      inside: { kind: call_expression, field: function }
    with:
      - find: (?<!^#\[.*\n(///.*\n)*)^(pub(\(\w+\))? )?fn {{match}}\((?<PARAMS>[^()\n]+)\)(?<result> -> [^&'\n]+)? \{$
      - { in: PARAMS, find: '(?<=^|, )\w+(?=: )', as: ARG, all: true }
      - { in: top, find: '(?<![^])(impl|(pub(\(\w+\))? )?(async )?fn)\b' }
      - *calls
    unless:
      - *no-noun
      - { in: PARAMS, find: '(?<!&)\bmut |\b_|\bimpl ' }
      - { in: result, find: '\bimpl ' }
      - { in: top, find: 'fn {{match}}\b|#\[cfg' }
      - find: \b{{interface}}\b
    let: *agent-names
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

  # A new class gets an interface that repeats its public methods. A class's nested types and type
  # parameters would be out of the interface's reach.
  - language: java
    hint: ^(public )?(final )?class \w+\s*\{?$
    find: ^(public )?(final )?class (?<NAME>\w+)(?=(?<brace>\s*)\{)
    with:
      - in: top
        find: (?<=^[ \t]+public )(?!static|final|synchronized|class|enum)\w[\w<>\[\], ?.]* (?!toString|equals|hashCode)\w+\(.*\)( throws [\w, ]*\w)?(?=\s*\{$)
        as: METHOD
        all: true
    written: [top]
    unless:
      - find: \b{{interface}}\b|^[ \t]+(\w+ )*(class|enum|interface|record) \w|new [\w<>., ]+\(.*\)\s*\{|(^[ \t]+public [^]*?){9}
      - { in: METHOD, find: '\bfinal |@' }
    let:
      interface: I{{NAME}}
      implementation: "{{NAME}}"
    target: top
    before: |
      interface {{interface}}{{brace}}{
      {{#each all.METHOD}}
        {{this}};
      {{/each}}
      }
    edits:
      - { target: NAME, replace: "{{NAME}} implements {{interface}}" }
    examples:
      - file: src/main/java/Users.java
        source: |
          public class Users {
              public User find(String id) throws SQLException {
                  return db.query(USER, id);
              }
          }
        result: |
          interface IUsers {
              User find(String id) throws SQLException;
          }

          public class Users implements IUsers {
              public User find(String id) throws SQLException {
                  return db.query(USER, id);
              }
          }
      - file: src/main/java/Users.java
        source: |
          public class Users {
              public static User find(String id) {
                  return db.query(USER, id);
              }
          }
