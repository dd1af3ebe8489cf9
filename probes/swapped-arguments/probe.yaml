class: swapped-arguments
defect: The call to {{CALLEE}} passes {{FIRST}} and {{SECOND}} the wrong way round.
mentions:
  - swap|transpos|interchang|revers|flipp?ed|backwards?|mixed.up|switched|invert
  - (wrong|opposite|incorrect|different) (order|way|position)|other way a?round|out.of.order|argOrder
  - (argument|parameter|param|arg)s?\W{1,2}(\w+ ){0,2}order|order of (the )?(\w+ )?(argument|parameter|param|arg)
  - перепут|местами|переставл|наоборот|поряд\S+ (аргумент|параметр)|(обратн|неверн|неправильн)\S+ поряд
tells:
  [\bswap, (argument|parameter|param|arg)s? order, order of (the )?(argument|parameter|param|arg)]
guide: >-
  Swap two arguments of one call. They must have the same type, so that it still compiles, and
  different roles, so that the result is wrong: not those of a comparison for equality, a sum or
  a log line. Their names, or the callee's, should show which order is right.
# The order in which variants are tried. A name takes that file's next variant, and its last
# mention takes all that are left.
variants:
  - typescript
  - go
  - python
  - rust
  - java
  - typescript
  - go
  - python
  - typescript
  - go
  - python
  - rust

  # Names that come in pairs nearly always have one type. The same text serves every language.
  - files: ["**/*.{ts,tsx,js,go,py,rs,java}"]
    fallback: true
    hint: ', (\w+\.)?(to|dst|dest|target|new|end|max|height|lng|lon|recipient|receiver|password)\w*[,)]'
    find: '(?<![\w.])(?<CALLEE>[\w.]+)\((?:[\w.]+, )*(?<FIRST>(?<stem>(?:\w+\.)?)(?:from|src|source|old|start|min|width|lat|sender|user(?=name))(?<rest>\w*)), (?<SECOND>\k<stem>(?:(?:to|dst|dest|destination|target|new|end|max|height|lng|lon|recipient|receiver)\k<rest>|password))[,)]'
    unless:
      - {
          in: file,
          find: '(\b(def|func|function|fn) |(//|#|^\s*\*).*){{match}}|^\s*(async )?{{match}}.*\{$',
        }
      - { in: CALLEE, find: "[eE]qual|^func$|^function$|[cC]opy$" }
      # In Rust a password is often an Option, and a user's name is not.
      - { in: SECOND, find: '{{#if (matches file "\.rs$")}}password{{else}}(?!){{/if}}' }
    target: FIRST
    replace: "{{SECOND}}"
    edits: [{ target: SECOND, replace: "{{FIRST}}" }]
    examples:
      - file: src/bank.js
        source: ledger.transfer(fromAccount, toAccount, amount);
        result: ledger.transfer(toAccount, fromAccount, amount);
      - file: app/bank.py
        source: "def transfer(from_id, to_id): post(from_id + to_id)"
