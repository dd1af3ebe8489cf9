// Says what to do next after a verdict, with the commands to run.

import type { PlacedClaim } from "../model/claim.ts";
import { count, listed, oneLine } from "../model/wording.ts";
import type { Gap } from "../scoring/assess.ts";
import { lackedIn, lacksRuns } from "../scoring/evidence.ts";
import type { Standing } from "../scoring/verdict.ts";
import { commandLine, type Place } from "./commands.ts";
import { decidingFindings } from "./deciding.ts";
import { restsOnOneCase } from "./reasons.ts";

/** One pass's result on one instrument, with what the suggested commands have to name. */
export interface Entry {
  standing: Standing;
  location: Place;
  /** The file to edit; absent for a built-in pass and for one that is gone. */
  charter?: string | undefined;
  claims?: PlacedClaim[] | undefined;
  /** The model, where it is not the configured one. */
  model?: string | undefined;
  /** The pass's own file; absent for a bare charter. */
  file?: string | undefined;
  /** The command that goes on with the work, where that is not `calibrate`. */
  command?: string[];
}

/** The next steps after a verdict. */
export function adviceOn({
  standing,
  location,
  charter,
  model,
  file,
  command: again,
}: Entry): string[] {
  const { pass, verdict, assessment, revision, series, classes, planned } = standing;
  const command = (...args: string[]): string => `\`${commandLine(location, ...args)}\``;
  const claims =
    revision.catches.length > 0 || series.plans.length > 0
      ? []
      : ["--probe", classes[0] ?? "CLASS"];
  const calibrate = (...flags: string[]): string =>
    again && flags.length === 0
      ? command(...again)
      : command(
          "calibrate",
          pass,
          ...claims,
          ...(model === undefined ? [] : ["--model", model]),
          ...flags,
        );

  if (verdict === "keep" && standing.failed.length > 0)
    return [`Run ${calibrate()} to record this keep, or the earlier failures will count again.`];
  if (verdict === "keep")
    return restsOnOneCase(standing)
      ? [`For firmer evidence, run ${calibrate("--cases", "3")}.`]
      : [];
  if (verdict === "drop") {
    return [
      `Remove it with ${command("retire", pass)}. If a label is wrong, correct it with ${command("label", "ID", "--as", "LABEL")}.`,
    ];
  }
  if (assessment.outcome === "fails") {
    const edit = charter
      ? `Edit ${charter}`
      : "Copy the pass into the workspace's passes folder and edit it";
    const unlifted = assessment.failures.every(
      (failure) => failure.rule !== "control" && failure.unlifted,
    );
    const lacked = lackedIn(standing.cases);
    const missed = assessment.failures.flatMap((one) =>
      one.rule === "hits" && one.journal === undefined ? [one.class] : [],
    );
    const entries = assessment.failures.flatMap(
      (one) => (one.rule === "hits" && one.journal) || [],
    );
    return [
      ...(lacked
        ? [
            `Its sandbox had no ${lacked}. If it needs dependencies, install them with \`setup\` in the pass before you edit anything else.`,
          ]
        : []),
      ...(missed.length > 0
        ? [
            `First, does the charter really claim ${listed(missed)}? If not, take that out of its \`catches\`.`,
          ]
        : []),
      ...(entries.length > 0
        ? [
            `If an escaped defect is not its job, set \`pass\` or \`dismissed\` in the entry and run ${command("journal", "triage")}.`,
          ]
        : []),
      `${edit}: narrow the input, replace the checklist with a question, or give the pass an oracle (a command or rule that settles the matter).`,
      `${command("retune", pass)} drafts the edit, and ${command("verify", pass)} tests it.`,
      ...(unlifted
        ? [`Or let bebug pick more cases: ${calibrate("--cases", `${standing.cases.length + 2}`)}.`]
        : []),
    ];
  }
  if (!planned && standing.cases.length > 0) return [`Run ${calibrate()}.`];
  const doubted = standing.cases
    .filter(lacksRuns)
    .flatMap(({ inDoubt }) => inDoubt)
    .at(-1);
  const step = (gap: Gap): string => {
    const { lacks } = gap;
    if (lacks === "culprit") {
      const entries = gap.cases.map((one) => one.case.probe);
      return `${command("journal", "triage", ...entries)} says which commit to read, and how to confirm it.`;
    }
    if (lacks === "labels")
      return `Label ${count(decidingFindings(standing).length, "finding")} with ${command("label")}, or set a \`judge\` in bebug.yaml.`;
    if (doubted && (lacks === "runs" || lacks === "control")) {
      const said = oneLine(doubted.findings.map(({ text }) => text).join(" "), 80);
      return `It answered "${said}", which may be no review. If that is an all-clear, run ${command("label", doubted.record.id, "--as", "clean")} or set a \`judge\` in bebug.yaml. If it was an outage, run ${calibrate()} again.`;
    }
    if (lacks === "site")
      return `If the control's finding is not the defect, correct its label. Or write a defect yourself: ${calibrate("--patch", "FILE")}.`;
    if (lacks === "case" && classes.length === 0 && file) {
      return `Choose what to measure: ${command("claims", pass)} has the author read the charter, or list classes under \`catches\` in ${file}.`;
    }
    if (lacks === "case")
      return `Run ${calibrate()}. Where the history has no site, write the defect yourself and add \`--patch FILE\`.`;
    return `Run ${calibrate()}; it makes only the calls that are missing.`;
  };
  return assessment.outcome === "undecided" ? [...new Set(assessment.gaps.map(step))] : [];
}
