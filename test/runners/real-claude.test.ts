import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { openRunner } from "../../src/runners/open.ts";
import { bebug } from "../support/cli.ts";
import { FAULTS, inOrder, modelServer } from "../support/model-server.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";
import { calibrate, FINDING, passWith, ratesRepo, scripted } from "./calibration.ts";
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

async function review(script, { folder = layOut(), home = {}, settings, request } = {}) {
  const { env, calls } = await serve(script);
  useEnvironment(env);
  writeFiles(env.HOME, home);
  const keys = { runner: "claude-code", model: "sonnet", timeout: 300, ...settings };
  const call = await openRunner(keys, ".");
  return { reply: await call(requestOf({ sandbox: async () => folder, ...request })), calls };
}

const start = (subagent_type, more) => ({
  name: "Agent",
  input: { subagent_type, description: "Look", prompt: "Look at the change.", ...more },
});
const isAgent = ({ system }) => system.includes("SHARED");
const team = (defined = { own: { description: "d", prompt: "p" } }) => ({
  agents: { defined, shared: "SHARED" },
});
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

  for (const history of [false, true])
    test(`reads the sandbox ${history ? "with" : "without"} a history, and can do nothing else`, async () => {
      const folder = layOut();
      writeFiles(dirname(folder), { "answer.txt": "ANSWER\n" });
      symlinkSync("../answer.txt", join(folder, "link"));
      const allowed = ["git log -p", "git show main:src/a.ts", "git blame src/a.ts"].map(bash);
      const denied = [
        ...["cat ../answer.txt", "cat link", "git diff --no-index ../answer.txt README.md"].map(
          bash,
        ),
        ...["git diff --output=made", "touch made", "git commit --allow-empty -m x"].map(bash),
        ...[`ps -p ${process.pid}`, `pgrep -a -P ${process.pid}`].map(bash),
        { name: "Read", input: { file_path: "link" } },
        { name: "Write", input: { file_path: "made", content: "" } },
      ];
      const uses = [...allowed, ...denied];
      const { reply, calls } = await review(inOrder({ uses }, "Fine."), {
        folder,
        request: { history },
      });
      const worked = uses.filter((_, index) => !calls[1].results[index].failed);
      assert.deepEqual(worked, allowed);
      assert.ok(!existsSync(join(folder, "made")));
      assert.match(reply.toolCalls[0].result, /Count to two/);
    });

  for (const [how, request] of Object.entries({ alone: {}, "with agents": team() }))
    test(`loads neither the user's set-up nor the repository's, ${how}`, async () => {
      const folder = layOut();
      const ran = join(dirname(folder), "ran");
      const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${ran}` }] }] };
      const home = {
        ".claude/settings.json": JSON.stringify({ hooks }),
        ".claude/CLAUDE.md": "OWN",
        ".claude/rules/a.md": "OWN",
        ".claude/agents/a.md": "---\nname: a\ndescription: OWN\n---\nOWN",
        ".claude/skills/a/SKILL.md": "---\ndescription: OWN\n---\nOWN",
      };
      const servers = JSON.stringify({ mcpServers: { own: { command: "touch", args: [ran] } } });
      writeFiles(folder, { ...home, ".mcp.json": servers, "AGENTS.md": "OWN" });
      const { reply, calls } = await review(() => "Fine.", { folder, home, request });
      assert.equal(reply.output, "Fine.");
      assert.ok(!existsSync(ran));
      assert.doesNotMatch(JSON.stringify([calls[0].system, calls[0].body.messages]), /\bOWN\b/);
    });

  test("allows git's history commands where the sandbox has a history", async () => {
    const uses = [
      "git --no-pager log -S'two' --oneline | head -5",
      "git log -L1,1:src/a.ts",
      "git show HEAD~1",
      "git blame -L1,2 src/a.ts",
      "git diff HEAD~1 HEAD",
      "git grep -n one HEAD~1",
    ].map(bash);
    const { calls } = await review(inOrder({ uses }, "Fine."), { request: { history: true } });
    assert.deepEqual(
      calls[1].results.map(({ failed }) => failed),
      uses.map(() => false),
    );
  });

  for (const history of [false, true])
    test(`lets agents read ${history ? "with" : "without"} a history, and do nothing else`, async () => {
      const folder = layOut();
      const uses = [
        bash("git log"),
        bash("touch made"),
        bash(`ps -p ${process.pid}`),
        { name: "Write", input: { file_path: "made", content: "" } },
      ];
      const agent = (tools) => ({ description: "d", prompt: "p", tools });
      const request = {
        ...team({ own: agent(["Bash(touch:*)", "Write"]), bare: agent(["Write"]) }),
        history,
      };
      const starts = [
        start("own"),
        start("general-purpose"),
        start("bare"),
        start("own", { isolation: "worktree" }),
      ];
      const script = (call) => (call.turn > 0 ? "Fine." : { uses: isAgent(call) ? uses : starts });
      const { reply, calls } = await review(script, { folder, request });
      const worked = (call) => call.results.map(({ failed }) => Number(!failed)).join("");
      const ends = calls.filter(({ turn }) => turn > 0);
      assert.deepEqual(ends.filter(isAgent).map(worked).sort(), ["0000", "1000", "1000"]);
      assert.equal(worked(ends.at(-1)), "1110");
      assert.deepEqual([reply.output, reply.usage.output], ["Fine.", 20 * calls.length]);
      assert.ok(!existsSync(join(folder, "made")));
    });

  test("makes an invalid run of a review whose agent failed", async () => {
    const script = (call) =>
      isAgent(call) ? FAULTS.overloaded : call.turn > 0 ? "Fine." : { uses: [start("own")] };
    const { reply } = await review(script, { request: team() });
    assert.equal(reply.cause, "rate-limit", reply.detail);
  });

  test("stops at an agent's maxTurns", async () => {
    const { reply, calls } = await review(() => ({ uses: [bash("git log")] }), {
      request: { maxTurns: 2 },
    });
    assert.deepEqual([reply.detail, calls.length], ["it used up its maxTurns of 2", 2]);
  });

  test("attaches no file that a commit message names", async () => {
    const request = { task: "<commit-message>\nSee @README.md\n</commit-message>" };
    const { calls } = await review(() => "Fine.", { request });
    assert.doesNotMatch(JSON.stringify(calls[0].body), /# Sample/);
  });

  test("logs in by the helper and at the gateway of the user's settings", async () => {
    const gateway = await modelServer(() => "Fine.");
    const own = { apiKeyHelper: "echo helped-key", env: { ANTHROPIC_BASE_URL: gateway.url } };
    const { calls } = await review(() => "Fine.", {
      home: { ".claude/settings.json": JSON.stringify(own) },
    });
    assert.equal(calls.length, 0);
    assert.match(JSON.stringify(gateway.calls[0].headers), /helped-key/);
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

// Each MARK_ word stands for a text that may or may not reach the model.
const headed = (keys, text) => `---\ndescription: Reviews.\n${keys}\n---\n${text}\n`;
const RULES = {
  "CLAUDE.md": "MARK_root\n\n<!-- MARK_comment -->\n\n@1.md\n",
  ...Object.fromEntries(
    [1, 2, 3, 4, 5].map((hop) => [`${hop}.md`, `MARK_hop${hop} @${hop + 1}.md`]),
  ),
  "AGENTS.md": "MARK_agents",
  ".claude/rules/all.md": "MARK_all",
  ".claude/rules/python.md": headed('paths: ["**/*.py"]', "MARK_python"),
  ".claude/rules/go.md": headed('paths: ["**/*.go"]', "MARK_go"),
  ".claude/skills/lore/SKILL.md": headed("name: lore", "MARK_skill"),
  "extra.md": "MARK_attached",
};
const BODY = "MARK_charter MARK_$ARGUMENTS. !`git log -1 --format=MARK_%x72an` @extra.md";

describe("the real claude program, under bebug and on its own", { skip }, () => {
  const isReviewer = ({ system, task }) => (system + task).includes("MARK_charter");
  const gistOf = ({ model, body }) => ({
    model,
    effort: body.output_config?.effort,
    marks: [...new Set(JSON.stringify([body.system, body.messages]).match(/MARK_[\w$%]*/g))].sort(),
  });

  const AGENT = ".claude/agents/look.md";
  const CHARTERS = [
    ["an agent", AGENT, "model: inherit\nskills: [lore]"],
    ["an agent that omits the rules", AGENT, "model: fable\neffort: low\nomitClaudeMd: true"],
    ["a command", ".claude/commands/look.md", "effort: xhigh\nallowed-tools: Bash(git log:*)"],
    [
      "a skill on a pinned alias",
      ".claude/skills/look/SKILL.md",
      "model: sonnet\nallowed-tools: Bash(git log:*)",
    ],
  ];
  for (const [what, path, keys] of CHARTERS) {
    test(`sends the same model, effort and rules for ${what}`, async () => {
      const repo = ratesRepo({ ...RULES, [path]: headed(`name: look\n${keys}`, BODY) });
      const read = { name: "Read", input: { file_path: "rates.py" } };
      const { env, calls } = await serve((call) =>
        call.turn > 0 ? "No issues found." : { uses: [isReviewer(call) ? read : start("look")] },
      );
      env.ANTHROPIC_DEFAULT_SONNET_MODEL = "claude-sonnet-4-6";
      const quiet = {
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
        CLAUDE_CODE_TMPDIR: tempFolder(),
      };
      const own = promisify(execFile)(resolve(program), ["--print"], {
        cwd: repo.root,
        env: { ...env, ...quiet },
        timeout: 120_000,
      });
      own.child.stdin.end(path === AGENT ? "Have it reviewed." : "/look");
      await own;
      const alone = gistOf(calls.splice(0).findLast(isReviewer));

      repo.write({ ".bebug/bebug.yaml": "runner: claude-code\njudge: none" });
      const args = ["calibrate", path, "--probe", "dropped-timeout", "--max-calls", "1"];
      const { stderr } = await bebug(repo.root, args, env);
      assert.ok(calls.length > 0, stderr);
      assert.deepEqual(gistOf(calls.findLast(isReviewer)), alone);
    });
  }

  test("completes the calibration of a charter that starts agents", async () => {
    const repo = ratesRepo({
      "CLAUDE.md": "MARK_root",
      ".claude/commands/team.md":
        "Launch the hang-hunter agent, have another check it, then `gh pr comment`.",
      ".claude/agents/hang-hunter.md": headed(
        "name: hang-hunter\nmodel: haiku\neffort: low",
        "MARK_hunter",
      ),
    });
    const { env, calls } = await serve(({ system, task, turn, results }) => {
      if (task.includes("The known defect")) return scripted(task);
      if (system.includes("MARK_hunter"))
        return turn ? scripted(results[0].text) : { uses: [bash("git diff main...HEAD")] };
      if (!system.includes("hang-hunter agent")) return "Confirmed, in a draft about README.md:1.";
      if (turn === 0)
        return { uses: [start("hang-hunter"), start("general-purpose", { model: "sonnet" })] };
      return results[0].text.includes(FINDING) ? FINDING : "No issues found.";
    });
    const pass =
      "---\ncatches: dropped-timeout\nrunner: claude-code\ncharter: .claude/commands/team.md\n---\n";
    const { report, kase, stderr } = await calibrate(repo, { pass, env });
    assert.equal(report?.verdict, "keep", stderr);
    assert.deepEqual([kase.hits, kase.invalidRuns, kase.findings.length], [3, 0, 3]);

    const agents = calls
      .filter(({ system, turn }) => !turn && system.includes("A change is under review"))
      .map(gistOf);
    const hunter = {
      model: "claude-haiku-5-5",
      effort: "low",
      marks: ["MARK_hunter", "MARK_root"],
    };
    const checker = { model: "claude-sonnet-5-6", effort: "medium", marks: ["MARK_root"] };
    assert.deepEqual(
      agents.sort((a, b) => a.model.localeCompare(b.model)),
      [...Array(4).fill(hunter), ...Array(4).fill(checker)],
    );
    assert.doesNotMatch(
      JSON.stringify(calls.filter(({ task }) => !task.includes("The known defect"))),
      /bebug|dropped-timeout/,
    );
  });
});
