// Finds the commit that a user's patch fits, and checks the defect there.

import { join } from "node:path";
import { stillParses } from "../../code/syntax.ts";
import { GitError, git } from "../../git/git.ts";
import { type Commit, type History, readCommit, readText } from "../../git/history.ts";
import { readTouched } from "../../git/log.ts";
import { ownFilesAt } from "../../git/own-files.ts";
import { blocksBetween, type FileChange, newSpan } from "../../git/patch.ts";
import type { Case } from "../../model/case.ts";
import { InputError, messageOf } from "../../model/errors.ts";
import type { Span } from "../../model/finding.ts";
import { near } from "../../model/near.ts";
import { oneLine } from "../../model/wording.ts";
import { staysInDiff } from "../../probes/apply-variant.ts";
import type { SearchContext } from "../context.ts";
import { freeze, subjectOf } from "../freeze.ts";

/** A defect that the user wrote. */
export interface PatchFile extends Pick<Case, "class" | "mentions"> {
  name: string;
  text: string;
}

interface Fit {
  commit: Commit;
  changes: FileChange[];
  /** Some of what it edits is the commit's own work. */
  own: boolean;
  /** The reviewer would see the edit. */
  visible: boolean;
}

/** How many of the commits that changed the patch's files are tried. */
const COMMITS_TRIED = 100;
const REMAKE = "Edit the code, save `git diff > defect.patch`, and undo the edit.";

/** Folds the patch into the named commit, or else into the latest one that wrote the lines it edits. */
export async function caseFromPatch(
  context: SearchContext,
  file: PatchFile,
  note: (message: string) => void,
): Promise<Case> {
  const { commit, changes, own } = await bestFit(context, file);
  if (!own)
    note(
      `${file.name} edits no line that commit ${commit.id.slice(0, 7)} wrote, so the defect may stand out in its diff.`,
    );
  const bebugs = await ownFilesAt(context.history, commit.id, changes);
  for (const { path, before, after } of changes) {
    if (context.hidden(path) || bebugs.has(path)) {
      throw new InputError(
        `${file.name} edits ${path}, which no reviewer sees.`,
        "Put the defect into a file that is neither in the workspace nor under `hide`.",
      );
    }
    if (after !== null && !stillParses(path, before ?? "", after)) {
      throw new InputError(
        `With ${file.name} applied, ${path} does not parse.`,
        "A defect that the compiler catches is not a review's job. Correct the patch.",
      );
    }
  }
  const result = await context.checks.check(commit.id, changes);
  if (!result.passed) {
    throw new InputError(
      `With ${file.name} applied, checks.${result.check} fails:\n${result.output}`,
      "A defect that the build or the tests catch is not a review's job. Write one that they miss.",
    );
  }
  const about = {
    origin: "patch",
    probe: "patch",
    class: file.class,
    mentions: file.mentions,
  } as const;
  const where = {
    commit: commit.id,
    subject: subjectOf(commit.message),
    anchors: changes.flatMap(anchorsOf),
  };
  return freeze(
    { ...about, ...where, defect: describe(file.text), checked: result.checked },
    changes,
  );
}

async function bestFit({ history, commit: named }: SearchContext, file: PatchFile): Promise<Fit> {
  const paths = await pathsIn(history, file);
  const latest = async (most: number, ...only: string[]): Promise<string[]> => {
    const args = [
      "--literal-pathspecs",
      "rev-list",
      "--no-merges",
      `-${most}`,
      history.head,
      "--",
      ...only,
    ];
    return (await git(history, args)).split("\n").filter(Boolean);
  };
  const ids = named ? [named] : [...(await latest(1)), ...(await latest(COMMITS_TRIED, ...paths))];
  const fits: Fit[] = [];
  let refusal = "";
  for (const id of new Set(ids)) {
    const fit = await fitOn(history, (await readCommit(history, id)) as Commit, file);
    if (typeof fit === "string") refusal ||= fit;
    else if (fit.own && fit.visible) return fit;
    else fits.push(fit);
  }
  const visible = fits.find((fit) => fit.visible);
  if (visible) return visible;
  const where = named
    ? `commit ${named.slice(0, 7)}`
    : "HEAD, nor to the commits that changed its files";
  throw fits[0]
    ? new InputError(
        `${file.name} only undoes what commit ${fits[0].commit.id.slice(0, 7)} did, so the reviewer would see nothing of it.`,
        "Write a defect that stays in the diff, or name another commit with --commit.",
      )
    : new InputError(
        `${file.name} does not apply to ${where}: ${refusal}`,
        `Make it against that commit. ${REMAKE}`,
      );
}

async function pathsIn(history: History, { name, text }: PatchFile): Promise<string[]> {
  const rows = await git(history, ["apply", "--numstat", "-z"], asSaved(text).at(-1)).catch(
    (error: unknown) => {
      throw error instanceof GitError
        ? new InputError(`${name} is not a patch: ${said(error)}`, REMAKE)
        : error;
    },
  );
  return [...rows.matchAll(/\t([^\t\0]+)\0/g)].map(([, path = ""]) => path);
}

/** The patch as it is, and as it was before an editor changed its line endings. */
function asSaved(text: string): string[] {
  const whole = text.endsWith("\n") ? text : `${text}\n`;
  return [...new Set([whole, whole.replaceAll("\r\n", "\n")])];
}

/** What the patch does to a commit, or git's reason why it does not apply. */
async function fitOn(
  history: History,
  commit: Commit,
  { name, text }: PatchFile,
): Promise<Fit | string> {
  const index = {
    ...history,
    env: { ...history.env, GIT_INDEX_FILE: join(history.cwd, "patch-index") },
  };
  await git(index, ["read-tree", commit.id]);
  let refusal = "";
  for (const patch of asSaved(text)) {
    refusal = await git(index, ["apply", "--cached", "--whitespace=nowarn"], patch).then(
      () => "",
      said,
    );
    if (!refusal) break;
  }
  if (refusal) return refusal;

  const tree = (await git(index, ["write-tree"])).trim();
  const listing = await git(history, ["diff-tree", "-r", "-z", "--name-only", commit.tree, tree]);
  const textIn = async (treeish: string, path: string): Promise<string | null> => {
    const content = await readText(history, `${treeish}:${path}`);
    if (content !== null || !(await history.read(`${treeish}:${path}`))) return content;
    throw new InputError(
      `${name} edits ${path}, which is not UTF-8 source text.`,
      "Put the defect into a text file.",
    );
  };
  const touched = await readTouched(history, commit.id);
  const fit: Fit = { commit, changes: [], own: false, visible: false };
  for (const path of listing.split("\0").filter(Boolean)) {
    const change = { path, before: await textIn(commit.id, path), after: await textIn(tree, path) };
    if ((change.before ?? "") === (change.after ?? "")) continue;
    const oldPath = touched.find((entry) => entry.path === path)?.oldPath ?? path;
    const [parentId] = commit.parents;
    const parent = (parentId && (await readText(history, `${parentId}:${oldPath}`))) || "";
    const written = blocksBetween(parent, change.before ?? "").map((block) => newSpan(path, block));
    const edited = anchorsOf({ path, before: change.after, after: change.before });
    fit.changes.push(change);
    fit.own ||= edited.some((span) => written.some((lines) => near(span, lines, 1)));
    fit.visible ||= staysInDiff(parent, change.after ?? "", anchorsOf(change));
  }
  if (fit.changes.length === 0) throw new InputError(`${name} changes no line.`, REMAKE);
  return fit;
}

function anchorsOf({ path, before, after }: FileChange): Span[] {
  return blocksBetween(before ?? "", after ?? "").map((block) => newSpan(path, block));
}

function said(error: unknown): string {
  return oneLine(
    messageOf(error)
      .replace(/^git apply failed: |^error: /gm, "")
      .replaceAll("error: ", ""),
  );
}

/** The words above the diff, as in a mailed commit; without any, the edit itself. */
function describe(text: string): string {
  const start = text.search(/^(diff |--- \S)/m);
  const preamble = (text.slice(0, Math.max(start, 0)).split(/^---\r?$/m)[0] ?? "")
    .replace(/^(From|commit|Author|Date|Index|MIME-Version|Content-[\w-]+):? .*|^=+/gm, "")
    .replace(/^Subject: (\[.*?\] )?|^# ?/gm, "");
  if (preamble.trim()) return oneLine(preamble, 600);
  const lines = (sign: string): string =>
    oneLine(
      [...text.slice(start).matchAll(new RegExp(`^[${sign}](?![${sign}]{2} )(.*)`, "gm"))]
        .map(([, line]) => line)
        .join(" "),
      120,
    );
  const [removed, added] = [lines("-"), lines("+")];
  if (removed && added) return `"${removed}" has become "${added}".`;
  return removed ? `"${removed}" is missing.` : `"${added}" was added.`;
}
