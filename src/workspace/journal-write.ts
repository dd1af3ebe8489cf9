// Writes new journal entries, and sets keys in existing ones.

import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isMap, parseDocument, stringify } from "yaml";
import { InputError, messageOf } from "../model/errors.ts";
import { splitFrontmatter } from "../model/frontmatter.ts";
import type { EntryFile, JournalEntry } from "../model/journal.ts";
import { oneLine } from "../model/wording.ts";
import { defectIn, journalFolder, parseEntry } from "./journal.ts";
import { rewrite } from "./rewrite.ts";
import { readRawText, readTextFile, shown } from "./text-file.ts";

export interface Words {
  title: string;
  detail: string;
}

export interface NewEntry extends Words {
  keys: EntryFile;
  /** `YYYY-MM-DD`, or `undated`. */
  date: string;
  /** Markdown for people, which is no part of the case. */
  notes: string;
}

const SLUG_WORDS = 6;

/** Writes `journal/<date>-<slug>.md`, under a name that no entry has. */
export function writeEntry(workspace: { dir: string }, entry: NewEntry): JournalEntry {
  const { keys, date, title, detail, notes } = entry;
  const words = title
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["defect"];
  const name = `${date}-${[...words.slice(0, SLUG_WORDS).join("-")].slice(0, 50).join("")}`;
  const pathOf = (id: string): string => join(journalFolder(workspace), `${id}.md`);
  let id = name;
  for (let n = 2; existsSync(pathOf(id)); n++) id = `${name}-${n}`;
  const body = [textOf({ title, detail }), notes].filter(Boolean).join("\n\n");
  return save(id, pathOf(id), `---\n${yamlOf(keys)}---\n${body}\n`);
}

/** The heading and the paragraph. Neither may open a comment or a heading, which would cut it short. */
function textOf({ title, detail }: Words): string {
  const text = (words: string): string => oneLine(words).replaceAll("<!--", "&lt;!--");
  return [`# ${text(title)}`, text(detail).replace(/^#+ /, "")].filter(Boolean).join("\n\n");
}

/** Whether the entry says these words of its defect, and no more. */
export function saysOnly({ defect }: JournalEntry, words: Words): boolean {
  return defect === defectIn(textOf(words));
}

export interface Amendment {
  /** Replaces the first with the second, if the entry still has them as `writeEntry` wrote them. */
  words?: [old: Words, new: Words];
  /** Markdown to add at the end. */
  notes?: string;
}

/** Sets keys of an entry, or removes those that are undefined. The rest stays as it was saved. */
export function setKeys(
  { id, path }: JournalEntry,
  keys: EntryFile,
  { words, notes }: Amendment = {},
): JournalEntry {
  const text = readTextFile(path);
  const old = splitFrontmatter(text).frontmatter?.text ?? "";
  const start = text.indexOf("\n", text.indexOf("---")) + 1;
  let rest = text.slice(start + old.length);
  if (words) rest = rest.replace(textOf(words[0]), () => textOf(words[1]));
  if (notes) rest = `${rest.trimEnd()}\n\n${notes}\n`;
  const whole = `---\n${withKeys(old, keys)}${rest}`;
  const entry = parseEntry(id, path, whole);
  rewrite(path, readRawText(path).includes("\r\n") ? whole.replaceAll("\n", "\r\n") : whole);
  return entry;
}

function withKeys(frontmatter: string, keys: EntryFile): string {
  // In this schema every value is text, so a hash such as 0123456 is written back as it stands.
  const document = parseDocument(frontmatter, { schema: "failsafe" });
  const map = isMap(document.contents) ? document.contents : undefined;
  const flow = map?.flow && document.errors.length === 0;
  if (flow) map.flow = false;
  const block = flow ? document.toString({ lineWidth: 0 }) : frontmatter;
  const names = Object.keys(keys).join("|");
  const kept = block.replace(new RegExp(`^(${names})[ \\t]*:.*\\n([ \\t-].*\\n)*`, "gim"), "");
  return kept + yamlOf(keys);
}

function yamlOf(keys: EntryFile): string {
  const set = Object.entries(keys).filter(([, value]) => value !== undefined);
  return set.map(([key, value]) => stringify({ [key]: value }, { lineWidth: 0 })).join("");
}

function save(id: string, path: string, text: string): JournalEntry {
  const entry = parseEntry(id, path, text);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.partial`, text);
    renameSync(`${path}.partial`, path);
  } catch (error) {
    throw new InputError(
      `Cannot write ${shown(path)}: ${messageOf(error)}.`,
      "Free some disk space or make the folder writable, then run the same command again.",
    );
  }
  return entry;
}
