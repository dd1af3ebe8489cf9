// Writes new journal entries, and sets keys in existing ones.

import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import { InputError, messageOf } from "../model/errors.ts";
import type { EntryFile, JournalEntry } from "../model/journal.ts";
import { oneLine } from "../model/wording.ts";
import { splitFrontmatter } from "./charters/frontmatter.ts";
import { journalFolder, parseEntry } from "./journal.ts";
import { readTextFile, shown } from "./text-file.ts";

export interface NewEntry {
  keys: EntryFile;
  /** `YYYY-MM-DD`, or `undated`. */
  date: string;
  title: string;
  detail: string;
  /** Markdown for people, which is no part of the case. */
  notes: string;
}

const SLUG_WORDS = 6;

/** Writes `journal/<date>-<slug>.md`, under a name that no entry has. */
export function writeEntry(workspace: { dir: string }, entry: NewEntry): JournalEntry {
  const { keys, date, title, detail, notes } = entry;
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["defect"];
  const name = `${date}-${[...words.slice(0, SLUG_WORDS).join("-")].slice(0, 50).join("")}`;
  const pathOf = (id: string): string => join(journalFolder(workspace), `${id}.md`);
  let id = name;
  for (let n = 2; existsSync(pathOf(id)); n++) id = `${name}-${n}`;
  const body = [`# ${oneLine(title)}`, oneLine(detail), notes].filter(Boolean).join("\n\n");
  return save(id, pathOf(id), `---\n${yamlOf(keys)}---\n${body}\n`);
}

/** Sets keys of an entry, and leaves the rest of its text as it is. */
export function setKeys({ id, path }: JournalEntry, keys: EntryFile): JournalEntry {
  const text = readTextFile(path);
  const old = splitFrontmatter(text).frontmatter?.text ?? "";
  const names = Object.keys(keys).join("|");
  const kept = old.replace(new RegExp(`^(${names})[ \\t]*:.*\\n([ \\t-].*\\n)*`, "gim"), "");
  const start = text.indexOf("\n", text.indexOf("---")) + 1;
  return save(id, path, `---\n${kept}${yamlOf(keys)}${text.slice(start + old.length)}`);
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
