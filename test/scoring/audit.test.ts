import assert from "node:assert/strict";
import { test } from "node:test";
import { hashOf, shuffled } from "../../src/model/hash.ts";
import { answersOf } from "../../src/scoring/audit/answers.ts";
import { cellOf } from "../../src/scoring/audit/cell.ts";

const chance = (...seed) => Number.parseInt(hashOf(seed, 6), 16) / 16 ** 6;

function evidenceWith(kase, hits, control, findings = 0) {
  const runs = hits.map((hit) => ({ hit, findings: Array(findings).fill({ label: "valid" }) }));
  return { case: kase, runs, controls: [], invalid: [], control };
}

test("a cell is settled by two runs that agree, and a catch by a clean control", () => {
  const cell = (hits, control = "missing", origin = "template") => {
    const { finds, next } = cellOf(
      evidenceWith({ origin }, hits.split(" ").filter(Boolean), control),
    );
    return next ? `${next.runs} runs${next.control ? " and a control" : ""}` : finds;
  };
  assert.deepEqual(
    [cell(""), cell("yes"), cell("no no"), cell("yes no"), cell("maybe yes"), cell("yes no no")],
    ["2 runs", "2 runs", "missed", "3 runs", "3 runs", "missed"],
  );
  assert.deepEqual(
    [
      cell("yes yes"),
      cell("no yes yes", "clean"),
      cell("yes yes", "finds"),
      cell("yes yes", "maybe"),
    ],
    ["0 runs and a control", "caught", "guessed", "unknown"],
  );
  assert.deepEqual(
    [cell("yes yes", "none", "journal"), cell("maybe maybe"), cell("yes no maybe")],
    ["caught", "unknown", "unknown"],
  );
});

/** Passes that catch their own class and, by chance, others; some are programs, some fail. */
function worldOf(seed) {
  const classes = Array.from(
    { length: 1 + Math.floor(4 * chance(seed, "classes")) },
    (_, at) => `c${at}`,
  );
  const cases = classes.flatMap((name) =>
    [1, 2, 3].map((at) => ({ id: name + at, class: name, origin: "template" })),
  );
  const entrants = Array.from({ length: 2 + Math.floor(6 * chance(seed, "passes")) }, (_, at) => ({
    pass: `p${at}`,
    inUse: at > 0,
    classes: at > 0 ? [classes[at % classes.length]] : [],
    verdict: at > 0 && chance(seed, at, "fails") < 0.15 ? "retune" : "keep",
    instrument: { runner: at > 0 && chance(seed, at, "program") < 0.3 ? "command" : "openai" },
    revision: {},
    admitted: true,
    reaches: () => true,
    findings: 1 + Math.floor(2 * chance(seed, at, "findings")),
  }));
  const catches = ({ pass, classes: own }, kase) =>
    chance(seed, pass, kase.id) <
    (own.includes(kase.class) ? 0.85 : chance(seed, pass, "breadth") ** 2);
  return { entrants, cases, catches };
}

function audited({ entrants, cases, catches }, full) {
  const known = new Set();
  const cell = (entrant, kase) => {
    const hit = catches(entrant, kase) ? "yes" : "no";
    const hits = full || known.has(entrant.pass + kase.id) ? [hit, hit] : [];
    return cellOf(evidenceWith(kase, hits, "clean", entrant.findings));
  };
  for (;;) {
    const { answers, wanted } = answersOf({ entrants, cases, cell });
    for (const one of wanted[0] ?? []) known.add(one.entrant.pass + one.cell.evidence.case.id);
    if (wanted.length > 0) continue;
    const gist = ({ entrant, answer, only, coveredBy }) => [
      entrant.pass,
      {
        answer,
        only: only.map(({ id }) => id),
        coveredBy: coveredBy.map(({ pass }) => pass).sort(),
      },
    ];
    return Object.fromEntries(answers.map(gist));
  }
}

function bruteForce({ entrants, cases, catches }) {
  const sound = entrants.filter(({ verdict }) => verdict === "keep");
  const caught = (set) => cases.filter((kase) => set.some((one) => catches(one, kase))).length;
  const key = (set) =>
    [
      () => 1,
      (one) => !one.inUse,
      (one) => one.instrument.runner !== "command",
      (one) => one.findings,
    ]
      .map((cost) => `${set.reduce((sum, one) => sum + cost(one), 100)}`)
      .concat(set.map(({ pass }) => pass))
      .join(" ");
  return Array.from({ length: 2 ** sound.length }, (_, bits) =>
    sound.filter((_, at) => bits & (1 << at)),
  )
    .filter((set) => caught(set) === caught(sound))
    .sort((a, b) => (key(a) < key(b) ? -1 : 1))[0]
    .map(({ pass }) => pass);
}

test("the answers are those of brute force and of the full grid, in any order of passes", () => {
  for (let seed = 0; seed < 150; seed++) {
    const world = worldOf(seed);
    const full = audited(world, true);
    const needed = Object.keys(full).filter((pass) => full[pass].answer === "needed");
    assert.deepEqual(needed, bruteForce(world), `seed ${seed}`);
    const entrants = shuffled(world.entrants, `${seed}`, ({ pass }) => pass);
    assert.deepEqual(audited({ ...world, entrants }, false), full, `seed ${seed}`);
  }
});
