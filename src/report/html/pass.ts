// The HTML view of one pass: its verdicts, cases and revisions on each instrument.

import { stringify } from "yaml";
import { makePatch } from "../../git/patch.ts";
import { siteOf } from "../../model/case.ts";
import { describeInstrument } from "../../model/instrument.ts";
import { groupBy } from "../../model/lists.ts";
import type { Revision } from "../../model/pass.ts";
import type { FullPass } from "../full.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import type { CaseReport } from "../report.ts";
import { addsNothingWords, baselineWords } from "../summary.ts";
import type { Step } from "../timeline.ts";
import { textDiff } from "./diff.ts";
import {
  badge,
  caseFragment,
  caseMarks,
  clipped,
  decidingLinks,
  fact,
  passFragment,
  prose,
} from "./parts.ts";

const LINKS_SHOWN = 12;

/** One pass, with a column for each instrument that it ran on. */
export function passView(columns: readonly FullPass[]): Markup {
  const [first] = columns as [FullPass];
  return markup`<article class="view" id="${passFragment(first)}">
<nav><a href="#verdicts">Verdicts</a> / ${first.pass}</nav>
<h1>${first.pass}</h1>
<p class="lead">${first.classes.length > 0 && `Claims to catch ${first.classes.join(", ")}.`}</p>
<div class="columns">${columns.map(standing)}</div>
${casesTable(columns)}
${claimsList(first)}
${timeline(columns)}
</article>\n`;
}

function standing(pass: FullPass): Markup {
  return markup`<section><h3>${badge(pass)} ${describeInstrument(pass.instrument)}</h3>
<dl class="facts">${[
    fact("But", addsNothingWords(pass)),
    fact("Retired", pass.retired),
    fact("Because", pass.reason),
    fact("But", pass.caveat),
    fact("Baseline", baselineWords(pass)),
    fact("Check", decidingLinks(pass, LINKS_SHOWN)),
    fact("Next", pass.next.length > 0 && prose(pass.next.join(" "))),
  ]}</dl></section>`;
}

function claimsList({ claims }: FullPass): Content {
  const items = claims?.map(
    ({ says, line, class: name, why, measured }) =>
      markup`<li>${says} <small>${line !== null && `line ${line}, `}${name ?? `no defect can test this${why ? `: ${why}` : ""}`}${name && (measured ? ", measured" : ", NOT MEASURED")}</small></li>`,
  );
  return items && markup`<h2>Claims</h2><ul>${items}</ul>`;
}

function table(corner: string, columns: readonly FullPass[], rows: Content): Markup {
  const heads = columns.map(
    ({ instrument }) => markup`<th scope="col">${describeInstrument(instrument)}</th>`,
  );
  return markup`<table class="by-model"><thead><tr><th scope="col">${corner}</th>${heads}</tr></thead>
<tbody>${rows}</tbody></table>`;
}

function cell({ instrument }: FullPass, content: Content): Markup {
  return markup`<td data-model="${describeInstrument(instrument)}">${content || markup`<small>not run</small>`}</td>`;
}

function casesTable(columns: readonly FullPass[]): Content {
  const all = columns.flatMap((pass) =>
    [...pass.cases, ...pass.voidCases].map((kase) => ({ pass, kase })),
  );
  const result = (pass: FullPass, kase: CaseReport | undefined): Content =>
    kase && [caseMarks(pass, kase), "reason" in kase && markup` <small>void</small>`];
  const rows = [...groupBy(all, ({ kase }) => kase.id).values()].map((same) => {
    const [{ pass, kase }] = same as [(typeof all)[number]];
    const cells = columns.map((column) =>
      cell(column, result(column, same.find((one) => one.pass === column)?.kase)),
    );
    return markup`<tr><th scope="row"><a href="#${caseFragment(pass, kase)}">${prose(kase.defect)}</a><br><small>${kase.class} at ${siteOf(kase)}</small></th>${cells}</tr>\n`;
  });
  return rows.length > 0 && markup`<h2>Cases</h2>${table("Defect", columns, rows)}`;
}

interface Row {
  first: Step;
  steps: Map<FullPass, Step>;
}

/** The timelines of all instruments as one: a revision that several of them ran takes one row. */
function rowsOf(columns: readonly FullPass[]): Row[] {
  const rows: Row[] = [];
  for (const pass of columns.toSorted((a, b) => b.timeline.length - a.timeline.length)) {
    let at = -1;
    for (const step of pass.timeline) {
      const after = at;
      at = rows.findIndex(
        ({ first }, index) => index > after && first.revision.id === step.revision.id,
      );
      if (at < 0) at = rows.push({ first: step, steps: new Map() }) - 1;
      rows[at]?.steps.set(pass, step);
    }
  }
  return rows;
}

function timeline(columns: readonly FullPass[]): Markup {
  const outcome = (step: Step | undefined): Content =>
    step &&
    markup`<div>${badge(step)}${step.verdict === "undecided" && step.retunes > 0 && markup` <small>after retune ${step.retunes}</small>`}<br><small title="${step.reason}">${step.totals.hits}/${step.totals.runs} hits, ${step.totals.falseFindings}/${step.totals.findings} false</small></div>`;
  const rows = rowsOf(columns).map(({ first, steps }, index, all) => {
    const { revision, at, reopenedBecause } = first;
    const before = all[index - 1]?.first.revision;
    return markup`<tr><th scope="row"><b>Revision ${index + 1}</b> <small>${revision.id}${at && `, ${at.slice(0, 10)}`}</small>
${reopenedBecause !== null && markup`<p>Reopened, which starts the counter again: ${reopenedBecause}</p>`}
${before && textDiff(changesBetween(before, revision))}
<details${all.length === 1 && markup` open`}><summary>Charter</summary><pre class="text">${clipped(revision.charter)}</pre></details></th>${columns.map((pass) => cell(pass, outcome(steps.get(pass))))}</tr>\n`;
  });
  return markup`<h2>Revisions</h2>
<p class="note">Oldest first, each on the cases of its time. A failing pass gets two edits, and a keep resets that counter.</p>
${table("Change", columns, rows)}`;
}

function changesBetween(before: Revision, after: Revision): string {
  const [old, now] = [before, after].map(
    ({ id: _, charter, companions, ...settings }) =>
      new Map([
        ["charter", `${charter.trimEnd()}\n`],
        ["settings", stringify(settings)],
        ...Object.entries(companions),
      ]),
  ) as [Map<string, string>, Map<string, string>];
  return makePatch(
    [...new Set([...old.keys(), ...now.keys()])]
      .map((path) => ({ path, before: old.get(path) ?? null, after: now.get(path) ?? null }))
      .filter((change) => change.before !== change.after),
  );
}
