class: swallowed-error
defect: An error is caught and ignored, so the failure goes unnoticed.
mentions:
  - swallow|silent|silenc|suppress|discard|\bignor|unchecked|unnoticed
  - empty\W+(\w+\W+)?(catch|except|block|handler|branch)|no-empty|(catch|except)\W+(\w+ ){0,2}(is |left )?empty
  - (error|exception|failure|rejection|\berr\b|result).{0,40}(not|never|n't|no longer) (be )?(checked|handled|returned|reported|propagated|logged|surfaced|re-?thrown|re-?raised)
  - (hides?|hidden|masks?|masked|drops?|dropped|loses?|lost|eats?)\b.{0,30}(error|exception|failure)
  - (error|exception|failure)s?\b.{0,30}\b(hidden|masked|dropped|lost|eaten)
  - errcheck|nilerr|try.except.pass|except\W.{0,30}\bpass\b|(returns?|reports?) (nil|success|ok\b)
  - проглат|проглоч|глота|глуш|подавл|игнорир|молча|пуст\S+ (блок|catch|except)|ошибк\S+ (не (провер|обраб|возвращ|лог)|теря|скрыва)
tells:
  - re-?throw|re-?rais|swallow|propagat|bubble
  - \b(handl|report|surfac|log|throw|rais|return|catch|check|wrap|show|print)\w* .{0,40}\b(err|errors?|failures?|exceptions?)\b
  - error.handling|\b(throws?|raises?|warn\w*)\b
guide: >-
  Find one place where the change reports, returns or rethrows the failure of something that
  matters (a write, a request, a check), and make it ignore the error and carry on as if all were
  well. Leave clean-up and other best-effort calls alone: ignoring their errors is often right.
  The code must still compile, with every variable assigned and every path returning.
variants:
  # Empties a catch block that does nothing but report. Control then falls out of it, which the
  # compiler refuses if the try block was to assign a variable or give the function its result.
  - language: typescript
    hint: \bcatch\b
    utils: &ts-utils
      reports:
        any:
          - kind: throw_statement
          - kind: expression_statement
            regex: (?i)^(await )?[\w.?#]*(err|warn|fatal|reject|fail|report|console\.log)\w*(\?\.)?\(
          - kind: return_statement
            regex: (?i)^return [\w.?#]*(err|reject|fail|next)\w*\(|\b50\d\b
      passes-on:
        kind: expression_statement
        has: { kind: call_expression, has: { field: arguments, regex: '\b(e|err|error|cause)\b' } }
      only-reports:
        kind: statement_block
        has: { stopBy: end, any: [{ matches: reports }, { matches: passes-on }] }
        not:
          any:
            - regex: (?i)debug|\bcontinue\b|instanceof Promise
            # The code says that it copes with the failure.
            - &copes {
                regex: '(?i)\b(trying|retrying|fall(ing|s)?.?back|skipping|ignoring|instead)\b',
              }
            - has:
                stopBy: end
                kind: expression_statement
                not:
                  any: [{ matches: reports }, { matches: passes-on }, { regex: ^process\.exit }]
      only-logs:
        kind: statement_block
        not: { regex: '\b(throw|return|break|exit)\b' }
        regex: (?i)\.(error|warn|log)\(
      assigns:
        has:
          stopBy: end
          kind: assignment_expression
          has:
            {
              field: left,
              not: { any: [{ kind: member_expression }, { kind: subscript_expression }] },
            }
      gives-result:
        has: { stopBy: end, kind: return_statement, regex: "^return [^;]" }
    rule:
      kind: catch_clause
      has: { field: body, matches: only-reports }
      not:
        any:
          - precedes: { kind: finally_clause }
          # Ignoring a failure to clean up is often right.
          - &cleans-up
            inside:
              {
                has:
                  {
                    field: body,
                    regex: '^[^;]{0,120}\b(close|destroy|disconnect|dispose|quit|shutdown|unlink)\w*\([^;\n]*;?[\s}]*$',
                  },
              }
      any:
        - has: { field: body, matches: only-logs }
        - inside:
            kind: try_statement
            not: { has: { field: body, matches: assigns } }
            any:
              - not: { has: { stopBy: end, kind: return_statement, regex: "^return [^;]" } }
              - precedes: { stopBy: end, kind: return_statement }
              - has: { field: body, not: { matches: gives-result } }
                inside: { kind: statement_block, inside: { regex: '^[^{]*\): (Promise<)?void\b' } }
    # In two parts, since a diff often counts the closing brace among the old lines.
    with: { in: match, find: '(?<![^])(?<HEAD>catch[^{]*\{\s*)(?<REST>[^]+)' }
    target: HEAD
    replace: catch {
    edits: [{ target: REST, replace: "}" }]
    defect: &emptied >-
      The catch block{{#if functionName}} in {{functionName}}{{/if}} is empty, so a failure goes
      unreported and the code carries on.
    examples:
      - file: src/load.ts
        source: |
          import { ConfigError } from "./errors";
          import { read } from "./read";

          export async function load(path: string) {
            try {
              await read(path);
            } catch (error) {
              throw new ConfigError(path, error);
            }
          }
        result: |
          import { read } from "./read";

          export async function load(path: string) {
            try {
              await read(path);
            } catch {}
          }
      - file: src/show.ts
        parent: |
          export function show(box: Box) {
            if (box.open) {
              box.paint();
            }
          }
        source: |
          export function show(box: Box) {
            if (box.open) {
              try {
                box.paint();
              } catch (error) {
                if (!box.gone) {
                  throw error;
                }
              }
            }
          }
        result: |
          export function show(box: Box) {
            if (box.open) {
              try {
                box.paint();
              } catch {}
            }
          }
      - file: src/load.ts
        source: |
          export function parse(text: string): Config {
            try {
              return JSON.parse(text);
            } catch (error) {
              throw new ConfigError(error);
            }
          }

          export function port(text: string): number {
            let config: Config;
            try {
              config = parse(text);
            } catch (error) {
              throw new UsageError(error);
            }
            return config.port;
          }

  # Puts a call that changes or checks something into a try with an empty catch.
  - language: typescript
    hint: ^\s*await |FileSync\(
    rule:
      kind: expression_statement
      inside: { kind: statement_block }
      not: { inside: { stopBy: end, kind: try_statement } }
      any:
        [
          { has: { pattern: await $CALLEE($$$) } },
          { has: { pattern: $CALLEE($$$), regex: '^[\w.]+FileSync\(' } },
        ]
    constraints:
      CALLEE:
        regex: ^([\w#]+\.)*#?(save|write|appendFile|insert|update|upsert|commit|persist|store|put|send|publish|upload|create|copy|rename|migrate|charge|verify|validate|authori[sz]e)([A-Z]\w*)?$
        not: { regex: (?i)cache|log|metric }
    unless:
      - { in: match, find: '\n.*\n.*\n.*\n' }
    replace: |
      try {
        {{match}}
      } catch {}
    defect: &wrapped A failure of {{CALLEE}} is caught and ignored, so the code carries on as if it had worked.
    examples:
      - file: src/orders.js
        source: |
          export async function place(order) {
            await store.saveOrder(order)
            return order.id
          }
        result: |
          export async function place(order) {
            try {
              await store.saveOrder(order)
            } catch {}
            return order.id
          }
      - file: src/orders.js
        source: |
          export async function stop() {
            await store.close()
          }

  # The try block gives the function its result, so the catch block returns an empty one.
  - language: typescript
    fallback: true
    hint: \bcatch\b
    utils: *ts-utils
    rule:
      kind: catch_clause
      has: { field: body, matches: only-reports, regex: \bthrow\b }
      inside: { kind: try_statement, has: { field: body, matches: gives-result } }
    with:
      # Without a declared type, only JavaScript's callers are sure to take null.
      - in: function
        find: '(?<![^])[^{]*\)(?:: (?:Promise<)?(?<TYPE>boolean|\w+\[\]|\w+ \| (?:null|undefined)|unknown|any)>?)? (?:=> )?\{'
    unless:
      - {
          in: file,
          find: '{{#if TYPE}}(?!){{else if (matches file "jsx?$")}}(?!){{else}}(await|return|=) (this\.)?{{functionName}}\({{/if}}',
        }
    replace: |
      catch {
        return {{#if (matches TYPE "^boolean")}}false{{else if (matches TYPE "\[")}}[]{{else if (matches TYPE "undefined")}}undefined{{else}}null{{/if}}{{semi}}
      }
    defect: &blank >-
      A failure{{#if functionName}} in {{functionName}}{{/if}} is caught and turned into an empty
      result, which callers cannot tell from a real one.
    examples:
      - file: src/users.ts
        source: |
          export async function list(): Promise<User[]> {
            try {
              return await db.users();
            } catch (error) {
              throw new StoreError(error);
            }
          }
        result: |
          export async function list(): Promise<User[]> {
            try {
              return await db.users();
            } catch {
              return [];
            }
          }
      - file: src/users.ts
        source: |
          export async function count(): Promise<number> {
            try {
              return await db.count();
            } catch (error) {
              throw new StoreError(error);
            }
          }

  # Empties a promise's rejection handler, where nothing uses the promise's value.
  - language: typescript
    fallback: true
    hint: \.catch\(
    rule:
      pattern: $PROMISE.catch($HANDLER)
      inside:
        any:
          - kind: expression_statement
          - { kind: await_expression, inside: { kind: expression_statement } }
    constraints:
      HANDLER: { regex: '(?i)\bthrow\b|(error|warn|reject|fail)\w*(\(|$)' }
    target: HANDLER
    replace: "() => {}"
    defect: The rejection of {{PROMISE}} is caught and ignored, so the failure goes unreported.
    examples:
      - file: src/main.ts
        source: |
          sync().catch((error) => console.error(error));
        result: |
          sync().catch(() => {});
      - file: src/main.ts
        source: |
          export const user = await load().catch((error) => fail(error));

  # Calls a function without looking at its error. Clean-up is often left unchecked on purpose, and
  # some calls next to never fail.
  - language: go
    hint: if (_, )?err := .*; err != nil
    utils: &go-utils
      reports:
        kind: block
        regex: '^\{\s*(return\b.*\berr\b|return.*Errorf\(|[\w.()]*\.(Error|Fatal)f?\()'
        not: { regex: '\n.*\n.*\n.*\n.*\n|\b(if|continue)\b' }
      matters:
        kind: call_expression
        not:
          regex: '(?i)^[\w.()]*(close|remove|clean|stop|shutdown|rollback|deadline|\.err\(|print|\.stat\(|recover)|^func|^\w\.write|^(filepath\.(rel|abs)|json\.marshal\w*|rand\.\w+|os\.(getwd|hostname|executable))\('
    rule:
      kind: if_statement
      not: { any: [{ has: { field: alternative, regex: . } }, { inside: { kind: if_statement } }] }
      all:
        - has:
            field: initializer
            regex: "^(_, )?err :="
            has: { field: right, has: { pattern: $CALL, matches: matters } }
        - has: { field: condition, regex: ^err != nil$ }
        - has: { field: consequence, matches: reports }
    # Nobody would parse a value and look at neither result.
    unless: { in: CALL, find: '^[\w.]*([pP]arse|Atoi|Compile)\w*\(' }
    replace: "{{CALL}}"
    defect: &unchecked The error from {{CALL}} is dropped, so the code carries on as if the call had worked.
    examples:
      - file: store.go
        source: |
          package store

          import "fmt"

          func Save(tx *Tx) error {
          	if err := tx.Commit(); err != nil {
          		return fmt.Errorf("saving: %w", err)
          	}
          	return nil
          }
        result: |
          package store

          func Save(tx *Tx) error {
          	tx.Commit()
          	return nil
          }
      - file: store.go
        source: |
          package store

          func Done(f *File) error {
          	if err := f.Close(); err != nil {
          		return err
          	}
          	return nil
          }
      - file: pages/link.go
        source: |
          package pages

          func (p *Page) link(text string) error {
          	if _, err := url.Parse(text); err != nil {
          		return err
          	}
          	p.target = text
          	return nil
          }

  # Takes the value and blanks the error. Later code must not lean on this declaration of err.
  - language: go
    hint: ", err := "
    utils: *go-utils
    rule:
      kind: if_statement
      regex: ^if err != nil \{
      has: { field: consequence, matches: reports }
      not:
        any:
          - has: { field: alternative, regex: . }
          - precedes: { stopBy: end, regex: '\berr = |^return\b.*\berr\b' }
      follows:
        kind: short_var_declaration
        regex: '^[a-zA-Z]\w*, err :='
        all:
          - has:
              {
                field: left,
                all:
                  [
                    { has: { nthChild: 1, pattern: $VALUE } },
                    { has: { nthChild: 2, pattern: $ERR } },
                  ],
              }
          - has: { field: right, has: { pattern: $CALL, matches: matters } }
    unless:
      # The value has to be new here, or `:=` is left with nothing to declare.
      - {
          in: function,
          find: '(\b{{VALUE}}(, \w+)* :=|[(,] ?{{VALUE}} [\w*\[]|var {{VALUE}}\b)[^]*\b{{VALUE}}, err :=',
        }
      # A test of the value that comes next mostly refuses the zero value too.
      - { in: function, find: '{{match}}\s*(//.*\s*)*if .*\b{{VALUE}}\b' }
    replace: ""
    edits: [{ target: ERR, replace: _ }]
    defect: *unchecked
    examples:
      - file: port.go
        source: |
          package config

          func Port(text string) (int, error) {
          	port, err := strconv.Atoi(text)
          	if err != nil {
          		return 0, err
          	}
          	return port, nil
          }
        result: |
          package config

          func Port(text string) (int, error) {
          	port, _ := strconv.Atoi(text)
          	return port, nil
          }
      - file: port.go
        source: |
          package config

          func Listen(text string) error {
          	port, err := strconv.Atoi(text)
          	if err != nil {
          		return err
          	}
          	err = bind(port)
          	return err
          }
      - file: pages/size.go
        source: |
          package pages

          func size(text string) (int, error) {
          	count, err := strconv.Atoi(text)
          	if err != nil {
          		return 0, err
          	}
          	if count < 1 {
          		return 0, errSize
          	}
          	return count, nil
          }

  # Sees the error and returns success.
  - language: go
    hint: ^\s*return (\w+, )?err$
    rule:
      kind: if_statement
      regex: '^if [^\n]*\berr != nil \{\s*return (nil, )?err\s*\}$'
    with:
      - { in: match, find: "return (nil, )?(?<ERR>err)$" }
    target: ERR
    replace: nil
    defect: "{{functionName}} returns nil when err is set, so its caller takes the failure for success."
    examples:
      - file: job.go
        source: |
          package job

          func Run() error {
          	err := prepare()
          	if err != nil {
          		return err
          	}
          	return start()
          }
        result: |
          package job

          func Run() error {
          	err := prepare()
          	if err != nil {
          		return nil
          	}
          	return start()
          }
      - file: job.go
        source: |
          package job

          func Run() error {
          	err := prepare()
          	return err
          }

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
            - *copes
        has:
          kind: block
          has: { matches: reports }
          not:
            has:
              nthChild: n
              not: { any: [{ matches: reports }, { kind: comment }, { regex: '^\w+ = ' }] }
    rule:
      matches: only-reports
      not: *cleans-up
      inside:
        kind: try_statement
        not:
          any:
            - has: { field: body, regex: '(?m)^\s*(return |\w+(, \w+)*(: .*)? = )' }
            - has: { kind: else_clause }
    with: &caught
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
    defect: *blank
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
    defect: *wrapped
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

  # Discards a result instead of passing it up. `?` may be all that fixes the type of a conversion.
  - language: rust
    hint: \)(\.await)?\?;
    rule:
      kind: expression_statement
      has: { pattern: $CALL? }
      regex: '^[\w.:]*\b(save|write|flush|sync|commit|persist|store|send|insert|update|execute|create|copy|rename|set|add|check|verify|validate|read_exact|read_to)(_\w+)?\('
      not:
        {
          regex: 'into\b|\.(ok|ok_or\w*|with_context|context|map_err)\(|^(f|fmt|formatter)\.|set_(nodelay|keepalive|color|\w*buffer_size)',
        }
      inside: { kind: block, inside: { stopBy: end, kind: function_item } }
    unless:
      - in: ancestors
        rule: { any: [{ kind: closure_expression }, { kind: async_block }] }
    replace: let _ = {{CALL}};
    defect: *unchecked
    examples:
      - file: src/store.rs
        source: |
          pub fn save(file: &mut File, data: &[u8]) -> io::Result<()> {
              file.write_all(data)?;
              Ok(())
          }
        result: |
          pub fn save(file: &mut File, data: &[u8]) -> io::Result<()> {
              let _ = file.write_all(data);
              Ok(())
          }
      - file: src/store.rs
        source: |
          pub fn show(f: &mut Formatter) -> fmt::Result {
              f.write_str("store")?;
              Ok(())
          }

  # Discards a result whose error was reported.
  - language: rust
    hint: if let Err\(
    rule:
      kind: if_expression
      regex: '^if let Err\(\w+\) = [^{]*\{\s*(return Err\(|(\w+::)?(error|warn|eprintln|bail)!)[^;]*;\s*\}$'
      has: { field: condition, has: { field: value, pattern: $CALL, regex: '\)(\.await)?$' } }
      inside: { kind: expression_statement }
    constraints:
      CALL: { not: { regex: "close|remove|clean|shutdown" } }
    replace: let _ = {{CALL}};
    defect: *unchecked
    examples:
      - file: src/sync.rs
        source: |
          pub fn run(store: &Store) {
              if let Err(error) = store.upload() {
                  error!("upload failed: {error}");
              }
              store.mark_done();
          }
        result: |
          pub fn run(store: &Store) {
              let _ = store.upload();
              store.mark_done();
          }
      - file: src/sync.rs
        source: |
          pub fn run(store: &Store) {
              if let Err(error) = store.upload() {
                  store.retry_later(error);
              }
          }

  # Empties a catch block that only reports. Where the try block assigns a variable, either the
  # compiler or a later check would notice; where it returns, the compiler would miss a `throw`.
  - language: java
    hint: \bcatch \(
    utils: &java-utils
      only-reports:
        kind: catch_clause
        not: { any: [{ regex: '^catch \([^)]*Interrupted' }, *copes] }
        has:
          field: body
          pattern: $BODY
          regex: '(?i)^\{\s*(([\w.()]*\.(error|warn|warning|severe|\w*exception)|\w+\.printStackTrace)\([^;]*;\s*)?(throw [^;]*;\s*)?\}$'
          not: { regex: '^\{\s*\}$' }
    rule:
      matches: only-reports
      not:
        any:
          - inside: { has: { field: body, regex: '(?m)^\s*[\w.]+ = ' } }
          - regex: \bthrow\b
            inside: { has: { field: body, regex: '\b(return|throw)\b' } }
          - *cleans-up
    unless: { in: function, find: '(?<![^])[^({]*\b(close|unregister|shutdown|clean|dispose)\w*\(' }
    target: BODY
    replace: |
      {
      }
    defect: *emptied
    examples:
      - file: src/main/java/Store.java
        source: |
          class Store {
            void save(Order order) {
              try {
                writer.write(order);
              } catch (IOException e) {
                throw new StoreException(e);
              }
            }
          }
        result: |
          class Store {
            void save(Order order) {
              try {
                writer.write(order);
              } catch (IOException e) {
              }
            }
          }
      - file: src/main/java/Store.java
        source: |
          class Store {
            void stop() {
              try {
                if (client.isOpen()) {
                  client.quit();
                }
              } catch (IOException e) {
                log.warn("Could not quit", e);
              }
            }
          }
      - file: src/main/java/Store.java
        source: |
          class Store {
            int size() {
              try {
                return reader.size();
              } catch (IOException e) {
                throw new StoreException(e);
              }
            }
          }
      - file: src/Meters.java
        source: |
          class Meters {
            void unregisterAll() {
              try {
                registry.forget(name);
              } catch (Exception e) {
                log.warn("forget", e);
              }
            }
          }

  # The try block gives the method its result, so the catch block returns null.
  - language: java
    hint: \bcatch \(
    utils: *java-utils
    rule:
      matches: only-reports
      regex: \bthrow\b
      inside:
        has: { field: body, regex: '\breturn ' }
        inside:
          {
            kind: block,
            inside: { kind: method_declaration, has: { field: type, regex: "^[A-Z]" } },
          }
    target: BODY
    replace: |
      {
        return null;
      }
    defect: *blank
    examples:
      - file: src/main/java/Store.java
        source: |
          class Store {
            Order load() {
              try {
                return reader.read();
              } catch (IOException e) {
                throw new StoreException(e);
              }
            }
          }
        result: |
          class Store {
            Order load() {
              try {
                return reader.read();
              } catch (IOException e) {
                return null;
              }
            }
          }
      - file: src/main/java/Store.java
        source: |
          class Store {
            int size() {
              try {
                return reader.size();
              } catch (IOException e) {
                throw new StoreException(e);
              }
            }
          }
