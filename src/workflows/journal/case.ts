import type { Session } from "../../calls/session.ts";
import { readFix } from "../../cases/history/fix.ts";
import { traceFix } from "../../cases/history/replay.ts";
import type { Case } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import { caseIdOf, type JournalEntry } from "../../model/journal.ts";
import { pathTest } from "../../system/globs.ts";
import { shown } from "../../workspace/text-file.ts";
import { commitNamed } from "./commits.ts";

const UNCLASSIFIED = "unclassified";

/** The case of an escaped defect. */
export async function caseOf(session: Session, entry: JournalEntry): Promise<Case> {
  const { history, probes } = session;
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
    session.emit({ type: "working", message: `Making the case of ${entry.id}` });
    const fix = await readFix(history, await commit("fix", entry.fix), hidden);
    const named = entry.introduced && (await commit("introduced", entry.introduced));
    const trace = await traceFix(history, fix, hidden, named);
    const name = entry.class ?? UNCLASSIFIED;
    const borrowed = probes.ofClass(name).flatMap((probe) => probe.mentions ?? []);
    return {
      id: caseIdOf(entry),
      origin: "journal",
      probe: entry.id,
      class: name,
      defect: entry.defect,
      mentions: entry.mentions ?? [...new Set(borrowed)],
      controlAnchors: [],
      checked: [],
      ...trace.shown,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${shown(entry.path)}: ${error.message}`, error.advice);
  }
}
