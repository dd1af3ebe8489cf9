// Builds the two commits that a reviewer sees: the parent, and the change with its defect.

import { quotePath } from "../git/git.ts";
import { type Commit, diffTree, type History, readCommit, type TreeEntry } from "../git/history.ts";
import { commitCommand, dataCommand, IMPORT } from "../git/import.ts";
import { patched, readPatch } from "../git/patch.ts";
import type { Case } from "../model/case.ts";
import { InputError } from "../model/errors.ts";
import { LIMITS, megabytes } from "../model/limits.ts";
import { contentGaps } from "./gaps.ts";
import { listChange, removals } from "./hiding.ts";
import { footingOf } from "./past.ts";

export interface StageSpec {
  case: Pick<Case, "id" | "commit" | "patch" | "message" | "onTop">;
  /** Leave the defect out. */
  control: boolean;
  hidden: readonly string[];
  /** Files to put into both trees, by path: a charter's companions. */
  overlay?: Readonly<Record<string, string>>;
  /** Put the earlier commits behind the two, where that can be done. */
  history?: boolean;
}

/** Two new commits that hold, with any before them, all that a reviewer may see. */
export interface Staged {
  base: string;
  head: string;
  message: string;
  diff: string;
  /** The regular files that the change adds or edits. */
  changed: string[];
  /** Every file of the changed tree. */
  files: string[];
  /** The parents of `base`; null if it stands for all of the history. */
  past: string[] | null;
  /** What a checkout has and these commits lack. */
  notes: string[];
}

/** Writes a case's two commits into the scratch history. The same spec gives the same hashes. */
export async function stage(history: History, spec: StageSpec): Promise<Staged> {
  const commit = await commitOf(history, spec.case);
  const [parentId] = spec.case.onTop ? [commit.id] : commit.parents;
  const parent = parentId ? await readCommit(history, parentId) : null;
  const { entries, replaced, matches } = await listChange(history, commit, parent, spec.hidden);
  const listed = [...entries, ...replaced];
  const hidden = new Map(listed.filter((one) => one.hidden).map((one) => [one.path, one.hidden]));

  const patches = readPatch(spec.case.patch);
  for (const path of [...patches.map((file) => file.path), ...Object.keys(spec.overlay ?? {})])
    if (matches(path)) hidden.set(path, "pattern");
  const isHidden = (path: string): boolean => hidden.has(path);
  const unseen = patches.find(({ path }) => hidden.get(path) === "own");
  if (unseen) {
    throw new InputError(
      `The defect of case ${spec.case.id} is in ${unseen.path}, one of bebug's own files, which no reviewer sees.`,
      `Take the case out with \`bebug label ${spec.case.id} --as void --reason "hidden file"\`.`,
    );
  }
  const overlay = Object.entries(spec.overlay ?? {}).filter(
    ([path]) => !isHidden(path) && !patches.some((file) => file.path === path),
  );
  const edits: [string, string | null][] = [];
  for (const file of spec.control ? [] : patches) {
    const before = (await history.read(`${commit.id}:${file.path}`))?.toString() ?? "";
    edits.push([file.path, patched(before, file)]);
  }
  const added = [...overlay, ...edits].map(([path]) => path);
  const common = [
    ...removals([...listed.map(({ path }) => path), ...added], isHidden).map((path) =>
      write(path, null, entries),
    ),
    ...overlay.map(([path, text]) => write(path, text, entries)),
  ];

  const message = spec.case.message ?? commit.message;
  const footing = await footingOf(history, spec, parent);
  const { below = { ...commit, message: "Initial commit\n" }, past } = footing;
  const stream = [
    header(1, below, past ?? [], parent?.tree),
    ...common,
    header(2, { ...commit, message }, [":1"], commit.tree),
    ...edits.map(([path, text]) => write(path, text, entries)),
    ...common,
    // The reset leaves no ref behind, and the checkpoint lets other commands see the commits.
    "\nget-mark :1\nget-mark :2\nreset refs/heads/staging\n\ncheckpoint\n\n",
  ];
  const marks = await history.ask(IMPORT, stream.join(""));
  const [base = "", head = ""] = marks.toString().split("\n");

  const files = new Set([...entries.map(({ path }) => path), ...added]);
  for (const [path, text] of edits) if (text === null) files.delete(path);
  const visible = [...files].filter((path) => !isHidden(path));
  const shown = entries.filter(({ path }) => !isHidden(path));
  const notes = [...footing.notes, ...(await contentGaps(history, shown))];
  const diff = await diffOf(history, head, spec.case);
  return { base, head, message, files: visible, past, notes, ...diff };
}

export async function commitOf(
  history: History,
  kase: Pick<Case, "id" | "commit">,
): Promise<Commit> {
  const commit = await readCommit(history, kase.commit);
  if (commit) return commit;
  throw new InputError(
    `The commit ${kase.commit.slice(0, 12)} of case ${kase.id} is not in this repository: it was rebased away, or the clone is shallow.`,
    `Fetch it (\`git fetch --unshallow\`, or \`git fetch origin ${kase.commit}\`), or take the case out with \`bebug label ${kase.id} --as void --reason "commit is gone"\`.`,
  );
}

function header(mark: number, commit: Commit, parents: string[], tree: string | undefined): string {
  return commitCommand(mark, commit, parents) + (tree ? `M 040000 ${tree} ""\n` : "");
}

function write(path: string, text: string | null, entries: readonly TreeEntry[]): string {
  if (text === null) return `D ${quotePath(path)}\n`;
  const executable = entries.find((entry) => entry.path === path)?.mode === "100755";
  return `M ${executable ? "100755" : "100644"} inline ${quotePath(path)}\n${dataCommand(text)}`;
}

async function diffOf(
  history: History,
  head: string,
  { id, commit }: Pick<Case, "id" | "commit">,
): Promise<Pick<Staged, "diff" | "changed">> {
  const output = await diffTree(history, ["-M", "--raw", "-p", "--abbrev=7"], head);
  if (output.length > LIMITS.diffBytes) {
    throw new InputError(
      `The diff of commit ${commit.slice(0, 7)} is ${megabytes(output.length)}; the limit is ${megabytes(LIMITS.diffBytes)}.`,
      `List its bulky paths under \`hide\` in bebug.yaml, or take the case out with \`bebug label ${id} --as void --reason "too large"\`.`,
    );
  }
  const text = output.toString();
  const split = text.indexOf("\0\0") + 1;
  const rows = text
    .slice(0, split)
    .matchAll(/:\d+ (\d+) \w+ \w+ (?:[RC]\d+\0[^\0]+|\w\d*)\0([^\0]+)\0/g);
  const changed = [...rows].flatMap(([, mode, path = ""]) =>
    mode?.startsWith("100") ? [path] : [],
  );
  return { diff: text.slice(split + 1), changed };
}
