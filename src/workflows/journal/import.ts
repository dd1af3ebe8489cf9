// `journal import`: turns a log of escaped defects into entries.

import { resolve } from "node:path";
import {
  type Session,
  type SessionOptions,
  withLockedSession,
  withSession,
} from "../../calls/session.ts";
import { commitNamed, isFixedBy } from "../../cases/history/commits.ts";
import { readFix } from "../../cases/history/fix.ts";
import { readsAsFix, referencesIn } from "../../cases/history/fix-log.ts";
import { precedes } from "../../cases/history/replay.ts";
import { readCommit } from "../../git/history.ts";
import { InputError } from "../../model/errors.ts";
import { hashOf } from "../../model/hash.ts";
import type { EntryFile, JournalEntry } from "../../model/journal.ts";
import { listed } from "../../model/wording.ts";
import { costOfUnasked } from "../../plan/cost.ts";
import { commandLine } from "../../report/commands.ts";
import type { Imported, ImportResult } from "../../report/imported.ts";
import { pathTest } from "../../system/globs.ts";
import { readJournal } from "../../workspace/journal.ts";
import { setKeys, writeEntry } from "../../workspace/journal-write.ts";
import { valuesOf } from "../../workspace/logs/fields.ts";
import { FIXED_IN, type Log, type LogItem } from "../../workspace/logs/item.ts";
import { readLog } from "../../workspace/logs/read.ts";
import { findPass, workspacePasses } from "../../workspace/passes.ts";
import { authorOf } from "../../workspace/settings.ts";
import { isFile, readTextFile, shown, within } from "../../workspace/text-file.ts";
import { realPath } from "../../workspace/workspace.ts";
import { readByAuthor } from "./read-log.ts";

export interface ImportOptions extends SessionOptions {
  /** A Markdown log of escaped defects. It is only read. */
  file: string;
  /** Say what it would file, or how many calls it would make; make none, and write nothing. */
  dryRun?: boolean;
}

type Commits = Pick<EntryFile, "fix" | "introduced"> & { lack?: string };

/** Makes an entry of each item of a team's log that has none yet. */
export function importLog(options: ImportOptions): Promise<ImportResult> {
  const { file, dryRun } = options;
  return (dryRun ? withSession : withLockedSession)(options, async (opened) => {
    const { workspace, calls } = opened;
    const { root } = workspace.repository;
    const path = realPath([resolve(file), resolve(root, file)].find(isFile) ?? resolve(file));
    const source = within(root, path);
    const session = { ...opened, hidden: [...opened.hidden, ...(source ? [source] : [])] };
    const { log, readBy, owed } = await read(session, path, dryRun);
    const entries = log ? await fileItems(session, log.items, source, dryRun) : [];
    return {
      formatVersion: 1,
      log: shown(path),
      hidden: source !== null,
      readBy: log && readBy,
      entries,
      passedOver: log?.passedOver ?? [],
      next: commandLine(options, "journal", ...(log && !dryRun ? ["triage"] : ["import", file])),
      waiting: calls.waiting,
      ...calls.spent,
      ...(dryRun && { dryRun: true, calls: owed, cost: costOfUnasked(session) }),
    };
  });
}

/** `log` is null while the author still owes answers. */
async function read(
  session: Session,
  path: string,
  dryRun = false,
): Promise<{ log: Log | null; readBy: "structure" | "author"; owed: number }> {
  const text = readTextFile(path);
  const { doubt, ...own } = readLog(text);
  if (doubt === null) return { log: own, readBy: "structure", owed: 0 };
  const { config, configPath } = session.workspace;
  const author = text.trim() === "" ? null : authorOf(config);
  if (!author) {
    throw new InputError(
      `${shown(path)} holds no defect that bebug can read with certainty: ${doubt}.${placesOf(own)}`,
      `It reads a table with a column such as "Defect", or a heading or a list item for each defect, with a date or a line such as "Fix: 3f2a9c1". A model can read any other log: name one in ${shown(configPath)}, such as \`author: { model: opus }\` or \`author: { runner: manual }\`.`,
    );
  }
  const { log, owed } = await readByAuthor(session, author, { name: shown(path), text }, dryRun);
  if (log?.items.length === 0) {
    throw new InputError(
      `${shown(path)} holds no defect, as the author reads it.${placesOf(log)}`,
      "Give the file that lists the defects, or file one with `bebug journal add`.",
    );
  }
  return { log, readBy: "author", owed };
}

function placesOf({ passedOver }: Log): string {
  const places = passedOver.slice(0, 3).map(({ line, why }) => `line ${line} (${why})`);
  const more = passedOver.length > 3 ? [`${passedOver.length - 3} more`] : [];
  return places.length > 0 ? ` It left out ${listed([...places, ...more])}.` : "";
}

async function fileItems(
  session: Session,
  items: readonly LogItem[],
  source: string | null,
  dryRun = false,
): Promise<Imported[]> {
  const { workspace } = session;
  const rows = rowsOf(items);
  const keys = new Set(rows.map(([row]) => row));
  const unmatched = new Set(readJournal(workspace));
  const citesFixes = commitMeansFix(items);
  const entries: Imported[] = [];
  for (const [index, item] of items.entries()) {
    const [row = "", ...earlier] = rows[index] ?? [];
    const { lack, ...commits } = await commitsOf(session, item, citesFixes);
    const strays = [...unmatched].filter((entry) => !keys.has(entry.row));
    // An entry with the same fix was added by hand, or its item has been reworded.
    const known =
      [...unmatched].find((entry) => entry.row === row) ??
      earlier.flatMap((key) => strays.filter((entry) => entry.row === key))[0] ??
      strays.find((entry) => isFixedBy(entry, commits.fix ?? ""));
    if (known) unmatched.delete(known);
    if (known?.fix && commits.fix && !isFixedBy(known, commits.fix)) {
      session.note(
        `${shown(known.path)} keeps its fix ${known.fix.slice(0, 7)}, but the log names ${commits.fix.slice(0, 7)}. If the log is right, edit the entry.`,
      );
    }
    const fresh = {
      ...commits,
      ...ownerOf(session, item),
      source: source ? [source] : undefined,
      row,
    };
    const { title, detail, date = "undated", line } = item;
    let entry: EntryFile & { id: string; path: string };
    if (dryRun) entry = known ? { ...commits, ...known } : { ...fresh, id: "", path: "" };
    else if (known) entry = completed(known, commits, source);
    else {
      const notes = `## From the log\n\n${item.text}`;
      entry = writeEntry(workspace, { keys: fresh, date, title, detail, notes });
    }
    entries.push({
      id: entry.id,
      path: entry.path && shown(entry.path),
      line,
      title,
      fix: entry.fix ?? null,
      class: entry.class ?? null,
      created: !known,
      needsFix: entry.fix === undefined ? (lack ?? "the log names none") : null,
    });
  }
  return entries;
}

/** The keys of each item's names. It keeps them when others are added, and when its fix is filled in. */
function rowsOf(items: readonly LogItem[]): string[][] {
  const [today, ever] = [[] as string[], [] as string[]];
  const keyOf = (name: string, namesakes: number): string => hashOf([name, namesakes], 8);
  const times = (names: string[], name: string): number =>
    names.filter((one) => one === name).length;
  return items.map(({ names }) => {
    const [name = ""] = names;
    // How many of its namesakes an earlier release counted is not known.
    const earlier = names.flatMap((one) =>
      Array.from({ length: times(ever, one) + 1 }, (_, namesakes) => keyOf(one, namesakes)),
    );
    const row = keyOf(name, times(today, name));
    today.push(name);
    ever.push(...new Set(names));
    return [row, ...earlier];
  });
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

const hashesIn = (texts: readonly string[]): string[] =>
  texts.flatMap(referencesIn).filter((name) => !name.startsWith("#"));

const fixesOf = ({ fields }: LogItem): string[] => [
  ...valuesOf(fields, "fix"),
  ...fields.flatMap(({ value }) => value.match(FIXED_IN) ?? []),
];

/** A log that tells of its fixes cites them as "commit" or "sha", unless it cites others beside them. */
function commitMeansFix(items: readonly LogItem[]): boolean {
  const citesBoth = (item: LogItem): boolean => {
    const fixes = hashesIn(fixesOf(item));
    const others = hashesIn(valuesOf(item.fields, "commit")).filter((one) => !fixes.includes(one));
    return fixes.length > 0 && others.length > 0;
  };
  return items.some((item) => fixesOf(item).length > 0) && !items.some(citesBoth);
}

async function commitsOf(
  { history, hidden }: Session,
  item: LogItem,
  citesFixes: boolean,
): Promise<Commits> {
  const { fields } = item;
  const first = async (texts: readonly string[]): Promise<string | null> => {
    for (const name of texts.flatMap(referencesIn)) {
      const id = await commitNamed(history, name);
      if (id) return id;
    }
    return null;
  };
  const said = fixesOf(item);
  const labelled = valuesOf(fields, "commit");
  const cited = [...labelled, ...hashesIn([item.title])];
  const certain = await first(said);
  const id = certain ?? (await first(cited));
  if (!id) {
    const [name] = [...said, ...labelled].flatMap(referencesIn);
    return name ? { lack: `${name} is not in this repository` } : {};
  }
  const isFix = certain !== null || readsAsFix((await readCommit(history, id))?.message ?? "");
  const unsure = {
    lack: `the log does not say whether ${id.slice(0, 7)} is the fix or the culprit`,
  };
  if (
    !isFix &&
    !(citesFixes && hashesIn(labelled).some((hash) => id.startsWith(hash.toLowerCase())))
  )
    return unsure;
  try {
    const fix = await readFix(history, id, pathTest(hidden));
    // A commit that only adds files has mended none.
    if (!isFix && fix.files.every(({ before }) => before === null)) return unsure;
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
  const profiled = Object.values(workspace.config.profiles ?? {}).flat();
  const said = valuesOf(item.fields, "pass").map(slug);
  const name = [...own, ...profiled].find((id) => said.includes(slug(id)));
  const pass = (name && findPass(workspace, name)) || undefined;
  const classes = [...probes.classes, ...(pass?.revision.catches ?? [])];
  const written = valuesOf(item.fields, "class");
  const exact = written.map(slug).find((one) => classes.includes(one));
  return { class: exact, pass: pass?.id };
}
