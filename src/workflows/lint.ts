// `lint`: scores the rules of charters.

import type { Watching } from "../calls/events.ts";
import { type Lint, lintCharter, type TestedClass } from "../diagnostics/lint.ts";
import { type Advice, adviceFor } from "../diagnostics/lint-advice.ts";
import { type Thresholds, thresholdsOf } from "../model/config.ts";
import type { Pass } from "../model/pass.ts";
import { guarded } from "../probes/regex-limit.ts";
import { selectPasses } from "../workspace/passes.ts";
import { loadProbes, type ProbeLibrary } from "../workspace/probes.ts";
import { shown } from "../workspace/text-file.ts";
import { type Location, openWorkspace } from "../workspace/workspace.ts";

export interface LintOptions extends Location, Watching {
  /** Ids of passes or paths of charters; none means the default profile. */
  passes?: readonly string[];
  profile?: string;
}

export interface LintResult {
  formatVersion: 1;
  passes: (Lint & { pass: string; charter: string; advice: Advice[] })[];
}

/** Scores the rules of charters. It calls no model and writes nothing. */
export async function lint(options: LintOptions = {}): Promise<LintResult> {
  const workspace = await openWorkspace(options);
  const probes = loadProbes(workspace);
  const thresholds = thresholdsOf(workspace.config);
  const passes = selectPasses(workspace, options.passes, options.profile).map((pass) => {
    for (const message of [...pass.notes, ...notesOn(pass, probes)])
      options.onEvent?.({ type: "note", message });
    return lintPass(pass, probes, thresholds);
  });
  return { formatVersion: 1, passes };
}

function lintPass(
  { id, revision: { charter, catches }, charterAt: { path, line } }: Pass,
  probes: ProbeLibrary,
  thresholds: Thresholds,
): LintResult["passes"][number] {
  const tested = (catches.length > 0 ? catches : probes.classes).map((name) =>
    testedClass(probes, name),
  );
  const claimed = catches.filter((name) => hasMentions(probes, name));
  const result = lintCharter({ text: charter, line }, tested, thresholds);
  const advice = charter.trim() ? adviceFor(result, claimed, line) : [];
  return { pass: id, charter: shown(path), advice, ...result };
}

function testedClass(probes: ProbeLibrary, name: string): TestedClass {
  const tests = probes.ofClass(name).map((probe) => {
    const patterns = (probe.mentions ?? []).map((mention) => new RegExp(mention, "i"));
    return (text: string): boolean =>
      guarded(probe, () => patterns.some((pattern) => pattern.test(text)));
  });
  return { name, isMentioned: (text) => tests.some((test) => test(text)) };
}

function hasMentions(probes: ProbeLibrary, name: string): boolean {
  return probes.ofClass(name).some(({ mentions }) => mentions?.length);
}

/** What the figures leave out. */
function notesOn({ id, revision }: Pass, probes: ProbeLibrary): string[] {
  const { catches, charter, command, companions } = revision;
  const notes = catches
    .filter((name) => !hasMentions(probes, name))
    .map((name) => {
      const lack = probes.classes.includes(name)
        ? "whose probes have no mentions"
        : "which has no probe";
      return `${id} claims ${name}, ${lack}, so no rule traces to it.`;
    });
  if (catches.length === 0)
    notes.push(`${id} claims no class, so its rules are traced to every class with a probe.`);
  if (command && charter.trim())
    notes.push(`${id} runs ${command[0]}: the advice applies only if that reads the charter.`);
  const files = Object.keys(companions);
  if (files.length > 0)
    notes.push(`${id} names other files, whose rules are not counted: ${files.join(", ")}.`);
  return notes;
}
