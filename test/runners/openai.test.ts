import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { readCompletion } from "../../src/runners/chat-stream.ts";
import { openRunner } from "../../src/runners/open.ts";
import { failing, inOrder, modelServer } from "../support/model-server.ts";
import { requestOf, useEnvironment } from "./support.ts";

// How servers that call themselves compatible differ. model-runners.test.ts has what they share.

async function serve(script, path = "") {
  const { url, calls } = await modelServer(script);
  useEnvironment({});
  const settings = { runner: "openai", model: "m", baseUrl: url + path, timeout: 30 };
  const call = await openRunner(settings, ".");
  return { review: (fields) => call(requestOf(fields)), calls };
}

const delta = (delta, finish_reason) =>
  `data:${JSON.stringify({ choices: [{ delta, finish_reason }] })}\r\n\r\n`;
const raw = (body, type = "text/event-stream") => ({
  status: 200,
  headers: { "content-type": type },
  body,
});

test("a local server needs no key, and its address may be written in any usual way", async () => {
  for (const path of ["", "/", "/v1/", "/v1/chat/completions"]) {
    const { review, calls } = await serve(() => "Fine.", path);
    assert.equal((await review()).output, "Fine.");
    assert.equal(calls[0].headers.authorization, undefined);
  }
});

test("a missing model, key or address is named before any call", async () => {
  const opening = (model) => openRunner({ runner: "openai", model, timeout: 1 }, ".");
  useEnvironment({});
  await assert.rejects(opening(undefined), /no `model`/);
  await assert.rejects(opening("m"), /OPENAI_API_KEY and `baseUrl`/);
  useEnvironment({ OPENAI_BASE_URL: "localhost:8080" });
  await assert.rejects(opening("m"), /OPENAI_BASE_URL is not an address/);
});

test("a server that turns a schema down is asked without one from then on", async () => {
  const refusal = failing(400, "invalid_request", "This response_format type is unavailable");
  const { review, calls } = await serve(({ schema }) => (schema ? refusal : "{}"));
  for (const _ of [1, 2]) assert.equal((await review({ schema: {} })).output, "{}");
  assert.equal(calls.length, 3);
});

test("a model without tools stops the calibration, with the way out", async () => {
  const { review } = await serve(() => failing(400, "api", "m does not support tools"));
  await assert.rejects(review(), { name: "InputError", advice: /diffOnly: true/ });
});

test("a model's thoughts are no part of its review", async () => {
  const thought = "<think>Perhaps a.ts:1 lacks a timeout.";
  const { review } = await serve(inOrder(`${thought} No.</think>\nFine.`, thought));
  assert.equal((await review()).output, "Fine.");
  assert.equal((await review()).cause, "empty");
});

test("a reply that comes in one piece is read too", async () => {
  const choices = [{ message: { content: "Fine." }, finish_reason: "stop" }];
  const { review } = await serve(() => raw(JSON.stringify({ choices }), "application/json"));
  assert.equal((await review()).output, "Fine.");
});

test("tool calls are told apart without an index or id, and broken arguments get advice", async () => {
  const use = (input) =>
    delta({ tool_calls: [{ function: { name: "read_file", arguments: input } }] });
  const turn = [delta({ reasoning_content: "Hm." }), use('{"path":"README.md"}'), use('{"pa')];
  const { review, calls } = await serve(inOrder(raw(turn.join("") + delta({}, "stop")), "Fine."));
  assert.equal((await review()).output, "Fine.");
  assert.equal(calls[1].results[0].text, "1\t# Sample");
  assert.match(calls[1].results[1].text, /path/);
  assert.equal(calls[1].body.messages[2].reasoning_content, "Hm.");
});

test("the pieces of tool calls that share an index go to the latest", async () => {
  const piece = (more, part) => delta({ tool_calls: [{ index: 0, ...more, function: part }] });
  const call = (id) => piece({ id }, { name: "search" }) + piece({}, { arguments: `"${id}"` });
  const { calls } = await readCompletion(new Response(call("a") + call("b")), () => {});
  assert.deepEqual(
    calls.map((one) => one.arguments),
    ['"a"', '"b"'],
  );
});

test("a reply is whole at its end mark, though the response stays open", async () => {
  const bytes = Buffer.from(`${delta({ content: "Fine." }, "stop")}data: [DONE]\n\n`);
  const body = new ReadableStream({ start: (stream) => stream.enqueue(bytes) });
  assert.equal((await readCompletion(new Response(body), () => {})).content, "Fine.");
});

test("a stream reads the same wherever the network splits it", async () => {
  const texts = fc.array(fc.string({ unit: "grapheme" }));
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 40 }), async (parts, size) => {
    const events = [": ping\n\n", ...parts.map((content) => delta({ content })), delta({}, "stop")];
    const bytes = Buffer.from(events.join(""));
    const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    );
    const read = await readCompletion(new Response(ReadableStream.from(pieces)), () => {});
    assert.deepEqual([read.content, read.finish], [parts.join(""), "stop"]);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
