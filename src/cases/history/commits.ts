// The commits that a journal entry names.

import { type Commit, type History, timeIn } from "../../git/history.ts";
import { findCommit } from "../../git/repository.ts";
import type { JournalEntry } from "../../model/journal.ts";
import { commitOfPull } from "./fix-log.ts";

/** The commit that a hash, a ref or a pull request's `#123` stands for. */
export function commitNamed(history: History, name: string): Promise<string | null> {
  return /^#\d+$/.test(name) ? commitOfPull(history, name) : findCommit(history.repository, name);
}

/** Whether the entry's fix is that commit, by a full or a shortened hash. */
export function isFixedBy({ fix }: JournalEntry, commit: string): boolean {
  return fix !== undefined && commit.startsWith(fix.toLowerCase());
}

/** `YYYY-MM-DD` in UTC, so that an entry has one name on every machine. */
export function dateOf({ committer }: Commit): string {
  return new Date(1000 * timeIn(committer)).toISOString().slice(0, 10);
}
