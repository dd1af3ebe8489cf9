// What bebug adds to a reviewer's own time, as ratios within one run. docs/measurements.md has the method.
//   npm run bench -- --repo PATH [--large PATH] [--peer PROMPTFOO_SCRIPT] [--only PATTERN]

import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { auditTeam } from "../support/audit-team.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";
import { saveRecords, scriptedCase, scriptedPass } from "../support/scripted-records.ts";
import { bebugCalls, PEER_ENV, peerCalls, slowServer } from "./calls.ts";
import {
  fruitlessSearch,
  gitLog,
  historyOf,
  sandbox,
  wholeHistorySearch,
  worktreeAdder,
} from "./history.ts";
import { copiedRecords } from "./records.ts";
import { medians, ROOT, timedBebug, timedNode } from "./timing.ts";

const text = { type: "string" };
const options = { repo: text, large: text, peer: text, only: text, class: text };
const { values: flags } = parseArgs({ options });
const given = (path) => path && resolve(process.env.INIT_CWD ?? ".", path);
const [repo, large, peer] = [flags.repo, flags.large ?? flags.repo, flags.peer].map(given);
if (!repo) {
  console.error("Name a repository with at least 100 sites: npm run bench -- --repo PATH");
  process.exit(2);
}

// honojs/hono has too few sites of the first for 100 cases. The second is the class with the
// widest reach in real histories, and one of the dearest: it parses whole test files.
const FEW_OF = flags.class ?? "inverted-condition";
const MANY_OF = flags.class ?? "missing-test";

const server = await slowServer();
const s = ({ seconds }) => `${seconds.toFixed(2)} s`;
const mb = ({ megabytes }) => `${Math.round(megabytes)} MB`;
const firstCall = ({ untilFirst }) => `first call after ${s({ seconds: untilFirst })}`;
const judged = (value, most, shown = value.toFixed(2)) =>
  `${shown} (at most ${most}: ${value <= most ? "met" : "MISSED"})`;
const against = (own, other, name, most) =>
  other
    ? `${s(own)} against ${s(other)} for ${name}: ${judged(own.seconds / other.seconds, most)}`
    : `${s(own)}; no --peer to compare with`;

async function calls(cases, defectClass, rounds) {
  const measures = [() => bebugCalls(server, repo, cases, defectClass)];
  if (peer) measures.push(peerCalls(server, peer, repo, cases, defectClass));
  return medians(rounds, ...measures);
}

function workspaceOf(passes) {
  const { root, commit } = makeRepo();
  commit("Start");
  for (let pass = 0; pass < passes; pass++) {
    const cases = Array.from({ length: 20 }, (_, at) =>
      scriptedCase({ name: `part${pass}x${at}`, lines: 100 }),
    );
    const review = () => [{ line: 1, text: "It has no timeout.", label: "hit" }];
    saveRecords(
      join(root, ".bebug"),
      scriptedPass({ pass: `pass-${pass}`, cases, charters: ["Look."], review, judged: true }),
    );
  }
  return root;
}

const LINES = {
  async "10 cases, 30 calls"() {
    const [own, other] = await calls(10, FEW_OF, 5);
    return `${FEW_OF}: ${against(own, other, "promptfoo", 0.6)}; ${firstCall(own)}`;
  },
  async "100 cases, 300 calls"() {
    const [own, other] = await calls(100, MANY_OF, 3);
    const theirs = other ? `; ${against(own, other, "promptfoo", 1)}, ${mb(other)}` : "";
    return `${MANY_OF}: ${against(own, { seconds: 10 }, "the calls alone", 1.15)}; ${firstCall(own)}; ${judged(own.megabytes, 200, mb(own))}${theirs}`;
  },
  async start() {
    const { dir } = await bebugCalls(server, repo, 10, FEW_OF);
    const names = ["--version", "status", "check"];
    const measures = names.map(
      (name) => () => timedBebug([name, "--repo", repo, "--dir", dir], { expected: [0, 1] }),
    );
    if (peer) measures.push(() => timedNode(peer, ["--version"], { env: PEER_ENV }));
    const all = await medians(9, ...measures);
    return names
      .map((name, at) => `\n  ${name}: ${against(all[at], all[3], "promptfoo", 0.15)}`)
      .join("");
  },
  async "a probe with no site"() {
    const [own, other] = await medians(
      5,
      () => fruitlessSearch(large),
      () => gitLog(large),
    );
    return against(own, other, "git log", 1.5);
  },
  async "a search of a whole large history"() {
    const own = await wholeHistorySearch(large, FEW_OF);
    return `${s(own)}; ${judged(own.megabytes, 300, mb(own))}`;
  },
  async "one sandbox"() {
    const [own, other] = await medians(7, () => sandbox(large), worktreeAdder(large));
    return against(own, other, "git worktree add", 2);
  },
  async "ten times the commits"() {
    const [few, many] = await medians(
      3,
      ...[5000, 50_000].map(historyOf).map((root) => () => fruitlessSearch(root)),
    );
    return `${against(many, few, "5,000", 11)}; ${mb(many)} against ${mb(few)}`;
  },
  async "ten times the records"() {
    const [few, many] = await medians(
      3,
      ...[5, 50].map(workspaceOf).map((cwd) => () => timedBebug(["status"], { cwd })),
    );
    return against(many, few, "100 cases", 11);
  },
  async "status on this project's records, 100 times"() {
    const cwd = copiedRecords(100);
    const [own] = await medians(3, () => timedBebug(["status"], { cwd }));
    return `${s(own)}; ${judged(own.megabytes, 150, mb(own))}`;
  },
  async "an audit of 8 passes"() {
    // The plain prompt catches all but the cases of two passes, and nothing is on record.
    const passes = Object.fromEntries([..."abcdefgh"].map((name) => [name, [name, name]]));
    const callsOf = async (...flags) => {
      const team = await auditTeam(passes, { plain: "[a-f]" });
      return (await team.bebug("audit", "--json", ...flags)).json.calls;
    };
    const [own, full] = [await callsOf(), await callsOf("--full")];
    return `${own} calls against ${full} for --full: ${judged(own / full, 0.333)}`;
  },
  async "production install"() {
    const cwd = tempFolder();
    writeFiles(cwd, { "package.json": "{}" });
    const npm = (...args) =>
      execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" }).trim();
    npm("install", "--omit=dev", `./${npm("pack", "--ignore-scripts", ROOT)}`);
    const folder = join(cwd, "node_modules");
    const sizes = readdirSync(folder, { recursive: true }).map(
      (path) => lstatSync(join(folder, path)).blocks * 512,
    );
    const megabytes = sizes.reduce((sum, size) => sum + size) / 2 ** 20;
    return judged(megabytes, 120, mb({ megabytes }));
  },
};

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const [name, measure] of Object.entries(LINES)) {
  if (new RegExp(flags.only ?? "").test(name)) console.log(`${name}: ${await measure()}`);
}
