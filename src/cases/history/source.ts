// The case of an escaped defect, from its entry in the journal.

import type { Session } from "../../calls/session.ts";
import type { Case } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import { caseIdOf, type JournalEntry, spanAt, UNKNOWN } from "../../model/journal.ts";
import { pathTest } from "../../system/globs.ts";
import { shown } from "../../workspace/text-file.ts";
import type { CaseRequest, CaseSource } from "../source.ts";
import { commitNamed } from "./commits.ts";
import { type Fix, readFix } from "./fix.ts";
import { type Trace, traceFix } from "./replay.ts";

export const escapedDefects: CaseSource = {
  serves: ({ entry }) => entry !== undefined,
  mostCalls: () => [],
  async *find(session, requests) {
    for (const request of requests) yield { request, case: await caseOf(session, request) };
  },
};

async function caseOf(session: Session, request: CaseRequest): Promise<Case> {
  const entry = request.entry as JournalEntry;
  session.emit({ type: "working", message: `Making the case of ${entry.id}` });
  const { trace } = await traceEntry(session, entry);
  const borrowed = request.probes.flatMap((probe) => probe.mentions ?? []);
  const confirmed = entry.confirmed ?? !trace.closeCall;
  return {
    id: caseIdOf(entry),
    origin: "journal",
    probe: entry.id,
    class: request.class,
    defect: entry.defect,
    mentions: entry.mentions ?? [...new Set(borrowed)],
    controlAnchors: [],
    checked: [],
    ...trace.shown,
    // A fix that is reversed holds its defect whatever commit brought it.
    ...(!confirmed && trace.reversedBecause === null && { unconfirmed: true }),
  };
}

/** The entry's fix, and how the entry as it stands puts it before a reviewer. */
export async function traceEntry(
  session: Session,
  entry: JournalEntry,
  read?: Fix,
): Promise<{ fix: Fix; trace: Trace }> {
  const { history } = session;
  const hidden = pathTest(session.hidden);
  const commit = async (key: "fix" | "introduced", name: string): Promise<string> => {
    const id = await commitNamed(history, name);
    if (id) return id;
    throw new InputError(
      `\`${key}\` names ${name}, which is not in this repository: it was rebased away, or the clone is shallow.`,
      `Write the commit that it became, or fetch it with \`git fetch --unshallow\`.${key === "introduced" ? " Without that key, blame looks for it again." : ""}`,
    );
  };
  try {
    if (entry.fix === undefined)
      throw new InputError("It names no fix commit.", "Add `fix: COMMIT` to its frontmatter.");
    const fix = read ?? (await readFix(history, await commit("fix", entry.fix), hidden));
    const { introduced: name, places } = entry;
    const introduced =
      name?.toLowerCase() === UNKNOWN ? null : name && (await commit("introduced", name));
    const known = { introduced, places: places?.map(spanAt) };
    return { fix, trace: await traceFix(history, fix, hidden, known) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${shown(entry.path)}: ${error.message}`, error.advice);
  }
}
