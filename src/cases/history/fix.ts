// Reads a fix commit, and keeps the files in which it mends the defect.

import { clipped } from "../../calls/answers.ts";
import { changesBetween, textAt } from "../../git/diff-commits.ts";
import { git } from "../../git/git.ts";
import { type Commit, type History, readCommit } from "../../git/history.ts";
import { type Block, makePatch } from "../../git/patch.ts";
import { hasGeneratedHeader, isMachineMade, isTestMaterial } from "../../git/path-kinds.ts";
import { InputError } from "../../model/errors.ts";
import { oneLine } from "../../model/wording.ts";
import type { PathTest } from "../../system/globs.ts";
import type { Edit } from "./blame/likeness.ts";
import { readsAsFix } from "./fix-log.ts";

/** A file that a fix changed; the texts are null where it does not exist. */
export interface FixedFile {
  path: string;
  oldPath: string | null;
  before: string | null;
  after: string | null;
  blocks: Block[];
}

/** A commit that put a defect right, without its tests, documents and generated files. */
export interface Fix {
  id: string;
  parent: string;
  /** For a merge, that of what it merged. */
  message: string;
  files: FixedFile[];
}

const NEWS =
  /(^|\/)(\.changeset\/|(change(s|log)|history|news|release[-_]notes)(\.(md|rst|txt))?$)/i;
const PROSE = /\.(md|mdx|markdown|rst|adoc)$|(^|\/)docs?\/.*\.txt$/i;

/** Whether a change to this file can be what mends a program. */
export function isProgramPath(path: string): boolean {
  return !(isTestMaterial(path) || isMachineMade(path) || NEWS.test(path) || PROSE.test(path));
}

export function editOf({ before, after, blocks }: FixedFile): Edit {
  const linesOf = (text: string | null): string[] =>
    (text ?? "").split("\n").map((line) => line.trim());
  const [old, now] = [linesOf(before), linesOf(after)];
  return {
    added: blocks.flatMap(({ newStart, newCount }) =>
      now.slice(newStart - 1, newStart - 1 + newCount),
    ),
    removed: blocks.flatMap(({ oldStart, oldCount }) =>
      old.slice(oldStart - 1, oldStart - 1 + oldCount),
    ),
  };
}

/** A merge is read as the pull request that it brought in. */
export async function readFix(history: History, id: string, hidden: PathTest): Promise<Fix> {
  const commit = (await readCommit(history, id)) as Commit;
  const [parent] = commit.parents;
  const name = id.slice(0, 7);
  if (parent === undefined) {
    throw history.shallow.has(id)
      ? new InputError(
          `This shallow clone ends at the fix ${name}, and lacks the code before it.`,
          "Run `git fetch --unshallow`, then the same command again.",
        )
      : new InputError(`${name} is the first commit, so it fixes nothing.`, "Name the fix.");
  }
  const all = await changesBetween(history, parent, id);
  const seen = all.filter(({ path }) => !hidden(path));
  const program = seen.filter(({ path }) => isProgramPath(path));
  const tests = seen.filter(({ path }) => isTestMaterial(path));
  // A wrong document is a defect too, where that is all that the fix mends.
  const prose = seen.filter(({ path }) => PROSE.test(path) && !NEWS.test(path));
  const files: FixedFile[] = [];
  for (const { path, oldPath, deleted, blocks } of program.length + tests.length > 0
    ? program
    : prose) {
    const before = await textAt(history, parent, oldPath);
    const after = await textAt(history, id, deleted ? null : path);
    const readable = (before !== null || oldPath === null) && (after !== null || deleted);
    if (readable && !hasGeneratedHeader(after ?? before ?? ""))
      files.push({ path, oldPath, before, after, blocks });
  }
  if (files.length > 0) return { id, parent, message: await messageOf(history, commit), files };
  const what =
    tests.length > 0 && program.length === 0
      ? `only tests (${tests[0]?.path}${tests.length > 1 ? ", …" : ""})`
      : all.length > 0
        ? "only change logs and generated, hidden or unreadable files"
        : "no line of text";
  throw new InputError(
    `The fix ${name} touches ${what}, so it shows no defect that a reviewer could have seen.`,
    "Name the commit that changed the code. If there is none, write the defect yourself and give it to `bebug calibrate PASS --patch FILE`.",
  );
}

/** A host puts the pull request's title below "Merge …". Git alone puts nothing there, or lists. */
async function messageOf(history: History, { message, parents }: Commit): Promise<string> {
  const [target, merged] = parents;
  if (!merged || !/^Merged? (?!PR \d)/.test(message)) return message;
  const body = message.replace(/^.*\s*/, "");
  if (/^(?![#*]|Conflicts:|See merge request|[\w-]+-by:)\S/.test(body)) return body;
  const range = ["--no-merges", "--reverse", "-z", "--format=%B", merged, `^${target}`];
  const messages = (await git(history, ["log", ...range])).split("\0").filter(Boolean);
  return messages.find(readsAsFix) ?? messages[0] ?? message;
}

const TRAILER = /^([\w-]+-by|closes|fixes|resolves|refs?|change-id|see)\b:? *\S*[#@:\d].*$/gim;

/** The fix's own words for the defect. */
export function wordsOf({ id, message }: Fix): { title: string; detail: string } {
  const [subject = "", ...body] = message.trim().split(/\r?\n/);
  const [detail = ""] = body.join("\n").replace(TRAILER, "").trim().split("\n\n");
  const title = subject.replace(/^(bug|hot)?fix(\(.*?\))?!?:\s*|\s*\(#\d+\)$/gi, "");
  return { title: title || `What ${id.slice(0, 7)} fixes`, detail: oneLine(detail, 500) };
}

const MOST_DIFF = 24_000;

/** The fix as a model is shown it. */
export function diffOf({ files }: Fix): string {
  return clipped(makePatch(files), MOST_DIFF);
}
