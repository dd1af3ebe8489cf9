import assert from "node:assert/strict";
import { test } from "node:test";
import { FAULTS, failing, inOrder } from "../support/model-server.ts";
import { APIS, serveApi } from "./support.ts";

const READ = { uses: [{ name: "read_file", input: { path: "src/a.ts" } }] };
const page = (status, body = "<html>The tunnel is offline</html>") => ({
  status,
  headers: { "content-type": "text/html", "retry-after": "0" },
  body,
});

const serve = (api, ...answers) => serveApi(api, inOrder(...answers));

/** An answer whose connection closes before the promised body is whole. */
const cutShort = (status) => ({
  status,
  headers: { "content-length": "99", connection: "close" },
  body: "{",
});

const OUTAGES = {
  "a connection that fails before any answer": { status: 200, headers: { "content-length": "x" } },
  "a connection that breaks": FAULTS.reset,
  "a stream that ends early": FAULTS.unfinished,
  "an overload in the middle of the stream": FAULTS.overloadedMidStream,
  "a gateway's 404 page": page(404),
};

for (const api of APIS) {
  for (const [name, fault] of Object.entries(OUTAGES)) {
    test(`${api} keeps the turns already paid for after ${name}`, async () => {
      const { review, calls } = await serve(api, READ, fault, "Fine.");
      assert.equal((await review()).output, "Fine.");
      assert.deepEqual(calls[2].body, calls[1].body);
    });
  }

  test(`${api} tries a later turn three times at most, and a bad request once`, async () => {
    for (const [fault, requests] of [
      [page(404), 4],
      [failing(400, "invalid_request"), 2],
    ]) {
      const { review, calls } = await serve(api, READ, fault);
      assert.deepEqual([(await review()).cause, calls.length], ["server-error", requests]);
    }
  });

  test(`${api} does not sit out a wait of an hour within a review`, async () => {
    const later = failing(429, "rate_limit", "later", { "retry-after": "3600" });
    const { review } = await serve(api, READ, later);
    assert.equal((await review()).cause, "rate-limit");
  });

  test(`${api} keeps the status of an error whose body breaks off`, async () => {
    const { review } = await serve(api, cutShort(429));
    assert.equal((await review()).cause, "rate-limit");
  });

  test(`${api} takes no 404 for an unknown model once the model has answered`, async () => {
    const { review } = await serve(api, "Fine.", { status: 404, body: "404 page not found" });
    await review();
    assert.equal((await review()).cause, "server-error");
  });

  test(`${api} takes a gateway's page for an invalid run, whatever it says`, async () => {
    const words = "<html>billing_error: best effort, does not support tools, grammar</html>";
    for (const fault of [page(404), page(400, words)]) {
      const { review, calls } = await serve(api, fault);
      const { cause, detail } = await review({ schema: { type: "object" } });
      assert.deepEqual([cause, calls.length], ["server-error", 1]);
      assert.match(detail, /HTML page/);
    }
  });
}
