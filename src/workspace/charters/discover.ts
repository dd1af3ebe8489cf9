// Finds the review charters that a repository keeps for coding agents and review services.

import { basename, join } from "node:path";
import { InputError } from "../../model/errors.ts";
import { compare } from "../../model/hash.ts";
import { uniqueBy } from "../../model/lists.ts";
import { filesUnder, isFile, namesIn } from "../text-file.ts";
import { realPath } from "../workspace.ts";
import { readCharterSource } from "./charter.ts";
import type { CharterSource } from "./charter-source.ts";
import { isCodeRabbit, pathInstructions } from "./hosted-charters.ts";
import { leadsReview, nameOf, namesAgent, reviewsCode } from "./reviewers.ts";
import { isWarden, WARDEN_FILE, type WardenSkill, wardenSkills } from "./warden.ts";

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

export interface FoundCharter extends Candidate {
  /** As a pass names it. */
  charter: string;
  source: CharterSource;
}

export interface LeftOut {
  /** From the repository's root, with `#` and the entry for a part of a file. */
  path: string;
  /** In whole sentences. */
  why: string;
}

export const CLAUDE_CODE = "Claude Code";
const WARDEN = "Warden";
const NO_INSTRUCTIONS = "It has no `path_instructions`.";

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

/** An agent's file, after the folder of the plugin or tool that it belongs to. */
const AGENT = /^(|.*?\/)agents?\/.+\.md$/;
/** Within a skill's folder. Its other documents are checklists and templates. */
const PERSONA = /(^|\/)((sub)?agents|personas|reviewers|specialists)\/.+\.md$|reviewer\.md$/i;

/** Looked at on disk, because people often keep these out of git. */
const FOLDERS = [".claude", ".agents", ".github", ".cursor", ".gemini", ".continue", ".opencode"];
const NOT_OURS = /(^|\/)(node_modules|vendor|third_party|testdata|fixtures|\.claude\/worktrees)\//;

/** The candidates among the committed files, those at the root and those in the tools' folders. */
function candidatesIn(root: string, committed: readonly string[]): Candidate[] {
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

/** Every review charter of a repository, once each, and what else was looked at. */
export function discoverCharters(
  root: string,
  committed: readonly string[],
): { found: FoundCharter[]; leftOut: LeftOut[] } {
  const leftOut: LeftOut[] = [];
  function attempt<T>(path: string, read: () => T[]): T[] {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      leftOut.push({ path, why: error.message });
      return [];
    }
  }
  const skills = attempt(WARDEN_FILE, () => wardenSkills(root));
  for (const skill of uniqueBy(skills, ({ name }) => name)) {
    if ("why" in skill) leftOut.push({ path: `${WARDEN_FILE}#${skill.name}`, why: skill.why });
  }
  // Teams link one tool's folder to another's. Of a file's names, one that means review counts.
  const all = [...wardenCandidates(skills), ...candidatesIn(root, committed)];
  const candidates = uniqueBy(
    all.toSorted((a, b) => Number(b.forReview) - Number(a.forReview)),
    ({ path }) => realPath(join(root, path)),
  );
  const read = candidates.flatMap((candidate) =>
    attempt(candidate.path, () => {
      const entries = entriesOf(root, candidate);
      if (entries.length === 0) leftOut.push({ path: candidate.path, why: NO_INSTRUCTIONS });
      return entries.flatMap((entry) =>
        attempt(charterName(candidate, entry), () => [charterAt(root, candidate, entry)]),
      );
    }),
  );
  const leads = read.filter(
    ({ path, tool, source, personaOf }) =>
      tool === WARDEN || (!personaOf && !AGENT.test(path) && leadsReview(source)),
  );
  const found = read.filter((one) => {
    const why = objectionTo(root, one, leads);
    if (why) leftOut.push({ path: one.charter, why });
    return !why;
  });
  const byPath = (a: { path: string }, b: { path: string }): number => compare(a.path, b.path);
  return { found: found.sort(byPath), leftOut: leftOut.sort(byPath) };
}

/** Why a file is no review charter. `leads` are the reviews that may start agents. */
function objectionTo(
  root: string,
  { path, forReview, personaOf, source }: FoundCharter,
  leads: readonly FoundCharter[],
): string | undefined {
  if (personaOf) {
    const skill = realPath(join(root, personaOf));
    return leads.some((lead) => lead.source.path === skill)
      ? undefined
      : `It is a persona of ${nameOf(skill)}, which does not say that it reviews code.`;
  }
  if (forReview || reviewsCode(source)) return undefined;
  // Plugins in one repository often have agents of the same name, and each starts its own.
  const home = AGENT.exec(path)?.[1];
  const started =
    home !== undefined &&
    leads.some((lead) => lead.path.startsWith(home) && namesAgent(lead.source.text, source));
  return started ? undefined : "It does not say that it reviews code, and no review names it.";
}

/** The charters of a file that the user names, whatever they are about. */
export function chartersIn(root: string, candidate: Candidate): FoundCharter[] {
  if (!isWarden(candidate.path)) {
    return entriesOf(root, candidate).map((entry) => charterAt(root, candidate, entry));
  }
  const skills = wardenSkills(root, join(root, candidate.path));
  const readable = uniqueBy(wardenCandidates(skills), ({ path }) => realPath(join(root, path)));
  if (readable.length > 0) return readable.map((skill) => charterAt(root, skill));
  const reasons = skills.map((skill) => ("why" in skill ? ` ${skill.name}: ${skill.why}` : ""));
  throw new InputError(
    `${candidate.path} names no skill that can be read.${reasons.join("")}`,
    "Copy a skill into the repository, and give the path of its SKILL.md.",
  );
}

function wardenCandidates(skills: readonly WardenSkill[]): Candidate[] {
  return skills.flatMap((skill) =>
    "path" in skill ? { path: skill.path, tool: WARDEN, forReview: true } : [],
  );
}

/** The entries of a file of several charters. Any other file is one charter, with no entry. */
function entriesOf(root: string, { path }: Candidate): (string | undefined)[] {
  const file = realPath(join(root, path));
  if (!isCodeRabbit(file)) return [undefined];
  return [...new Set(pathInstructions(file).map(({ glob }) => glob))];
}

function charterName({ path }: Candidate, entry?: string): string {
  return entry ? `${path}#${entry}` : path;
}

function charterAt(root: string, candidate: Candidate, entry?: string): FoundCharter {
  const source = readCharterSource(realPath(join(root, candidate.path)), entry);
  const charter = charterName(candidate, entry);
  if (!source.text) {
    throw new InputError(`${charter} holds no charter.`, "Write the instructions first.");
  }
  return { ...candidate, charter, source };
}
