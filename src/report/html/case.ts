// The HTML view of one case: the defect in its code, and each review beside the others.

import { readPatch } from "../../git/patch.ts";
import { type Listed, siteOf } from "../../model/case.ts";
import type { Label } from "../../model/finding.ts";
import { describeInstrument } from "../../model/instrument.ts";
import { near } from "../../model/near.ts";
import { CONTROL_SLOT } from "../../model/records.ts";
import { count } from "../../model/wording.ts";
import { ANCHOR_SLACK } from "../../scoring/rule.ts";
import { commandLine, type Place } from "../commands.ts";
import type { FullCase, FullPass, Review } from "../full.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import type { FindingReport, Mark } from "../report.ts";
import { originWords, proofWords } from "../summary.ts";
import { anchoredLines, injectedBesideReal, wholeDiff } from "./diff.ts";
import { finding } from "./finding.ts";
import {
  badge,
  CONTROL_FINDS,
  caseFragment,
  clipped,
  fact,
  mark,
  passFragment,
  prose,
  type Reviewer,
} from "./parts.ts";

const RUN_WORDS: Record<Mark, string> = {
  hit: "hit",
  miss: "miss",
  unjudged: "unjudged",
  missing: "no valid run",
};
const CONTROL_WORDS: Record<FullCase["control"], string> = {
  clean: "clean",
  finds: "reports it too",
  maybe: "unjudged",
  missing: "no valid run",
  none: "none is needed",
};
/** Hits lead each column, so that they stand side by side. */
const LABEL_ORDER: Label[] = ["hit", "false", "unjudged", "valid", "duplicate"];

/** One case of one pass: the defect, and what each review said. */
export function caseView(
  pass: FullPass | Reviewer,
  kase: FullCase & { reason?: string },
  place: Place,
): Markup {
  const command = (...args: string[]): Markup =>
    markup`<code class="command">${commandLine(place, "label", ...args)}</code>`;
  const injected = readPatch(kase.patch);
  const anchors = kase.anchors.map(
    ({ file, start, end }) => `${file}:${start}${end > start ? `-${end}` : ""}`,
  );
  const correction =
    kase.reason === undefined
      ? fact("Unfair?", command(kase.id, "--as", "void", "--reason", "WHY"))
      : fact("Bring back", command(kase.id, "--as", "valid"));
  const column = (run: number, heading: Content): Markup => {
    const findings = [...kase.findings, ...kase.controlFindings]
      .filter((one) => one.run === run)
      .sort((a, b) => LABEL_ORDER.indexOf(a.label) - LABEL_ORDER.indexOf(b.label));
    const items = findings.map((one) =>
      finding(one, command(one.id, "--as", otherLabel(one, kase))),
    );
    const asides = kase.asides
      .filter((one) => one.run === run)
      .map((one) => finding(one, command(one.id, "--as", "hit")));
    const setAside =
      asides.length > 0 &&
      markup`<details><summary>Set aside as no findings</summary>${asides}</details>`;
    const reviews = kase.reviews.filter((one) => one.run === run);
    const silent = items.length === 0 && reviews.some(({ invalid }) => !invalid);
    return markup`<section><h3>${heading}</h3>${silent && markup`<p class="quiet">No findings.</p>`}${items}${setAside}${reviews.map(rawReview)}</section>`;
  };
  const runs = kase.marks.map((kind, index) =>
    column(index + 1, markup`${mark(kind)} Run ${index + 1} <small>${RUN_WORDS[kind]}</small>`),
  );
  const control = column(
    CONTROL_SLOT,
    markup`${kase.control === "finds" && CONTROL_FINDS} Control <small>${CONTROL_WORDS[kase.control]}</small>`,
  );
  const above =
    "verdict" in pass
      ? markup`<a href="#verdicts">Verdicts</a> / <a href="#${passFragment(pass)}">${pass.pass}</a> ${badge(pass)}`
      : markup`<a href="#verdicts">Audit</a> / ${pass.pass}`;
  return markup`<article class="view" id="${caseFragment(pass, kase)}">
<nav>${above} / case ${kase.id}</nav>
<h1>${kase.class} at ${siteOf(kase)}</h1>
<p class="defect">${prose(kase.defect)}</p>
<p class="lead"><span class="marks" aria-hidden="true">${kase.marks.map(mark)}</span> ${outcome(kase)}</p>
${kase.patch ? injectedBesideReal(injected) : anchoredLines(kase)}
${kase.shown && markup`<details><summary>The commit message and the whole diff, as the reviewer saw them</summary><pre class="text">${clipped(kase.shown.message)}</pre>${wholeDiff(kase.shown.diff, injected)}</details>`}
${kase.listed && given(kase.listed)}
<h2>Reviews</h2>
<p class="note">A finding is a <b>hit</b> if it reports the defect, <b>valid</b> if it is another real problem, and <b>false</b> if it is wrong or mere taste. The control reviews the commit without the defect.</p>
<div class="runs">${runs}${kase.control !== "none" && control}</div>
<h2>About the case</h2>
<dl class="facts">${[
    fact("Class", `${kase.class}, ${originWords(kase)}`),
    fact("Proof", kase.proof && proofWords(kase.proof)),
    fact("Commit", markup`<code>${kase.commit.slice(0, 10)}</code> ${kase.subject}`),
    fact(
      "Anchors",
      anchors.map((anchor) => markup`<code>${anchor}</code> `),
    ),
    fact("Ran on", describeInstrument(pass.instrument)),
    correction,
  ]}</dl>
</article>\n`;
}

function given(listed: readonly Listed[]): Markup {
  const lines = listed.map(
    ({ id, file, line, text, kind }) => `[${id}] ${kind.padEnd(5)} ${file}:${line}: ${text}`,
  );
  return markup`<details><summary>The findings that it had to triage, and which are real</summary><pre class="text">${lines.join("\n")}</pre></details>`;
}

function outcome({ hits, runs, marks, voidHits, reason }: FullCase & { reason?: string }): string {
  if (reason !== undefined) return `Void, so it enters no verdict: ${reason}`;
  if (runs === 0) return "It has no valid run yet.";
  const open = marks.filter((kind) => kind === "unjudged").length;
  if (open === runs) return "No run has been judged yet.";
  if (voidHits === 0)
    return `Found in ${hits} of ${count(runs, "run")}${open > 0 ? `, with ${open} unjudged` : ""}.`;
  return `Found in ${voidHits} of ${count(runs, "run")}, but also by the control, where it is not there. These hits are void.`;
}

/** The correction that a reader who disagrees most likely wants. */
function otherLabel({ label, run, file, line }: FindingReport, kase: FullCase): Label {
  const span = { file: file ?? "", start: line ?? 0, end: line ?? 0 };
  const atDefect = kase.anchors.some((anchor) => near(span, anchor, ANCHOR_SLACK));
  if (atDefect && run !== CONTROL_SLOT && kase.marks[run - 1] !== "hit") return "hit";
  return label === "valid" ? "false" : "valid";
}

function rawReview({ invalid, output, seconds, answeredBy }: Review): Markup {
  const about = [answeredBy, seconds >= 1 && `${Math.round(seconds)} s`].filter(Boolean).join(", ");
  return markup`<details><summary>${invalid ? `Invalid try: ${invalid.cause}` : "Raw review"} <small>${about}</small></summary>${invalid && markup`<p class="why">${invalid.detail}</p>`}<pre class="text">${clipped(output) || "(no output)"}</pre></details>`;
}
