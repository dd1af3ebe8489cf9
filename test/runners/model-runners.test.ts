import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { LIMITS } from "../../src/model/limits.ts";
import { FAULTS, failing, inOrder, modelServer, USAGE } from "../support/model-server.ts";
import { APIS, serveApi } from "./support.ts";

const READ = { uses: [{ name: "read_file", input: { path: "src/a.ts" } }], text: "Let me look." };
const SCHEMA = { type: "object", properties: { ok: { type: "boolean" } } };

for (const api of APIS) {
  async function review(script, { settings, request } = {}) {
    const server = await serveApi(api, script, settings);
    return { reply: await server.review(request), calls: server.calls };
  }

  describe(`a review through ${api}`, () => {
    test("sends the charter and the task unchanged, and returns the review", async () => {
      let started = 0;
      const request = { onStart: () => started++, sandbox: () => assert.fail("not needed") };
      const { reply, calls } = await review(() => "Всё хорошо.", { request });
      assert.deepEqual(reply, {
        status: "complete",
        output: "Всё хорошо.",
        toolCalls: [],
        usage: USAGE,
        answeredBy: "m-1",
      });
      assert.equal(calls.length, 1);
      assert.equal(calls[0].system, "Look for mistakes.");
      assert.equal(calls[0].task, "Review this change.");
      assert.deepEqual(calls[0].tools, ["read_file", "search", "list_files"]);
      assert.equal(started, 1);
    });

    test("runs the tools that the model asks for, and adds up the usage", async () => {
      const both = { uses: [...READ.uses, { name: "search", input: { pattern: "two" } }] };
      const { reply, calls } = await review(inOrder(both, "Fine."));
      const results = ["1\tconst one = 1;\n2\tconst two = 2;", "src/a.ts:2:const two = 2;"];
      assert.deepEqual(
        calls[1].results.map(({ text }) => text),
        results,
      );
      assert.deepEqual(
        reply.toolCalls,
        both.uses.map((use, index) => ({ ...use, result: results[index] })),
      );
      assert.deepEqual(reply.usage, { input: 200, cached: 80, output: 40 });
      assert.equal(reply.output, "Fine.");
    });

    test("offers no tools with diffOnly", async () => {
      const { calls } = await review(() => "Fine.", { settings: { diffOnly: true } });
      assert.equal(calls[0].body.tools, undefined);
    });

    test("asks for the judge's schema", async () => {
      const { calls } = await review(() => "{}", { request: { schema: SCHEMA } });
      assert.deepEqual(calls[0].schema, SCHEMA);
    });

    const INVALID = {
      rateLimited: ["rate-limit", /slow down/],
      overloaded: ["rate-limit", /overloaded/],
      overloadedMidStream: ["rate-limit", /overloaded/],
      htmlPage: ["server-error", /HTML page/],
      badGateway: ["server-error", /502.*HTML page/],
      reset: ["server-error", /connection/i],
      unfinished: ["server-error", /ended in the middle/],
      stall: ["timeout", /no result within/],
      refusal: ["refusal", /declined/],
      cutOff: ["cut-off", /max_(output_)?tokens|length/],
      empty: ["empty", /empty/],
    };
    for (const [fault, [cause, detail]] of Object.entries(INVALID)) {
      test(`takes ${fault} for an invalid run, after one request`, async () => {
        const settings = fault === "stall" ? { timeout: 0.3 } : {};
        const { reply, calls } = await review(() => FAULTS[fault], { settings });
        assert.deepEqual([reply.status, reply.cause], ["invalid", cause]);
        assert.match(reply.detail, detail);
        if (fault !== "stall") assert.equal(calls.length, 1);
      });
    }

    test("passes on how long the server wants to be left alone", async () => {
      const { reply } = await review(() => FAULTS.rateLimited);
      assert.equal(reply.retryAfterMs, 1000);
    });

    test("names a prompt that is too long for the model", async () => {
      const { reply } = await review(() => failing(400, "invalid_request", "prompt is too long"));
      assert.equal(reply.cause, "too-long");
    });

    test("stops the calibration for a refused key or an unknown model", async () => {
      await assert.rejects(
        review(() => FAULTS.unauthorized),
        { name: "InputError", message: /refused the key/, advice: /_API_KEY/ },
      );
      await assert.rejects(
        review(() => failing(404, "not_found")),
        { name: "InputError", message: /no model "m-1"/ },
      );
    });

    test("stops the calibration for an account without credit, even under a 429", async () => {
      await assert.rejects(
        review(() => failing(429, "insufficient_quota")),
        { name: "InputError", message: /run out of credit/ },
      );
    });

    test("stops at a spend limit with no second try, also on a later turn", async () => {
      const details = { error_code: "enforced_spend_limit_reached" };
      const capped = JSON.stringify({
        error: { type: "rate_limit_error", message: "No.", details },
      });
      for (const fault of [
        { ...failing(429), body: capped },
        failing(429, "insufficient_quota", "project_spend_limit_exceeded"),
        failing(400, "invalid_request", "You have reached your specified API usage limits."),
        failing(
          400,
          "invalid_request",
          "You have reached your specified workspace API usage limits",
        ),
      ]) {
        const { review, calls } = await serveApi(api, inOrder(READ, fault));
        await assert.rejects(review(), { name: "InputError", message: /its spend limit/ });
        assert.equal(calls.length, 2);
      }
    });

    test("takes a flagged input for one refusal, whatever it quotes, and another 403 for the key", async () => {
      const metadata = { reasons: ["violence"], flagged_input: "kill(billing_error)" };
      const body = JSON.stringify({ error: { code: 403, message: "Blocked", metadata } });
      assert.equal((await review(() => ({ ...failing(403), body }))).reply.cause, "refusal");
      await assert.rejects(
        review(() => failing(403, "permission")),
        /refused the key/,
      );
    });

    const LONG = { task: "+  const total = price * count;\n".repeat(1000) };
    const counting = (input, cached = 0) => ({ text: "Fine.", usage: { ...USAGE, input, cached } });

    test("takes a prompt that the server cut for an invalid run, with advice", async () => {
      for (const answer of [counting(4096), counting(2050), counting(1, 4095), counting(3000)]) {
        const { reply } = await review(() => answer, { request: LONG });
        assert.equal(reply.cause, "too-long");
        assert.match(reply.detail, /cut the prompt .*OLLAMA_CONTEXT_LENGTH/);
      }
    });

    test("takes no whole prompt for a cut one: cached, not counted, or as long as a context", async () => {
      for (const answer of [counting(9000), counting(3000, 6000), counting(0), counting(1000)]) {
        const { reply } = await review(() => answer, { request: LONG });
        assert.equal(reply.status, "complete");
      }
      assert.equal((await review(() => counting(4096))).reply.status, "complete");
    });

    test("does not blame the key for a firewall's page", async () => {
      const { reply } = await review(() => ({ ...FAULTS.htmlPage, status: 403 }));
      assert.equal(reply.cause, "server-error");
    });

    test("refuses an address that holds a password, without repeating it", async () => {
      const { url } = await modelServer(() => "Fine.");
      const settings = { baseUrl: url.replace("//", "//me:hunter2@") };
      await assert.rejects(
        review(() => "Fine.", { settings }),
        ({ message }) => /password/.test(message) && !/hunter2/.test(message),
      );
    });

    test("drops a reply that floods", async () => {
      const { reply } = await review(() => "x".repeat(LIMITS.reviewBytes + 1));
      assert.deepEqual([reply.cause, reply.output], ["too-long", ""]);
    });

    test("keeps the turns already paid for when a later request is turned away once", async () => {
      const busy = failing(429, "rate_limit", "slow down", { "retry-after": "0.01" });
      const { reply, calls } = await review(inOrder(READ, busy, "Fine."));
      assert.equal(reply.output, "Fine.");
      assert.deepEqual(calls[2].body, calls[1].body);
    });

    test("cuts off a model that never stops using tools", async () => {
      const { reply } = await review(() => READ);
      assert.equal(reply.cause, "cut-off");
    });

    test("rejects when the calibration is interrupted", async () => {
      const interrupt = new AbortController();
      const request = { signal: interrupt.signal, onStart: () => interrupt.abort("stop") };
      await assert.rejects(
        review(() => FAULTS.stall, { request }),
        (reason) => reason === "stop",
      );
    });
  });
}
