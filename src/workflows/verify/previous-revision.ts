// An earlier revision of a pass: reading it from a commit, and running it today.

import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Session } from "../../calls/session.ts";
import { git } from "../../git/git.ts";
import { readText } from "../../git/history.ts";
import { InputError } from "../../model/errors.ts";
import { RUNNER_KINDS, type RunnerSettings } from "../../model/instrument.ts";
import { type Pass, type Revision, revisionOf, textHash } from "../../model/pass.ts";
import type { Target } from "../../plan/targets.ts";
import { checkOut } from "../../sandbox/checkout.ts";
import { withScratch } from "../../system/scratch.ts";
import { hashesOf, scriptHash, withTodaysScript } from "../../workspace/command-files.ts";
import { findPass } from "../../workspace/passes.ts";
import { pastOf } from "../../workspace/past.ts";
import { asOnRecord } from "../../workspace/records/recorded.ts";
import { isFile, namesIn } from "../../workspace/text-file.ts";

/** The pass as a commit holds it. */
export async function revisionAt(
  { workspace, history, store }: Session,
  pass: Pass,
  ref: string,
): Promise<{ revision: Revision; commit: string }> {
  const { commit, folder } = await pastOf(workspace, ref);
  const revision = await withScratch(async (root) => {
    await checkOut(history, commit, root);
    const repository = { ...workspace.repository, root };
    const then = { ...workspace, repository, dir: join(root, folder), asRecorded: undefined };
    // A bare charter's id is its path, which would be looked up in the working folder first.
    const byPath = pass.path === join(workspace.repository.root, pass.id.replace(/#.*/, ""));
    try {
      const old = isAbsolute(pass.id)
        ? null
        : findPass(then, byPath ? join(root, pass.id) : pass.id);
      if (!old) return null;
      const revision = withCommandFiles(old.revision, pass.revision, root);
      return asOnRecord(then, store.ledger().plans(pass.id), revision);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.message.replaceAll(`${root}/`, `${ref}:`), "Name another commit.");
    }
  });
  if (revision) return { revision, commit };
  throw new InputError(
    `${ref} does not hold the pass ${pass.id}.`,
    "Name a commit that does, or leave --against out to compare with the last measured revision.",
  );
}

/** A checkout elsewhere misses the files that are named by an absolute path, or not committed. */
function withCommandFiles({ id: _, ...old }: Revision, now: Revision, root: string): Revision {
  const named = Object.entries(now.commandFiles)
    .filter(([file]) => old.command?.some((argument) => argument.includes(`/${file}`)))
    .map(([file, hash]) => [file, isFile(join(root, file)) ? hashesOf(root, [file])[file] : hash]);
  return revisionOf({
    ...old,
    commandFiles: { ...Object.fromEntries(named), ...old.commandFiles },
  });
}

/** Format 1 hashed a script as prose. */
function hasHash(text: string, hash: string): boolean {
  return scriptHash(text) === hash || textHash(text) === hash;
}

/**
 * The settings that run an earlier revision. Today's copy of a script that the edit changed would
 * compare the edit with itself, so the old one is checked out into `scratch`; null if no commit has it.
 */
export async function earlierSettings(
  session: Session,
  { revision, commit }: { revision: Revision; commit?: string },
  { settings, instrument: { setup } }: Pick<Target, "settings" | "instrument">,
  scratch: string,
): Promise<RunnerSettings | null> {
  const { root } = session.workspace.repository;
  const command = revision.command && withTodaysScript(root, revision.command, { setup });
  if (Boolean(command) === RUNNER_KINDS[settings.runner].hasModel) {
    throw new InputError(
      "One of the two revisions is a command and the other is not, so no instrument runs both.",
      "Measure the new one with `bebug calibrate`.",
    );
  }
  const changed = Object.entries(revision.commandFiles).filter(
    ([file, hash]) =>
      !isFile(join(root, file)) || !hasHash(readFileSync(join(root, file), "utf8"), hash),
  );
  if (!command || changed.length === 0) return { ...settings, command };

  const holder = commit ?? (await commitHolding(session, changed));
  if (!holder) return null;
  await checkOut(session.history, holder, scratch);
  // The script needs what is installed beside it, such as node_modules.
  for (const name of namesIn(root)) {
    if (!lstatSync(join(scratch, name), { throwIfNoEntry: false }))
      symlinkSync(join(root, name), join(scratch, name));
  }
  const moved = (argument: string, index: number): string => {
    if (!changed.some(([file]) => `/${argument}`.includes(`/${file}`))) return argument;
    const full = argument.replaceAll("{repo}", root);
    if (full.includes(`${root}/`)) return full.replaceAll(`${root}/`, `${scratch}/`);
    return index === 0 ? join(scratch, full) : argument;
  };
  return { ...settings, command: command.map(moved) };
}

async function commitHolding(
  { history }: Session,
  files: readonly [file: string, hash: string][],
): Promise<string | undefined> {
  const paths = files.map(([file]) => `:(literal)${file}`);
  const log = await git(history, ["rev-list", history.head, "--", ...paths]);
  for (const commit of log.split("\n").filter(Boolean)) {
    const texts = await Promise.all(files.map(([file]) => readText(history, `${commit}:${file}`)));
    if (files.every(([, hash], index) => hasHash(texts[index] ?? "", hash))) return commit;
  }
  return undefined;
}
