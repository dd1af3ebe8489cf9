// The verdicts as Markdown that fits a pull-request comment.

import { siteOf } from "../model/case.ts";
import { count, oneLine } from "../model/wording.ts";
import { KEEP_RULE } from "./reasons.ts";
import type { PassReport, Report } from "./report.ts";
import {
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

/** The verdicts, and what lies behind those that are no keep. */
export function renderMarkdown({ passes }: Report): string {
  if (passes.length === 0) return `## bebug\n\n${NOTHING_YET}\n`;
  const ordered = problemsFirst(passes);
  const problems = ordered.filter(isProblem);
  const name = (pass: PassReport): string => text(nameOf(pass, passes), LONGEST.name);
  const row = (pass: PassReport): string => {
    const { hits, runs, falseFindings, findings } = pass.totals;
    const verdict = isProblem(pass) ? `**${verdictWords(pass)}**` : verdictWords(pass);
    // Parsers disagree about an escaped bar in a table, so a cell holds none.
    return `| ${name(pass).replaceAll("|", "¦")} | ${verdict} | ${pass.cases.length} | ${hits}/${runs} | ${falseFindings}/${findings} |`;
  };
  const table = [
    "| Pass | Verdict | Cases | Hits | False findings |",
    "|---|---|--:|--:|--:|",
    ...ordered.slice(0, MOST_ROWS).map(row),
  ];
  const caveats = new Set(passes.flatMap(({ caveat }) => caveat ?? []));
  const blocks = [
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
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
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
  const some = (items: string[], what: string): string[] =>
    items.length > MOST_ITEMS
      ? [...items.slice(0, MOST_ITEMS), `and ${count(items.length - MOST_ITEMS, `more ${what}`)}`]
      : items;
  return [
    `### ${name}: ${verdictWords(pass)}`,
    `**Because:** ${text(`${pass.reason} ${baselineWords(pass) ?? ""}`, LONGEST.sentences)}`,
    [...some(cases, "case"), ...some(findings, "finding")].map((item) => `- ${item}`).join("\n"),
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
