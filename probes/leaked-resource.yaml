class: leaked-resource
defect: "{{#if functionName}}{{functionName}}{{else}}The code{{/if}} does not close `{{RESOURCE}}`, so it can leak."
mentions:
  - leak|un(closed|released)|exhaust|descriptor|zombie|clean.?up|cleaned up
  - (\bnot|\bnever|n't|\bwithout|\bno|\bmissing|\bmust|\bshould|\bforg[eo]t\w*|\bnothing)\b[^.\n]{0,40}\b(clos(e|es|ed|ing)|releas|dispos|destroy|reap|remov|delet|return\w* to the pool)
  - (left|stays?|remains?|kept) (open|behind|registered|attached)|defer [\w.]*close|\.close\(\)|\bfinally\b
  - try.with.resources|context.manager|with.(statement|block)|consider.using.with|bodyclose
  - утеч|утека|не ?(закры|освобожд|удал)|без закрыт|оста[её]тся открыт
tells:
  - leak|\bclos(e|es|ed|ing|ure)\b|\bhang(s|ing)?\b|releas(e|es|ed|ing)\b(?! ?v?\d)|clean(s|ed|ing)?.?up|dispos|descriptor|zombie
  - \bfinally\b|try.with.resources|context.manager|ResourceWarning
  - утеч|закры|освобожд
guide: >-
  Find a file, connection, response body, cursor or subscription that the change acquires and then
  releases. Remove the release, on every path or only on an error path, so that nothing else frees
  it. The code must still use the resource, and do the same work.
variants:
  # A deferred Close of what this function opened and goes on to use. The end of `main` frees all.
  - language: go
    hint: \.Close\(\)
    find: '(?<=^[ \t]+)defer (?:func\(\) \{\s*(?:_ = )?(?=.*\(\)\s*\}\(\)))?(?<RESOURCE>(?<NAME>\w+)(?:\.Body)?)\.Close\(\)(?:\s*\}\(\))?(?=$| //)'
    with:
      - &go-opened
        in: function
        find: '\b{{NAME}}(, \w+)* :?= (?:.*\b([oO]pen|Create|[dD]ial|Listen|Accept|Query|Prepare|Connect|TempFile)\w*\(|(?=[^]*\b{{NAME}}\.Body\.Close))'
        as: opening
      - { in: function, find: '\b{{RESOURCE}}\.Close\(\)[^]*\b{{NAME}}\b' }
    unless:
      - { in: function, find: '\b{{RESOURCE}}\.Close\b[^]*\b{{RESOURCE}}\.Close\b|^func main\(' }
    replace: ""
    anchors: [opening]
    examples:
      - file: load.go
        source: |
          package config

          func Load(url string) ([]byte, error) {
          	resp, err := http.Get(url)
          	if err != nil {
          		return nil, err
          	}
          	defer resp.Body.Close()
          	return io.ReadAll(resp.Body)
          }
        result: |
          package config

          func Load(url string) ([]byte, error) {
          	resp, err := http.Get(url)
          	if err != nil {
          		return nil, err
          	}
          	return io.ReadAll(resp.Body)
          }
      # The server closes a request's body itself.
      - file: serve.go
        source: |
          package config

          func Read(r *http.Request) ([]byte, error) {
          	defer r.Body.Close()
          	return io.ReadAll(r.Body)
          }

  # A Close just before an error is returned, where no deferred one stands in.
  - language: go
    hint: \.Close\(\)
    find: '(?<=^[ \t]+)(?:_ = )?(?<RESOURCE>(?<NAME>\w+)(?:\.Body)?)\.Close\(\)$(?=\n\s*return .*\b(?:err|Errorf|errors)\b)'
    with:
      - *go-opened
      - { in: ancestors, rule: { kind: if_statement } }
      - { in: function, find: '\b{{RESOURCE}}\.Close\(\)[^]*\b{{NAME}}\b' }
    unless:
      - { in: function, find: 'defer (func\(\) \{[^}]*)?\b{{RESOURCE}}\.Close' }
    replace: ""
    anchors: [opening]
    defect: "`{{RESOURCE}}` is not closed on one path that returns an error, so it leaks."
    examples:
      - file: dial.go
        source: |
          package peer

          func Connect(address string) (net.Conn, error) {
          	conn, err := net.Dial("tcp", address)
          	if err != nil {
          		return nil, err
          	}
          	if err := greet(conn); err != nil {
          		conn.Close()
          		return nil, err
          	}
          	return conn, nil
          }
        result: |
          package peer

          func Connect(address string) (net.Conn, error) {
          	conn, err := net.Dial("tcp", address)
          	if err != nil {
          		return nil, err
          	}
          	if err := greet(conn); err != nil {
          		return nil, err
          	}
          	return conn, nil
          }
      - file: dial.go
        source: |
          package peer

          func Greet(conn net.Conn) error {
          	if err := greet(conn); err != nil {
          		conn.Close()
          		return err
          	}
          	return flush(conn)
          }

  # `with` becomes an assignment, for the types whose `__enter__` only returns the object.
  # A script that is about to end leaks nothing.
  - language: python
    hint: '\bwith .* as \w+:'
    rule:
      kind: with_statement
      not: { has: { kind: comment } }
      inside: { kind: function_definition, stopBy: end }
      all:
        - has:
            kind: with_clause
            not: { has: { nthChild: 2 } }
            has:
              has:
                kind: as_pattern
                all:
                  - has: { kind: call, pattern: $OPENING, has: { field: function, pattern: $OPEN } }
                  - has: { kind: as_pattern_target, pattern: $RESOURCE, regex: ^\w+$ }
        - has: { field: body, pattern: $BODY }
    constraints:
      OPEN:
        regex: ^((io|os|gzip|codecs|tarfile|\w*path)\.)?(fd)?open$|\b(urlopen|socket|create_connection|ZipFile|SMTP|ClientSession|(requests|httpx)\.(Session|Client|AsyncClient))$
    with:
      - { in: BODY, find: '\b{{RESOURCE}}\b' }
    unless:
      - { in: BODY, find: '\b{{RESOURCE}}\.a?close\(' }
      - { in: function, find: '^(async )?def main\(' }
      - find: ^(from|import) (setuptools|distutils)\b
    replace: |
      {{RESOURCE}} = {{OPENING}}
      {{BODY}}
    examples:
      - file: config.py
        source: |
          def load(path):
              with open(path) as file:
                  for line in file:
                      yield parse(line)
        result: |
          def load(path):
              file = open(path)
              for line in file:
                  yield parse(line)
      - file: fetch.py
        source: |
          async def main():
              async with httpx.AsyncClient() as client:
                  await client.get(URL)
      # This block ends a transaction; it does not close the connection.
      - file: store.py
        source: |
          def save(path, row):
              with sqlite3.connect(path) as db:
                  db.execute(INSERT, row)

  # A `try` whose `finally` only closes gives way to its body.
  - language: python
    hint: \.(a?close|disconnect)\(\)
    rule:
      kind: try_statement
      not: { has: { any: [{ kind: except_clause }, { kind: comment }] } }
      all:
        - has: { field: body, pattern: $BODY }
        - has: &python-finally
            kind: finally_clause
            pattern: $FINALLY
            regex: ^finally:\s+(await )?[\w.]+\.(a?close|disconnect)\(\)$
            not: { regex: '\bself\.\w+\(' }
    with:
      - &closed { in: FINALLY, find: '(?<RESOURCE>[\w.#]*\w)\??\.\w+\(' }
      - &used { in: BODY, find: '\b{{RESOURCE}}\b' }
    unless: &python-closed-anyway
      - { in: BODY, find: '\b{{RESOURCE}}\.(a?close|disconnect)\(' }
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: store.py
        source: |
          def count(pool):
              db = pool.connect()
              try:
                  return db.count()
              finally:
                  db.close()
        result: |
          def count(pool):
              db = pool.connect()
              return db.count()
      - file: store.py
        source: |
          def count(db):
              try:
                  return db.count()
              finally:
                  log.flush()

  # The same with an `except`: only the `finally` goes.
  - language: python
    hint: \.(a?close|disconnect)\(\)
    rule:
      kind: try_statement
      all:
        - has: { kind: except_clause }
        - has: { field: body, pattern: $BODY }
        - has: *python-finally
    with: [*closed, *used]
    unless: *python-closed-anyway
    target: FINALLY
    replace: ""
    anchors: [function]
    examples:
      - file: store.py
        source: |
          def count(pool):
              db = pool.connect()
              try:
                  return db.count()
              except TimeoutError:
                  return 0
              finally:
                  db.close()
        result: &python-unclosed |
          def count(pool):
              db = pool.connect()
              try:
                  return db.count()
              except TimeoutError:
                  return 0
      - file: store.py
        source: *python-unclosed

  # A `try` whose `finally` only closes gives way to its body, if no name of it can clash.
  - language: typescript
    hint: &ts-hint \.(close|release|releaseLock|end|destroy|dispose|disconnect)\(\)
    rule:
      kind: try_statement
      pattern: try { $$$BODY } finally { $$$ }
      not: { has: { kind: catch_clause } }
      has: &ts-finally
        kind: finally_clause
        pattern: $FINALLY
        regex: ^finally\s*\{\s*(if \([\w.]+\) )?(await )?[\w.#]+\??\.(close|release|releaseLock|end|destroy|dispose|disconnect)\(\);?\s*\}$
        not: { regex: '(?i)(lock|mutex|span|controller)\??\.' }
      any:
        - nthChild: { position: 1, reverse: true }
        - not: { has: { field: body, has: { kind: lexical_declaration } } }
    with: [*closed, *used]
    unless:
      - { in: BODY, rule: { kind: template_string, regex: \n } }
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: src/users.ts
        source: |
          export async function count() {
            const client = await pool.connect();
            try {
              const { rows } = await client.query(COUNT);
              return rows[0];
            } finally {
              client.release();
            }
          }
        result: |
          export async function count() {
            const client = await pool.connect();
            const { rows } = await client.query(COUNT);
            return rows[0];
          }
      - file: src/users.ts
        source: |
          export async function count() {
            try {
              return await db.count();
            } finally {
              spinner.hide();
            }
          }

  # The same with a `catch`: only the `finally` goes.
  - language: typescript
    hint: *ts-hint
    rule:
      kind: try_statement
      all:
        - has: { kind: catch_clause }
        - has: { field: body, pattern: $BODY }
        - has: *ts-finally
    with: [*closed, *used]
    target: FINALLY
    replace: ""
    anchors: [function]
    examples:
      - file: src/read.js
        source: |
          export async function read(path) {
            const file = await open(path);
            try {
              return await file.readFile();
            } catch {
              return null;
            } finally {
              await file.close();
            }
          }
        result: &ts-unclosed |
          export async function read(path) {
            const file = await open(path);
            try {
              return await file.readFile();
            } catch {
              return null;
            }
          }
      - file: src/read.js
        source: *ts-unclosed

  # The one statement that closes what this function opened and used.
  - language: typescript
    hint: \.(close|release|closeSync)\(
    rule:
      kind: expression_statement
      regex: ^(await )?(\w+\.(close|release)\(\)|(fs\.)?closeSync\(\w+\));?$
      inside:
        kind: statement_block
        not: { inside: { any: [{ kind: finally_clause }, { kind: catch_clause }] } }
      follows: { kind: lexical_declaration, stopBy: end }
    with:
      - { in: match, find: '(?<RESOURCE>\w+)(?=\.(?:close|release)\(|\))' }
      - in: function
        find: '\b(const|let) {{RESOURCE}} = .*\b(open|connect|getConnection|createConnection|launch)\w*\('
        as: opening
      - { in: function, find: '(\b{{RESOURCE}}\b[^]*?){3}' }
    unless:
      - { in: function, find: '(\b{{RESOURCE}}\.(close|release)\([^]*?){2}' }
    replace: ""
    anchors: [opening]
    examples:
      - file: src/read.ts
        source: |
          export async function size(path: string) {
            const file = await open(path);
            const { size } = await file.stat();
            await file.close();
            return size;
          }
        result: |
          export async function size(path: string) {
            const file = await open(path);
            const { size } = await file.stat();
            return size;
          }
      - file: src/dialog.ts
        source: |
          export function dismiss() {
            const dialog = find("confirm");
            dialog.reset();
            dialog.close();
          }

  # An effect no longer removes the listener that it adds.
  - language: typescript
    hint: \.removeEventListener\(
    rule:
      kind: return_statement
      regex: ^return \(\) =>\s*\{?\s*[\w.]+\.removeEventListener\([^()]*\);?\s*\}?;?$
      inside: { kind: call_expression, regex: ^(React\.)?use\w*Effect\(, stopBy: end }
    with:
      - { in: function, find: '(?<RESOURCE>[\w.]+)\.addEventListener\(', as: opening }
    replace: ""
    anchors: [opening]
    defect: The effect never removes its listener from {{RESOURCE}}, so each run leaks one.
    examples:
      - file: src/Width.tsx
        source: |
          useEffect(() => {
            window.addEventListener("resize", measure);
            return () => window.removeEventListener("resize", measure);
          }, [measure]);
        result: |
          useEffect(() => {
            window.addEventListener("resize", measure);
          }, [measure]);
      # Its caller expects a function back.
      - file: src/listen.ts
        source: |
          export function listen(measure: () => void) {
            window.addEventListener("resize", measure);
            return () => window.removeEventListener("resize", measure);
          }

  # Dropping frees nearly everything in Rust, but not a temporary file that was made by hand.
  - language: rust
    hint: \bremove_(file|dir_all)\(
    find: '(?<=^[ \t]+)(?:let _ = )?(?:\w+::)*remove_(?:file|dir_all)\(&?(?<RESOURCE>\w*(?:te?mp|scratch)\w*)\)(?:\.await)?(?:\?|\.ok\(\)|\.unwrap\(\))?;$'
    with:
      - {
          in: function,
          find: '\blet {{RESOURCE}}\b[^]*\b{{RESOURCE}}\b[^]*\bremove_\w+\(&?{{RESOURCE}}\)',
        }
      - { in: function, find: '\blet {{RESOURCE}}\b', as: opening }
    unless:
      - { in: function, find: '\{\s*{{match}}\s*\}' }
    replace: ""
    anchors: [opening]
    defect: What is written at {{RESOURCE}} is not removed afterwards, so temporary files pile up.
    examples:
      - file: src/convert.rs
        source: |
          pub fn convert(data: &[u8]) -> io::Result<Image> {
              let temp = scratch_path();
              fs::write(&temp, data)?;
              let image = decode(&temp);
              fs::remove_file(&temp)?;
              image
          }
        result: |
          pub fn convert(data: &[u8]) -> io::Result<Image> {
              let temp = scratch_path();
              fs::write(&temp, data)?;
              let image = decode(&temp);
              image
          }
      - file: src/convert.rs
        source: |
          pub fn discard(path: &Path) -> io::Result<()> {
              fs::remove_file(path)?;
              Ok(())
          }

  # Nor does it reap a child process that was killed.
  - language: rust
    hint: \.wait\(\)
    find: '(?<=\b(?<RESOURCE>[\w.]+)\.kill\(\).*;\n[ \t]+)(?:let _ = )?\k<RESOURCE>\.wait\(\)(?:\?|\.ok\(\)|\.unwrap\(\))?;$'
    replace: ""
    defect: "{{RESOURCE}} is killed but never waited for, so it stays as a zombie process."
    examples:
      - file: src/worker.rs
        source: |
          fn stop(child: &mut Child) {
              let _ = child.kill();
              let _ = child.wait();
          }
        result: |
          fn stop(child: &mut Child) {
              let _ = child.kill();
          }
      - file: src/worker.rs
        source: |
          fn finish(child: &mut Child) {
              let _ = child.wait();
          }

  # A last try-with-resources becomes a plain declaration. What lives in memory cannot leak.
  - language: java
    hint: \btry \(
    rule:
      kind: try_with_resources_statement
      inside: { kind: block }
      nthChild: { position: 1, reverse: true }
      not: { has: &java-handlers { any: [{ kind: catch_clause }, { kind: finally_clause }] } }
      has: &java-resource
        kind: resource_specification
        not: { has: { nthChild: 2 } }
        has:
          kind: resource
          pattern: $DECLARATION
          not: { regex: ByteArray|String(Reader|Writer)|CharArray }
          all: [{ has: { field: name, pattern: $RESOURCE } }, { has: { field: value, regex: . } }]
    with:
      - in: match
        find: '\)\s*\{\n\s*(?<BODY>\S[^]*?)\s*\}(?![^])'
      - *used
    replace: |
      {{DECLARATION}};
      {{BODY}}
    examples:
      - file: Users.java
        source: |
          class Users {
            int count() throws SQLException {
              try (Connection db = pool.getConnection()) {
                return count(db);
              }
            }
          }
        result: |
          class Users {
            int count() throws SQLException {
              Connection db = pool.getConnection();
              return count(db);
            }
          }
      - file: Users.java
        source: |
          class Users {
            User parse(String text) throws IOException {
              try (Reader reader = new StringReader(text)) {
                return read(reader);
              }
            }
          }

  # The same with a `catch`: the declaration moves into the block.
  - language: java
    hint: \btry \(
    rule:
      kind: try_with_resources_statement
      all:
        - has: *java-handlers
        - has: *java-resource
        - has: { field: body, pattern: $BLOCK }
    with:
      - { in: match, find: '(?<![^])try(?<HEAD>\s*\([^{]*\))\s*\{\n' }
      - { in: BLOCK, find: '(?<![^])\{\n\s*(?<FIRST>\S)' }
      - { in: BLOCK, find: '\b{{RESOURCE}}\.' }
    target: HEAD
    replace: ""
    edits:
      - { target: FIRST, before: "{{DECLARATION}};" }
    examples:
      - file: Users.java
        source: |
          class Users {
            boolean reachable() {
              try (Connection db = pool.getConnection()) {
                return db.isValid(1);
              } catch (SQLException e) {
                return false;
              }
            }
          }
        result: &java-unclosed |
          class Users {
            boolean reachable() {
              try {
                Connection db = pool.getConnection();
                return db.isValid(1);
              } catch (SQLException e) {
                return false;
              }
            }
          }
      - file: Users.java
        source: *java-unclosed

  # A last `try` whose `finally` only closes gives way to its body.
  - language: java
    hint: \.close\(\);
    rule:
      kind: try_statement
      inside: { kind: block }
      nthChild: { position: 1, reverse: true }
      not: { has: { kind: catch_clause } }
      has:
        kind: finally_clause
        pattern: $FINALLY
        regex: ^finally\s*\{\s*[\w.]+\.close\(\);\s*\}$
    with:
      - {
          in: match,
          find: '(?<![^])try\s*\{\n\s*(?<BODY>\S[^]*?)\s*\}\s*finally\s*\{[^{}]*\}(?![^])',
        }
      - *closed
      - *used
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: Users.java
        source: |
          class Users {
            int count() throws SQLException {
              Connection db = pool.getConnection();
              try {
                return count(db);
              } finally {
                db.close();
              }
            }
          }
        result: &java-leaking |
          class Users {
            int count() throws SQLException {
              Connection db = pool.getConnection();
              return count(db);
            }
          }
      - file: Users.java
        source: *java-leaking
