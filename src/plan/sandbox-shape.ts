// What the sandboxes of a pass hold: as its file says, or as its charter needs.

import type { SandboxShape } from "../model/instrument.ts";
import type { Pass } from "../model/pass.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { seriesFrom } from "../scoring/series.ts";
import { inferLayout, readsHistory } from "../workspace/charters/layout.ts";
import { scriptsBehind, selfLocating, setupScript } from "../workspace/command-files.ts";

export function sandboxShapeOf(ledger: Ledger, pass: Pass): SandboxShape {
  // An edit that mentions another git command must not start a new series, and with it a new counter.
  const { plans } = seriesFrom(ledger.plans(pass.id));
  const layout =
    pass.layout ??
    plans.find((plan) => plan.layoutInferred)?.instrument.layout ??
    inferLayout(pass.revision.charter);
  const first = plans.find((plan) => !plan.historyNamed);
  const history = pass.history ?? (first ? first.instrument.history : needsHistory(pass));
  return { layout, ...(history && { history }), ...(pass.setup && { setup: pass.setup }) };
}

/** Where the pass would find something else in its sandboxes than its author may expect. */
export function shapeNotes(root: string, pass: Pass, shape: SandboxShape): string[] {
  const notes = scriptsBehind(root, pass.revision.command ?? []).map(
    (file) =>
      `${pass.id}: the command runs ${file} as each case's commit had it, and an edit to that file is no new revision. To measure today's reviewer, put its own command in the pass, with {repo}/ before each file.`,
  );
  for (const file of selfLocating(root, pass.keys.command ?? [])) {
    notes.push(
      `${pass.id}: ${file} runs from your checkout, and seems to find the repository from its own path. Have it use its working folder, which is the sandbox, or it reviews the code without the defect.`,
    );
  }
  const installer = setupScript(root, pass.setup ?? []);
  if (installer) {
    notes.push(
      `${pass.id}: its setup runs ${installer} as each case's commit had it. To use today's file, write {repo}/${installer}.`,
    );
  }
  if (pass.history === undefined && !shape.history && needsHistory(pass)) {
    notes.push(
      `${pass.id} uses git log or git blame, but its series began in sandboxes with no history. \`history: true\` in the pass starts a series that has it; \`history: false\` ends this note.`,
    );
  }
  return notes;
}

function needsHistory({ revision: { charter, companions, command = [] } }: Pass): boolean {
  return [charter, ...Object.values(companions), command.join(" ")].some(readsHistory);
}
