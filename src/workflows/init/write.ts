// Writes the pass of one charter, and lists it among the candidates.

import { join, resolve } from "node:path";
import type { Session } from "../../calls/session.ts";
import { InputError } from "../../model/errors.ts";
import type { RunnerName } from "../../model/instrument.ts";
import type { Pass } from "../../model/pass.ts";
import { commandLine } from "../../report/commands.ts";
import { findProgram } from "../../runners/program.ts";
import { classesOf } from "../../scoring/series.ts";
import { chartersIn, type FoundCharter } from "../../workspace/charters/discover.ts";
import { splitEntry } from "../../workspace/charters/hosted-charters.ts";
import { CLAUDE_CODE, candidateAt } from "../../workspace/charters/places.ts";
import { builtInPasses, loadPass, workspacePasses } from "../../workspace/passes.ts";
import { addToProfile } from "../../workspace/profiles.ts";
import { configText, create, freeId, passText } from "../../workspace/scaffold.ts";
import { isFile, within } from "../../workspace/text-file.ts";
import { realPath, type Workspace } from "../../workspace/workspace.ts";

/** The charters in a file that the user names. */
export function chartersAt({ repository: { root } }: Workspace, name: string): FoundCharter[] {
  const file = [resolve(name), resolve(root, name)].find(isFile);
  if (!file) throw new InputError(`There is no file ${name}.`, "Give the path of a charter.");
  const path = within(root, file) ?? within(root, realPath(file));
  if (path)
    return chartersIn(root, candidateAt(root, path) ?? { path, tool: "charter", forReview: true });
  throw new InputError(
    `${name} is outside the repository, so a pass that points at it would work only on this machine.`,
    `Copy it in, or measure it where it is: \`${commandLine({}, "calibrate", name, "--probe", "dropped-timeout")}\`.`,
  );
}

/** The pass that a charter is to get, under an id that is not `taken`. Nothing is written yet. */
export function draftPass(
  { workspace, store }: Session,
  found: FoundCharter,
  taken: Set<string>,
): Pass {
  const bare = loadPass(workspace, join(workspace.repository.root, found.charter));
  const id = freeId(found.path, found.source.entry, taken);
  taken.add(id);
  // A charter that has been measured by its path keeps its classes and runner, and so its counter.
  const catches = classesOf(store.ledger(), bare);
  const measured = store.ledger().plans(bare.id).length > 0;
  const runner = workspace.config.runner || measured ? undefined : runnerFor(workspace, found.tool);
  const path = join(workspace.dir, "passes", `${id}.md`);
  return {
    ...bare,
    id,
    path,
    keys: { ...bare.keys, runner },
    revision: { ...bare.revision, catches },
  };
}

export function takenIds(workspace: Workspace): Set<string> {
  return new Set([...workspacePasses(workspace).keys(), ...builtInPasses().keys()]);
}

export function writePass({ path, keys, revision }: Pass, { charter }: FoundCharter): void {
  create(path, passText({ charter, runner: keys.runner, catches: revision.catches }));
}

/** Returns whether it wrote a new `bebug.yaml`. */
export function addCandidates({ workspace, note }: Session, ids: readonly string[]): boolean {
  if (ids.length === 0) return false;
  if (!isFile(workspace.configPath)) {
    create(workspace.configPath, configText(ids));
    return true;
  }
  try {
    for (const id of ids) addToProfile(workspace, "candidates", id);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    note(`${error.message} Add ${ids.join(", ")} to its candidates yourself.`);
  }
  return false;
}

/** Gives a bare charter a pass, so that there is a file to save things in. */
export function passForCharter(session: Session, { id }: Pass): Pass {
  const { workspace } = session;
  const { file, entry } = splitEntry(id);
  const all = chartersAt(workspace, resolve(workspace.repository.root, file));
  const found = all.find(({ source }) => source.entry === entry) ?? (all[0] as FoundCharter);
  const pass = draftPass(session, found, takenIds(workspace));
  writePass(pass, found);
  addCandidates(session, [pass.id]);
  return loadPass(workspace, pass.id);
}

/** Claude Code runs its own charters, and stands in for a missing key. Else the default does. */
function runnerFor({ repository, config }: Workspace, tool: string): RunnerName | undefined {
  const wanted = !config.baseUrl && (tool === CLAUDE_CODE || !hasKey());
  return wanted && findProgram("claude", repository.root) ? "claude-code" : undefined;
}

export function hasKey(): boolean {
  return Boolean(process.env.ANTHROPIC_API_KEY?.trim() || process.env.ANTHROPIC_AUTH_TOKEN?.trim());
}
