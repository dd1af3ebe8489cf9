// One finding as HTML, with its label and its text.

import { type Content, type Markup, markup } from "../markup.ts";
import type { FindingReport } from "../report.ts";
import { placeOf } from "../summary.ts";
import { clipped, findingFragment, labelTag, prose } from "./parts.ts";

const LABELLERS = { rule: "by the rule", judge: "by the judge", person: "by a person" };

/** A finding with its label, who gave it and why, and the command that changes it. */
export function finding(one: FindingReport, command: Markup): Markup {
  const [start, rest] = opening(clipped(one.text));
  return markup`<div class="finding" id="${findingFragment(one)}">
<p>${labelTag(one)} <small>${one.labelledBy ? LABELLERS[one.labelledBy] : "waits for the judge"}</small></p>
${one.file !== null && markup`<p class="place">${placeOf(one)}</p>`}
<blockquote>${quoted(start)}${rest && markup`<details><summary>Read on</summary>${quoted(rest)}</details>`}</blockquote>
${one.labelledBy && one.why && markup`<p class="why"><b>Why:</b> ${prose(one.why)}</p>`}
${command}</div>`;
}

/** Characters: about what it takes to tell which problem a finding is about. */
const GIST = 180;

/** A long text in two parts, cut at the end of a line and never inside fenced code. */
function opening(text: string): [string, string] {
  const fence = text.search(/\n *```/);
  const cut = Math.min(...[fence, text.indexOf("\n", GIST)].filter((index) => index > 0));
  if (text.length - cut < GIST || text.trimStart().startsWith("```")) return [text, ""];
  return [text.slice(0, cut).trimEnd(), text.slice(cut).replace(/^\n+/, "")];
}

/** A finding's text in paragraphs, with its fenced code set apart and its headings in bold. */
function quoted(text: string): Content {
  return text.split(/^ *```[\w+#-]* *(?:\n|$)/m).map((part, index) => {
    if (index % 2 === 1) return markup`<pre>${part}</pre>`;
    return part
      .replace(/^#+ ([^*\n]+)$/gm, "**$1**")
      .split(/\n\n+/)
      .map((paragraph) => paragraph.trim() && markup`<p>${prose(paragraph.trim())}</p>`);
  });
}
