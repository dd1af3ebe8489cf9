// Reads the small parts of a team's log: labelled values, dates, numbers and placeholders.

import { oneLine } from "../../model/wording.ts";

/** What a field is about. A `commit` could be the fix or the culprit. */
export type Meaning = "date" | "pass" | "introduced" | "class" | "fix" | "commit" | "defect";

/** A labelled value or, where the name is empty, a paragraph. */
export interface Field {
  name: string;
  value: string;
  meaning: Meaning | undefined;
}

/** The first that fits holds, so "fix date" is a date and "defect class" a class. */
const MEANINGS: [Meaning | undefined, RegExp][] = [
  ["date", /\bdate\b|^when$|^(found|reported|fixed) on$|дата|^когда$/],
  [undefined, /\bwhy\b|почему|\bid$|номер|lesson|урок|severity|серь[её]зност/],
  [
    "pass",
    /\bpass(es)?\b|reviewer|\bagent|should|missed by|проход|ревьюер|агент|должен|кто пропус/,
  ],
  ["introduced", /introduc|culprit|caused by|broken (by|in)|внес|внёс|виновн|сломал|появил/],
  ["class", /\b(class|category|type|kind)\b|класс|категори|^тип|^вид/],
  ["fix", /fix|solution|resol|исправ|фикс|почин|решени/],
  ["commit", /commit|\b(sha|hash|pr)\b|pull request|коммит/],
  [
    "defect",
    /defect|bug|what|descri|summary|title|problem|issue|symptom|escape|missed|finding|incident|пропу[сщ]|дефект|баг|что|описани|проблем|ошибк|суть|симптом|инцидент/,
  ],
];

export const NUMERIC_DATE = /\b(\d{4})[-./](\d\d)[-./](\d\d)\b|\b(\d\d)\.(\d\d)\.(\d{4})\b/;
const MONTH = String.raw`(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?`;
const DATE = new RegExp(
  String.raw`${NUMERIC_DATE.source}|\b(?:${MONTH} \d\d?,?|\d\d? ${MONTH}) \d{4}\b`,
);
/** Marks and a ticked box, which may stand before a date or a number. */
const LEAD = String.raw`^(?:\[[xX]\])?[^\p{L}\d]*`;
const NUMBER = new RegExp(String.raw`${LEAD}(\p{Lu}[\p{L}-]*?(?:-| ?#)?|)\d+(?![\p{L}\d])`, "u");

/** `**Name:**`, `**Name**:` or `**Name** (a remark):`, which may stand anywhere in a line. */
const BOLD_LABEL = /\*\*[^*\n]{1,40}(?:[:：]\*\*|\*\*(?: ?\([^)\n]*\))?[:：])/g;
const LABELS = [
  /^\W{0,3}?(?:\*\*|__)(?<name>[^*\n(]{1,40}?)(?<remark> ?\([^)\n]*\))?(?:[:：.?](?:\*\*|__)|(?:\*\*|__)(?<after> ?\([^)\n]*\))?(?:[:：]| [—–-] |(?=\n)|$))/u,
  /^[*_]?(?<name>[^\s:：|(`]+(?: [^\s:：|(`]+){0,3})(?<remark> ?\([^)\n]*\))?(?::(?!\/\/|\d)|：)[*_]?/u,
];

export const bare = (text: string): string => oneLine(text.replace(/\*\*|^[\s_*]+|[\s_*]+$/g, ""));

/** The text without the punctuation that a removed date or clause leaves at its ends. */
export const trimmed = (text: string): string =>
  bare(bare(text).replace(/\(\)|\[\]|^[\s:.|·—–-]+|[\s:,|·—–-]+$/g, ""));

export const hasWords = (text: string): boolean => /\p{L}/u.test(text);

export function fieldOf(name: string, value: string): Field {
  const key = bare(name).toLowerCase();
  const [meaning] = MEANINGS.find(([, pattern]) => pattern.test(key)) ?? [];
  return { name: bare(name), value: bare(value.replace(/<br\s*\/?>/gi, " ")), meaning };
}

/** The field that a text starts with. A date or a number is no label: it starts an entry. */
export function labelled(text: string): Field | undefined {
  const match = LABELS.map((label) => label.exec(text)).find(Boolean);
  const { name = "", remark = "", after = "" } = match?.groups ?? {};
  if (!match || !hasWords(name) || /\d/.test(name)) return undefined;
  return fieldOf(name, `${remark}${after} ${text.slice(match[0].length)}`);
}

/** The fields of a passage, of which one line may hold several. */
export function fieldsIn(text: string): Field[] {
  const cuts = [...text.matchAll(BOLD_LABEL)].map(({ index }) => index);
  return [0, ...cuts]
    .map((from, at) => text.slice(from, cuts[at]).replace(/[\s|·]+$/, ""))
    .filter((piece) => /[\p{L}\d]/u.test(piece))
    .map((piece) => labelled(piece) ?? fieldOf("", piece));
}

export function valuesOf(fields: readonly Field[], meaning: Meaning): string[] {
  return fields
    .filter((field) => field.meaning === meaning && /[\p{L}\d]/u.test(field.value))
    .map(({ value }) => value);
}

/** The first date, as `YYYY-MM-DD`. */
export function dateIn(text: string): string | undefined {
  const [found, y, m, d, day, month, year] = DATE.exec(text) ?? [];
  if (!found) return undefined;
  if (y || year) return y ? `${y}-${m}-${d}` : `${year}-${month}-${day}`;
  return new Date(`${found} UTC`).toJSON()?.slice(0, 10);
}

export const withoutDate = (text: string): string => trimmed(text.replace(DATE, ""));

export function startsWithDate(text: string): boolean {
  const at = text.search(DATE);
  return at >= 0 && new RegExp(`${LEAD}$`, "u").test(text.slice(0, at));
}

/** What stands before the number that a text starts with: `BUG-` of "BUG-12", and nothing of "3.". */
export function seriesOf(text: string): string | undefined {
  const word = /^\p{L}+ (?=\d+\b)/u.exec(text)?.[0] ?? "";
  if (fieldOf(word, "").meaning === "defect") return word;
  return startsWithDate(text) ? undefined : NUMBER.exec(text)?.[1];
}

/** Whether a value only shows what to write: `YYYY-MM-DD`, `BUG-XXX`, `<title>`, `[what broke]`. */
export function isPlaceholder(text: string): boolean {
  const mask = /^\W*(Y{4}|DD|ГГГГ|ДД)[-./]\p{Lu}{2}|^\W*\p{Lu}+-(<.*>|\d*(X+|N+))(?![\p{L}\d-])/u;
  return mask.test(text) || /^((<[^<>]*>|\[[^[\]]*\]|\{.*\})[\s:—–-]*)+$/.test(text);
}
