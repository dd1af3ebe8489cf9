// `init`: writes a pass for each of a repository's review charters, and has their claims read.

import {
  type Session,
  type SessionOptions,
  withLockedSession,
  withSession,
} from "../../calls/session.ts";
import { listTree } from "../../git/history.ts";
import { InputError } from "../../model/errors.ts";
import { describeInstrument, instrumentOf, RUNNER_KINDS } from "../../model/instrument.ts";
import { groupBy, uniqueBy } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import { count } from "../../model/wording.ts";
import { costOfUnasked } from "../../plan/cost.ts";
import type { Spending } from "../../plan/measure.ts";
import { type Target, targetsOf } from "../../plan/targets.ts";
import { commandLine } from "../../report/commands.ts";
import type { InitPass, InitResult } from "../../report/terminal/init.ts";
import {
  discoverCharters,
  type FoundCharter,
  type LeftOut,
} from "../../workspace/charters/discover.ts";
import { placedClaims } from "../../workspace/claims.ts";
import { loadPass, passesPointingAt } from "../../workspace/passes.ts";
import { authorOf } from "../../workspace/settings.ts";
import { isFile, shown } from "../../workspace/text-file.ts";
import { callsToRead, listClaims, type Unread } from "../claims/list.ts";
import { addCandidates, chartersAt, draftPass, hasKey, takenIds, writePass } from "./write.ts";

export interface InitOptions extends SessionOptions, Spending {
  /** Charters to write passes for, in place of those that would be found. */
  charters?: readonly string[];
  /** Picks among the charters that have no pass yet; all of them by default. */
  choose?: (offered: readonly { charter: string; tool: string }[]) => Promise<readonly string[]>;
  /** Say what it would write and how many calls it would make; do neither. */
  dryRun?: boolean;
}

interface Taken {
  found: FoundCharter;
  pass: Pass;
  /** It had no pass before. */
  written: boolean;
}

const NAMED = 5;

export function init(options: InitOptions = {}): Promise<InitResult> {
  return (options.dryRun ? withSession : withLockedSession)(options, async (session) => {
    const { workspace, calls } = session;
    const { found, leftOut } = await discover(session, options.charters ?? []);
    const taken = await take(session, found, options);
    const unread = await withAuthors(
      session,
      taken.map(({ pass }) => pass),
      options,
    );
    const due = await callsToRead(session, unread);
    let config: string | null = null;
    if (!options.dryRun) {
      await announce(session, unread, due, options);
      for (const one of taken) if (one.written) writePass(one.pass, one.found);
      const listed = taken.filter(({ written }) => written || !isFile(workspace.configPath));
      if (
        addCandidates(
          session,
          listed.map(({ pass }) => pass.id),
        )
      )
        config = shown(workspace.configPath);
      await listClaims(session, unread);
      // From the files on disk, so that what is shown is what `calibrate` will read.
      for (const one of taken) one.pass = loadPass(workspace, one.pass.id);
    }
    const passes = taken.map((one) => describe(session, one));
    if (passes.some(({ runner }) => runner === "anthropic") && !hasKey()) {
      session.note(
        `The anthropic runner needs ANTHROPIC_API_KEY. To use another, set \`runner\` in ${shown(workspace.configPath)}.`,
      );
    }
    return {
      formatVersion: 1,
      dir: shown(workspace.dir),
      passes,
      leftOut,
      config,
      next: commandLine(options, ...nextCommand(passes, options)),
      waiting: calls.waiting,
      ...calls.spent,
      ...(options.dryRun && { dryRun: true, calls: due, cost: costOfUnasked(session) }),
    };
  });
}

async function discover(
  { workspace, history, note }: Session,
  named: readonly string[],
): Promise<{ found: FoundCharter[]; leftOut: LeftOut[] }> {
  if (named.length > 0)
    return { found: named.flatMap((path) => chartersAt(workspace, path)), leftOut: [] };
  const committed = (await listTree(history, history.head)).map(({ path }) => path);
  const result = discoverCharters(workspace.repository.root, committed);
  for (const [why, all] of groupBy(result.leftOut, (one) => one.why)) {
    const more = all.length > NAMED ? ` and ${all.length - NAMED} more, which --json lists` : "";
    note(
      `Left out ${all
        .slice(0, NAMED)
        .map(({ path }) => path)
        .join(", ")}${more}. ${why}`,
    );
  }
  if (result.leftOut.length > 0) note("`bebug init PATH` takes any file.");
  return result;
}

/** The pass of each charter: the one that it has, or one to be written if it is chosen. */
async function take(
  session: Session,
  charters: readonly FoundCharter[],
  { choose }: InitOptions,
): Promise<Taken[]> {
  const { workspace } = session;
  // A broken pass stops the command here, before anything is written.
  const all = uniqueBy(charters, ({ source }) => `${source.path}#${source.entry}`).map((found) => {
    const [id] = passesPointingAt(workspace, found.source.path, found.source.entry);
    return { found, pass: id === undefined ? undefined : loadPass(workspace, id) };
  });
  const offered = all.filter(({ pass }) => !pass).map(({ found }) => found);
  const chosen = choose && offered.length > 0 ? await choose(offered) : undefined;
  const ids = takenIds(workspace);
  return all
    .filter(({ found, pass }) => pass || (chosen?.includes(found.charter) ?? true))
    .map(({ found, pass }) => ({
      found,
      pass: pass ?? draftPass(session, found, ids),
      written: !pass,
    }));
}

/** The passes that claim nothing yet, where there is an author with its key or program. A dry run needs neither. */
async function withAuthors(
  { workspace, calls, note }: Session,
  passes: readonly Pass[],
  { dryRun }: InitOptions,
): Promise<Unread[]> {
  const unread: Unread[] = [];
  for (const pass of passes.filter(
    ({ claims, revision }) => !claims && revision.catches.length === 0,
  )) {
    const author = authorOf(workspace.config, pass);
    try {
      if (author && (dryRun || (await calls.prepare(author)))) unread.push({ pass, author });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      note(`No claims were read, since there is no author. ${error.message}`);
    }
  }
  return unread;
}

async function announce(
  { note }: Session,
  [first]: readonly Unread[],
  due: number,
  { beforeCalls }: InitOptions,
): Promise<void> {
  if (!first || due === 0) return;
  const author = describeInstrument(instrumentOf(first.author, { layout: "committed" }));
  note(
    `Reading the claims takes ${count(due, "call")} to the author (${author}), one for each charter.`,
  );
  if (RUNNER_KINDS[first.author.runner].callsModel) await beforeCalls?.(due);
}

function describe({ workspace, store }: Session, { found, pass, written }: Taken): InitPass {
  const [{ instrument, note }] = targetsOf(workspace, store.ledger(), pass) as [Target];
  const { runner, model, layout } = instrument;
  return {
    pass: pass.id,
    path: shown(pass.path),
    written,
    charter: found.charter,
    tool: found.tool,
    catches: pass.revision.catches,
    claims: pass.claims ? placedClaims(pass) : null,
    guessed: false,
    runner,
    model,
    layout,
    companions: Object.keys(pass.revision.companions),
    notes: [...pass.notes, ...(note ? [note] : [])],
  };
}

function nextCommand(
  passes: readonly InitPass[],
  { dryRun, charters = [] }: InitOptions,
): string[] {
  if (passes.length === 0) return ["calibrate", "--profile", "offline"];
  if (dryRun) return ["init", ...charters];
  const newFirst = passes.toSorted((a, b) => Number(b.written) - Number(a.written));
  const [ready, another] = newFirst.filter(({ catches }) => catches.length > 0);
  if (another) return ["audit", "--profile", "candidates", "--dry-run"];
  return ready
    ? ["calibrate", ready.pass, "--dry-run"]
    : ["claims", (newFirst[0] as InitPass).pass];
}
