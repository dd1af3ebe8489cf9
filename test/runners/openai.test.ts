import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { readCompletion } from "../../src/runners/chat-stream.ts";
import { watchPrompt } from "../../src/runners/cut-prompt.ts";
import { openRunner } from "../../src/runners/open.ts";
import { endpointOf } from "../../src/runners/openai.ts";
import { failing, inOrder, modelServer } from "../support/model-server.ts";
import { requestOf, serveApi, useEnvironment } from "./support.ts";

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

test("thoughts without an opening tag are left out too, but a review that names the tag is whole", async () => {
  for (const gap of ["\n</think>\n\n", "</think>", " </think> "]) {
    const { review } = await serve(() => `Perhaps \`a.ts:1\` lacks a "timeout. No.${gap}Fine.`);
    assert.equal((await review()).output, "Fine.");
  }
  for (const text of [
    "a.ts:1 never strips `</think>`.",
    "a.ts:1 keeps the </think> tag.",
    "a.ts:1 keeps <think>this</think>.",
    "a.ts:1 fails on:\n```\n</think>\n```",
    JSON.stringify({ quote: 'a.ts:1 keeps "</think>".' }),
  ]) {
    const { review } = await serve(() => text);
    assert.equal((await review()).output, text);
  }
});

test("Magistral's list of thoughts and text reads as the text", async () => {
  const said = (text) => ({ type: "text", text });
  const thought = { type: "thinking", thinking: [said("Perhaps a.ts:1.")] };
  const pieces = [[thought], [thought, said("Fi")], "ne."].map((content) => delta({ content }));
  const { review } = await serve(() => raw(pieces.join("") + delta({}, "stop")));
  assert.equal((await review()).output, "Fine.");
});

const LIST = { id: "c1", type: "function", function: { name: "list_files", arguments: "{}" } };

test("Gemini gets its thought signature back, on the call that had it", async () => {
  const signed = { ...LIST, extra_content: { google: { thought_signature: "c2ln" } } };
  const tool_calls = [signed, { ...LIST, id: "c2" }];
  const { review, calls } = await serve(inOrder(raw(delta({ tool_calls }, "stop")), "Fine."));
  await review();
  assert.deepEqual(calls[1].body.messages[2], { role: "assistant", content: "", tool_calls });
});

test("OpenRouter gets its reasoning back, with the pieces of each text joined", async () => {
  const detail = (type, fields) => ({ type: `reasoning.${type}`, index: 0, ...fields });
  const sealed = ["x", "y"].map((data) => detail("encrypted", { data }));
  const pieces = [
    ...[{ text: "Let me", signature: "" }, { text: " look." }, { signature: "c2ln" }].map(
      (fields) => detail("text", fields),
    ),
    ...["I ", "look."].map((summary) => detail("summary", { summary })),
    ...sealed,
  ].map((piece) => delta({ reasoning_details: [piece] }));
  const turn = raw(pieces.join("") + delta({ tool_calls: [LIST] }, "tool_calls"));
  const { review, calls } = await serve(inOrder(turn, "Fine."));
  await review();
  assert.deepEqual(calls[1].body.messages[2].reasoning_details, [
    detail("text", { text: "Let me look.", signature: "c2ln" }),
    detail("summary", { summary: "I look." }),
    ...sealed,
  ]);
});

test("Gemini's wait is read from the body of its error", async () => {
  const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "17.5s" }];
  const error = { code: 429, message: "You exceeded your current quota. ".repeat(20), details };
  const { review } = await serve(() => ({
    status: 429,
    body: JSON.stringify([{ error }], null, 2),
  }));
  const { cause, retryAfterMs } = await review();
  assert.deepEqual([cause, retryAfterMs], ["rate-limit", 17_500]);
});

test("a run is invalid if the server drops the task to make room for a tool's answer", async () => {
  const counted = (input, answer) => ({ ...answer, usage: { input, cached: 0, output: 1 } });
  const look = { uses: [{ name: "list_files", input: {} }] };
  const { review } = await serve(inOrder(counted(4000, look), counted(400, { text: "Fine." })));
  assert.equal((await review({ task: "word ".repeat(3500) })).cause, "too-long");
});

test("a small cut shows in a count that is exactly the size of a context", () => {
  const prompt = watchPrompt();
  prompt.add("total(price);\n".repeat(1000));
  const causeAt = (input) => prompt.check({ input, cached: 0, output: 1 })?.cause;
  assert.deepEqual([4096, 4095, 4100].map(causeAt), ["too-long", "too-long", undefined]);
});

test("text that takes few tokens for its length is not taken for a cut prompt", () => {
  const prompt = watchPrompt();
  prompt.add(`${" ".repeat(60)}internationalization\n// ${"=".repeat(76)}\n`.repeat(500));
  assert.equal(prompt.check({ input: 3000, cached: 0, output: 1 }), undefined);
});

test("a gateway that counts cached tokens apart gives no negative count", async () => {
  const usage = { prompt_tokens: 50, prompt_tokens_details: { cached_tokens: 9000 } };
  const turn = `${delta({ content: "Fine." }, "stop")}data: ${JSON.stringify({ usage })}`;
  const { review } = await serve(() => raw(turn));
  assert.deepEqual((await review()).usage, { input: 50, cached: 9000, output: 0 });
});

test("OpenAI itself gets the Responses API, and any address the API that it ends in", () => {
  for (const [base, path] of Object.entries({
    "https://api.openai.com": "/responses",
    "https://eu.api.openai.com/v1/": "/responses",
    "https://api.openai.com/v1/chat/completions": "/chat/completions",
    "https://api.openai.com.example.com/v1": "/chat/completions",
    "https://example.com/v1/responses?api-version=1": "/responses",
  })) {
    const { url, api } = endpointOf(base);
    assert.deepEqual([new URL(url).pathname, api.path], ["/v1", path]);
  }
});

const REFERRAL = failing(
  400,
  "invalid_request",
  "Function tools with reasoning_effort are not supported for m in /v1/chat/completions. Please use /v1/responses instead.",
);

test("a server that points to the Responses API is asked there from then on", async () => {
  const { review, calls } = await serve(({ path }) => (/chat/.test(path) ? REFERRAL : "Fine."));
  for (const _ of [1, 2]) assert.equal((await review()).output, "Fine.");
  assert.deepEqual(
    calls.map(({ path }) => path),
    ["/v1/chat/completions", "/v1/responses", "/v1/responses"],
  );
});

test("a gateway that points to the Responses API and lacks it stops the calibration", async () => {
  const { review } = await serve(inOrder(REFERRAL, failing(404, "not_found")));
  await assert.rejects(review(), { message: /which this server lacks/, advice: /diffOnly/ });
});

test("the Responses API stores nothing, and gets the model's sealed reasoning back", async () => {
  const script = inOrder({ uses: [{ name: "list_files", input: {} }] }, "Fine.");
  const { review, calls } = await serveApi("responses", script, { effort: "xhigh" });
  await review();
  const { store, include, reasoning, input } = calls[1].body;
  assert.deepEqual(
    [store, include, reasoning],
    [false, ["reasoning.encrypted_content"], { effort: "xhigh" }],
  );
  assert.deepEqual(input[1], {
    type: "reasoning",
    id: "rs_1",
    summary: [],
    encrypted_content: "sealed_1",
  });
  assert.equal(input.at(-1).call_id, input.at(-2).call_id);
});

test("a model that does not reason is asked for no sealed reasoning from then on", async () => {
  const refusal = failing(
    400,
    "invalid_request",
    "Encrypted content is not supported with this model.",
  );
  const { review, calls } = await serveApi("responses", ({ body }) =>
    body.include ? refusal : "Fine.",
  );
  for (const _ of [1, 2]) assert.equal((await review()).output, "Fine.");
  assert.equal(calls.length, 3);
});

test("a response reads as its final message, its refusal or its failure", async () => {
  const message = (part, phase) => ({ type: "message", phase, content: [part] });
  const completed = (...output) => ({ status: "completed", output });
  const answers = [
    completed(
      message({ text: "I will look." }, "commentary"),
      message({ text: "{}" }, "final_answer"),
    ),
    completed(message({ refusal: "No." })),
    { status: "failed", error: { code: "rate_limit_exceeded" } },
  ].map((answer) => raw(JSON.stringify(answer), "application/json"));
  const { review } = await serveApi("responses", inOrder(...answers));
  assert.equal((await review()).output, "{}");
  assert.equal((await review()).cause, "refusal");
  assert.equal((await review()).cause, "rate-limit");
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
