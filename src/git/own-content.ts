// Knows a file of bebug's by what it holds.

import { KINDS } from "../model/records.ts";
import { decodeText } from "../system/encoding.ts";

const key = (names: readonly string[]): string =>
  `(^|[{,])[ \\t]*["']?(${names.join("|")})["']?[ \\t]*:`;
const frontmatter = (text: string): string | undefined =>
  /^\s*---[ \t]*\r?\n([\s\S]*?)(?<=\n)---/.exec(text)?.[1];

const PASS = new RegExp(key(["catches"]), "im");
const PROBE = new RegExp(key(["defect", "variants", "guide"]), "im");
const ENTRY = new RegExp(
  key(["fix", "introduced", "class", "pass", "mentions", "source", "row"]),
  "im",
);

function isEntry(text: string): boolean {
  const keys = frontmatter(text)?.trim();
  return keys === "" || ENTRY.test(keys ?? "");
}

/** The files that people write for a workspace: the folder that each is in, and what it holds. */
const PARTS: [place: RegExp, holds: (text: string) => boolean][] = [
  [/(^|\/)passes\/[^/]+\.(md|markdown)$/i, (text) => PASS.test(frontmatter(text) ?? "")],
  [/(^|\/)probes\/([^/]+\/)?[^/]+\.ya?ml$/i, (text) => PROBE.test(text)],
  [/(^|\/)journal\/[^/]+\.(md|markdown)$/i, isEntry],
  [/(^|\/)(passes|probes|journal|reports)\/readme\.md$/i, (text) => text.includes("bebug")],
];

/** What every release has written into its HTML, Markdown and JUnit, also after a formatter. */
const REPORTS = [
  /<title>\s*Review passes of [^<]*\sbebug\s*<\/title>/,
  /^#+ bebug: .*\s+\| *Pass *\| *Verdict *\|/m,
  /<testsuites?\s+name="bebug"\s/,
];
const RECORD = new RegExp(
  `^\\s*\\{\\s*"formatVersion": ?\\d+,\\s*"id": ?"[^]*"kind": ?"(${KINDS.join("|")}|prompt)"`,
);
/** What `--json` prints, where it names a defect. */
const RESULT = /^\s*\{\s*"formatVersion": ?\d+,(?=.*"defect":)(?=.*"anchors":)/s;

export function isOwn(path: string, bytes: Buffer | null): boolean {
  const text = (bytes && decodeText(bytes)) ?? "";
  return (
    PARTS.some(([place, holds]) => place.test(path) && holds(text)) ||
    [RECORD, RESULT].some((start) => start.test(text)) ||
    (text.includes("bebug") && REPORTS.some((mark) => mark.test(text)))
  );
}
