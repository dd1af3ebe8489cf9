import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { findProgram } from "../../src/runners/program.ts";
import { makeRepo } from "../support/repo.ts";
import { calibrate, ratesRepo } from "./calibration.ts";

const MANUAL = readFileSync(new URL("../../docs/programs.md", import.meta.url), "utf8");
const recipe = (name) => MANUAL.match(`### ${name}\n\n\`\`\`markdown\n([^]*?)\`\`\``)[1];
const needs = (name) => ({ skip: !findProgram(name, ".") && `${name} is not on PATH` });
const placesOf = ({ findings }) => findings.map(({ file, line, label }) => [file, line, label]);

test(
  "the ruff recipe catches a dropped timeout, and old code stays out",
  needs("ruff"),
  async () => {
    const repo = ratesRepo({ "old.py": 'import requests\n\nrequests.get("http://localhost")\n' });
    const { report, kase, stderr } = await calibrate(repo, { pass: recipe("ruff") });
    assert.equal(report?.verdict, "keep", stderr);
    assert.deepEqual(placesOf(kase), Array(3).fill(["rates.py", 5, "hit"]));
  },
);

const LOST_CANCEL = {
  class: "leaked-resource",
  defect: "The context is never cancelled.",
  mentions: ["leak"],
  variants: [
    {
      files: "**/*.go",
      find: "ctx, cancel := (?<call>.*)\\n\\s*defer cancel\\(\\)",
      replace: "ctx, _ := {{call}}",
    },
  ],
};

const WORK = `package shop

import "context"

func Work(parent context.Context, step func(context.Context) error) error {
\tctx, cancel := context.WithCancel(parent)
\tdefer cancel()
\treturn step(ctx)
}
`;

function vet(before = {}) {
  const repo = makeRepo();
  repo.commit("Start", { "go.mod": "module shop\n\ngo 1.18\n", ...before });
  repo.commit("Run a step", { "work.go": WORK });
  repo.write({ ".bebug/probes/lost-cancel.yaml": JSON.stringify(LOST_CANCEL) });
  const args = ["--probe", "lost-cancel", "--jobs", "1"];
  return calibrate(repo, { pass: recipe("go vet"), args, env: { GOPROXY: "off" } });
}

test("the go vet recipe catches a lost cancel function", needs("go"), async () => {
  const { report, kase, stderr } = await vet();
  assert.equal(report?.verdict, "keep", stderr);
  assert.deepEqual(placesOf(kase), Array(3).fill(["work.go", 6, "hit"]));
});

test("a missing module is no miss for the go vet recipe", needs("go"), async () => {
  const { report, kase, stderr } = await vet({
    "old.go": 'package shop\n\nimport _ "example.com/absent"\n',
  });
  assert.deepEqual([report?.verdict, kase.runs], ["undecided", 0], stderr);
  assert.match(stderr, /example\.com\/absent/);
});
