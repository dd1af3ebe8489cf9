// `init`: writes a pass for each of a repository's review charters.

import { join, resolve } from "node:path";
import type { Watching } from "../calls/events.ts";
import { type Session, withSession } from "../calls/session.ts";
import { listTree } from "../git/history.ts";
import { InputError } from "../model/errors.ts";
import type { RunnerName } from "../model/instrument.ts";
import { uniqueBy } from "../model/lists.ts";
import { count } from "../model/wording.ts";
import type { InitPass, InitResult } from "../report/terminal/init.ts";
import { findProgram } from "../runners/program.ts";
import { seriesFrom } from "../scoring/series.ts";
import { readCharterSource } from "../workspace/charters/charter.ts";
import type { CharterSource } from "../workspace/charters/charter-source.ts";
import { claimsIn } from "../workspace/charters/claims.ts";
import {
  type Candidate,
  CLAUDE_CODE,
  candidateAt,
  candidatesIn,
  reviewsCode,
} from "../workspace/charters/discover.ts";
import { isCodeRabbit, pathInstructions } from "../workspace/charters/hosted-charters.ts";
import { inferLayout } from "../workspace/charters/layout.ts";
import { builtInPasses, loadPass, passesPointingAt, workspacePasses } from "../workspace/passes.ts";
import { configText, create, freeId, passText } from "../workspace/scaffold.ts";
import { settingsOf } from "../workspace/settings.ts";
import { isFile, shown, within } from "../workspace/text-file.ts";
import { type Location, realPath, type Workspace } from "../workspace/workspace.ts";

export interface InitOptions extends Location, Watching {
  /** Charters to write passes for, in place of those that would be found. */
  charters?: readonly string[];
  /** Picks among the charters that have no pass yet; all of them by default. */
  choose?: (offered: readonly { charter: string; tool: string }[]) => Promise<readonly string[]>;
}

interface Found extends Candidate {
  /** As a pass names it. */
  charter: string;
  source: CharterSource;
}

/** Writes a pass for each review charter that has none, and `bebug.yaml` if there is none. */
export function init(options: InitOptions = {}): Promise<InitResult> {
  return withSession(options, async (session) => {
    const { workspace } = session;
    const { charters = [], choose } = options;
    const found =
      charters.length > 0
        ? charters.flatMap((path) => read(workspace, named(workspace, path)))
        : await discover(session);
    const all = uniqueBy(found, ({ source }) => `${source.path}#${source.entry}`).map((one) => ({
      ...one,
      id: passesPointingAt(workspace, one.source.path, one.source.entry)[0],
    }));
    // A broken pass stops the command before anything is written.
    for (const { id } of all) if (id) loadPass(workspace, id);
    const offered = all.filter(({ id }) => id === undefined);
    const chosen = choose && offered.length > 0 ? await choose(offered) : undefined;

    const taken = new Set([...workspacePasses(workspace).keys(), ...builtInPasses().keys()]);
    const passes = all
      .filter(({ id, charter }) => id !== undefined || (chosen?.includes(charter) ?? true))
      .map((one) => describe(session, one, one.id ?? writePass(session, one, taken), !one.id));
    const writesConfig = passes.length > 0 && !isFile(workspace.configPath);
    if (writesConfig) create(workspace.configPath, configText(passes.map(({ pass }) => pass)));
    if (passes.some(({ runner }) => runner === "anthropic") && !hasKey()) {
      session.note(
        `The anthropic runner needs ANTHROPIC_API_KEY. To use another, set \`runner\` in ${shown(workspace.configPath)}.`,
      );
    }
    return {
      formatVersion: 1,
      dir: shown(workspace.dir),
      passes,
      config: writesConfig ? shown(workspace.configPath) : null,
      next: nextCommand(options, passes),
    };
  });
}

async function discover({ workspace, history, note }: Session): Promise<Found[]> {
  const committed = (await listTree(history, history.head)).map(({ path }) => path);
  const found = candidatesIn(workspace.repository.root, committed).flatMap((candidate) => {
    try {
      return read(workspace, candidate);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      note(`${error.message} It gets no pass.`);
      return [];
    }
  });
  const others = found.filter(({ forReview, source }) => !forReview && !reviewsCode(source));
  if (others.length > 0) {
    note(
      `Left out ${count(others.length, "file")} of instructions for other work, such as ${others[0]?.path}. \`bebug init PATH\` takes any file.`,
    );
  }
  return found.filter((one) => !others.includes(one));
}

function named({ repository: { root } }: Workspace, name: string): Candidate {
  const file = [resolve(name), resolve(root, name)].find(isFile);
  if (!file) throw new InputError(`There is no file ${name}.`, "Give the path of a charter.");
  const path = within(root, file) ?? within(root, realPath(file));
  if (path) return candidateAt(root, path) ?? { path, tool: "charter", forReview: true };
  throw new InputError(
    `${name} is outside the repository, so a pass that points at it would work only on this machine.`,
    `Copy it in, or measure it where it is: \`bebug calibrate ${quoted(name)} --probe dropped-timeout\`.`,
  );
}

function read({ repository }: Workspace, candidate: Candidate): Found[] {
  const file = realPath(join(repository.root, candidate.path));
  const entries = isCodeRabbit(file) ? pathInstructions(file).map(({ glob }) => glob) : [undefined];
  return entries.map((entry) => {
    const source = readCharterSource(file, entry);
    if (!source.text) {
      throw new InputError(`${shown(file)} holds no charter.`, "Write the instructions first.");
    }
    return { ...candidate, source, charter: candidate.path + (entry ? `#${entry}` : "") };
  });
}

function writePass(
  { workspace, probes, store }: Session,
  found: Found,
  taken: Set<string>,
): string {
  const { charter, path, source, tool } = found;
  const id = freeId(path, source.entry, taken);
  taken.add(id);
  const claims = claimsIn(source.text, probes);
  // A charter that has been measured by its path keeps its classes and runner, and so its counter.
  const measured = seriesFrom(store.ledger().plans(charter)).plans.at(-1);
  const runner = workspace.config.runner || measured ? undefined : runnerFor(workspace, tool);
  const text = passText({ charter, runner, claims, measured: measured?.classes });
  create(join(workspace.dir, "passes", `${id}.md`), text);
  return id;
}

/** Claude Code runs its own charters, and stands in for a missing key. Else the default does. */
function runnerFor({ repository, config }: Workspace, tool: string): RunnerName | undefined {
  const wanted = !config.baseUrl && (tool === CLAUDE_CODE || !hasKey());
  return wanted && findProgram("claude", repository.root) ? "claude-code" : undefined;
}

function hasKey(): boolean {
  return Boolean(process.env.ANTHROPIC_API_KEY?.trim() || process.env.ANTHROPIC_AUTH_TOKEN?.trim());
}

/** From the file on disk, so that what is shown is what `calibrate` will read. */
function describe(session: Session, found: Found, id: string, written: boolean): InitPass {
  const pass = loadPass(session.workspace, id);
  const { runner, model = null } = settingsOf(session.workspace.config, pass);
  return {
    pass: id,
    path: shown(pass.path),
    written,
    charter: found.charter,
    tool: found.tool,
    catches: pass.revision.catches,
    guessed: written && claimsIn(found.source.text, session.probes).length === 0,
    runner,
    model,
    layout: pass.layout ?? inferLayout(pass.revision.charter),
    companions: Object.keys(pass.revision.companions),
    notes: pass.notes,
  };
}

function nextCommand({ repo, dir }: Location, passes: readonly InitPass[]): string {
  const first = passes.find(({ written }) => written) ?? passes[0];
  const words = [
    ...(first ? [first.pass] : ["--profile", "offline"]),
    ...(repo === undefined ? [] : ["--repo", repo]),
    ...(dir === undefined ? [] : ["--dir", dir]),
    ...(first ? ["--dry-run"] : []),
  ];
  return `bebug calibrate ${words.map(quoted).join(" ")}`;
}

function quoted(word: string): string {
  return /^[\p{L}\p{N}_./:-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
