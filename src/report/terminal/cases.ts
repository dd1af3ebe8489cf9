// Shows a case and its patch on the terminal.

import { type Case, siteOf } from "../../model/case.ts";
import { oneLine } from "../../model/wording.ts";
import { proofWords } from "../summary.ts";
import { fold, paint, paintDiff, plain, type Screen } from "./screen.ts";

type Shown = Pick<
  Case,
  "id" | "class" | "commit" | "subject" | "defect" | "patch" | "anchors" | "proof"
>;

/** A case with its patch, for reading before anything is reviewed. */
export function renderCase(screen: Screen, kase: Shown): string {
  const commit = oneLine(plain(`${kase.commit.slice(0, 7)} ${kase.subject}`), screen.width);
  return [
    `${paint(screen, "bold", plain(siteOf(kase)))}  ${plain(kase.class)}  ${paint(screen, "dim", `case ${kase.id}`)}`,
    paint(screen, "dim", commit),
    fold(screen, "", kase.defect),
    ...(kase.proof ? [fold(screen, paint(screen, "dim", "proof  "), proofWords(kase.proof))] : []),
    ...(kase.patch ? ["", paintDiff(screen, kase.patch)] : []),
  ].join("\n");
}
