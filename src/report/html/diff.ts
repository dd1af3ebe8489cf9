// Diffs as HTML, with the injected lines marked.

import { type Block, type FilePatch, pathsOf, readPatch } from "../../git/patch.ts";
import { groupBy } from "../../model/lists.ts";
import type { FullCase } from "../full.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { clipped } from "./parts.ts";

interface Line {
  sign: string;
  text: string;
  /** Its number on each side. On the side that lacks it, the number of the line that follows. */
  before: number;
  after: number;
}

function hunksOf(diff: string): Line[][] {
  return diff
    .split("\n@@ -")
    .slice(1)
    .map((hunk) => {
      const rows = hunk.split("\n");
      const header = rows.shift() ?? "";
      let [, before = 0, after = 0] = /^(\d+)\S* \+(\d+)/.exec(header)?.map(Number) ?? [];
      const lines: Line[] = [];
      for (const row of rows) {
        const sign = row.charAt(0);
        if (sign !== " " && sign !== "+" && sign !== "-") continue;
        lines.push({ sign, text: row.slice(1), before, after });
        if (sign !== "+") before++;
        if (sign !== "-") after++;
      }
      return lines;
    });
}

/** Neighbours that have the same key, together. */
function stretches<K>(lines: readonly Line[], keyOf: (line: Line) => K): [K, Line[]][] {
  const all: [K, Line[]][] = [];
  for (const line of lines) {
    const key = keyOf(line);
    const last = all.at(-1);
    if (last?.[0] === key) last[1].push(line);
    else all.push([key, [line]]);
  }
  return all;
}

const KINDS: Record<string, string> = { "+": "added", "-": "removed", " ": "same" };

/** The lines with the defect, and beside them those of the real commit. */
export function injectedBesideReal(injected: readonly FilePatch[]): Content {
  return injected.map(
    ({ path, text }) =>
      markup`<figure class="code"><figcaption>${path}</figcaption>
<div class="pair heads"><div><b>!</b> As the reviewer saw it</div><div><b>=</b> In the real commit</div></div>
${hunksOf(text).map((hunk) => markup`<div class="hunk">${pairsOf(dedented(hunk))}</div>`)}</figure>`,
  );
}

function dedented(hunk: readonly Line[]): Line[] {
  const depth = hunk.reduce(
    (least, { text }) => (text.trim() ? Math.min(least, text.search(/\S/)) : least),
    Number.POSITIVE_INFINITY,
  );
  return hunk.map((line) => ({ ...line, text: line.text.slice(depth) }));
}

function row(number: number | "", sign: string, code: Content): Markup {
  return markup`<div><i>${number}</i><b>${sign}</b><code>${code}</code></div>`;
}

function pairsOf(hunk: readonly Line[]): Markup[] {
  return stretches(hunk, ({ sign }) => sign === " ").map(([same, lines]) => {
    if (same) {
      return markup`<div class="pair around"><div>${lines.map(({ after, text }) => row(after, "", text))}</div><div class="echo">${lines.map(({ before, text }) => row(before, "", text))}</div></div>`;
    }
    const injected = lines.filter(({ sign }) => sign === "+");
    const real = lines.filter(({ sign }) => sign === "-");
    const twin = (among: Line[], index: number): string | undefined =>
      injected.length === real.length ? among[index]?.text : undefined;
    const left = injected.map(({ after, text }, n) =>
      row(after, "!", stressed(text, twin(real, n))),
    );
    const right = real.map(({ before, text }, n) =>
      row(before, "=", stressed(text, twin(injected, n))),
    );
    const none = (words: string, sign: string): Markup => row("", sign, markup`<em>${words}</em>`);
    return markup`<div class="pair"><div class="injected">${left.length > 0 ? left : none("taken out", "!")}</div><div class="real">${right.length > 0 ? right : none("not there", "=")}</div></div>`;
  });
}

/** A line, marked from the first word in which it differs from its twin to the last. */
function stressed(text: string, twin: string | undefined): Content {
  const [own = [], other = []] = [text, twin ?? ""].map((line) => line.match(/\w+|./gsu) ?? []);
  const most = Math.min(own.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && own[head] === other[head]) head++;
  while (head + tail < most && own.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const part = (from: number, to?: number): string => own.slice(from, to).join("");
  const [start, middle, end] = [
    part(0, head),
    part(head, own.length - tail),
    part(own.length - tail),
  ];
  return middle && (start + end).trim() ? markup`${start}<mark>${middle}</mark>${end}` : text;
}

const AROUND = 3;

/** For a defect that no patch put there: the lines of the diff around the anchors. */
export function anchoredLines({ anchors, shown }: FullCase): Content {
  const byFile = groupBy(anchors, ({ file }) => file);
  return readPatch(shown?.diff ?? "").map(({ path, text }) => {
    const within = (slack: number, { after }: Line): boolean =>
      byFile.get(path)?.some(({ start, end }) => start - slack <= after && after <= end + slack) ??
      false;
    const hunks = hunksOf(text)
      .map((hunk) => hunk.filter((line) => line.sign !== "-" && within(AROUND, line)))
      .filter(({ length }) => length > 0)
      .map((hunk) =>
        stretches(dedented(hunk), (line) => within(0, line)).map(
          ([at, lines]) =>
            markup`<div class="pair single"><div class="${at ? "injected" : "same"}">${lines.map((line) => row(line.after, at ? "!" : "", line.text))}</div></div>`,
        ),
      );
    return (
      hunks.length > 0 &&
      markup`<figure class="code"><figcaption>${path}</figcaption>${hunks.map((hunk) => markup`<div class="hunk">${hunk}</div>`)}</figure>`
    );
  });
}

/** All that the reviewer was given. An element for each stretch, not each line, keeps the page light. */
export function wholeDiff(diff: string, injected: readonly FilePatch[]): Content {
  const text = clipped(diff);
  const files = text.split(/\n(?=diff --git )/).map((part) => {
    const file = pathsOf(part);
    if (!file) return markup`<pre class="text">${part}</pre>`;
    const blocks = injected.find(({ path }) => path === file.path)?.blocks ?? [];
    return markup`<details class="code"${blocks.length > 0 && markup` open`}><summary>${file.path}${blocks.length > 0 && markup` <small>! marks the defect</small>`}</summary><pre tabindex="0">${numbered(part, blocks)}</pre></details>`;
  });
  return [files, text !== diff && markup`<p class="note">${text.trimEnd().split("\n").at(-1)}</p>`];
}

function numbered(diff: string, blocks: readonly Block[]): Content {
  // Where lines were taken out, the line that follows them carries the mark.
  const isInjected = ({ sign, after }: Line): boolean =>
    sign !== "-" &&
    blocks.some(
      ({ newStart, newCount }) => newStart <= after && after < newStart + (newCount || 1),
    );
  const kindOf = (line: Line): string | undefined =>
    isInjected(line) ? "injected" : KINDS[line.sign];
  return hunksOf(diff).map((hunk) => {
    const spans = stretches(hunk, kindOf).map(([kind, lines]) => {
      const flag = kind === "injected" ? "!" : " ";
      const rows = lines.map(
        ({ sign, text, after }) =>
          `${flag}${(sign === "-" ? "" : `${after}`).padStart(5)} ${sign} ${text}\n`,
      );
      return markup`<span class="${kind}">${rows.join("")}</span>`;
    });
    return markup`<span class="hunk">${spans}</span>`;
  });
}

/** A diff of prose, whose lines wrap. */
export function textDiff(diff: string): Content {
  const hunk = (lines: Line[]): Markup =>
    markup`<div class="hunk pair single">${stretches(lines, ({ sign }) => sign).map(
      ([sign, same]) =>
        markup`<div class="${KINDS[sign]}">${same.map(({ text }) => row("", sign, text))}</div>`,
    )}</div>`;
  return readPatch(diff).map(
    ({ path, text }) =>
      markup`<figure class="code words"><figcaption>${path}</figcaption>${hunksOf(text).map(hunk)}</figure>`,
  );
}
