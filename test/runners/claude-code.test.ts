import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { permissionFor } from "../../src/runners/claude-permissions.ts";
import { openRunner } from "../../src/runners/open.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";
import { ended, requestOf, useEnvironment } from "./support.ts";

// A stand-in for `claude` plays events here. real-claude.test.ts holds the real one to the same.

const PATH = process.env.PATH;
const INIT = {
  type: "system",
  subtype: "init",
  tools: ["Bash", "Read"],
  mcp_servers: [],
  slash_commands: [],
  permissionMode: "dontAsk",
};
const says = (id, ...content) => ({ type: "assistant", message: { id, model: "m-1", content } });
const text = (text) => ({ type: "text", text });
const result = (fields) => ({ type: "result", subtype: "success", is_error: false, ...fields });
const apiError = (error, api_error_status, said) => [
  INIT,
  { ...says("e", text(said)), error },
  result({ is_error: true, api_error_status, result: said }),
];
const HANG = "setTimeout(() => {}, 60000);";

function standIn(events, { after = "", settings, request, own = {}, env } = {}) {
  const bin = tempFolder();
  writeFiles(bin, {
    claude: `#!${process.execPath}
      const { pid, argv, env } = process;
      require("node:fs").writeFileSync(__dirname + "/seen", JSON.stringify({ pid, argv, env }));
      console.log("A newer version is available.");
      for (const event of ${JSON.stringify(events)}) console.log(JSON.stringify(event));
      ${after}`,
  });
  chmodSync(join(bin, "claude"), 0o755);
  writeFiles(bin, { ".claude/settings.json": JSON.stringify(own) });
  const usual = { HOME: bin, ANTHROPIC_API_KEY: "key", CLAUDECODE: "1" };
  useEnvironment({ PATH: bin + delimiter + PATH, ...usual, ...env });
  const opening = openRunner({ runner: "claude-code", model: "m", timeout: 60, ...settings }, ".");
  return {
    reply: opening.then((call) => call(requestOf(request))),
    seen: () => JSON.parse(readFileSync(join(bin, "seen"), "utf8")),
  };
}

test("the review is the last message, whole, and the tool calls are kept", async () => {
  const use = { type: "tool_use", id: "u", name: "Bash", input: { command: "git log" } };
  const answer = { type: "tool_result", tool_use_id: "u", content: "Start" };
  const usage = { input_tokens: 5, cache_creation_input_tokens: 2, output_tokens: 3 };
  const { reply, seen } = standIn([
    INIT,
    says("1", text("Let me look."), use),
    { type: "user", message: { content: [answer] } },
    says("2", text("First. ")),
    says("2", text("Second.")),
    result({ result: "Second.", usage }),
  ]);
  assert.deepEqual(await reply, {
    status: "complete",
    output: "First. Second.",
    interim: "Let me look.",
    toolCalls: [{ name: "Bash", input: use.input, result: "Start" }],
    usage: { input: 7, cached: 0, output: 3 },
    answeredBy: "m-1",
  });
  assert.deepEqual([seen().env.ANTHROPIC_API_KEY, seen().env.CLAUDECODE], ["key", undefined]);
});

const LEAKS = {
  "the tool Write": { tools: ["Read", "Write"] },
  "the tool Task": { tools: ["Task"] },
  "the MCP server github": { mcp_servers: [{ name: "github" }] },
  "the command /deploy": { skills: ["deploy"] },
  "the permission mode acceptEdits": { permissionMode: "acceptEdits" },
  "does not say what it has loaded": { tools: undefined },
};
for (const [why, fields] of Object.entries(LEAKS)) {
  test(`a program that is not isolated is ended at once: ${why}`, async () => {
    const { reply, seen } = standIn([{ ...INIT, ...fields }], { after: HANG });
    await assert.rejects(reply, { name: "InputError", message: new RegExp(why) });
    await ended(seen().pid);
  });
}

test("a review without an init event does not count", async () => {
  await assert.rejects(standIn([result({ result: "Fine." })]).reply, /no init event/);
});

const INVALID = [
  ["rate-limit", "a usage limit", apiError("rate_limit", null, "You have hit your limit")],
  ["server-error", "a lost connection", apiError("server_error", null, "Connection lost")],
  ["cut-off", "too many turns", [INIT, result({ subtype: "error_max_turns", is_error: true })]],
  ["cut-off", "a resumed reply", [INIT, says("1", text("a")), says("2", text("b")), result()]],
  [
    "refusal",
    "an answer that follows a refusal",
    [INIT, { type: "user", refusal_retry: true }, says("2", text("Fine.")), result()],
  ],
  [
    "rate-limit",
    "a review whose agent met a limit",
    [
      INIT,
      { type: "system", subtype: "task_notification", status: "failed", summary: "(HTTP 429)" },
      says("1", text("Fine.")),
      result(),
    ],
  ],
  ["empty", "an empty reply", [INIT, result({ result: "" })]],
  ["crash", "an exit with no result", [INIT, says("1", text("Fine."))]],
];
for (const [cause, what, events] of INVALID) {
  test(`${what} is an invalid run`, async () => {
    assert.equal((await standIn(events).reply).cause, cause);
  });
}

test("a program that hangs times out", async () => {
  const { reply } = standIn([INIT], { after: HANG, settings: { timeout: 0.5 } });
  assert.equal((await reply).cause, "timeout");
});

test("an interrupt ends the program", async () => {
  const interrupt = new AbortController();
  const request = { signal: interrupt.signal, onStart: () => interrupt.abort("stop") };
  const { reply, seen } = standIn([INIT, { type: "stream_event" }], { after: HANG, request });
  await assert.rejects(reply, (reason) => reason === "stop");
  await ended(seen().pid);
});

test("a missing login, an old program or none stops the calibration", async () => {
  const loggedOut = standIn(apiError("authentication_failed", null, "Not logged in"));
  await assert.rejects(loggedOut.reply, { name: "InputError", advice: /claude auth login/ });
  const old = standIn([], { after: `console.error("error: unknown option '--safe-mode'")` });
  await assert.rejects(old.reply, { name: "InputError", message: /too old.*--safe-mode/ });
  process.env.PATH = tempFolder();
  await assert.rejects(openRunner({ runner: "claude-code", timeout: 1 }, "."), /not on PATH/);
});

const fileAfter = ({ argv }, option) =>
  JSON.parse(readFileSync(argv[argv.indexOf(option) + 1], "utf8"));

test("of the user's settings only the login is taken, and its secrets stay out of the reply", async () => {
  const own = {
    apiKeyHelper: "get-key",
    hooks: { Stop: [] },
    env: { ANTHROPIC_AUTH_TOKEN: "token-from-settings", EDITOR: "vi" },
  };
  const { reply, seen } = standIn([INIT, result({ result: "Saw token-from-settings." })], { own });
  assert.equal((await reply).output, "Saw [ANTHROPIC_AUTH_TOKEN].");
  assert.deepEqual(fileAfter(seen(), "--settings"), { apiKeyHelper: "get-key" });
  assert.deepEqual(
    [seen().env.ANTHROPIC_AUTH_TOKEN, seen().env.EDITOR],
    ["token-from-settings", undefined],
  );
});

test("a cloud's variables are passed on only where that cloud is used", async () => {
  const region = async (env) => {
    const { reply, seen } = standIn([INIT], { env: { AWS_REGION: "somewhere", ...env } });
    await reply;
    return seen().env.AWS_REGION;
  };
  assert.deepEqual(
    [await region(), await region({ CLAUDE_CODE_USE_BEDROCK: "1" })],
    [undefined, "somewhere"],
  );
});

test("agents get only tools that read, and what they say is no part of the review", async () => {
  const defined = { a: { description: "d", prompt: "p", tools: ["Write", "Bash(git:*)", "Read"] } };
  const use = { type: "tool_use", id: "u", name: "Read", input: {} };
  const { reply, seen } = standIn(
    [
      { ...INIT, tools: ["Task", "Read"] },
      { ...says("a", text("Perhaps a bug."), use), parent_tool_use_id: "t" },
      says("1", text("Fine.")),
      result(),
    ],
    { request: { agents: { defined, shared: "" } } },
  );
  const { status, output, toolCalls } = await reply;
  assert.deepEqual([status, output, toolCalls.length], ["complete", "Fine.", 1]);
  assert.deepEqual(fileAfter(seen(), "--agents").a.tools, ["Bash", "Read"]);
});

test("of what Claude Code asks about, only one git command that reads is allowed", () => {
  const runs = (command, tool_name = "Bash") => {
    const answer = permissionFor({ request_id: "r", request: { tool_name, input: { command } } });
    return JSON.parse(answer).response.response.updatedInput?.command;
  };
  assert.equal(runs("git blame -L1,2 HEAD~1 -- a.ts"), "git 'blame' '-L1,2' 'HEAD~1' '--' 'a.ts'");
  assert.equal(runs(`git log -S"it's; ok" 2>&1 | head -3`), "git 'log' '-Sit'\\''s; ok' | head -3");
  const denied = [
    "touch a",
    "git log --output=a",
    "git log > a",
    "git log; touch a",
    "git log\ntouch a",
    "git log $(touch a)",
    'git log "$HOME"',
    "git diff ../a b",
    "git commit",
  ];
  assert.deepEqual(
    denied.filter((command) => runs(command)),
    [],
  );
  assert.equal(runs("git log", "Write"), undefined);
});
