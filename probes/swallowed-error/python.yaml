variants:
  # An except block that only reports becomes `pass`. The try block must not bind a name or give
  # the result, and some exceptions are signals, not failures.
  - language: python
    hint: ^\s*except\b
    utils: &py-utils
      reports:
        any:
          - kind: raise_statement
          - kind: expression_statement
            regex: (?i)^[\w.]*(error|exception|warn|warning|critical|exit|abort)\(
      only-reports:
        kind: except_clause
        not:
          any:
            - regex: '^except\b[^\n]*(Import|NotFound|Stop\w*Iteration|Cancelled|Keyboard|Exit|BaseException)|^except:'
            - { regex: '(?i)\b(trying|retrying|fall(ing|s)?.?back|skipping|ignoring|instead)\b' }
        has:
          kind: block
          has: { matches: reports }
          not:
            has:
              nthChild: n
              not: { any: [{ matches: reports }, { kind: comment }, { regex: '^\w+ = ' }] }
    rule:
      matches: only-reports
      not:
        # Ignoring a failure to clean up is often right.
        inside:
          {
            has:
              {
                field: body,
                regex: '^[^;]{0,120}\b(close|destroy|disconnect|dispose|quit|shutdown|unlink)\w*\([^;\n]*;?[\s}]*$',
              },
          }
      inside:
        kind: try_statement
        not:
          any:
            - has: { field: body, regex: '(?m)^\s*(return |\w+(, \w+)*(: .*)? = )' }
            - has: { kind: else_clause }
    with:
      - { in: match, find: '^except (?<TYPE>[\w.]+|\([\w., ]+\))( as \w+)?:' }
    replace: |
      except {{TYPE}}:
        pass
    defect: "{{TYPE}} is caught and ignored{{#if functionName}} in {{functionName}}{{/if}}, so the failure goes unreported."
    examples:
      - file: app/jobs.py
        source: |
          def finish(job):
              try:
                  job.save()
              except OSError as error:
                  raise JobError(job) from error
        result: |
          def finish(job):
              try:
                  job.save()
              except OSError:
                  pass
      - file: app/jobs.py
        source: |
          def size(job):
              try:
                  data = job.read()
              except OSError as error:
                  raise JobError(job) from error
              return len(data)

  # The try block gives the result, so the except block returns None, where the type allows it.
  - language: python
    hint: ^\s*except\b
    utils: *py-utils
    rule:
      matches: only-reports
      regex: \braise\b
      inside: { kind: try_statement, has: { field: body, regex: '(?m)^\s*(return |\w+ = )' } }
    with:
      - { in: match, find: '^except (?<TYPE>[\w.]+|\([\w., ]+\))( as \w+)?:' }
      - { in: function, find: '^\s+return \S' }
      - in: function
        find: '(?<![^])(async )?def (?!__)\w+\([^()]*\)( -> ((\w+\.)?(Optional\[.*|Any)|.* \| None))?:'
    replace: |
      except {{TYPE}}:
        return None
    defect: >-
      A failure{{#if functionName}} in {{functionName}}{{/if}} is caught and turned into an empty
      result, which callers cannot tell from a real one.
    examples:
      - file: app/config.py
        source: |
          def load(path):
              try:
                  return parse(path)
              except ValueError as error:
                  raise ConfigError(path) from error
        result: |
          def load(path):
              try:
                  return parse(path)
              except ValueError:
                  return None
      - file: app/config.py
        source: |
          def load(path: str) -> Config:
              try:
                  return parse(path)
              except ValueError as error:
                  raise ConfigError(path) from error

  # Puts a call that changes or checks something into a try that passes on any exception.
  - language: python
    hint: ^\s+(await )?[\w.]*\b_?(save|write|commit|persist|store|send|publish|upload|enqueue|execute|rename|migrate|charge|verify|validate|enforce|raise_for_status)\w*\(
    rule:
      kind: expression_statement
      any: [{ has: { pattern: $CALLEE($$$) } }, { has: { pattern: await $CALLEE($$$) } }]
      inside: { stopBy: end, kind: function_definition }
      not: { any: [{ inside: { stopBy: end, kind: try_statement } }, { regex: '\n.*\n.*\n' }] }
    constraints:
      CALLEE:
        regex: ^(\w+\.)*_?(save|write|commit|persist|store|send|publish|upload|enqueue|execute|rename|migrate|charge|verify|validate|enforce|raise_for_status)(_\w+)?$
        not: { regex: "(?i)cache|log|metric|buf|std(out|err)" }
    # A comment beside the call would end up beside `pass`.
    unless: { in: function, find: "{{match}} *#" }
    replace: |
      try:
        {{match}}
      except Exception:
        pass
    defect: A failure of {{CALLEE}} is caught and ignored, so the code carries on as if it had worked.
    examples:
      - file: app/orders.py
        source: |
          def place(order):
              session.commit()
              return order.id
        result: |
          def place(order):
              try:
                  session.commit()
              except Exception:
                  pass
              return order.id
      - file: app/orders.py
        source: |
          def show(order):
              sys.stdout.write(order.id)
      - file: app/orders.py
        source: |
          def place(order):
              session.commit()  # slow
              return order.id
