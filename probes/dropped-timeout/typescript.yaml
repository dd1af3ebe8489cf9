variants:
  # The options hold nothing but the limit, so they go whole. The first argument may be required.
  - language: typescript
    hint: &ts-hint '\bsignal\b|\btimeout\b\s*[:,}]'
    rule:
      kind: object
      has: &ts-limit
        any: [{ kind: pair }, { kind: shorthand_property_identifier }]
        regex: ^(signal|timeout)\b
        not: { regex: ':\s*(0|null|undefined)$' }
      not: { any: [{ has: { nthChild: 2 } }, { nthChild: 1 }] }
      nthChild: { position: 1, reverse: true }
      inside: &ts-request
        kind: arguments
        inside:
          any:
            - has: { field: function, pattern: $CALL }
            - has: { field: constructor, pattern: $CALL }
    constraints: &ts-callee
      CALL:
        regex: (?i)(fetch\w*|request|axios(\.create)?|\bgot|\.(get|post|put|patch|delete|head|send|query|connect))$
        not: { regex: ^ky\b }
    replace: ""
    defect: &ts-defect >-
      The call to {{CALL}} gets no timeout or abort signal, so nothing ends it when the other side hangs.
    tells:
      &ts-tells [
        "time.?out",
        deadline,
        '\bhang(s|ing)?\b',
        '\babort',
        '\bsignal',
        cancel,
        тайм.?аут,
      ]
    examples:
      - file: src/prices.js
        source: |
          const TIMEOUT_MS = 5000;

          export const prices = (url) => fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
        result: |
          export const prices = (url) => fetch(url);
      - file: src/menu.js
        source: |
          button.addEventListener("click", open, { signal: controller.signal });

  # The limit is one option among others.
  - language: typescript
    hint: *ts-hint
    rule:
      all: [*ts-limit]
      inside: { kind: object, has: { nthChild: 2 }, inside: *ts-request }
    constraints: *ts-callee
    replace: ""
    defect: *ts-defect
    tells: *ts-tells
    examples:
      - file: src/orders.ts
        source: |
          const reply = await axios.post(url, order, {
            headers,
            timeout: 3000, // give up before the gateway's timeout
          });
        result: |
          const reply = await axios.post(url, order, {
            headers,
          });
      - file: src/toast.ts
        source: |
          showToast("Saved", { colour: "green", timeout: 3000 });

  # Options that are built apart from the call; their other keys show that they are a request's.
  - language: typescript
    hint: \bsignal\b
    rule:
      any: [{ kind: pair }, { kind: shorthand_property_identifier }]
      regex: ^signal\b
      # A table of the options' names, or a signal that is already absent.
      not: { has: { field: value, regex: '^(true|false|null|undefined|\d+|["''].*)$' } }
      inside:
        kind: object
        all: [{ has: { regex: '^method\b' } }, { has: { regex: '^(headers|body)\b' } }]
        not: { inside: { kind: arguments } }
    # A type of the project's own may require the signal.
    unless: [{ in: statement, find: '(?<![^])(const|let) \w+: (?!RequestInit\b)' }]
    replace: ""
    defect: The request's options have no abort signal, so neither a timeout nor the caller can end it.
    tells: *ts-tells
    examples:
      - file: src/relay.ts
        source: |
          export function relay(request: Request) {
            const init = { method, headers, signal: request.signal };
            return fetch(request.url, init);
          }
        result: |
          export function relay(request: Request) {
            const init = { method, headers };
            return fetch(request.url, init);
          }
      - file: src/options.ts
        source: |
          export const known = { method: true, headers: true, signal: true };
      - file: src/relay.ts
        source: |
          export function describe(request: Request) {
            const facts = { method: request.method, signal: request.signal };
            return facts;
          }
      - file: src/relay.ts
        source: |
          export function relay(request: Request) {
            const init: FullInit = { method, headers, signal: request.signal };
            return fetch(request.url, init);
          }

  # A request that is passed on whole brings its signal. Copied field by field, it loses it.
  - language: typescript
    fallback: true
    hint: (new Request|fetch)\(.*, [\w.]*(req|request|raw)\)
    rule:
      any: [{ pattern: "new Request($URL, $FROM)" }, { pattern: "fetch($URL, $FROM)" }]
    constraints: { FROM: { regex: '^(req|request|\w+\.(request|req\.raw))$' } }
    with: [{ in: function, find: '\b{{FROM}}(: Request\b|\.url\b)|\.req\.raw\)' }]
    target: FROM
    replace: |
      {
        method: {{FROM}}.method,
        headers: {{FROM}}.headers,
        body: {{FROM}}.body,
        redirect: {{FROM}}.redirect,
        duplex: {{q}}half{{q}},
      }{{#if (matches file "\.[cm]?tsx?$")}} as RequestInit{{/if}}
    defect: >-
      The request that is passed on leaves out {{FROM}}.signal, so neither the caller's timeout nor
      its abort reaches the other side.
    tells: *ts-tells
    examples:
      - file: src/relay.ts
        source: |
          export function relay(request: Request) {
            return fetch(UPSTREAM, request);
          }
        result: |
          export function relay(request: Request) {
            return fetch(UPSTREAM, {
              method: request.method,
              headers: request.headers,
              body: request.body,
              redirect: request.redirect,
              duplex: "half",
            } as RequestInit);
          }
      - file: src/relay.ts
        source: |
          export function relay(request: RequestInit) {
            return fetch(UPSTREAM, request);
          }

  # A call raced against a timer. A timer that is cleared afterwards would be left behind.
  - language: typescript
    hint: Promise\.race|[a-z]Timeout\(
    rule:
      any:
        - pattern: Promise.race([$WORK, $TIMER])
        - pattern: $WRAP($WORK, $$$)
    constraints:
      WORK: { kind: call_expression, has: { field: function, pattern: $CALL } }
      TIMER: { regex: (?i)time.?out|deadline }
      WRAP: { regex: ^(with|p|promiseWith)Timeout$ }
    unless: [{ in: function, find: "clearTimeout|TimeoutError" }]
    replace: "{{WORK}}"
    examples:
      - file: src/stock.ts
        source: |
          import { withTimeout } from "./time";
          import { warehouse } from "./warehouse";

          export const stock = (sku: string) => withTimeout(warehouse.count(sku), 2000);
        result: |
          import { warehouse } from "./warehouse";

          export const stock = (sku: string) => warehouse.count(sku);
      - file: src/stock.ts
        source: |
          export const first = () => Promise.race([primary.count(), replica.count()]);

  # A statement that puts a limit on a connection. It must have company in its block.
  - language: typescript
    hint: \.setTimeout\(
    rule:
      kind: expression_statement
      regex: ^(?i:[\w.]*(req|request|socket|conn|connection))\.setTimeout\(
      all:
        - not: { regex: '\((0|None|null)\)' }
        - inside: { has: { nthChild: { position: 2, ofRule: { not: { regex: '^(//|/\*|#)' } } } } }
    with: [{ in: match, find: '(?<LINK>[\w.]+)\.(?<SETTER>[sS]et\w+)\(' }]
    unless:
      - {
          in: function,
          find: '{{match}}[\s\S]*{{match}}|(except|catch) .*Timeout|[''"]timeout[''"]',
        }
    replace: ""
    defect: The limit that {{SETTER}} would put on {{LINK}} is missing, so it can hang for ever when the other side does not answer.
    examples:
      - file: src/ping.js
        source: |
          const request = https.get(url, onReply);
          request.setTimeout(5000, () => request.destroy());
          request.end();
        result: |
          const request = https.get(url, onReply);
          request.end();
      - file: src/ping.js
        source: |
          const request = https.get(url, onReply);
          request.setTimeout(0);
          request.end();
