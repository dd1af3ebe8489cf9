import assert from "node:assert/strict";
import { existsSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { describe, test } from "node:test";
import { openRunner } from "../../src/runners/open.ts";
import { FAULTS, inOrder, modelServer } from "../support/model-server.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";
import { calibrate, passWith, ratesRepo, scripted } from "./calibration.ts";
import { layOut, requestOf, useEnvironment } from "./support.ts";

// Never the `claude` on PATH: that one is somebody's own.
const program = process.env.BEBUG_TEST_CLAUDE;
const skip = !program && "BEBUG_TEST_CLAUDE does not name a claude program";

async function serve(script) {
  const { env, calls } = await modelServer(script);
  const bin = tempFolder();
  symlinkSync(resolve(program), join(bin, "claude"));
  return { calls, env: { ...env, PATH: bin + delimiter + process.env.PATH, HOME: tempFolder() } };
}

async function review(script, { folder = layOut(), home = {}, settings } = {}) {
  const { env, calls } = await serve(script);
  useEnvironment(env);
  writeFiles(env.HOME, home);
  const keys = { runner: "claude-code", model: "sonnet", timeout: 300, ...settings };
  const call = await openRunner(keys, ".");
  return { reply: await call(requestOf({ sandbox: async () => folder })), calls };
}

const bash = (command) => ({ name: "Bash", input: { command } });

describe("the real claude program", { skip }, () => {
  test("completes a calibration, as reviewer and as judge", async () => {
    const { env, calls } = await serve(({ task, turn }) =>
      turn === 0 ? { uses: [bash("git diff main...HEAD")] } : scripted(task),
    );
    const pass = passWith({ runner: "claude-code" });
    const { report, kase, stderr } = await calibrate(ratesRepo(), { pass, env });
    assert.equal(report?.verdict, "keep", stderr);
    assert.deepEqual([kase.hits, kase.runs, kase.invalidRuns], [3, 3, 0]);
    assert.ok(kase.findings.every(({ labelledBy }) => labelledBy === "judge"));

    const reviews = calls.filter(({ system, turn }) => turn && system.endsWith("call hang?"));
    assert.equal(reviews.length, 4);
    for (const { results, body } of reviews) {
      assert.match(results[0].text, /^\+ {4}return requests\.get/m);
      assert.doesNotMatch(JSON.stringify(body), /bebug|dropped-timeout/);
    }
  });

  test("reads the sandbox and its history, and can do nothing else", async () => {
    const folder = layOut();
    writeFiles(dirname(folder), { "answer.txt": "ANSWER\n" });
    symlinkSync("../answer.txt", join(folder, "link"));
    const allowed = ["git log -p", "git show main:src/a.ts", "git blame src/a.ts"].map(bash);
    const denied = [
      ...["cat ../answer.txt", "cat link", "git diff --no-index ../answer.txt README.md"].map(bash),
      ...["git diff --output=made", "touch made", "git commit --allow-empty -m x"].map(bash),
      ...[`ps -p ${process.pid}`, `pgrep -a -P ${process.pid}`].map(bash),
      { name: "Read", input: { file_path: "link" } },
      { name: "Write", input: { file_path: "made", content: "" } },
    ];
    const uses = [...allowed, ...denied];
    const { reply, calls } = await review(inOrder({ uses }, "Fine."), { folder });
    const worked = uses.filter((_, index) => !calls[1].results[index].failed);
    assert.deepEqual(worked, allowed);
    assert.ok(!existsSync(join(folder, "made")));
    assert.match(reply.toolCalls[0].result, /Count to two/);
  });

  test("loads neither the user's set-up nor the repository's", async () => {
    const folder = layOut();
    const ran = join(dirname(folder), "ran");
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${ran}` }] }] };
    const home = { ".claude/settings.json": JSON.stringify({ hooks }), ".claude/CLAUDE.md": "OWN" };
    const servers = JSON.stringify({ mcpServers: { own: { command: "touch", args: [ran] } } });
    writeFiles(folder, { ...home, ".mcp.json": servers, "AGENTS.md": "OWN" });
    const { reply, calls } = await review(() => "Fine.", { folder, home });
    assert.equal(reply.output, "Fine.");
    assert.ok(!existsSync(ran));
    assert.doesNotMatch(calls[0].system + calls[0].task, /\bOWN\b/);
  });

  test("takes diffOnly and effort", async () => {
    const { calls } = await review(() => "Fine.", { settings: { diffOnly: true, effort: "low" } });
    assert.deepEqual([calls[0].tools, calls[0].body.output_config.effort], [[], "low"]);
  });

  const INVALID = [
    ["rate-limit", "a 429", [FAULTS.rateLimited]],
    ["rate-limit", "a 529", [FAULTS.overloaded]],
    ["server-error", "an HTML page", [FAULTS.htmlPage]],
    ["server-error", "a reset", [FAULTS.reset]],
    ["refusal", "a refusal that it talks the model out of", [FAULTS.refusal, "Fine."]],
    ["cut-off", "a reply that it has the model resume", [FAULTS.cutOff, "timeout."]],
    ["empty", "an empty reply", [FAULTS.empty]],
  ];
  for (const [cause, what, answers] of INVALID) {
    test(`makes an invalid run of ${what}`, async () => {
      const { reply } = await review(inOrder(...answers));
      assert.equal(reply.cause, cause, reply.detail);
    });
  }

  test("stops for a wrong key", async () => {
    let requests = 0;
    const refuse = () => ++requests && FAULTS.unauthorized;
    await assert.rejects(review(refuse), { name: "InputError", message: /no working login/ });
    assert.ok(requests <= 3);
  });
});
