// Finds the review charters that a repository keeps for coding agents and review services.

import { join } from "node:path";
import { InputError } from "../../model/errors.ts";
import { compare } from "../../model/hash.ts";
import { uniqueBy } from "../../model/lists.ts";
import { filesUnder, isFile, namesIn } from "../text-file.ts";
import { realPath } from "../workspace.ts";
import { isKeptFromReview, readCharterSource } from "./charter.ts";
import type { CharterSource } from "./charter-source.ts";
import { isCodeRabbit, pathInstructions } from "./hosted-charters.ts";
import { type Candidate, candidateAt } from "./places.ts";
import { leadsReview, nameOf, namesAgent, reviewsCode } from "./reviewers.ts";
import { isWarden, WARDEN_FILE, type WardenSkill, wardenSkills } from "./warden.ts";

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

const WARDEN = "Warden";
const NO_INSTRUCTIONS = "It has no `path_instructions`.";

/** An agent's file, after the folder of the plugin or tool that it belongs to. */
const AGENT = /^(|.*?\/)agents?\/.+\.md$/;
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
  if (isKeptFromReview(source)) return "Its `excludeAgent` keeps it out of code review.";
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
