// Reads the journal: one Markdown file for each escaped defect.

import { join } from "node:path";
import { InputError } from "../model/errors.ts";
import { splitFrontmatter } from "../model/frontmatter.ts";
import { EntryFile, type JournalEntry } from "../model/journal.ts";
import { oneLine } from "../model/wording.ts";
import { readFields } from "./charters/frontmatter.ts";
import { filesById, readTextFile, shown } from "./text-file.ts";
import { readYaml } from "./yaml.ts";

const EXAMPLE =
  "---\nfix: 3f2a9c1\nclass: dropped-timeout\n---\n# The request for prices has no deadline";

/** YAML would read the hashes 0123456 and 12345e6 as numbers, and #123 as a comment. */
const NUMBER_LIKE =
  /(?<=(?:^|[{,])[ \t]*["']?(?:fix|introduced|row)["']?[ \t]*:[ \t]+)#?\d[\da-f]*(?=[ \t]*(?:$|[,}#]))/gim;

export function journalFolder({ dir }: { dir: string }): string {
  return join(dir, "journal");
}

function entryFiles(workspace: { dir: string }): Map<string, string> {
  return filesById(journalFolder(workspace), [".md", ".markdown"]);
}

/** The escaped defects of a workspace, in the order of their names. */
export function readJournal(workspace: { dir: string }): JournalEntry[] {
  const { entries, unreadable } = readEntries(workspace);
  for (const error of unreadable.values()) throw error;
  return entries;
}

/** The same, with what is wrong with each file that is no entry, by its id. */
export function readEntries(workspace: { dir: string }): {
  entries: JournalEntry[];
  unreadable: Map<string, InputError>;
} {
  const unreadable = new Map<string, InputError>();
  const entries = [...entryFiles(workspace)].flatMap(([id, path]) => {
    try {
      return parseEntry(id, path, readTextFile(path));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unreadable.set(id, error);
      return [];
    }
  });
  return { entries, unreadable };
}

export function parseEntry(id: string, path: string, markdown: string): JournalEntry {
  const { frontmatter, body, bodyLine } = splitFrontmatter(markdown);
  if (!frontmatter) {
    throw new InputError(
      `${shown(path)}:1: a journal entry starts with frontmatter between two lines of ---.`,
      `A log of many defects belongs outside this folder, where \`bebug journal import\` reads it. A valid entry looks like this:\n${EXAMPLE}`,
    );
  }
  const text = frontmatter.text.replace(NUMBER_LIKE, '"$&"');
  const { value } = readYaml({ path, ...frontmatter, text }, EntryFile, EXAMPLE);
  const defect = defectIn(body);
  if (!defect) {
    throw new InputError(
      `${shown(path)}:${bodyLine}: the entry does not say what the defect is.`,
      "Below the frontmatter, write what a reviewer should have noticed.",
    );
  }
  return { ...value, class: value.class?.toLowerCase(), id, path, defect };
}

/** The heading and one paragraph. What follows them is the team's to add to. */
export function defectIn(body: string): string {
  const text = body
    .replace(/<!--[\s\S]*?-->/g, "")
    .replaceAll("\u00a0", " ")
    .trim();
  const [head = "", title = ""] = /^#+[ \t]+(.*)\s*/.exec(text) ?? [];
  const [paragraph = ""] = text.slice(head.length).split(/\n[ \t]*\n|^#+[ \t]/m);
  const parts = [oneLine(title), oneLine(paragraph)].filter(Boolean);
  return parts.join(/[.!?:]$/.test(parts[0] ?? "") ? " " : ". ");
}

/** The logs that entries came from, whatever else is wrong with those entries. */
export function importedLogs(workspace: { dir: string }): string[] {
  return [...entryFiles(workspace).values()].flatMap((path) => {
    const { frontmatter } = splitFrontmatter(readTextFile(path));
    const source = readFields(frontmatter?.text ?? "").fields.get("source");
    return [source].flat().filter((one): one is string => typeof one === "string" && one !== "");
  });
}
