import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { calibrate, label } from "../../src/index.ts";
import { renderJunit } from "../../src/report/junit.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { report } from "../../src/workflows/report.ts";
import { bebug } from "../support/cli.ts";
import { scriptedCase, scriptedPass } from "../support/scripted-records.ts";
import { makeTeam } from "../support/team.ts";
import { everyVerdict, HOSTILE, pageOf, reported, sayingEverywhere } from "./support.ts";

const usual = await reported(everyVerdict());
const hostile = await reported(sayingEverywhere(HOSTILE));
const CONTROLS = /[^\P{Cc}\n\t]|[\u202e\uffff]/u;

test("the page goes to bebug-report.html, the others are printed, and --out names the format", async () => {
  const run = (...args) => bebug(usual.root, ["report", "--repo", usual.root, ...args]);
  const read = (path) => readFileSync(join(usual.root, path), "utf8");
  const { json } = await run("--json");
  assert.deepEqual(json, JSON.parse(JSON.stringify(usual.report)));
  assert.equal(existsSync(join(usual.root, "bebug-report.html")), false);

  const [page, markdown, , bad] = await Promise.all([
    run(),
    run("--format", "markdown"),
    run("--out", "new/results.xml"),
    run("--out", "README.md/page.html"),
  ]);
  assert.equal(page.code, 0);
  assert.match(page.stdout, /^1 drop \(silent\), .*\nWrote bebug-report.html\n$/);
  assert.equal(read("bebug-report.html"), pageOf(usual.report, { repo: usual.root }));
  assert.equal(markdown.stdout, renderMarkdown(usual.report));
  assert.equal(read("new/results.xml"), renderJunit(usual.report));
  assert.equal(bad.code, 2);
  assert.match(bad.stderr, /Cannot write the report to README.md\/page.html.*Give --out/s);
});

test("a report holds what the runs were shown, what they wrote, and each revision's counter", async () => {
  const team = makeTeam();
  const run = (charter, options) => {
    team.pass(charter);
    return calibrate({ ...team.at, passes: ["net"], ...options });
  };
  for (const word of ["one", "two", "three"]) await run(`hits=1 ${word}`);
  await run("hits=2", { reopen: "a new idea" });
  const [{ cases }] = (await report(team.at)).passes;
  assert.equal(cases[0].shown.message, "Load part 3");
  assert.match(cases[0].shown.diff, /^diff --git .*\+ {4}http.get\(url\)\n\+ {2}end\n\+end\n$/s);
  assert.deepEqual(
    cases[0].reviews.map(({ run }) => run),
    [0, 1, 2, 3],
  );
  assert.equal(cases[0].reviews.filter(({ output }) => output.includes("no timeout")).length, 2);

  team.pass("edited, and not yet run");
  const [{ timeline }] = (await report(team.at)).passes;
  assert.deepEqual(
    timeline.map((step) => [step.verdict, step.retunes, step.totals.hits, step.reopenedBecause]),
    [
      ["retune", 1, 1, null],
      ["retune", 2, 1, null],
      ["drop", 2, 1, null],
      ["keep", 0, 2, "a new idea"],
      ["undecided", 0, 0, null],
    ],
  );
});

test("the page shows invalid tries, and a void case with its reason", async () => {
  const team = makeTeam({ charter: "crash" });
  const [{ cases }] = (await calibrate({ ...team.at, passes: ["net"] })).passes;
  await label({ ...team.at, ids: [cases[0].id], as: "void", reason: "the caller has one" });
  const page = pageOf(await report(team.at));
  assert.match(page, /Invalid try: crash/);
  assert.match(page, /Void, so it enters no verdict: the caller has one/);
});

test("the page loses no word of a long finding, wherever it is folded", async () => {
  const words = Array.from({ length: 200 }, (_, index) => `w${index}`);
  const part = (from, to) => words.slice(from, to).join(" ");
  const text = `## ${part(0, 5)}\n\n\`\`\`ts\n${part(5, 60)}\n${part(60, 70)}\n\`\`\`\n\n**${part(70, 80)}** ${part(80)}`;
  const review = (_, slot) => (slot === 1 ? [{ line: 1, text }] : []);
  const { report } = await reported(
    scriptedPass({ pass: "long", cases: [scriptedCase()], charters: ["Look."], review }),
  );
  const [quote] = /<blockquote>.*<\/blockquote>/s.exec(pageOf(report));
  assert.match(quote, /w4<\/b><\/p><details><summary>Read on<\/summary><pre>w5 /);
  assert.deepEqual(quote.match(/w\d+/g), words);
});

test("the page marks the injected line in the whole diff, and the anchor where there is no patch", () => {
  const [pass] = usual.report.passes;
  const page = (patch) =>
    pageOf({ ...usual.report, passes: [{ ...pass, cases: [{ ...pass.cases[0], patch }] }] });
  assert.match(
    page(pass.cases[0].patch),
    /<span class="injected">! +12 \+ +const reply = await fetch\(url\);\n<\/span>/,
  );
  assert.match(page(""), /<div class="injected"><div><i>12<\/i><b>!<\/b><code>const reply/);
});

test("every link of the page leads to one place in it", () => {
  const page = pageOf(usual.report);
  const ids = [...page.matchAll(/ id="(.*?)"/g)].map(([, id]) => id);
  const links = [...page.matchAll(/<a [^>]*href="#(.*?)"/g)].map(([, id]) => id);
  assert.equal(new Set(ids).size, ids.length);
  assert.ok(links.length > 20);
  assert.deepEqual(
    links.filter((id) => !ids.includes(id)),
    [],
  );
});

test("with no records, each format says so", async () => {
  const { report } = await reported([]);
  assert.match(pageOf(report), /<h1>No pass has been calibrated here/);
  assert.match(renderMarkdown(report), /No pass has been calibrated here/);
  assert.match(renderJunit(report), /tests="0"/);
});

test("JUnit fails a retune and a drop, and skips what is undecided", () => {
  const xml = renderJunit(usual.report);
  assert.match(xml, /<testsuite name="bebug" tests="4" failures="2" errors="0" skipped="1">/);
  assert.deepEqual(
    [...xml.matchAll(/<testcase .*? name="(\w+).*\s+<([\w-]+)/g)].map((match) => match.slice(1)),
    [
      ["careful", "system-out"],
      ["chatty", "skipped"],
      ["fussy", "failure"],
      ["silent", "failure"],
    ],
  );
});

test("a retired pass comes last, and is no failure in any format", () => {
  const passes = usual.report.passes.map((pass) =>
    pass.pass === "silent" ? { ...pass, retired: "a linter does it" } : pass,
  );
  const report = { ...usual.report, passes };
  assert.match(renderJunit(report), /failures="1" errors="0" skipped="2"/);
  assert.match(
    renderMarkdown(report),
    /1 of 3 passes fails.*careful \| keep.*silent \| retired \(drop\)/s,
  );
  assert.match(pageOf(report), /1 keep, 1 retired.*Retired: a linter does it/s);
});

test("Markdown puts problems first, and fits a comment however many passes there are", () => {
  const rows = renderMarkdown(usual.report).match(/^\| [a-z].*/gm);
  assert.deepEqual(rows, [
    "| silent | **DROP** | 1 | 0/3 | 0/0 |",
    "| fussy | **RETUNE 1 of 2** | 1 | 3/3 | 3/6 |",
    "| chatty | **UNDECIDED** | 1 | 3/3 | 0/6 |",
    "| careful | keep | 1 | 3/3 | 0/3 |",
  ]);
  const passes = Array.from({ length: 500 }, (_, index) => ({
    ...hostile.report.passes[0],
    pass: `${index}${HOSTILE}`,
  }));
  assert.ok(renderMarkdown({ passes }).length < 65_536);
});

test("other people's text adds no tag, attribute or control character to HTML or XML", async () => {
  const tame = await reported(sayingEverywhere("tame"));
  const names = (text) =>
    new Set(text.match(/<[^>]*>/g).flatMap((tag) => tag.replace(/"[^"]*"/g, "").match(/[\w-]+/g)));
  for (const render of [pageOf, renderJunit]) {
    const [text, known] = [render(hostile.report), names(render(tame.report))];
    assert.deepEqual(
      [...names(text)].filter((name) => !known.has(name)),
      [],
    );
    assert.doesNotMatch(text, CONTROLS);
    assert.doesNotMatch(text, /&(?!amp;|lt;|gt;|quot;)|]]>/);
    assert.match(text, /&lt;script&gt;/);
  }
});

test("other people's text adds no link, mention, markup or column to Markdown", () => {
  const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];
  const shape = (all) =>
    all.map(({ type }) => type).filter((type) => type !== "text" && type !== "inlineCode");
  const saying = (words) => {
    const pass = usual.report.passes.find(({ pass }) => pass === "fussy");
    const findings = pass.cases[0].findings.map((one) => ({ ...one, file: words, text: words }));
    const cases = [
      { ...pass.cases[0], hits: 0, defect: words, anchors: [{ file: words, start: 1 }], findings },
    ];
    return renderMarkdown({
      passes: [{ ...pass, pass: `${words}x`, reason: `${words}x`, next: [words], cases }],
    });
  };
  const tame = shape(nodes(fromMarkdown(saying("tame"))));
  const pieces = fc.constantFrom(
    ...HOSTILE.split(" "),
    ..."`|\\*_<>[]()#@.:1a \n",
    "``",
    "1. ",
    "1) ",
    "---",
  );
  const texts = fc.array(pieces, { maxLength: 8, size: "max" }).map((all) => all.join(""));
  const property = fc.property(texts, (words) => {
    const markdown = saying(words);
    const all = nodes(fromMarkdown(markdown));
    assert.deepEqual(shape(all), tame);
    for (const { type, value } of all)
      if (type === "text") assert.doesNotMatch(value, /[@#<$\\`]|www\.\w|\/\/|GH-7|:tada:/);
    assert.deepEqual(
      markdown.match(/^\|.*/gm).map((row) => row.split("|").length),
      [7, 7, 7],
    );
    assert.doesNotMatch(markdown, /[^\P{Cc}\n]|\u202e/u);
  });
  fc.assert(property, { seed: 1, numRuns: 400, examples: [[HOSTILE], ["1. a"]] });
});

test("other people's text sends no escape sequence to the terminal", async () => {
  for (const command of ["status", "label", "report"]) {
    const { stdout, code } = await bebug(hostile.root, [command]);
    assert.equal(code, 0);
    assert.match(stdout, /<script>/);
    assert.doesNotMatch(stdout, /[^\P{Cc}\n\t]|\u202e/u);
  }
});
