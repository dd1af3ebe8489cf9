// The HTML page's first view: the verdicts, and a grid of passes by classes.

import { siteOf } from "../../model/case.ts";
import { compare } from "../../model/hash.ts";
import { describeInstrument } from "../../model/instrument.ts";
import { groupBy, sumOf } from "../../model/lists.ts";
import { count } from "../../model/wording.ts";
import { commandLine, type Place } from "../commands.ts";
import type { FullPass, FullReport } from "../full.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { KEEP_RULE } from "../reasons.ts";
import type { PassReport } from "../report.ts";
import {
  addsNothingWords,
  baselineWords,
  claimsWords,
  decidingOf,
  headlineOf,
  isProblem,
  NOTHING_YET,
  problemsFirst,
  STATES,
  shortReason,
  stateOf,
} from "../summary.ts";
import {
  badge,
  CONTROL_FINDS,
  caseFragment,
  caseMarks,
  decidingLinks,
  fact,
  findingFragment,
  mark,
  passFragment,
  prose,
} from "./parts.ts";

const LINKS_SHOWN = 3;

/** The first view: the verdicts, problems on top, and then every run. */
export function overview({ passes: all, audit }: FullReport, place: Place): Content {
  // Under an audit, a pass that has no case of its own has nothing to add.
  const given = all.filter(({ cases }) => !audit || cases.length > 0);
  if (audit && given.length === 0) return null;
  if (given.length === 0) {
    return markup`<h1>${NOTHING_YET}</h1>
<p class="lead">Try <code>${commandLine(place, "calibrate", "--profile", "offline")}</code>, which needs no key.</p>`;
  }
  const passes = problemsFirst(given);
  const caveats = [...new Set(passes.flatMap(({ caveat }) => caveat ?? []))];
  const opening = markup`<h1>${headlineOf(passes)}</h1>
<p class="lead">${figures(passes)}</p>`;
  return markup`${!audit && opening}
<h2>Verdicts</h2>
<p class="note">Each pass reviewed real commits with one defect injected, three times and blind. ${KEEP_RULE}</p>
<ol class="verdicts">${passes.map(verdictRow)}</ol>
${caveats.map((caveat) => markup`<p class="note">† ${caveat}</p>`)}
${!audit && grid(passes)}`;
}

function figures(passes: readonly FullPass[]): string {
  const verdicts = STATES.flatMap((wanted) => {
    const { length } = passes.filter((pass) => stateOf(pass) === wanted);
    return length > 0 ? [`${length} ${wanted}`] : [];
  });
  const cases = passes.flatMap((pass) => pass.cases);
  const times = cases.flatMap(({ reviews }) => reviews.map(({ at }) => at));
  const latest = times.sort(compare).at(-1)?.slice(0, 10);
  const runs = count(
    sumOf(cases, (kase) => kase.runs),
    "run",
  );
  const distinct = count(new Set(cases.map(({ id }) => id)).size, "case");
  return `${verdicts.join(", ")}. ${runs} of ${distinct}${latest ? `, the latest on ${latest}` : ""}.`;
}

function passLink(pass: PassReport): Markup {
  return markup`<a href="#${passFragment(pass)}">${pass.pass}</a>`;
}

function verdictRow(pass: PassReport): Markup {
  const baseline = baselineWords(pass);
  return markup`<li class="${isProblem(pass) ? "problem" : "kept"}">
<div>${badge(pass)}</div>
<div><h3>${passLink(pass)}</h3> <small>${describeInstrument(pass.instrument)}</small></div>
<div>${addsNothingWords(pass) && markup`<p><b>${addsNothingWords(pass)}</b></p>`}<p>${shortReason(pass)}${pass.caveat && markup`<sup>†</sup>`}${pass.verdict === "keep" && firstHit(pass)}</p>
${pass.claims && markup`<p>${claimsWords(pass)}</p>`}
${pass.retired !== null && markup`<p class="quiet">Retired: ${pass.retired}</p>`}
${baseline && markup`<p class="quiet">${baseline}</p>`}
${isProblem(pass) && whatToDo(pass)}</div>
</li>`;
}

function firstHit(pass: PassReport): Content {
  const [hit] = decidingOf(pass);
  return hit && markup` <a class="aside" href="#${findingFragment(hit)}">See a hit</a>`;
}

function whatToDo(pass: PassReport): Markup {
  const missed = pass.cases
    .filter(({ marks }) => marks.includes("miss"))
    .sort((a, b) => a.hits - b.hits);
  const items = missed
    .slice(0, LINKS_SHOWN)
    .map(
      (kase) =>
        markup`<li><a href="#${caseFragment(pass, kase)}"><span class="marks" role="img" aria-label="${kase.marks.join(", ")}">${kase.marks.map(mark)}</span> <code>${siteOf(kase).split("/").at(-1)}</code> <span>${kase.defect.replaceAll("`", "")}</span></a></li>`,
    );
  const rest =
    missed.length > LINKS_SHOWN &&
    markup`<li class="quiet">and ${count(missed.length - LINKS_SHOWN, "more case")}</li>`;
  return markup`<dl class="facts">${[
    fact("Missed", items.length > 0 && markup`<ul class="deciding">${items}${rest}</ul>`),
    fact("Check", decidingLinks(pass, LINKS_SHOWN)),
    fact("Next", pass.next.length > 0 && prose(pass.next.join(" "))),
  ]}</dl>`;
}

function grid(passes: readonly PassReport[]): Content {
  if (passes.every(({ cases }) => cases.length === 0)) return null;
  // In the order of the rows, so that the classes of the failing passes are in view first.
  const classes = [
    ...new Set(passes.flatMap((pass) => [...pass.classes, ...pass.cases.map((one) => one.class)])),
  ];
  const twins = groupBy(passes, ({ pass }) => pass);
  const row = (pass: PassReport): Markup => {
    const cases = groupBy(pass.cases, (kase) => kase.class);
    const cell = (name: string): Markup => {
      const marks = cases.get(name)?.map((kase) => caseMarks(pass, kase));
      if (!marks && !pass.classes.includes(name)) return markup`<td></td>`;
      return markup`<td data-class="${name}"><div>${marks ?? markup`<small>no case</small>`}</div></td>`;
    };
    const twinned = (twins.get(pass.pass)?.length ?? 0) > 1;
    return markup`<tr><th scope="row">${passLink(pass)}${twinned && markup` <small>${describeInstrument(pass.instrument)}</small>`}</th>${classes.map(cell)}</tr>\n`;
  };
  return markup`<h2>Passes by classes</h2>
<p class="note legend"><span>A mark for each run. Open one to see its case.</span> <span>${mark("hit")} hit</span> <span>${mark("miss")} miss</span> <span>${mark("unjudged")} unjudged</span> <span>${mark("missing")} no valid run</span> <span>${CONTROL_FINDS} the control reports it too</span></p>
<div class="scroll" tabindex="0" role="region" aria-label="Passes by classes"><table class="grid">
<thead><tr><th scope="col">Pass</th>${classes.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${passes.map(row)}</tbody>
</table></div>`;
}
