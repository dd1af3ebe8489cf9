// The verdicts as Markdown that fits a pull-request comment.

import { siteOf } from "../model/case.ts";
import { count, oneLine } from "../model/wording.ts";
import type { AuditPass, AuditReport } from "./audit/report.ts";
import { answerWords, readingWords, unmeasuredLines } from "./audit/words.ts";
import { KEEP_RULE } from "./reasons.ts";
import type { PassReport, Report } from "./report.ts";
import {
  addsNothingWords,
  baselineWords,
  claimsWords,
  decidingOf,
  headlineOf,
  isProblem,
  MARK_SIGNS,
  NOTHING_YET,
  nameOf,
  placeOf,
  problemsFirst,
  verdictWords,
} from "./summary.ts";
import { plain } from "./terminal/screen.ts";

// A pull-request comment holds 65,536 characters, and is read only if it is far shorter.
const MOST_ROWS = 60;
const MOST_PROBLEMS = 8;
const MOST_ITEMS = 3;
const LONGEST = { name: 80, finding: 160, sentences: 800 };

/** The audit if there is one, the verdicts, and what lies behind those that are no keep. */
export function renderMarkdown({ passes, audit }: Report & { audit?: AuditReport | null }): string {
  const measured = passes.filter(({ cases }) => cases.length > 0);
  const blocks = audit
    ? [...auditBlocks(audit), ...(measured.length > 0 ? verdictBlocks(measured) : [])]
    : verdictBlocks(passes);
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function auditBlocks(audit: AuditReport): (string | false)[] {
  const row = (pass: AuditPass): string =>
    `| ${[text(pass.pass, LONGEST.name), answerWords(pass), readingWords(pass), text(pass.reason, LONGEST.sentences / 4)].map(cell).join(" | ")} |`;
  const list = (title: string, items: readonly string[]): string | false =>
    items.length > 0 &&
    [
      `**${title}**\n`,
      ...some(items, MOST_PROBLEMS).map((item) => `- ${text(item, LONGEST.sentences / 4)}`),
    ].join("\n");
  const uncaught = audit.cases.filter(({ id }) => audit.uncaught.includes(id));
  return [
    "## bebug: which passes are needed",
    text(audit.decision, 4 * LONGEST.sentences),
    audit.next
      .slice(0, MOST_ROWS)
      .map((command) => `1. ${code(oneLine(plain(command), LONGEST.finding))}`)
      .join("\n"),
    [
      "| Pass | Answer | Findings a review | Because |",
      "|---|---|--:|---|",
      ...audit.passes.slice(0, MOST_ROWS).map(row),
    ].join("\n"),
    list(
      "Nobody catches",
      uncaught.map((kase) => `${kase.site} ${kase.defect}`),
    ),
    list("Claims that nothing measured", unmeasuredLines(audit)),
  ];
}

/** Parsers disagree about an escaped bar in a table, so a cell holds none. */
function cell(content: string): string {
  return content.replaceAll("|", "¦");
}

function some(items: readonly string[], most: number, what?: string): readonly string[] {
  const rest = what ? count(items.length - most, `more ${what}`) : `${items.length - most} more`;
  return items.length > most ? [...items.slice(0, most), `and ${rest}`] : items;
}

function verdictBlocks(passes: readonly PassReport[]): (string | false)[] {
  if (passes.length === 0) return ["## bebug", NOTHING_YET];
  const ordered = problemsFirst(passes);
  const problems = ordered.filter(isProblem);
  const name = (pass: PassReport): string => text(nameOf(pass, passes), LONGEST.name);
  const row = (pass: PassReport): string => {
    const { hits, runs, falseFindings, findings } = pass.totals;
    const verdict = isProblem(pass) ? `**${verdictWords(pass)}**` : verdictWords(pass);
    const but = addsNothingWords(pass);
    return `| ${cell(name(pass))} | ${verdict}${but ? `. ${cell(text(but, LONGEST.finding))}` : ""} | ${pass.cases.length} | ${hits}/${runs} | ${falseFindings}/${findings} |`;
  };
  const table = [
    "| Pass | Verdict | Cases | Hits | False findings |",
    "|---|---|--:|--:|--:|",
    ...ordered.slice(0, MOST_ROWS).map(row),
  ];
  const caveats = new Set(passes.flatMap(({ caveat }) => caveat ?? []));
  return [
    `## bebug: ${headlineOf(passes)}`,
    table.join("\n"),
    ordered.length > MOST_ROWS && `And ${ordered.length - MOST_ROWS} more.`,
    ordered
      .filter(({ claims }) => claims)
      .slice(0, MOST_ROWS)
      .map((pass) => `- ${name(pass)}: ${text(claimsWords(pass) ?? "", LONGEST.sentences / 2)}`)
      .join("\n"),
    ...problems.slice(0, MOST_PROBLEMS).flatMap((pass) => problem(name(pass), pass)),
    problems.length > MOST_PROBLEMS &&
      `Left out: ${count(problems.length - MOST_PROBLEMS, "more pass", "more passes")} without a keep.`,
    [KEEP_RULE, ...caveats, "`bebug report` shows all the evidence."].join(" "),
  ];
}

function problem(name: string, pass: PassReport): (string | false)[] {
  const cases = pass.cases
    .filter(({ hits, marks }) => hits < marks.length)
    .sort((a, b) => a.hits - b.hits)
    .map(
      (kase) =>
        `${kase.marks.map((mark) => MARK_SIGNS[mark]).join(" ")} ${code(oneLine(plain(siteOf(kase)), LONGEST.finding))} ${text(kase.defect, LONGEST.finding)}`,
    );
  const findings = decidingOf(pass).map(
    (finding) =>
      `Finding ${code(finding.id)}, ${finding.label}: ${text(`${placeOf(finding)} ${finding.text}`, LONGEST.finding)}`,
  );
  return [
    `### ${name}: ${verdictWords(pass)}`,
    `**Because:** ${text(`${pass.reason} ${baselineWords(pass) ?? ""}`, LONGEST.sentences)}`,
    [...some(cases, MOST_ITEMS, "case"), ...some(findings, MOST_ITEMS, "finding")]
      .map((item) => `- ${item}`)
      .join("\n"),
    pass.next.length > 0 && `**Next:** ${text(pass.next.join(" "), LONGEST.sentences)}`,
  ];
}

/** Words that mean nothing to Markdown or to a code host, where even GH-1 is a link. */
const HARMLESS = /^(?!.*gh-\d)[("']*[\p{L}\p{N}]+(?:[-/'’,][\p{L}\p{N}]+)*[)"'.,;:!?…]*$|^[—–…]$/iu;

/**
 * Other people's text on one line. Any word that could be markup, a link or a mention goes into a
 * code span: a backslash would not stop a code host from linking it.
 */
function text(given: string, longest: number): string {
  const words = oneLine(plain(given), longest).match(/`[^`]+`[.,;:)]*(?= |$)|\S+/g) ?? [];
  return words
    .map((word) => {
      if (HARMLESS.test(word)) return word;
      const [, inner = word, after = ""] =
        /^`([^`]+)`([.,;:)]*)$/.exec(word) ?? /^(.+)([.,;])$/.exec(word) ?? [];
      return code(inner) + after;
    })
    .join(" ");
}

function code(content: string): string {
  const longest = Math.max(0, ...(content.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return fence + pad + content + pad + fence;
}
