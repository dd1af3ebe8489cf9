import assert from "node:assert/strict";
import { test } from "node:test";
import { openRunner } from "../../src/runners/open.ts";
import { modelServer } from "../support/model-server.ts";
import { requestOf, serveApi, useEnvironment } from "./support.ts";

// What only the Messages API has. model-runners.test.ts has what the APIs share.

async function bodyFor(model, effort) {
  const { review, calls } = await serveApi("messages", () => "Fine.", { model, effort });
  await review();
  return calls[0].body;
}

test("a model that has adaptive thinking is asked to think, unless the effort is none", async () => {
  for (const model of ["claude-opus-4-8", "us.anthropic.claude-opus-4-6-v1", "claude-fable-5-2"]) {
    assert.deepEqual((await bodyFor(model, "high")).thinking, { type: "adaptive" }, model);
    assert.equal((await bodyFor(model, "none")).thinking, undefined, model);
  }
  for (const model of ["claude-opus-4-5-20251101", "claude-haiku-4-5", "qwen3-coder"])
    assert.equal((await bodyFor(model, "high")).thinking, undefined, model);
});

test("the two highest efforts get twice the room to think", async () => {
  for (const [effort, tokens] of Object.entries({ high: 32_000, xhigh: 64_000, max: 64_000 }))
    assert.equal((await bodyFor("claude-opus-4-8", effort)).max_tokens, tokens);
});

test("ANTHROPIC_BASE_URL may be written in any usual way", async () => {
  const { url, env } = await modelServer(() => "Fine.");
  for (const path of ["/", "/v1", "/v1/", "/v1/messages"]) {
    useEnvironment({ ...env, ANTHROPIC_BASE_URL: url + path });
    const call = await openRunner({ runner: "anthropic", model: "m", timeout: 30 }, ".");
    assert.equal((await call(requestOf())).output, "Fine.");
  }
});
