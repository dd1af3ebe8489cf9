// Tells from a file's place which tool reads it.

import { basename, join, parse } from "node:path";
import type { Tool } from "../../model/pass.ts";
import { isFile, namesIn, within } from "../text-file.ts";

/** A file in a place where some tool looks for instructions. */
export interface Candidate {
  /** From the repository's root. */
  path: string;
  tool: string;
  /** Its tool reads it in every review, so it is a charter whatever it says of itself. */
  forReview: boolean;
  /** The SKILL.md that starts it as one of its agents. */
  personaOf?: string;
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
  [CLAUDE_CODE, "\\.claude/rules/.+\\.md", true],
  [CLAUDE_CODE, "\\.claude/((agents|commands)/.+\\.md|skills/.+/SKILL\\.md)"],
  ["Copilot", "\\.github/(copilot-instructions\\.md|agents/.+\\.md|skills/.+/SKILL\\.md)"],
  ["Copilot", "[^/]+\\.(instructions|prompt|agent|chatmode)\\.md"],
];
const MATCHERS = PLACES.map(([tool, pattern, forReview = false]) => ({
  tool,
  forReview,
  pattern: new RegExp(`(^|/)${pattern}$`, "i"),
}));

/** Within a skill's folder. Its other documents are checklists and templates. */
const PERSONA = /(^|\/)((sub)?agents|personas|reviewers|specialists)\/.+\.md$|reviewer\.md$/i;

export function candidateAt(root: string, path: string): Candidate | undefined {
  const place = MATCHERS.find(({ pattern }) => pattern.test(path));
  if (place) return { path, tool: place.tool, forReview: place.forReview };
  const [, plugin] = /^(|.*?\/)(?:agents\/.+|commands\/.+|skills\/.+\/SKILL)\.md$/.exec(path) ?? [];
  if (plugin !== undefined && namesIn(join(root, plugin)).includes(".claude-plugin")) {
    return { path, tool: CLAUDE_CODE, forReview: false };
  }
  if (basename(path) === "SKILL.md") return { path, tool: "skill", forReview: false };
  const personaOf = skillOfPersona(root, path);
  const skill = personaOf && candidateAt(root, personaOf);
  if (skill) return { path, tool: skill.tool, forReview: false, personaOf };
  // Below the root, a review.md in lower case is more likely a page about reviews.
  if (/^review\.md$/i.test(path) || basename(path) === "REVIEW.md") {
    return { path, tool: CLAUDE_CODE, forReview: true };
  }
  return undefined;
}

/** The skill in whose folder a file lies as one of the agents that it starts. */
function skillOfPersona(root: string, path: string): string | undefined {
  if (!PERSONA.test(path)) return undefined;
  const parts = path.split("/");
  for (let depth = parts.length - 1; depth >= 0; depth--) {
    const skill = [...parts.slice(0, depth), "SKILL.md"].join("/");
    if (!isFile(join(root, skill))) continue;
    return PERSONA.test(parts.slice(depth).join("/")) ? skill : undefined;
  }
  return undefined;
}

/** The tool that the charter at an absolute path was written for. It may lie outside `root`. */
export function toolAt(root: string, file: string): Tool {
  const top = within(root, file) === null ? parse(file).root : root;
  const path = within(top, file) ?? "";
  const { tool, personaOf } = candidateAt(top, path) ?? {};
  if (/\.toml$/i.test(path) || (tool === "Gemini" && !/styleguide\.md$/i.test(path)))
    return "gemini";
  if (tool === "Copilot") return "copilot";
  if (tool === "Cursor" && /(^|\/)BUGBOT\.md$/i.test(path)) return "bugbot";
  if (tool !== CLAUDE_CODE) return tool === undefined || tool === "skill" ? "none" : "other";
  const [, folder] = /(?:^|\/)(agents|commands|skills|rules)\/(?!.*\.claude\/)/.exec(path) ?? [];
  // A REVIEW.md is for the hosted review, whose model is not the program's.
  if (!folder) return "none";
  return folder === "agents" && !personaOf ? "claude-agent" : "claude";
}
