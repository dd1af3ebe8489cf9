class: dropped-lock
defect: >-
  {{#if functionName}}{{functionName}}{{else}}The code{{/if}} uses shared state without taking
  the lock `{{LOCK}}`, so concurrent callers can race.
mentions:
  - \b(un)?r?lock(s|ed|ing)?\b|mutex|\bmu\b|semaphore|runExclusive
  - \brac(e|es|y|ing)\b|lost update|critical section|mutual exclusion|interleav
  - synchroni[sz]|(thread|goroutine).?(un)?safe|un(guarded|protected)|concurren|atomic
  - гонк|блокировк|мьютекс|синхрониз|потокобезопас|конкурент|одновременн
tells:
  - (\b|_|dead|un)r?lock(s|ed|ing)?\b|mutex|\bmu\b|\brac(e|es|y)\b|synchroni[sz]|(thread|goroutine).?safe
  - concurren|critical section|\b(guard|protect)(s|ed)\b|exclusive
  - гонк|блокировк|мьютекс|синхрониз|потокобезопас
guide: >-
  Find state that several threads or tasks share and that the change reads or writes under a lock.
  Remove the taking and the releasing of that lock in this one place, and leave the other places
  locked. Do not choose code that waits on the lock's condition.
variants:
  # A lock held to the function's end. Taken elsewhere too, so that the mutex is not left unused.
  - language: go
    hint: \.R?Lock\(\)
    find: '(?<=^[ \t]+)(?<LOCK>(?:\w+\.)*(?<NAME>\w+))\.R?Lock\(\)\n\s*defer \k<LOCK>\.R?Unlock\(\)$(?!\s*\})'
    with: &go-locked-elsewhere
      - find: '\b{{NAME}}\.R?Lock\(\)[^]*\b{{NAME}}\.R?Lock\(\)'
    unless:
      - { in: function, find: '(?<!defer )\b{{LOCK}}\.R?Unlock\(|\.Wait\(\)' }
    replace: ""
    anchors: [function]
    examples:
      - file: counter.go
        parent: &go-reader |
          package stats

          func (c *Counter) Get(key string) int {
          	c.mu.RLock()
          	defer c.mu.RUnlock()
          	return c.counts[key]
          }
        source: |
          package stats

          func (c *Counter) Add(key string) {
          	c.mu.Lock()
          	defer c.mu.Unlock()

          	c.counts[key]++
          }

          func (c *Counter) Get(key string) int {
          	c.mu.RLock()
          	defer c.mu.RUnlock()
          	return c.counts[key]
          }
        result: |
          package stats

          func (c *Counter) Add(key string) {
          	c.counts[key]++
          }

          func (c *Counter) Get(key string) int {
          	c.mu.RLock()
          	defer c.mu.RUnlock()
          	return c.counts[key]
          }
      - file: counter.go
        source: *go-reader

  # A lock around some statements of one block, with no other way out that unlocks.
  - language: go
    hint: \.R?Lock\(\)
    find: '(?<=^(?<INDENT>[ \t]+))(?<LOCK>(?:\w+\.)*(?<NAME>\w+))\.R?Lock\(\)\n\k<INDENT>(?<BODY>\S.*(?:\n+\k<INDENT>.+){0,30}?)\n+\k<INDENT>\k<LOCK>\.R?Unlock\(\)$'
    with: *go-locked-elsewhere
    unless:
      - { in: BODY, find: '\b{{LOCK}}\.R?(Unl|L)ock\(|\.Wait\(\)' }
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: counter.go
        parent: *go-reader
        source: |
          package stats

          func (c *Counter) Add(key string) {
          	c.mu.Lock()
          	c.counts[key]++
          	c.mu.Unlock()
          }

          func (c *Counter) Get(key string) int {
          	c.mu.RLock()
          	defer c.mu.RUnlock()
          	return c.counts[key]
          }
        result: |
          package stats

          func (c *Counter) Add(key string) {
          	c.counts[key]++
          }

          func (c *Counter) Get(key string) int {
          	c.mu.RLock()
          	defer c.mu.RUnlock()
          	return c.counts[key]
          }
      - file: queue.go
        source: |
          package queue

          func (q *Queue) Drain() {
          	q.mu.Lock()
          	for q.size > 0 {
          		q.empty.Wait()
          	}
          	q.mu.Unlock()
          }
      - file: counter.go
        message: Fix a data race
        source: |
          package stats

          func (c *Counter) Add(key string) {
          	c.mu.Lock()
          	c.counts[key]++
          	c.mu.Unlock()
          }

          func (c *Counter) Reset() {
          	c.mu.Lock()
          	clear(c.counts)
          	c.mu.Unlock()
          }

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
        source: &python-only-use |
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

  # An exclusive callback gives way to its body. With no `await` in it, nothing could interleave.
  - language: typescript
    hint: \b(runExclusive|withLock|acquire|request)\(.*\basync\b
    rule:
      any:
        - pattern: return $LOCK.$RUN($$$, async () => { $$$BODY })
        - pattern: return $LOCK.$RUN(async () => { $$$BODY })
        - pattern: return await $LOCK.$RUN(async () => { $$$BODY })
        - kind: expression_statement
          has: { pattern: "await $LOCK.$RUN(async () => { $$$BODY })" }
          nthChild: { position: 1, reverse: true }
          not: { regex: \breturn\b }
      inside: { kind: statement_block }
    constraints:
      LOCK: { regex: '(?i)(mutex|(\b|_)lock)s?$|(?-i)[a-z]Locks?$' }
      RUN: { regex: ^(runExclusive|withLock|acquire|request)$ }
    with:
      - { in: BODY, find: \bawait\b }
      - { in: function, find: '^(?<![^])[\w ]*\basync\b' }
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: src/account.ts
        source: |
          export async function deposit(amount: number) {
            return mutex.runExclusive(async () => {
              const balance = await store.read();
              await store.write(balance + amount);
            });
          }
        result: |
          export async function deposit(amount: number) {
            const balance = await store.read();
            await store.write(balance + amount);
          }
      - file: src/account.ts
        source: |
          export async function deposit(amount: number) {
            return mutex.runExclusive(async () => {
              balance += amount;
            });
          }

  # The same, spelt with `acquire` and a `finally` that only releases.
  - language: typescript
    hint: \bawait .*\.(acquire|lock)\(
    find: '(?<=^(?<INDENT>[ \t]+))(?:const \w+ = )?await (?<LOCK>[\w.#]*(?:[mM]utex|\block|Lock))\.(?:acquire|lock)\(.*\);?\n+\k<INDENT>try \{\n[ \t]+(?<BODY>\S.*(?:\n+\k<INDENT>[ \t].+)*)\n\k<INDENT>\} finally \{\n[ \t]+(?:await )?[\w.#]*(?:release|unlock)\w*\(.*\);?\n\k<INDENT>\}$'
    with:
      - { in: BODY, find: \bawait\b }
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: src/account.js
        source: |
          export async function deposit(amount) {
            const release = await mutex.acquire();
            try {
              const balance = await store.read();
              await store.write(balance + amount);
            } finally {
              release();
            }
          }
        result: |
          export async function deposit(amount) {
            const balance = await store.read();
            await store.write(balance + amount);
          }
      - file: src/account.js
        source: |
          export async function deposit(amount) {
            const client = await pool.acquire();
            try {
              await client.add(amount);
            } finally {
              client.release();
            }
          }

  # A guard that is only held. A mutex that owns its data cannot be left out and still compile.
  - language: rust
    hint: let _\w+ = .*\.(lock|read|write)\(\)
    find: '(?<=^[ \t]+)let (?<GUARD>_\w+) = (?<LOCK>[\w.:]+)\.(?:lock|read|write)\(\)(?:\.await|\.unwrap\(\)|\.expect\(.*\))?;$'
    unless:
      - { in: function, find: '\b{{GUARD}}\b[^]*\b{{GUARD}}\b' }
    replace: ""
    anchors: [function]
    examples:
      - file: src/log.rs
        source: |
          pub fn append(&self, line: &str) -> io::Result<()> {
              let _guard = self.writing.lock().unwrap();
              let old = fs::read_to_string(&self.path)?;
              fs::write(&self.path, old + line)
          }
        result: |
          pub fn append(&self, line: &str) -> io::Result<()> {
              let old = fs::read_to_string(&self.path)?;
              fs::write(&self.path, old + line)
          }
      - file: src/log.rs
        source: |
          pub fn append(&self, line: String) {
              let mut lines = self.lines.lock().unwrap();
              lines.push(line);
          }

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
