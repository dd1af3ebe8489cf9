// Records of calibrations that never ran, for what is too large or too odd to make by running one.
// They are fixtures, and say nothing about any real pass.

import { makePatch } from "../../src/git/patch.ts";
import { hashOf } from "../../src/model/hash.ts";
import { revisionOf } from "../../src/model/pass.ts";
import { sealed } from "../../src/model/records.ts";
import { writeFiles } from "./repo.ts";

export const SITE = 12;

/** A case in a new file of `lines` lines, and the diffs with and without its defect. */
export function scriptedCase({ name = "orders", lines = 30, ...own } = {}) {
  const path = own.path ?? `src/clients/${name}.ts`;
  const file = (site) =>
    `${Array.from({ length: lines }, (_, index) =>
      index + 1 === SITE ? site : `  const field${index} = reply.${name}?.[${index}] ?? "";`,
    ).join("\n")}\n`;
  const real = file(own.code ?? "  const reply = await fetch(url, { signal: deadline(5000) });");
  const injected = file("  const reply = await fetch(url);");
  const anchors = [{ file: path, start: SITE, end: SITE }];
  const record = sealed({
    kind: "case",
    id: hashOf([name, own], 10),
    origin: "template",
    probe: "no-deadline",
    class: own.class ?? "no-deadline",
    commit: hashOf(name, 40),
    subject: own.subject ?? `Load the ${name}`,
    defect: own.defect ?? `The request for the ${name} no longer has a deadline.`,
    mentions: ["timeout"],
    patch: makePatch([{ path, before: real, after: injected }]),
    anchors,
    controlAnchors: anchors,
    checked: [],
  });
  const diff = (after) => makePatch([{ path, before: null, after }]);
  return { record, path, diffs: { real: diff(real), injected: diff(injected) } };
}

/**
 * The records of one revision after another. `review(kase, slot, revision)` gives a run's findings
 * as `{ line, text }`, and a `label` on them makes it a judged pass.
 */
export function scriptedPass({ pass, cases, charters, review, model = "small", judged = false }) {
  const instrument = { runner: "manual", model, effort: null, layout: "committed" };
  const judge = judged ? { runner: "manual", model: null } : null;
  const classes = [...new Set(cases.map(({ record }) => record.class))];
  const records = cases.map(({ record }) => record);
  let after = [];
  for (const [index, charter] of charters.entries()) {
    const revision = revisionOf({
      charter,
      companions: {},
      catches: classes,
      scope: "all",
      commandFiles: {},
    });
    const planned = cases.map(({ record }) => ({ id: record.id, chosenBy: "bebug", batch: 1 }));
    const plan = sealed({
      ...{ kind: "plan", pass, instrument, reopenings: 0, after, revision, classes },
      ...{ cases: planned, control: true, judge, layoutInferred: true },
    });
    after = [plan.id];
    records.push(plan);
    for (const kase of cases) {
      for (const slot of [0, 1, 2, 3]) {
        const findings = review(kase, slot, index).map((one) => ({
          file: kase.path,
          realLine: one.line,
          why: "as scripted",
          ...one,
        }));
        const diff = slot === 0 ? kase.diffs.real : kase.diffs.injected;
        const called = (task, output) => ({
          ...{ at: `2026-01-1${index}T09:00:0${slot}.000Z`, seconds: 20, output },
          ...{ sent: { system: charter, task }, toolCalls: null, usage: null, answeredBy: null },
        });
        const task = `Review this change.\n\n<commit-message>\n${kase.record.subject}\n</commit-message>\n\n<diff>\n${diff}</diff>`;
        const output = findings
          .map(({ file, line, text }) => `${file}:${line}: ${text}`)
          .join("\n\n");
        const run = sealed({
          ...{ kind: "run", pass, revision: revision.id, instrument, purpose: "verdict" },
          ...{ case: kase.record.id, slot, ...called(task, output) },
          outcome: { valid: true, format: "markdown", prose: true, findings },
        });
        records.push(run);
        if (!judge || findings.length === 0) continue;
        const outcome = { valid: true, findings };
        records.push(
          sealed({
            kind: "judgement",
            pass,
            run: run.id,
            judge,
            outcome,
            ...called(output, JSON.stringify(findings)),
          }),
        );
      }
    }
  }
  return records;
}

export function saveRecords(dir, records) {
  const files = records.map((record) => [
    `reports/${record.kind}s/${record.id}.json`,
    JSON.stringify(record, null, 2),
  ]);
  writeFiles(dir, Object.fromEntries(files));
}
