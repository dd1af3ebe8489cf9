// Finds the review charters that a repository keeps for coding agents and review services.

import { basename, dirname, join, sep } from "node:path";
import { compare } from "../../model/hash.ts";
import { filesUnder, isFile, namesIn } from "../text-file.ts";
import type { CharterSource } from "./charter-source.ts";

/** A file in a place where some tool looks for instructions. */
export interface Candidate {
  /** From the repository's root. */
  path: string;
  tool: string;
  /** Its tool reads it for reviews and for nothing else. */
  forReview: boolean;
}

export const CLAUDE_CODE = "Claude Code";

/** The first match counts. Each pattern is matched from the start of a name to the path's end. */
const PLACES: [tool: string, pattern: string, forReview?: true][] = [
  ["CodeRabbit", "\\.coderabbit\\.ya?ml", true],
  ["Cursor", "\\.cursor/BUGBOT\\.md", true],
  ["Cursor", "\\.cursor/((rules|commands|agents)/.+\\.mdc?|skills/.+/SKILL\\.md)"],
  ["Gemini", "\\.gemini/styleguide\\.md", true],
  ["Gemini", "\\.gemini/(commands/.+\\.toml|agents/.+\\.md|skills/.+/SKILL\\.md)"],
  ["Continue", "\\.continue/checks/.+\\.md", true],
  ["Continue", "\\.continue/(agents|prompts|rules)/.+\\.(md|prompt)"],
  ["opencode", "\\.opencode/((agent|command|mode)s?/.+\\.md|skills?/.+/SKILL\\.md)"],
  [CLAUDE_CODE, "\\.claude/((agents|commands)/.+\\.md|skills/.+/SKILL\\.md)"],
  ["Copilot", "\\.github/(copilot-instructions\\.md|agents/.+\\.md|skills/.+/SKILL\\.md)"],
  ["Copilot", "[^/]+\\.(instructions|prompt|agent|chatmode)\\.md"],
];
const MATCHERS = PLACES.map(([tool, pattern, forReview = false]) => ({
  tool,
  forReview,
  pattern: new RegExp(`(^|/)${pattern}$`, "i"),
}));

/** Looked at on disk, because people often keep these out of git. */
const FOLDERS = [".claude", ".agents", ".github", ".cursor", ".gemini", ".continue", ".opencode"];
const NOT_OURS = /(^|\/)(node_modules|vendor|third_party|testdata|fixtures|\.claude\/worktrees)\//;

/** The candidates among the committed files, those at the root and those in the tools' folders. */
export function candidatesIn(root: string, committed: readonly string[]): Candidate[] {
  const onDisk = FOLDERS.flatMap((folder) =>
    filesUnder(join(root, folder), 5).map((path) => `${folder}/${path}`),
  );
  return [...new Set([...committed, ...namesIn(root), ...onDisk])]
    .filter((path) => !NOT_OURS.test(path) && !/(^|\/)readme\.md$/i.test(path))
    .flatMap((path) => candidateAt(root, path) ?? [])
    .filter(({ path }) => isFile(join(root, path)))
    .sort((a, b) => compare(a.path, b.path));
}

export function candidateAt(root: string, path: string): Candidate | undefined {
  const place = MATCHERS.find(({ pattern }) => pattern.test(path));
  if (place) return { path, tool: place.tool, forReview: place.forReview };
  const [, plugin] = /^(|.*?\/)(?:agents\/.+|commands\/.+|skills\/.+\/SKILL)\.md$/.exec(path) ?? [];
  if (plugin !== undefined && namesIn(join(root, plugin)).includes(".claude-plugin")) {
    return { path, tool: CLAUDE_CODE, forReview: false };
  }
  if (basename(path) === "SKILL.md") return { path, tool: "skill", forReview: false };
  // Below the root, a review.md in lower case is more likely a page about reviews.
  if (/^review\.md$/i.test(path) || basename(path) === "REVIEW.md") {
    return { path, tool: CLAUDE_CODE, forReview: true };
  }
  return undefined;
}

/** What a charter is called: its file's name or, where all such files have one name, its folder's. */
export function nameOf(path: string): string {
  const name = basename(path).replace(/(\.(instructions|prompt|agent|chatmode))?\.\w+$/i, "");
  return /^skill$/i.test(name) ? basename(dirname(path)) : name;
}

const REVIEWING = /(?<!p)review|\baudit|ревью/i;
const CHANGE = "code(base)?|PRs?|(pull|merge).requests?|diffs?|commits?|changes?";
const REVIEWS_CODE = new RegExp(
  [
    `\\b(${CHANGE}).review(er|s)?\\b`,
    `\\b(review|audit|inspect|check)(s|ing)? ([\\w'-]+ ){0,3}(${CHANGE})\\b`,
    `\\b(find|flag|catch|hunt|look)\\w* [^.\\n]{0,50}\\bin (the|a|this|each) (${CHANGE})\\b`,
    "\\byou are an? ([\\w'-]+ ){0,4}reviewer\\b",
    "^\\W*reviews? ",
    "ревью",
  ].join("|"),
  "i",
);

/** Whether a charter is one for reviewing code, going by its name and by how it introduces itself. */
export function reviewsCode({ path, text, fields }: CharterSource): boolean {
  const name = nameOf(path);
  if (REVIEWING.test(name)) return true;
  const inReviewFolder = dirname(path)
    .split(sep)
    .slice(-2)
    .some((folder) => REVIEWING.test(folder));
  if (inReviewFolder && /analy[sz]er|hunter|checker|critic/i.test(name)) return true;
  // What follows "Examples:" is dialogue, which may speak of anything.
  const [summary = ""] = `${fields?.get("description") ?? ""}`.split(/\bExamples?:|<example>/);
  // Copilot reads its general instructions in every review, wherever they speak of one.
  const opening = name === "copilot-instructions" ? text : text.slice(0, 200);
  return REVIEWS_CODE.test(summary) || REVIEWS_CODE.test(opening);
}
