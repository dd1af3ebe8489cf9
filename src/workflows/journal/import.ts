// `journal import`: turns a log of escaped defects into entries.

import { resolve } from "node:path";
import type { Watching } from "../../calls/events.ts";
import { type Session, withSession } from "../../calls/session.ts";
import { commitNamed, isFixedBy } from "../../cases/history/commits.ts";
import { readFix } from "../../cases/history/fix.ts";
import { readsAsFix, referencesIn } from "../../cases/history/fix-log.ts";
import { precedes } from "../../cases/history/replay.ts";
import { readCommit } from "../../git/history.ts";
import { InputError } from "../../model/errors.ts";
import { hashOf } from "../../model/hash.ts";
import type { EntryFile, JournalEntry } from "../../model/journal.ts";
import { commandLine } from "../../report/commands.ts";
import type { Imported, ImportResult } from "../../report/imported.ts";
import { pathTest } from "../../system/globs.ts";
import { readJournal } from "../../workspace/journal.ts";
import { type LogItem, readLogItems, valuesOf } from "../../workspace/journal-log.ts";
import { setKeys, writeEntry } from "../../workspace/journal-write.ts";
import { findPass, workspacePasses } from "../../workspace/passes.ts";
import { isFile, readTextFile, shown, within } from "../../workspace/text-file.ts";
import { type Location, realPath } from "../../workspace/workspace.ts";
import { classFrom } from "./classify.ts";

export interface ImportOptions extends Location, Watching {
  /** A Markdown log of escaped defects. It is only read. */
  file: string;
}

type Commits = Pick<EntryFile, "fix" | "introduced"> & { lack?: string };

const FIXED_IN = /(?:fix(?:ed)?|resolved|исправлен\S*|починен\S*|фикс)(?::| in| by| в)[^.;\n]*/gi;

/** Makes an entry of each item of a team's log that has none yet. */
export function importLog(options: ImportOptions): Promise<ImportResult> {
  return withSession(options, async (session) => {
    const { workspace } = session;
    const { root } = workspace.repository;
    const given = [resolve(options.file), resolve(root, options.file)].find(isFile);
    const path = realPath(given ?? resolve(options.file));
    const items = readLogItems(readTextFile(path));
    if (items.length === 0) {
      throw new InputError(
        `${shown(path)} holds no defect that bebug can read.`,
        'It reads a table with a column such as "Defect" or "What escaped", or a heading for each defect, with a date in it or lines such as "Fix: 3f2a9c1" below it.',
      );
    }
    const source = within(root, path);
    const hidden = { ...session, hidden: [...session.hidden, ...(source ? [source] : [])] };
    const rows = rowsOf(items);
    const unmatched = new Set(readJournal(workspace));
    const entries: Imported[] = [];
    for (const [index, item] of items.entries()) {
      const row = rows[index] as string;
      const { lack, ...commits } = await commitsOf(hidden, item);
      // An entry with the same fix was added by hand, or its item has been reworded.
      const known =
        [...unmatched].find((entry) => entry.row === row) ??
        [...unmatched].find(
          (entry) => isFixedBy(entry, commits.fix ?? "") && !rows.includes(entry.row ?? ""),
        );
      if (known) unmatched.delete(known);
      const entry = known
        ? completed(known, commits, source)
        : writeEntry(workspace, {
            keys: {
              ...commits,
              ...ownerOf(session, item),
              source: source ? [source] : undefined,
              row,
            },
            date: item.date ?? "undated",
            title: item.title,
            detail: item.detail,
            notes: `## From the log\n\n${item.text}`,
          });
      entries.push({
        id: entry.id,
        path: shown(entry.path),
        fix: entry.fix ?? null,
        class: entry.class ?? null,
        created: !known,
        needsFix: entry.fix === undefined ? (lack ?? "the log names none") : null,
      });
    }
    const next = commandLine(options, "journal", "triage");
    return { formatVersion: 1, log: shown(path), hidden: source !== null, entries, next };
  });
}

/** An item keeps its key when others are added, and when its fix is filled in. */
function rowsOf(items: readonly LogItem[]): string[] {
  const keys = items.map(({ date, title }) => hashOf([date, title.toLowerCase()]));
  return keys.map((key, index) =>
    hashOf([key, keys.slice(0, index).filter((other) => other === key).length], 8),
  );
}

/** Adds what the log has gained since. What the entry says already stays. */
function completed(known: JournalEntry, commits: EntryFile, source: string | null): JournalEntry {
  const sources = known.source ?? [];
  const keys = {
    ...(known.fix === undefined && commits.fix && { fix: commits.fix }),
    ...(source !== null && !sources.includes(source) && { source: [...sources, source] }),
  };
  return Object.keys(keys).length > 0 ? setKeys(known, keys) : known;
}

async function commitsOf(
  { history, hidden }: Session,
  { fields, text }: LogItem,
): Promise<Commits> {
  const first = async (texts: readonly string[]): Promise<string | null> => {
    for (const name of texts.flatMap(referencesIn)) {
      const id = await commitNamed(history, name);
      if (id) return id;
    }
    return null;
  };
  const said = [...valuesOf(fields, "fix"), ...(text.match(FIXED_IN) ?? [])];
  const certain = await first(said);
  const id = certain ?? (await first(valuesOf(fields, "commit")));
  if (!id) {
    const [name] = [...said, ...valuesOf(fields, "commit")].flatMap(referencesIn);
    return name ? { lack: `${name} is not in this repository` } : {};
  }
  if (!certain && !readsAsFix((await readCommit(history, id))?.message ?? ""))
    return { lack: `the log does not say whether ${id.slice(0, 7)} is the fix or the culprit` };
  try {
    const fix = await readFix(history, id, pathTest(hidden));
    const culprit = await first(valuesOf(fields, "introduced"));
    const fits = culprit !== null && (await precedes(history, culprit, fix));
    return { fix: id, introduced: fits ? culprit : undefined };
  } catch (error) {
    if (error instanceof InputError) return { lack: error.message };
    throw error;
  }
}

/** The class and the pass, where the log's own words name one that exists. */
function ownerOf({ workspace, probes }: Session, item: LogItem): Pick<EntryFile, "class" | "pass"> {
  const slug = (text: string): string => (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join("-");
  const own = [...workspacePasses(workspace).keys()];
  const listed = Object.values(workspace.config.profiles ?? {}).flat();
  const said = valuesOf(item.fields, "pass").map(slug);
  const name = [...own, ...listed].find((id) => said.includes(slug(id)));
  const pass = (name && findPass(workspace, name)) || undefined;
  const classes = [...probes.classes, ...(pass?.revision.catches ?? [])];
  const written = valuesOf(item.fields, "class");
  const exact = written.map(slug).find((one) => classes.includes(one));
  return { class: exact ?? classFrom(pass)?.class, pass: pass?.id };
}
