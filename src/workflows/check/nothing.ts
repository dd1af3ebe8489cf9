// Keeps the gate from passing because it looked in the wrong place, or at no pass.

import { dirname, resolve } from "node:path";
import { InputError } from "../../model/errors.ts";
import { commandLine } from "../../report/commands.ts";
import { retiredReason } from "../../scoring/ledger.ts";
import { profileOf, workspacePasses } from "../../workspace/passes.ts";
import { isFile, isFolder, shown } from "../../workspace/text-file.ts";
import { type Location, realPath, type Workspace, workspaceIn } from "../../workspace/workspace.ts";
import type { Gate, Problem } from "./gate.ts";

/** Throws unless the workspace is clearly the one that the user means. */
export function confirmWorkspace({ dir, repository }: Workspace, given: Location): void {
  if (given.dir !== undefined) {
    if (isFolder(dir)) return;
    throw new InputError(`There is no folder ${shown(dir)}.`, "Give --dir the workspace's folder.");
  }
  let folder = realPath(resolve(given.repo ?? "."));
  for (; folder.length > repository.root.length; folder = dirname(folder)) {
    const nearer = workspaceIn(folder);
    if (!nearer || realPath(nearer) === realPath(dir)) continue;
    const path = shown(nearer);
    throw new InputError(
      `${path} is a workspace, but without --dir bebug reads the one at the repository's root.`,
      `Say which to check, as in \`${commandLine({ repo: given.repo, dir: path }, "check")}\`.`,
    );
  }
}

/** For a default profile with no pass in it: null only if `retire` has emptied it. */
export function noPass({ workspace, ledger, place }: Gate): Problem | null {
  const { dir, configPath, config } = workspace;
  const all = [...new Set([...ledger.passes, ...workspacePasses(workspace).keys()])];
  const inUse = all.filter((id) => retiredReason(ledger, id) === null);
  const exists = profileOf(workspace, "default") !== undefined;
  const others = Object.entries(config.profiles ?? {}).filter(([, names]) => names.length > 0);
  const nothingLeft = inUse.length === 0 && others.length === 0;
  if (inUse.length < all.length && (exists || nothingLeft)) return null;

  const kind = "no-pass";
  if (all.length === 0 && !isFile(configPath)) {
    const reason = "There is no workspace here, so nothing was checked.";
    const first = "If yours is elsewhere, name it with --dir. If you have none, choose a charter";
    return { kind, subject: shown(dir), reason, first, command: commandLine(place, "init") };
  }
  const only = others.length > 0 ? ` (it has ${others.map(([name]) => name).join(", ")})` : "";
  const lack = exists ? "Its default profile lists no pass" : `It has no default profile${only}`;
  const pass = inUse[0] ?? others[0]?.[1][0];
  // Which of several to onboard is the audit's to say.
  const next =
    (config.profiles?.candidates ?? []).length > 1
      ? ["audit"]
      : pass
        ? ["onboard", pass]
        : ["init"];
  return {
    kind,
    subject: shown(configPath),
    reason: `${lack}, so nothing was checked.`,
    command: commandLine(place, ...next),
  };
}
