// Warns of review charters that were added since a commit, and that nothing measures.

import { isIgnored } from "../../git/ignored.ts";
import { uniqueBy } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import { commandLine } from "../../report/commands.ts";
import { wasMeasured } from "../../scoring/revisions.ts";
import { discoverCharters } from "../../workspace/charters/discover.ts";
import { passesPointingAt, workspacePasses } from "../../workspace/passes.ts";
import type { Past } from "../../workspace/past.ts";
import { within } from "../../workspace/text-file.ts";
import type { Gate, Warning } from "./gate.ts";

/** `listed` are the passes of the default profile, which the gate has looked at already. */
export async function newCharters(
  { workspace, ledger, place }: Gate,
  listed: readonly Pass[],
  past: Past,
): Promise<Warning[]> {
  const { root } = workspace.repository;
  const isMeasured = (id: string): boolean =>
    listed.some((pass) => pass.id === id) || wasMeasured(ledger, id);
  const warning = (subject: string, ...command: string[]): Warning => ({
    kind: "unmeasured",
    subject,
    reason: `This review charter was added since ${past.ref}, and nothing has measured it.`,
    command: commandLine(place, ...command),
  });
  const companions = new Set(listed.flatMap(({ revision }) => Object.keys(revision.companions)));
  const { committed, isNew } = await past.changes();

  const warnings: Warning[] = [];
  for (const { path, charter, source } of discoverCharters(root, committed).found) {
    const { path: file, entry } = source;
    const real = within(root, file);
    // What a link leads to outside the repository is in no commit.
    if (!real || companions.has(path)) continue;
    if (entry ? (await past.read(real))?.includes(entry) : !isNew(real)) continue;
    const ids = [entry, undefined].flatMap((one) => passesPointingAt(workspace, file, one));
    if ([...ids, real, `${real}#${entry}`].some(isMeasured) || isIgnored(root, file)) continue;
    const [id] = ids;
    warnings.push(warning(charter, ...(id ? ["onboard", id] : ["init", path])));
  }
  for (const [id, file] of workspacePasses(workspace)) {
    const path = within(root, file);
    if (path && isNew(path) && !isMeasured(id)) warnings.push(warning(path, "onboard", id));
  }
  // A new pass that points at a new charter is one thing to do.
  return uniqueBy(warnings, ({ command }) => command);
}
