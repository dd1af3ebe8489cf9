// Finds the files and lines that prose names.

import { type Place, placeAt, resolvePath } from "./locations.ts";
import { indexOf, PATH_CHARACTERS, type ReviewedTree } from "./tree.ts";

const WORD = new RegExp(
  String.raw`(?:(?:https?|file):/|[a-zA-Z]:(?=[\\/]))?[${PATH_CHARACTERS}/\\]{1,1024}|:(?=\d)`,
  "gu",
);
const RANGE = String.raw`~?L?(\d{1,7})(?:[:C]\d{1,4})?(?:(?: ?[-–‑−] ?|—|\.\.| to | through | по )L?(\d{1,7})(?::\d{1,4})?)?(?!\d)`;
const AFTER_FILE = new RegExp(
  String.raw`[\x60*]{0,3}(?::|(?:\?plain=1)?#(?=L)| \[(?=\d{1,7}(?:-\d{1,7})?\])|\((?=\d{1,7},\d{1,4}\)))${RANGE}`,
  "y",
);
const AFTER_WORD = new RegExp(
  String.raw`(?:\(s\)| numbers?| range| no\.)?[ \x60*_:#№|]{0,8}${RANGE}`,
  "iy",
);
const HERE = new RegExp(RANGE, "y");
/** A further number in a list, unless a word follows: `a.ts:12, 3 times`. */
const NEXT = new RegExp(
  String.raw`(?:, ?|,? (?:and|и|&) )${RANGE}(?=[^ \p{L}.]|\.(?!\d)| [^\p{L}]| (?:and|и|of|in|в|файла) |$)`,
  "uy",
);
const LINE_WORD = /^(?:lines?|ln\.?|ll?\.|строк(?:[аеиу]|ой|ах)|строчк[аеиу]|стр\.?)$/i;
const RUSSIAN_ORDINAL = /(?:-?[а-я]{1,2})? строк[аеу](?![а-я]| ?\d)/y;
/** What may stand between a line and the file after it: "line 3 of `a.ts`", `[line 3](a.ts)`. */
const OF_FILE = /^[`*)]{0,3}(?:\]\(| (?:of|in|в|из|файла)(?: the)?(?: file| файле)? [`*["]{0,3})$/i;
/** And between a file and the line after it: "`a.ts`, around line 3". */
const AT_LINE = /^[^\p{L}]{0,12}(?:(?:at|on|in|near|around|в|на|около) ){0,2}$/u;

interface Mention {
  start: number;
  end: number;
  /** Absent for a line that is named on its own. */
  file?: string;
  /** The name fits no single file of the tree, and stands as written. */
  unknown?: boolean;
  ranges: [string | undefined, string | undefined][];
}

/** The places that prose names, in order. `around` is the file that a heading has set. */
export function placesIn(text: string, tree: ReviewedTree, around: string | null = null): Place[] {
  const source = spelledOut(text, tree);
  const mentions = mentionsIn(source, tree);
  const gap = (a: Mention, b: Mention): string =>
    source.slice(a.end, Math.min(b.start, a.end + 40));
  const known: Place[] = [];
  const unknown: Place[] = [];
  let subject = around ?? mentions.find(({ file }) => file)?.file ?? onlyChange(tree);
  let settled = around !== null;
  mentions.forEach((mention, index) => {
    const [before, after] = [mentions[index - 1], mentions[index + 1]];
    const file =
      mention.file ??
      (after && OF_FILE.test(gap(mention, after)) ? after.file : undefined) ??
      (before && AT_LINE.test(gap(before, mention)) ? before.file : undefined) ??
      subject;
    if (file === null) return;
    // A file that is named in passing does not take over from one that has lines.
    if (mention.ranges.length > 0 || !settled) subject = file;
    settled ||= mention.ranges.length > 0;
    const places = mention.unknown ? unknown : known;
    if (mention.ranges.length === 0) places.push(placeAt(file));
    for (const [start, end] of mention.ranges) places.push(placeAt(file, start, end));
  });
  const where = around === null ? [] : [placeAt(around)];
  return [...where, ...known, ...unknown];
}

/** What is left of a text without the places that it names. */
export function withoutPlaces(text: string, tree: ReviewedTree): string {
  const source = spelledOut(text, tree);
  const mentions = mentionsIn(source, tree);
  const pieces = mentions.map(({ start }, at) => source.slice(mentions[at - 1]?.end ?? 0, start));
  return [...pieces, source.slice(mentions.at(-1)?.end ?? 0)].join(" ");
}

/** Whether a line opens with a place, after at most a tag such as `[high]` or "In". */
export function opensWithPlace(line: string, tree: ReviewedTree): boolean {
  const opening = spelledOut(line.slice(0, 400), tree);
  const mentions = mentionsIn(opening, tree).slice(0, 2);
  if (!mentions.some(({ ranges }) => ranges.length > 0)) return false;
  const before = opening.slice(0, mentions[0]?.start).match(/\p{L}+/gu) ?? [];
  return before.length <= 1;
}

/** Whether prose names a file of the tree, and not only a line. */
export function namesFile(text: string, tree: ReviewedTree): boolean {
  return mentionsIn(spelledOut(text, tree), tree).some(({ file, unknown }) => file && !unknown);
}

function onlyChange({ changed }: ReviewedTree): string | null {
  return changed.length === 1 ? (changed[0] ?? null) : null;
}

const DIFF_LINK = /https?:[^\s#"')]{1,400}#diff-([\da-f]{64})(?:R(\d{1,7})(?:-R?(\d{1,7}))?)?/g;
/** "`10-12`: …" under the name of a file. */
const BARE_RANGE = /^([-*> ]{0,8}|Line range hint )`(\d{1,7}(?:-\d{1,7})?)`(?=:|$)/gm;

/** Rewrites the places that are not one word, or do not show their file's name. */
function spelledOut(text: string, tree: ReviewedTree): string {
  const { root } = tree;
  const spelled = text
    .replace(BARE_RANGE, "line $2")
    .replace(DIFF_LINK, (link, digest: string, start?: string, end?: string) => {
      const file = indexOf(tree).byDigest.get(digest);
      return file ? `./${file}${start ? `:${start}-${end ?? start}` : ""}` : link;
    });
  // The root may hold spaces, which would cut an absolute path in two.
  if (root === null || !root.includes(" ")) return spelled;
  return spelled.replaceAll(`${root}/`, "./").replaceAll(`${root}\\`, "./");
}

function mentionsIn(text: string, tree: ReviewedTree): Mention[] {
  const mentions: Mention[] = [];
  const words = new RegExp(WORD);
  for (let match = words.exec(text); match; match = words.exec(text)) {
    const mention =
      lineAt(text, match[0], match.index) ?? fileAt(text, match[0], match.index, tree);
    if (!mention) continue;
    // The first words of a path with spaces may have looked like something by themselves.
    while ((mentions.at(-1)?.end ?? 0) > mention.start) mentions.pop();
    mentions.push(mention);
    words.lastIndex = Math.max(mention.end, words.lastIndex);
  }
  return mentions;
}

function rangesAt(first: RegExp, text: string, at: number): Pick<Mention, "ranges" | "end"> {
  const ranges: Mention["ranges"] = [];
  let end = at;
  for (let pattern = first; ; pattern = NEXT) {
    pattern.lastIndex = end;
    const match = pattern.exec(text);
    if (!match) break;
    ranges.push([match[1], match[2]]);
    end = pattern.lastIndex;
    if (match[0].includes("(") && first === AFTER_FILE) break;
  }
  return { ranges, end };
}

function lineAt(text: string, word: string, start: number): Mention | null {
  const end = start + word.length;
  const before = text.charAt(start - 1);
  let found: Pick<Mention, "ranges" | "end"> | undefined;
  if (word === ":") found = /^[\s`(,*[]?$/.test(before) ? rangesAt(HERE, text, end) : undefined;
  else if (LINE_WORD.test(word)) found = rangesAt(AFTER_WORD, text, end);
  else if (/^L\d+(?:-L?\d+)?\.?$/.test(word)) {
    // L1 and L2 are more often caches and network layers.
    if (word.length > 2 || /[:`*)\]]/.test(text.charAt(end))) found = rangesAt(HERE, text, start);
  } else if (/^\d{1,7}(?:-?[а-я]{1,2})?$/.test(word)) {
    const ordinal =
      /\D/.test(word) || /(?:^| )(?:в|на) $/i.test(text.slice(Math.max(0, start - 4), start));
    RUSSIAN_ORDINAL.lastIndex = end;
    if (ordinal && RUSSIAN_ORDINAL.test(text)) {
      found = { ...rangesAt(HERE, text, start), end: RUSSIAN_ORDINAL.lastIndex };
    }
  }
  return found && found.ranges.length > 0 ? { start, ...found } : null;
}

function fileAt(text: string, word: string, start: number, tree: ReviewedTree): Mention | null {
  let length = word.length;
  while (length > 0 && "._".includes(word.charAt(length - 1))) length--;
  const name = word.slice(0, length);
  if (name === "" || name === ":") return null;
  const { ranges, end } = rangesAt(AFTER_FILE, text, start + length);
  const { byEnding, brokenUp } = indexOf(tree);
  const base = name.slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1);

  for (const size of [...(brokenUp.get(base) ?? [])].sort((a, b) => b - a)) {
    const from = start + length - size;
    const whole = text.slice(Math.max(0, from), start + length).replaceAll("\\", "/");
    const file = from <= start && byEnding.has(whole) ? resolvePath(whole, tree) : null;
    if (file !== null) return { start: Math.max(0, from), end, file, ranges };
  }

  // A script called `build` is not meant by every use of the word.
  const marked = ranges.length > 0 || text[start - 1] === "`" || /[./\\]|.file$/.test(name);
  if (!marked) return null;
  const file = byEnding.has(base) || /^_|[^ -$&-~]/.test(name) ? fileNamed(name, tree) : null;
  if (file !== null) return { start, end, file, ranges };
  const pathLike = byEnding.has(base) || (base !== name && /\.[a-z]\w{0,7}$/i.test(base));
  if (!pathLike && !SOURCE_ENDING.test(base)) return null;
  if (ranges.length === 0 || /^https?:/.test(name)) return null;
  return { start, end, file: name.replaceAll("\\", "/"), unknown: true, ranges };
}

const SOURCE_ENDING = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|c|h|cpp|swift|ya?ml|json|md)$/;

function fileNamed(name: string, tree: ReviewedTree): string | null {
  return (
    resolvePath(name, tree) ??
    // Emphasis, a mention, and the tail of a Windows path that a space has cut: `C:\Jo Doe\app\a.ts`.
    (/^[_@]/.test(name) ? resolvePath(name.replace(/^[_@]+/, ""), tree) : null) ??
    (name.includes("\\") ? resolvePath(`C:/${name}`, tree) : null)
  );
}
