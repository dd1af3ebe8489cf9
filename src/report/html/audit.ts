// The top of the HTML page after an audit: the decision, each pass's answer, and who found which case.

import { describeInstrument } from "../../model/instrument.ts";
import { groupBy } from "../../model/lists.ts";
import type { AuditCase, AuditPass } from "../audit/report.ts";
import { answerWords, readingWords, unmeasuredLines } from "../audit/words.ts";
import type { FullAudit, FullCase } from "../full.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { CONTROL_FINDS, caseFragment, caseMarks, mark, prose, type Reviewer } from "./parts.ts";

const BADGES = { needed: "keep", covered: "retired", failing: "retune", undecided: "undecided" };
const LINKS_SHOWN = 3;

interface Reviewed {
  by: Reviewer;
  kase: FullCase;
}

/** Every cell of the grid that has a run. */
export function reviewedIn({ passes, grid }: FullAudit): Reviewed[] {
  return grid.flatMap(({ pass, revision, cases }, index) => {
    const by = { pass, revision, instrument: (passes[index] as AuditPass).instrument };
    return cases.map((kase) => ({ by, kase }));
  });
}

export function auditOverview(audit: FullAudit): Markup {
  const byCase = groupBy(reviewedIn(audit), ({ kase }) => kase.id);
  const cellOf = (id: string, pass?: string): Reviewed | undefined =>
    byCase.get(id)?.find(({ by }) => pass === undefined || by.pass === pass);
  const links = (ids: readonly string[], pass?: string): Content => {
    const item = ({ by, kase }: Reviewed): Markup =>
      markup`<li><a href="#${caseFragment(by, kase)}"><code>${kase.class}</code> <span>${kase.defect.replaceAll("`", "")}</span></a></li>`;
    const shown = pass === undefined ? ids : ids.slice(0, LINKS_SHOWN);
    const rest =
      ids.length > shown.length &&
      markup`<li class="quiet">and ${ids.length - shown.length} more</li>`;
    return (
      ids.length > 0 &&
      markup`<ul class="deciding">${shown.flatMap((id) => cellOf(id, pass) ?? []).map(item)}${rest}</ul>`
    );
  };
  const answer = (pass: AuditPass): Markup => markup`<li>
<div><span class="verdict ${BADGES[pass.answer]}">${answerWords(pass)}</span></div>
<div><h3>${pass.pass}</h3> <small>${describeInstrument(pass.instrument)}${readingWords(pass) && markup`<br>${readingWords(pass)} findings a review`}</small></div>
<div><p>${prose(pass.reason)}</p>${links(pass.only, pass.pass)}</div>
</li>`;
  const row = (kase: AuditCase): Markup => {
    const cell = ({ pass }: AuditPass): Markup => {
      const one = cellOf(kase.id, pass);
      return one
        ? markup`<td data-class="${pass}"><div>${caseMarks(one.by, one.kase)}</div></td>`
        : markup`<td></td>`;
    };
    return markup`<tr><th scope="row">${kase.class} <small>${kase.site.split("/").at(-1)}</small></th>${audit.passes.map(cell)}</tr>\n`;
  };
  const unmeasured = unmeasuredLines(audit);
  return markup`<h1 class="decision">${audit.decision}</h1>
${audit.next.length > 0 && markup`<pre class="text command">${audit.next.join("\n")}</pre>`}
<h2>Passes</h2>
<p class="note">A pass catches a case with two hits of three and a clean control. The needed ones are a smallest set that catches all that any of them does.</p>
<ol class="verdicts">${audit.passes.map(answer)}</ol>
<h2>Who found which case</h2>
<p class="note legend"><span>A mark for each run. Open one to read the reviews. A cell stays empty where it could not change the answer.</span> <span>${mark("hit")} hit</span> <span>${mark("miss")} miss</span> <span>${mark("unjudged")} unjudged</span> <span>${CONTROL_FINDS} the control reports it too</span></p>
<div class="scroll" tabindex="0" role="region" aria-label="Who found which case"><table class="grid">
<thead><tr><th scope="col">Case</th>${audit.passes.map(({ pass }) => markup`<th scope="col">${pass}</th>`)}</tr></thead>
<tbody>${audit.cases.map(row)}</tbody>
</table></div>
${audit.uncaught.length > 0 && markup`<h2>Nobody catches</h2>${links(audit.uncaught)}`}
${unmeasured.length > 0 && markup`<h2>Claims that nothing measured</h2><ul>${unmeasured.map((line) => markup`<li>${line}</li>`)}</ul>`}`;
}
