// `journal add`: writes the entry of one fix.

import type { Watching } from "../../calls/events.ts";
import { type Session, withSession } from "../../calls/session.ts";
import { subjectOf } from "../../cases/freeze.ts";
import { commitNamed, dateOf, isFixedBy } from "../../cases/history/commits.ts";
import { readFix } from "../../cases/history/fix.ts";
import { traceFix } from "../../cases/history/replay.ts";
import { type Commit, readCommit } from "../../git/history.ts";
import { resolveCommit } from "../../git/repository.ts";
import { InputError } from "../../model/errors.ts";
import type { EntryFile, JournalEntry } from "../../model/journal.ts";
import { oneLine, suggest } from "../../model/wording.ts";
import { commandLine } from "../../report/commands.ts";
import { type AddResult, evidenceLines, type SuspectReport } from "../../report/journal.ts";
import { pathTest } from "../../system/globs.ts";
import { readJournal } from "../../workspace/journal.ts";
import { writeEntry } from "../../workspace/journal-write.ts";
import { loadPass } from "../../workspace/passes.ts";
import { shown } from "../../workspace/text-file.ts";
import type { Location } from "../../workspace/workspace.ts";
import { classFrom } from "./classify.ts";

export interface AddOptions extends Location, Watching {
  /** The commit that fixed the defect. */
  fix: string;
  /** The commit that brought it in; found by blame if absent. */
  introduced?: string;
  class?: string;
  /** The pass that should have caught it. */
  pass?: string;
}

const SUSPECTS_SHOWN = 3;
const TRAILER = /^([\w-]+-by|closes|fixes|resolves|refs?|change-id|see)\b:? *\S*[#@:\d].*$/gim;

/** Writes the journal entry of one fix, unless there is one. */
export function addEntry(options: AddOptions): Promise<AddResult> {
  return withSession(options, async (session) => {
    const { workspace, history } = session;
    const resolve = async (name: string): Promise<string> =>
      (await commitNamed(history, name)) ?? resolveCommit(history.repository, name);
    const hidden = pathTest(session.hidden);
    const pass = options.pass === undefined ? undefined : loadPass(workspace, options.pass);
    const fix = await readFix(history, await resolve(options.fix), hidden);
    const given = {
      introduced: options.introduced === undefined ? undefined : await resolve(options.introduced),
      class: options.class?.trim().toLowerCase() || undefined,
      pass: pass?.id,
    };
    const known = readJournal(workspace).find((entry) => isFixedBy(entry, fix.id));
    if (known) refuseChange(known, given);
    if (given.class) noteUnknownClass(session, given.class);

    session.emit({ type: "working", message: `Following ${fix.id.slice(0, 7)} back` });
    const named = known?.introduced ? await resolve(known.introduced) : given.introduced;
    const trace = await traceFix(history, fix, hidden, named);
    const introduced = trace.introduced?.id ?? null;
    const suspects: SuspectReport[] = [];
    for (const [rank, { commit, clues, share }] of trace.suspects.entries()) {
      if (rank >= SUSPECTS_SHOWN && commit !== introduced) continue;
      suspects.push({
        commit,
        subject: subjectOf((await readCommit(history, commit))?.message ?? ""),
        share: Math.round(share * 100) / 100,
        clues: clues.map(({ kind, file, line, code, past }) => ({ kind, file, line, code, past })),
      });
    }
    const evidence = {
      introduced,
      subject: subjectOf(trace.introduced?.message ?? ""),
      foundBy: named ? ("person" as const) : ("blame" as const),
      suspects,
      reversedBecause: trace.reversedBecause,
      anchors: trace.shown.anchors,
    };
    const guess = known || given.class ? undefined : classFrom(pass);
    const entry =
      known ??
      writeEntry(workspace, {
        keys: {
          fix: fix.id,
          introduced: introduced ?? undefined,
          class: given.class ?? guess?.class,
          pass: given.pass,
        },
        date: dateOf((await readCommit(history, fix.id)) as Commit),
        ...describe(fix.message, fix.id),
        notes: `## Evidence\n\n${evidenceLines(evidence).join("\n")}`,
      });
    return {
      formatVersion: 1,
      entry: {
        id: entry.id,
        path: shown(entry.path),
        fix: fix.id,
        introduced,
        class: entry.class ?? null,
        pass: entry.pass ?? null,
        defect: entry.defect,
      },
      created: !known,
      classBecause: guess?.because ?? null,
      evidence,
      next: commandLine(options, "journal", "triage", entry.id),
    };
  });
}

/** The fix's own words. A merge has the pull request's title below its subject. */
function describe(message: string, id: string): { title: string; detail: string } {
  const [subject = "", ...body] = message
    .replace(/^Merge (pull request|branch) .*\s+(?=\S)/, "")
    .trim()
    .split(/\r?\n/);
  const [detail = ""] = body.join("\n").replace(TRAILER, "").trim().split("\n\n");
  const title = subject.replace(/^(bug|hot)?fix(\(.*?\))?!?:\s*|\s*\(#\d+\)$/gi, "");
  return { title: title || `What ${id.slice(0, 7)} fixes`, detail: oneLine(detail, 500) };
}

function refuseChange(known: JournalEntry, given: EntryFile): void {
  const differs = (["introduced", "class", "pass"] as const).find(
    (key) => given[key] !== undefined && given[key] !== known[key],
  );
  if (!differs) return;
  throw new InputError(
    `This fix is in the journal already, as ${shown(known.path)}.`,
    `Set \`${differs}: ${given[differs]}\` in that file, or delete it and add the fix again.`,
  );
}

/** A class of the team's own is welcome, but this is also how a slip of the hand looks. */
function noteUnknownClass({ probes, note }: Session, name: string): void {
  if (probes.classes.includes(name)) return;
  note(`No probe makes the class "${name}". ${suggest(name, probes.classes, "classes")}`);
}
