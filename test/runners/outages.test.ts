import assert from "node:assert/strict";
import { test } from "node:test";
import { openRunner } from "../../src/runners/open.ts";
import { FAULTS, failing, inOrder, modelServer } from "../support/model-server.ts";
import { requestOf, useEnvironment } from "./support.ts";

const READ = { uses: [{ name: "read_file", input: { path: "src/a.ts" } }] };
const page = (status, body = "<html>The tunnel is offline</html>") => ({
  status,
  headers: { "content-type": "text/html", "retry-after": "0" },
  body,
});

async function serve(runner, ...answers) {
  const { env, calls } = await modelServer(inOrder(...answers));
  useEnvironment(env);
  const call = await openRunner({ runner, model: "m", timeout: 30 }, ".");
  return { review: (fields) => call(requestOf(fields)), calls };
}

/** An answer whose connection closes before the promised body is whole. */
const cutShort = (status) => ({
  status,
  headers: { "content-length": "99", connection: "close" },
  body: "{",
});

for (const [name, fault] of Object.entries({
  "a connection that fails before any answer": { status: 200, headers: { "content-length": "x" } },
  "a connection that breaks": FAULTS.reset,
  "a stream that ends early": FAULTS.unfinished,
  "a gateway's 404 page": page(404),
})) {
  test(`openai keeps the turns already paid for after ${name}`, async () => {
    const { review, calls } = await serve("openai", READ, fault, "Fine.");
    assert.equal((await review()).output, "Fine.");
    assert.deepEqual(calls[2].body, calls[1].body);
  });
}

test("openai tries a later turn three times at most, and a bad request once", async () => {
  for (const [fault, requests] of [
    [page(404), 4],
    [failing(400, "invalid_request"), 2],
  ]) {
    const { review, calls } = await serve("openai", READ, fault);
    assert.deepEqual([(await review()).cause, calls.length], ["server-error", requests]);
  }
});

test("openai keeps the status of an error whose body breaks off", async () => {
  const { review } = await serve("openai", cutShort(429));
  assert.equal((await review()).cause, "rate-limit");
});

test("openai takes no 404 for an unknown model once the model has answered", async () => {
  const { review } = await serve("openai", "Fine.", { status: 404, body: "404 page not found" });
  await review();
  assert.equal((await review()).cause, "server-error");
});

for (const runner of ["anthropic", "openai"]) {
  test(`${runner} takes a gateway's page for an invalid run, whatever it says`, async () => {
    const words = "<html>billing_error: best effort, does not support tools, grammar</html>";
    for (const fault of [page(404), page(400, words)]) {
      const { review, calls } = await serve(runner, fault);
      const { cause, detail } = await review({ schema: { type: "object" } });
      assert.deepEqual([cause, calls.length], ["server-error", 1]);
      assert.match(detail, /HTML page/);
    }
  });
}
