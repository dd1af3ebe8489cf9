// Shows an audit on the terminal. The decision comes last, where the eye is when the command ends.

import { oneLine } from "../../model/wording.ts";
import type { AuditPass, AuditReport } from "../audit/report.ts";
import { answerWords, readingWords, unmeasuredLines } from "../audit/words.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";

const COLOURS = { needed: "green", covered: "cyan", failing: "red", undecided: "yellow" } as const;
const CASES_SHOWN = 3;
const INDENT = " ".repeat(4);

export function renderAudit(screen: Screen, audit: AuditReport, spent: string): string {
  const caseLines = (ids: readonly string[]): string[] => {
    const lines = audit.cases
      .filter(({ id }) => ids.includes(id))
      .map((kase) =>
        oneLine(plain(`${kase.id} ${kase.site}: ${kase.defect}`), screen.width - INDENT.length),
      );
    const more = lines.length > CASES_SHOWN ? [`and ${lines.length - CASES_SHOWN} more`] : [];
    return [...lines.slice(0, CASES_SHOWN), ...more].map(
      (line) => INDENT + paint(screen, "dim", line),
    );
  };
  const block = (pass: AuditPass): string[] => {
    const reading = readingWords(pass) && `  ${readingWords(pass)} findings a review`;
    return [
      `${paint(screen, "bold", oneLine(plain(pass.pass)))}  ${paint(screen, COLOURS[pass.answer], answerWords(pass))}${paint(screen, "dim", reading)}`,
      fold(screen, INDENT, pass.reason),
      ...caseLines(pass.only),
    ];
  };
  const titled = (title: string, lines: readonly string[]): string =>
    lines.length > 0 ? [paint(screen, "bold", title), ...lines].join("\n") : "";
  return [
    audit.passes.flatMap(block).join("\n"),
    titled("Nobody catches", caseLines(audit.uncaught)),
    titled(
      "Claims that nothing measured",
      unmeasuredLines(audit).map((line) => fold(screen, INDENT, line)),
    ),
    paint(screen, "dim", fold(screen, "", spent)),
    paint(screen, "bold", fold(screen, "", audit.decision)),
    audit.next.map((command) => `  ${paint(screen, "cyan", plain(command))}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
