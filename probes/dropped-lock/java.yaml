variants:
  # A synchronized block gives way to its body, if no variable of it can clash with a later one.
  - language: java
    hint: \bsynchronized\b
    rule:
      pattern: synchronized ($LOCK) { $$$BODY }
      inside: { kind: block }
      not: { regex: '\b(wait|notify|notifyAll)\(' }
      any:
        - nthChild: { position: 1, reverse: true }
        - not: { has: { kind: block, has: { kind: local_variable_declaration } } }
    unless:
      # One plain assignment is atomic as it is.
      - { in: match, find: &java-one-store '(?<![^])[^;]*\s[\w.]+ = [\w.]+;[^;]*(?![^])' }
      # Double-checked locking would leave the same test twice.
      - { in: function, find: '\bif \((.+)\)[\s{]*(?={{match}})[^]*?\bif \(\1\)' }
      # An object that is only there to be locked would be left unused.
      - find: '(?<![^])(?!(?:[^]*?synchronized\s*\({{LOCK}}\)){2})[^]*\bObject {{LOCK}} = '
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: Counter.java
        source: |
          class Counter {
            void add() {
              synchronized (this) {
                count++;
              }
            }
          }
        result: &java-unlocked |
          class Counter {
            void add() {
              count++;
            }
          }
      - file: Counter.java
        source: |
          class Counter {
            void add() {
              synchronized (this) {
                count++;
                notifyAll();
              }
            }
          }
      - file: Counter.java
        source: |
          class Counter {
            private final Object monitor = new Object();

            void add() {
              synchronized (monitor) {
                count++;
              }
            }
          }
      - file: src/Links.java
        source: |
          class Links {
            Link shared() {
              if (link == null) {
                synchronized (this) {
                  if (link == null) {
                    link = open();
                  }
                }
              }
              return link;
            }
          }

  # A method that changes state stops being synchronized.
  - language: java
    hint: \bsynchronized\b
    find: '\bsynchronized (?<REST>[\w<])'
    with:
      - {
          in: function,
          find: '\+\+|--|^\s*[\w.]+ [-+]?= |\.(add|put|remove|clear|set|poll|offer)\w*\(',
        }
    unless:
      - { in: function, find: '\b(wait|notify|notifyAll)\(' }
      - { in: function, find: *java-one-store }
      - { in: ancestors, rule: { kind: block } }
    replace: "{{REST}}"
    anchors: [function]
    defect: "{{functionName}} changes shared state but is not synchronized, so concurrent callers can race."
    examples:
      - file: Counter.java
        source: |
          class Counter {
            synchronized void add() {
              count++;
            }
          }
        result: *java-unlocked
      - file: Counter.java
        source: |
          class Counter {
            synchronized String name() {
              return "counter";
            }

            synchronized void rename(String name) {
              this.name = name;
            }

            void limit(int limit) {
              synchronized (this) {
                this.limit = limit;
              }
            }
          }

  # An explicit lock and the `finally` that only releases it, at the end of their block.
  - language: java
    hint: \.lock\(\);
    find: '(?<=^(?<INDENT>[ \t]+))(?<LOCK>[\w.()]+)\.lock\(\);\s+try\s+\{\n\s+(?<BODY>\S.*(?:\n+\k<INDENT>[ \t].+)*)\n+\k<INDENT>\}\s+finally\s+\{\s+\k<LOCK>\.unlock\(\);\s+\}$(?=\s+(?:\}|return\b))'
    unless:
      - { in: BODY, find: '\.(await\w*|signal\w*|unlock)\(' }
      - find: '(?<![^])(?!(?:[^]*?\b{{LOCK}}\.){3})[^]*Lock {{LOCK}} = '
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: Counter.java
        source: |
          class Counter {
            void add() {
              lock.lock();
              try {
                count++;
              } finally {
                lock.unlock();
              }
            }
          }
        result: *java-unlocked
      - file: Counter.java
        source: |
          class Counter {
            void add() {
              lock.lock();
              try {
                changed.signalAll();
              } finally {
                lock.unlock();
              }
            }
          }
