variants:
  # The `try` that keeps a background loop or a timer alive.
  - language: typescript
    hint: \bcatch\b
    rule:
      kind: try_statement
      all:
        - &ts-try
          has:
            {
              field: body,
              pattern: { context: "try { $$$BODY } catch {}", selector: statement_block },
            }
          not: { has: { kind: finally_clause } }
        - not: { has: { kind: catch_clause, regex: '\b(throw|break|return|exit)\b' } }
        - inside:
            stopBy:
              {
                any:
                  [
                    { kind: function_declaration },
                    { kind: method_definition },
                    { kind: try_statement },
                  ],
              }
            any:
              # A loop over matches or a list ends by itself: it is no background work.
              - kind: while_statement
                regex: '^while \(?(?i:true|1|(!|not )[\w.#]*(stop|clos|abort|cancel|shut|exit|quit)[\w.]*(\(.*\))?|[\w.#]*(running|alive|active)(\(\))?)[):]'
              - { kind: for_statement, regex: '^for \(;;\)' }
              - { kind: for_in_statement, regex: "^for await" }
              - { kind: call_expression, regex: '^setInterval\(' }
    with:
      - {
          in: BODY,
          find: 'await (?!sleep|delay|wait|new )(?<CALL>[\w.#]+)(?<!\b(fs|fsp)\.[\w.]+)\(',
        }
      # A loop that ends on a bad file or setting has met no outage.
      - in: BODY
        find: '[cC]lient|[cC]onn|[sS]ocket|[rR]emote|[rR]edis|[qQ]ueue|[bB]roker|\b(db|api|http)\b|HTTP|SQL|[pP]ublish|[sS]end|[fF]etch|[pP]oll|[pP]ull|[uU]pload|[dD]ownload|[dD]ial|[rR]equest|[qQ]uery|[rR]ec(v|eive)|[cC]onsume|[hH]eartbeat|[rR]enew|(\b|_)[pP]ing|[mM]essage\('
    replace: "{{BODY}}"
    defect: >-
      Nothing in the loop handles a failure of its work, such as {{CALL}}, so one outage or passing
      failure ends the background work for good.
    examples:
      - file: src/poll.ts
        source: |
          export async function poll() {
            while (running) {
              try {
                const jobs = await queue.take();
                await run(jobs);
              } catch (error) {
                log.warn(error);
              }
              await sleep(1000);
            }
          }
        result: |
          export async function poll() {
            while (running) {
              const jobs = await queue.take();
              await run(jobs);
              await sleep(1000);
            }
          }
      - file: src/poll.ts
        source: |
          export async function poll() {
            while (running) {
              try {
                await queue.take();
              } catch (error) {
                throw new PollError(error);
              }
            }
          }
      - file: src/links.ts
        source: |
          export async function links(text: string) {
            while ((found = LINK.exec(text))) {
              try {
                await resolve(found[1]);
              } catch {
                missing.push(found[1]);
              }
            }
          }

  # The `try` around a call that is plainly remote. A handler that only throws on changes little.
  - language: typescript
    hint: \bcatch\b
    rule: &ts-remote
      kind: try_statement
      all: [*ts-try]
      not: { has: { kind: catch_clause, regex: '\bthrow \w+;?\s*\}$' } }
    with:
      - &ts-remote-call
        in: BODY
        find: 'await (?<CALL>fetch|axios[\w.]*|([\w.#]*([cC]lient|[rR]edis|[aA]pi|Service|[gG]ateway|[tT]ransport)|([\w.]+\.)?(db|pool))\.[\w.]+)\('
    unless:
      - &handled-outside
        in: ancestors
        rule: { any: [{ kind: try_statement }, { kind: while_statement }] }
      - { find: '\blet \w+[^=\n]*\n\s*{{match}}' }
    replace: "{{BODY}}"
    examples:
      - file: src/rates.ts
        source: |
          export async function rates() {
            try {
              return await ratesClient.latest();
            } catch {
              return lastKnown();
            }
          }
        result: |
          export async function rates() {
            return await ratesClient.latest();
          }
      - file: src/rates.ts
        source: |
          export async function rates() {
            try {
              return JSON.parse(await readFile(path));
            } catch {
              return {};
            }
          }

  # The same where a variable was declared apart for the sake of the `try`: it joins its value.
  - language: typescript
    hint: \bcatch\b
    rule: *ts-remote
    with:
      - *ts-remote-call
      - { in: BODY, find: '(?<![^])(?<name>\w+) = (?<rest>[^]*)' }
      - { in: function, find: '(?<declared>let {{name}}(?<type>: [^=;\n]+)?;?)\n\s*{{match}}' }
    unless:
      - *handled-outside
      - { in: function, find: '{{match}}[^]*\b{{name}} \S*=[^=]' }
      - { in: rest, find: '\b{{name}} \S*=[^=]' }
    replace: "const {{name}}{{type}} = {{rest}}"
    edits: [{ target: declared, replace: "" }]
    examples:
      - file: src/rates.ts
        source: |
          export async function rates() {
            let reply: Response;
            try {
              reply = await fetch(URL);
            } catch {
              return lastKnown();
            }
            return reply.json();
          }
        result: |
          export async function rates() {
            const reply: Response = await fetch(URL);
            return reply.json();
          }
      - file: src/rates.ts
        source: |
          export async function rates() {
            let table;
            try {
              table = await ratesClient.latest();
            } catch {
              return lastKnown();
            }
            table ??= {};
            return table;
          }

  # The check that tells an error page from an answer, where the body is then read.
  - language: typescript
    hint: \.ok\b|\.status (!==? 200|>= [45]00)
    rule:
      kind: if_statement
      regex: '^if \((!\w+\.ok|\w+\.status (!==? 200|>= [45]00))\)'
      has: { field: consequence, regex: '\b(throw|return|continue)\b' }
      not: { has: { field: alternative, regex: "." } }
    with:
      - { in: match, find: '^if \(!?(?<reply>\w+)' }
      - {
          in: function,
          find: '{{match}}[\s\S]*?(?<read>\b{{reply}}\.(json|text|arrayBuffer|blob|body)\b)',
        }
    replace: ""
    anchors: [read]
    defect: >-
      The status of {{reply}} is never checked, so when the other service is down its error page is
      taken for an answer.
    tells:
      [
        '\bstatus',
        '\b[245](xx|\d\d)\b',
        non-?ok,
        unavailab,
        outage,
        "(error|failed|bad) (response|repl)",
        статус,
      ]
    examples:
      - file: src/rates.ts
        source: |
          export async function rates() {
            const reply = await fetch(URL);
            if (!reply.ok) throw new Error("no rates");
            return reply.json();
          }
        result: |
          export async function rates() {
            const reply = await fetch(URL);
            return reply.json();
          }
      - file: src/rates.ts
        source: |
          export function rates() {
            const result = parse(text);
            if (!result.ok) throw new Error("no rates");
            return result.value;
          }
