variants:
  # `with lock:` gives way to its body. A condition's `wait` would raise without it.
  - language: python
    hint: (?:[lL]ock|LOCK|mutex)(?:\(.*\))?:$
    rule:
      kind: with_statement
      not: { has: { kind: comment } }
      inside: { kind: function_definition, stopBy: end }
      all:
        - has:
            kind: with_clause
            pattern: $LOCK
            regex: '^[\w.]*((\b|_)([rw]?lock|LOCK|mutex)|[a-z]Lock)(\([^()]*\))?$'
        - has: { field: body, pattern: $BODY, not: { regex: '^pass$|\.(wait|notify)\w*\(' } }
    unless:
      # The file makes the lock and names it only twice: it would be left unused.
      - find: '(?<![^])(?!(?:[^]*?\b{{LOCK}}\b){3})[^]*\b{{LOCK}}(: .+)? = '
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: stats.py
        source: |
          class Counter:
              def add(self, key):
                  with self._lock:
                      count = self.counts.get(key, 0)
                      self.counts[key] = count + 1
        result: |
          class Counter:
              def add(self, key):
                  count = self.counts.get(key, 0)
                  self.counts[key] = count + 1
      - file: stats.py
        source: |
          def measure(work, clock):
              with clock:
                  work()
      - file: stats.py
        source: |
          class Counter:
              def __init__(self):
                  self._lock = Lock()

              def add(self):
                  with self._lock:
                      self.count += 1

  # The same, spelt with `acquire` and `release`.
  - language: python
    hint: \.acquire\(\)
    find: '(?<=^(?<INDENT> +))(?:await )?(?<LOCK>[\w.]*(?:lock|mutex))\.acquire\(\)\n\k<INDENT>try:\n +(?<BODY>\S.*(?:\n+\k<INDENT> .+)*)\n\k<INDENT>finally:\n +\k<LOCK>\.release\(\)$(?!\n+\k<INDENT> )'
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: stats.py
        source: |
          def add(self, key):
              self.lock.acquire()
              try:
                  self.counts[key] += 1
              finally:
                  self.lock.release()
        result: |
          def add(self, key):
              self.counts[key] += 1
      - file: stats.py
        source: |
          def add(self, key):
              self.lock.acquire()
              try:
                  self.counts[key] += 1
              finally:
                  self.lock.release()
                  self.flush()
