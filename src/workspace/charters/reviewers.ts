// Tells the reviewers among a repository's instructions from those for other work.

import { basename, dirname, sep } from "node:path";
import type { CharterSource } from "./charter-source.ts";

/** What a charter is called: its file's name or, where all such files have one name, its folder's. */
export function nameOf(path: string): string {
  const name = basename(path).replace(/(\.(instructions|prompt|agent|chatmode))?\.\w+$/i, "");
  return /^skill$/i.test(name) ? basename(dirname(path)) : name;
}

const REVIEWING = /(?<!p)review|\baudit|ревью/i;
const CHANGE = "code(base)?|PRs?|(pull|merge).requests?|diffs?|commits?|changes?";
const OF_A_CHANGE = new RegExp(
  [
    // Neither "team-code-review", another skill's name, nor the "PR review feedback" that it leaves.
    `(?<![\\w-])(${CHANGE}).review(er|s)?\\b(?! (feedback|comments))`,
    `\\b(review|audit|inspect|check)(s|ing)? ([\\w'-]+ ){0,3}(${CHANGE})\\b`,
    `\\b(find|flag|catch|hunt|look)\\w* [^.\\n]{0,50}\\bin (the|a|this|each) (${CHANGE})\\b`,
  ].join("|"),
  "i",
);
const OF_ANYTHING = /\byou are an? ([\w'-]+ ){0,4}reviewer\b|^\W*reviews? |ревью/i;
/** A sentence or clause of a description that says when not to use the thing described. */
const DISCLAIMER = /(?<=^|[.;—(] ?)(not|never|do not|don't|avoid)\b.*?(?=\.\s|[;)]|$)/gi;

/** How a charter introduces itself. */
function introductions({ path, text, fields }: CharterSource): string[] {
  // What follows "Examples:" is dialogue, which may speak of anything.
  const [summary = ""] = `${fields?.get("description") ?? ""}`.split(/\bExamples?:|<example>/);
  // Copilot reads its general instructions in every review, wherever they speak of one.
  const opening = nameOf(path) === "copilot-instructions" ? text : text.slice(0, 200);
  return [summary.replace(/\s+/g, " ").replace(DISCLAIMER, ""), opening];
}

/** Whether a charter is one for reviewing code, going by its name and by how it introduces itself. */
export function reviewsCode(source: CharterSource): boolean {
  const name = nameOf(source.path);
  const folders = dirname(source.path).split(sep).slice(-2);
  return (
    REVIEWING.test(name) ||
    /^agents?\/(code-)?review(er)?s?$/i.test(folders.join("/")) ||
    (folders.some((folder) => REVIEWING.test(folder)) &&
      /analy[sz]er|hunter|checker|critic/i.test(name)) ||
    introductions(source).some((words) => OF_A_CHANGE.test(words) || OF_ANYTHING.test(words))
  );
}

/**
 * Whether the agents that a skill or command starts are reviewers of code. It takes more than to be
 * one itself: a review of plans, taken by its name, would bring in all of its personas.
 */
export function leadsReview(source: CharterSource): boolean {
  const name = nameOf(source.path);
  const [summary = ""] = introductions(source);
  if (!REVIEWING.test(name) && !/^\W*reviews? /i.test(summary)) return false;
  return (
    /^review$/i.test(name) ||
    [name.replace(/[-_]/g, " "), ...introductions(source)].some((words) =>
      OF_A_CHANGE.test(words),
    ) ||
    /\b(git|gh pr) diff\b/.test(source.text)
  );
}

/** Whether a text calls an agent by name. A plain word such as "designer" has to be marked as one. */
export function namesAgent(text: string, agent: CharterSource): boolean {
  const names = [nameOf(agent.path), agent.fields?.get("name")];
  return [...text.matchAll(/([`"'@:]|\*\*)?([\p{L}\p{N}_-]+)/gu)].some(
    ([, mark, word = ""]) => names.includes(word) && (mark !== undefined || /[-_]/.test(word)),
  );
}
