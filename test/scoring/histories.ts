import { revisionOf } from "../../src/model/pass.ts";
import { recordsOf, sealed } from "../../src/model/records.ts";
import { ledgerOf } from "../../src/scoring/ledger.ts";
import { standingOf } from "../../src/scoring/verdict.ts";

// Records made from plain descriptions. A run is a list of the labels that a judge gave its findings,
// or "invalid"; a case is { runs, control }.

const instrument = { runner: "manual", model: null, effort: null, layout: "committed" };
const judge = { runner: "manual", model: null };
const called = {
  at: "",
  seconds: 0,
  sent: { system: "", task: "" },
  output: "",
  toolCalls: null,
  usage: null,
  answeredBy: null,
};
const anchors = [{ file: "a.ts", start: 1, end: 1 }];

export const revision = (name) =>
  revisionOf({ charter: name, companions: {}, catches: ["leak"], scope: "all", commandFiles: {} });

const caseRecord = (id) =>
  sealed({
    kind: "case",
    id,
    origin: "template",
    probe: "leak",
    class: "leak",
    commit: id,
    subject: "",
    defect: "",
    mentions: ["leak"],
    patch: "",
    anchors,
    controlAnchors: anchors,
    checked: [],
  });

function runRecords(name, id, slot, labels, attempt) {
  const about = {
    pass: "p",
    revision: revision(name).id,
    instrument,
    purpose: "verdict",
    case: id,
    slot,
    ...called,
    seconds: attempt,
  };
  if (labels === "invalid")
    return [
      sealed({ kind: "run", ...about, outcome: { valid: false, cause: "crash", detail: "" } }),
    ];
  const findings = labels.map((label, index) => ({
    file: "b.ts",
    line: 9,
    realLine: 9,
    text: `${name} ${slot} ${index}`,
    label,
    why: "",
  }));
  const plain = findings.map(({ label: _, why: __, ...finding }) => finding);
  const run = sealed({
    kind: "run",
    ...about,
    outcome: { valid: true, format: "lines", prose: false, findings: plain },
  });
  // A run with an unjudged finding stands for one that the judge has not seen.
  if (labels.includes("unjudged")) return [run];
  return [
    run,
    sealed({
      kind: "judgement",
      pass: "p",
      run: run.id,
      judge,
      outcome: { valid: true, findings },
      ...called,
    }),
  ];
}

/** The records of one calibration of the revision `name`, which follows the plans `after`. */
export function calibration(name, cases, after = []) {
  const ids = cases.map((_, index) => `case-${index}`);
  const planned = ids.map((id) => ({ id, chosenBy: "bebug", batch: 1 }));
  const plan = sealed({
    kind: "plan",
    pass: "p",
    instrument,
    reopenings: 0,
    after,
    revision: revision(name),
    classes: ["leak"],
    cases: planned,
    control: true,
    judge,
    layoutInferred: true,
  });
  const runs = cases.flatMap(({ runs, control = [] }, index) => [
    ...runs.flatMap((labels, at) => runRecords(name, ids[index], (at % 3) + 1, labels, at)),
    ...runRecords(name, ids[index], 0, control, 0),
  ]);
  return { plan: plan.id, records: [plan, ...ids.map(caseRecord), ...runs] };
}

/** Calibrations one after the other, each given as [name, cases]. */
export function series(steps, after = []) {
  let heads = after;
  const records = steps.flatMap(([name, cases]) => {
    const step = calibration(name, cases, heads);
    heads = [step.plan];
    return step.records;
  });
  return { heads, records };
}

export function verdictOn(records, name) {
  const unique = new Map(records.map((record) => [`${record.kind} ${record.id}`, record]));
  const { verdict, retunes } = standingOf(
    ledgerOf(recordsOf(unique.values())),
    "p",
    instrument,
    revision(name),
  );
  return `${verdict} ${retunes}`;
}
