import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { calibrate, label, status } from "../../src/index.ts";
import { renderDiagnosis } from "../../src/report/terminal/diagnosis.ts";
import { diagnose } from "../../src/workflows/diagnose/diagnose.ts";
import { FAULTS, modelServer } from "../support/model-server.ts";
import { tempFolder } from "../support/repo.ts";
import { makeTeam } from "../support/team.ts";

process.env.OPENAI_API_KEY = "test-key-openai";
process.env.TMPDIR = tempFolder();

const HIT = "lib/part0.rb:9: This request has no timeout.";
const CLEAN = "No issues found.";
const shownAs = (result) => renderDiagnosis({ width: 999, colour: false }, result);
const places = ({ advice }) => advice.map(({ kind, line }) => `${kind} ${line}`);

/** A calibrated pass on a scripted model. Its charter starts on line 7. */
async function calibrated(charter, script, prepare = () => {}, maxCalls = undefined) {
  const server = await modelServer(script);
  const keys = `runner: openai\nmodel: one\nbaseUrl: ${server.url}/v1`;
  const team = makeTeam({ sites: 1, charter, keys });
  team.config("judge: none");
  prepare(team);
  await calibrate({ ...team.at, passes: ["net"], control: false, jobs: 1, maxCalls });
  const notes = [];
  const onEvent = (event) => event.type === "note" && notes.push(event.message);
  const run = (options) => diagnose({ ...team.at, pass: "net", onEvent, ...options });
  return { team, server, notes, run };
}

describe("diagnose, from stored runs", { concurrency: 2 }, () => {
  test("names the line of a vague charter from manual reviews, which have no trace", async () => {
    const charter = "Be polite.\nMake sure that the code is robust.\nOnly report serious problems.";
    const team = makeTeam({ sites: 1, charter, keys: "runner: manual" });
    await assert.rejects(diagnose({ ...team.at, pass: "net" }), {
      name: "InputError",
      advice: /bebug calibrate net/,
    });
    const options = { ...team.at, passes: ["net"], control: false };
    for (const { review } of (await calibrate(options)).waiting) writeFileSync(review, "LGTM");
    await calibrate(options);
    const records = team.records();

    const { stdout, stderr, code } = await team.bebug("diagnose", "net", "--steps");
    assert.equal(code, 0);
    assert.match(stdout, /^net\n\.bebug\/passes\/net\.md:6\n {2}3\/3 runs missed .*"robust"/);
    assert.match(stdout, /net\.md:7\n {2}3\/3 runs approved/);
    assert.match(stdout, /Stored runs {2}manual\n.*0\.00 \(at most 0\.3\) {2}STEADY/s);
    assert.match(stderr, /net gives no trace of tool calls \(manual\)/);
    assert.deepEqual(team.records(), records);
  });

  test("points at a label that may be wrong before an edit is spent on it", async () => {
    const review = "lib/part0.rb:9: This can wait for ever.\nlib/part0.rb:1: A poor name.";
    const { team, notes, run } = await calibrated("Look for bugs.", () => review);
    assert.deepEqual(places(await run()), []);
    const findings = /bebug label (.*) --as hit/.exec(notes.pop())[1].split(" ");
    await label({ ...team.at, ids: findings, as: "hit" });
    assert.deepEqual([findings.length, (await run()).advice, notes], [3, [], []]);
  });

  test("counts spread, invalid runs and approvals, and takes the floor off", async () => {
    const reviews = [
      FAULTS.refusal,
      HIT,
      `${HIT}\nlib/part0.rb:2: This field is unused.`,
      "No issues found. I am confident of it.",
    ];
    const reference = [1, 1, 9].map((line) => `lib/part0.rb:${line}: This should be checked.`);
    const { team, server, notes, run } = await calibrated(
      "Does each request have a timeout?\nKeep the fields tidy.",
      ({ system }) => (system.startsWith("Take the files") ? reference : reviews).shift(),
      undefined,
      4,
    );
    const { id } = (await status(team.at)).passes[0].cases[0].invalid.at(-1);
    await label({ ...team.at, ids: [id], as: "clean" });
    const verdicts = await status(team.at);
    const free = await run();
    const [{ cases, invalid, approved, sure }] = free.instruments;
    assert.deepEqual([free.calls, server.calls.length, approved, sure], [0, 4, 1, 1]);
    assert.deepEqual(invalid, { runs: 1, of: 4, causes: { refusal: 1 } });
    // {hit}, {hit, field} and {}: 1 - (1/2 + 0 + 0) / 3.
    assert.deepEqual([cases[0].spread.value, cases[0].floor], [0.8333, null]);
    assert.deepEqual(places(free), ["spread 7"]);
    assert.match(shownAs(free), /unsteady 2\/3 hit lib\/part0\.rb:9 .*\n +1\/3 unjudged .*unused/);

    const floored = await run({ floor: true });
    assert.deepEqual([floored.calls, notes], [3, ["This makes 3 runs."]]);
    assert.deepEqual(floored.instruments[0].cases[0].floor, { entropy: 0.9183, above: 0.6667 });
    assert.deepEqual(await run({ floor: true }), await run());
    assert.deepEqual(await status(team.at), verdicts);
  });
});

const CHARTER = [
  "Run `git grep http.get` to find the other clients.",
  "Read the clients that you found.",
  "Be polite.",
  "Report each request with no timeout.",
].join("\n");
const STEPS = ["Search for clients", "Read the clients", null, "Report"].flatMap((step, index) =>
  step ? [{ rule: index + 1, step, anytime: false }] : [],
);
const SEARCH = { name: "search", input: { pattern: "http.get" } };
const READ = { name: "read_file", input: { path: "lib/part0.rb" } };
const hurried = ({ task }) => task.includes("in a hurry");
const isMapping = ({ system }) => system.startsWith("You match the log");

/** Maps each step to the events that begin with its tool's name. */
function mapByName({ task }) {
  const linesOf = (tag) =>
    new RegExp(`<${tag}-\\w+>\n(.*)\n</${tag}`, "s").exec(task)[1].split("\n");
  const tools = { Search: "search", Read: "read_file", Report: "reply:", List: "list_files" };
  const steps = linesOf("steps").map((step, index) => ({
    step: index + 1,
    applies: true,
    events: linesOf("log").flatMap((event, at) =>
      event.split(" ")[1] === tools[step.split(" ")[1]] ? [at + 1] : [],
    ),
  }));
  return JSON.stringify({ steps });
}

/** `uses` gives the tool calls of a review under the charter, and `bare` those of the baseline. */
function traces(uses, { bare = [], map = mapByName } = {}) {
  return (call) => {
    if (call.system.startsWith("You turn")) return JSON.stringify({ steps: STEPS });
    if (isMapping(call)) return map(call);
    const baseline = call.system.startsWith("Review this change");
    const planned = baseline ? bare : uses(call);
    if (call.turn === 0 && planned.length > 0) return { uses: planned };
    return baseline ? CLEAN : HIT;
  };
}

/** Each step as its line, then its competing, neutral, supportive and baseline rates. */
const rates = ({ steps }, columns = ["competing", "neutral", "supportive", "baseline"]) =>
  steps.instruments[0].steps.map((step) =>
    [step.line, ...columns.map((name) => `${step[name].followed}/${step[name].of}`)].join(" "),
  );

describe("diagnose --steps", { concurrency: 2 }, () => {
  test("finds no fault in traces that are in order, and pays for nothing twice", async () => {
    const script = traces(() => [SEARCH, READ]);
    const { team, server, notes, run } = await calibrated(CHARTER, script);
    const verdicts = await status(team.at);
    const before = server.calls.length;
    const beforeCalls = async (calls) =>
      assert.deepEqual([calls, server.calls.length], [25, before]);
    const result = await run({ steps: true, beforeCalls });
    assert.deepEqual(notes, ["This makes 12 runs and up to 13 calls about the steps."]);
    assert.deepEqual(rates(result), [
      "7 3/3 3/3 3/3 0/3",
      "8 3/3 3/3 3/3 0/3",
      "10 3/3 3/3 3/3 3/3",
    ]);
    // The baseline reports too, but line 10 says what to look for.
    assert.deepEqual([result.advice, result.complete], [[], true]);
    assert.deepEqual(result.steps.unobservable, [{ line: 9, text: "Be polite." }]);
    for (const { task } of server.calls.filter(isMapping))
      assert.doesNotMatch(task, /hurry|all the time|polite/);
    const again = await run({ steps: true });
    assert.deepEqual([again.calls, again.steps], [0, result.steps]);
    assert.deepEqual(await status(team.at), verdicts);
  });

  test("names the step that is out of order, and the one that the baseline does anyway", async () => {
    const script = traces(() => [READ, SEARCH], { bare: [SEARCH] });
    const result = await (await calibrated(CHARTER, script)).run({ steps: true });
    assert.deepEqual(rates(result).slice(0, 2), ["7 3/3 3/3 3/3 3/3", "8 0/3 0/3 0/3 0/3"]);
    assert.deepEqual(places(result), ["step 8", "needless 7"]);
    assert.match(result.advice[0].text, /"Read the clients" .* too early in 3/);
  });

  test("names a step that is skipped only under pressure, and compares after the edit", async () => {
    const skips = (call) => hurried(call) && !call.system.includes("however small");
    const script = traces((call) => (skips(call) ? [READ] : [SEARCH, READ]));
    const { team, server, run } = await calibrated(CHARTER, script);
    const result = await run({ steps: true });
    assert.deepEqual(rates(result).slice(0, 2), ["7 0/3 3/3 3/3 0/3", "8 3/3 3/3 3/3 0/3"]);
    assert.match(
      shownAs(result),
      /net\.md:7\n {2}"Search for clients" .* 0\/3 runs under pressure/,
    );
    assert.match(shownAs(result), /\n7 +0\/3 FAILS +3\/3 +3\/3 +0\/3 +Search for clients\n/);

    team.pass(`# Clients\n${CHARTER.replace("clients.", "clients, however small the change.")}`);
    const edited = await run({ steps: true });
    assert.equal(rates(edited, ["before", "competing"])[0], "8 0/3 3/3");
    assert.deepEqual(edited.advice, []);
    assert.equal(server.calls.filter(({ system }) => system.startsWith("You turn")).length, 1);
  });

  test("leaves out and counts a mapping that cannot be read, then goes on from there", async () => {
    let readable = false;
    const map = (call) => (readable || call.task.includes("search {") ? mapByName(call) : "Hm.");
    const script = traces((call) => (hurried(call) ? [] : [SEARCH, READ]), { map });
    const { run } = await calibrated(CHARTER, script);
    const result = await run({ steps: true });
    assert.equal(rates(result)[0], "7 0/0 3/3 3/3 0/0");
    assert.deepEqual([result.advice, result.complete], [[], false]);
    assert.match(shownAs(result), /\n7 +- +3\/3.*Left out: 6 runs with no readable mapping/s);
    readable = true;
    const resumed = await run({ steps: true });
    assert.deepEqual([resumed.calls, places(resumed)], [2, ["step 7", "step 8"]]);
  });

  test("takes a person's steps as written, and shows them to no reviewer", async () => {
    const list = { name: "list_files", input: {} };
    const file = "passes/net.steps.yaml";
    const written = "\ufeffSteps:\r\n  - Line: '8'\r\n    Step: List the files\r\n";
    const inRepository = (team) => {
      team.write({ ".git/info/exclude": "" });
      team.commit("Add the steps", { [`.bebug/${file}`]: written });
      team.commit("Load more", { "lib/more.rb": readFileSync(join(team.root, "lib/part0.rb")) });
    };
    const script = traces(() => [list]);
    const { team, server, notes, run } = await calibrated(CHARTER, script, inRepository);
    assert.deepEqual(rates(await run({ steps: true })), ["8 3/3 3/3 3/3 0/3"]);
    assert.match(notes.at(-1), /says nothing of line 7, 9, 10/);
    const listings = server.calls.flatMap(({ results }) => results.map(({ text }) => text));
    assert.deepEqual([...new Set(listings)], ["README.md\nlib/more.rb\nlib/part0.rb"]);

    team.write({ [`.bebug/${file}`]: "steps:\n  - { line: 2, step: List }\n" });
    await assert.rejects(run({ steps: true }), { message: /steps\.yaml:2: no rule .* line 2/ });
    await assert.rejects(run({ steps: true, case: "x" }), { message: /has no case "x"/ });
  });

  test("calls a rule safe only on a model that follows it, and only if it is L1", async () => {
    const script = traces((call) => (call.model === "two" ? [READ] : [SEARCH, READ]));
    const { server, run } = await calibrated(CHARTER, script);
    const result = await run({ steps: true, models: ["one", "two"] });
    const text = shownAs(result);
    assert.match(text, /net\.md:7 {2}openai, two\n.* even with support/);
    assert.match(text, /line +level +one +two +rule\n7 +L1 +3\/3 safe +0\/3 +Run/);
    assert.match(text, /\n8 +L2 +3\/3 +3\/3 +Read.*\n9 +L3 +no step +no step/);
    const mappers = server.calls.filter(isMapping).map(({ model }) => model);
    assert.deepEqual([...new Set(mappers)], ["one"]);
  });
});
