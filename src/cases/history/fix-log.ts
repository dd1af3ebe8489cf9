// Reads commit messages for fixes, and for the commits and pull requests that they blame.

import { git } from "../../git/git.ts";
import type { History } from "../../git/history.ts";
import { subjectOf } from "../freeze.ts";

export interface Logged {
  id: string;
  message: string;
  paths: string[];
}

const FIX = /\b(fix(e[sd])?|(bug|hot)fix|bug|regression|revert)\b|исправ|почин|фикс|откат/i;
const CHORE =
  /^(docs?|tests?|ci|chore|style|build|deps)\b\S*:|\((deps\S*|docs?|ci|tests?)\)|\b(typos?|spelling|lint\w*|warnings?|comments?|readme|formatting|flaky|javadocs?)\b|опечатк/i;
const REVERTED = /reverts(?: commit)?\s+(\S+)/i;
const CULPRIT =
  /(?:^fixes:(?! *(?:#|http))|\b(?:regress(?:ion|ed)|introduced|broken?|caused) (?:in|by|from|since|with)(?: commit| PR| pull request)?)\s+(\S+)/im;

export function readsAsFix(message: string): boolean {
  const subject = subjectOf(message);
  return (FIX.test(subject) || culpritNamedIn(message) !== null) && !CHORE.test(subject);
}

/** The hash or `#123` that a message blames. */
export function culpritNamedIn(message: string): string | null {
  // A squashed pull request lists the reverts that happened inside it.
  const reverted = /revert/i.test(subjectOf(message)) ? REVERTED.exec(message) : null;
  return referencesIn((reverted ?? CULPRIT.exec(message))?.[1] ?? "")[0] ?? null;
}

/** The hashes in a text, and then its pull requests as `#123`. */
export function referencesIn(text: string): string[] {
  const hashes = text.match(/(?<![\w#-])[\da-f]{7,64}(?![\w-])/gi) ?? [];
  const pulls = [...text.matchAll(/(?:#|\/pull\/|\bPR ?)(\d+)\b/gi)];
  return [...hashes, ...pulls.map(([, number]) => `#${number}`)];
}

/** The commit of HEAD's history that merged or squashed a pull request. */
export async function commitOfPull(history: History, pull: string): Promise<string | null> {
  const args = ["log", "-F", `--grep=${pull}`, "--format=%H %s", history.head];
  const pattern = new RegExp(`^(\\w+) (?:Merge pull request ${pull} |.*\\(${pull}\\)$)`, "m");
  return pattern.exec(await git(history, args))?.[1] ?? null;
}

/** The latest commits that are no merges, newest first. */
export async function latestCommits(history: History, most: number): Promise<Logged[]> {
  const options = ["--no-merges", "--no-renames", "--name-only", "--format=%x00%H%x00%B%x00"];
  const fields = (await git(history, ["log", ...options, `-${most}`, history.head])).split("\0");
  const commits: Logged[] = [];
  for (let at = 1; at < fields.length; at += 3) {
    const [id = "", message = "", paths = ""] = fields.slice(at, at + 3);
    commits.push({ id, message, paths: paths.split("\n").filter(Boolean) });
  }
  return commits;
}
