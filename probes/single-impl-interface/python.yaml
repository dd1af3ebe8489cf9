variants:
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
    hint: \b_?(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|render|send|find|extract|merge)_\w+\(
    rule:
      kind: identifier
      regex: ^_?(get|parse|load|resolve|build|read|write|fetch|validate|format|encode|decode|normali[sz]e|create|generate|convert|check|render|send|find|extract|merge)_\w{3,18}$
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
      - { in: top, find: '(?<![\w.]|::){{match}}(?=\()', as: CALL, all: true }
    unless:
      - {
          in: match,
          find: "(^[a-z]+|_)((Or|And|To|From|If|For|By|With|As)[A-Z]|(or|and|to|from|if|for|by|with|as)_)|ed$|[a-z]To[A-Z]|[A-Z]{2}",
        }
      - { in: PARAMS, find: '\[[^\]]*,|\bself\b' }
      - find: \b({{interface}}|{{snake interface}}|abc)\b
    let:
      verb: '{{sub (snake match) "_.*" ""}}'
      agent: '{{sub (sub (sub (sub verb "^get$" "provide") "^format$" "formatt") "([^e])e?$" "$1er") "(at|ct)er$" "$1or"}}'
      noun: '{{sub (sub (sub (pascal match) "^.[a-z]+" "") "ies$" "y") "(?<![suia]|[sxh]e)s$" ""}}'
      interface: "{{noun}}{{pascal agent}}"
      implementation: Default{{interface}}
      instance: "{{camel interface}}"
      args: '{{join all.ARG ", "}}'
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
