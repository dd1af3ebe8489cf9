// What a pass got wrong, as the author is shown it, and the names that an edit must not borrow.

import { posix } from "node:path";
import { clipped, fenced } from "../../calls/answers.ts";
import { sceneOf } from "../../calls/scene.ts";
import type { Session } from "../../calls/session.ts";
import { textAt } from "../../git/diff-commits.ts";
import { readCommit } from "../../git/history.ts";
import { type Case, caseKindOf, siteOf } from "../../model/case.ts";
import { uniqueBy } from "../../model/lists.ts";
import { oneLine } from "../../model/wording.ts";
import { countedFindings, type Evidence, mayLackDefect } from "../../scoring/evidence.ts";
import type { ScoredRun } from "../../scoring/labels.ts";

const MOST = { cases: 4, reviews: 2, findings: 12, diff: 12_000, review: 4000, finding: 500 };

const missesOf = ({ runs }: Evidence): ScoredRun[] => runs.filter(({ hit }) => hit === "no");

/** The parts of a prompt on the misses, the controls that "found" a defect and the false findings. */
export async function faultsIn(session: Session, cases: readonly Evidence[]): Promise<string[]> {
  const missed = cases
    .filter((one) => missesOf(one).length > 0 && !mayLackDefect(one))
    .sort((a, b) => missesOf(b).length - missesOf(a).length);
  const parts: string[] = [];
  for (const one of missed.slice(0, MOST.cases)) parts.push(await missOf(session, one));

  const imagined = cases
    .flatMap(({ controls }) => controls.flatMap(({ findings }) => findings))
    .filter(({ label }) => label === "hit");
  const wrong = cases.flatMap(countedFindings).filter(({ label }) => label === "false");
  const lists = [
    ["It reported these defects in code that did not have them:", imagined],
    ["These findings were false, or mere taste:", wrong],
  ] as const;
  for (const [heading, findings] of lists) {
    const lines = uniqueBy(findings, ({ sameAs }) => sameAs)
      .slice(0, MOST.findings)
      .map(
        ({ text, why }) =>
          `- ${oneLine(text, MOST.finding)}${why ? `\n  Label: ${oneLine(why)}` : ""}`,
      );
    if (lines.length > 0) parts.push(`${heading}\n${fenced("findings", lines.join("\n"))}`);
  }
  return parts;
}

async function missOf(session: Session, evidence: Evidence): Promise<string> {
  const { case: kase, hits, runs } = evidence;
  const kind = caseKindOf(kase).alone ? "an escaped defect" : "a defect";
  const reviews = missesOf(evidence)
    .slice(0, MOST.reviews)
    .map(({ record }) => session.store.transcriptOf(record).output.trim() || "(no output)");
  return [
    `It found ${kind} of the class ${kase.class} in ${hits} of ${runs.length} runs.`,
    fenced("defect", `${siteOf(kase)}: ${kase.defect}`),
    fenced("diff", await diffOf(session, kase)),
    ...reviews.map((review) => fenced("review-that-missed", clipped(review, MOST.review))),
  ].join("\n");
}

/** The defect's file comes first, so that a long diff loses other files. */
async function diffOf(session: Session, kase: Case): Promise<string> {
  if (!(await readCommit(session.history, kase.commit))) return kase.patch;
  const { staged } = await sceneOf(session, { case: kase, control: false, layout: "committed" });
  const isSite = (text: string): number => Number(text.includes(` b/${kase.anchors[0]?.file}`));
  const files = staged.diff.split(/(?<=\n)(?=diff --git )/).sort((a, b) => isSite(b) - isSite(a));
  return clipped(files.join(""), MOST.diff);
}

/** The cases' files, and every word of the code at their defects. */
export async function namesIn({ history }: Session, cases: readonly Case[]): Promise<Set<string>> {
  const names = new Set<string>();
  for (const { commit, anchors, patch, fix = "" } of cases) {
    const code = `${patch}\n${fix}`.match(/^[-+](?![-+]{2} ).*/gm) ?? ([] as string[]);
    for (const { file, start, end } of anchors) {
      names.add(file).add(posix.basename(file));
      const lines = (await textAt(history, commit, file))?.split("\n") ?? [];
      code.push(...lines.slice(Math.max(0, start - 4), end + 3));
    }
    for (const word of code.join("\n").match(/[\p{L}_$][\p{L}\d_$]{2,}/gu) ?? []) names.add(word);
  }
  return names;
}
