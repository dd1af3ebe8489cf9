// A case always shows the same diff. This notes what the diff depends on, and notices a change.

import type { Session } from "../calls/session.ts";
import { type Commit, readCommit } from "../git/history.ts";
import { readTouched } from "../git/log.ts";
import { readPatch } from "../git/patch.ts";
import type { Case, View } from "../model/case.ts";
import { pathTest } from "../system/globs.ts";

export async function withView(session: Session, kase: Case): Promise<Case> {
  const commit = (await readCommit(session.history, kase.commit)) as Commit;
  return { ...kase, view: await viewOf(session, kase, commit) };
}

/** Why the case can no longer show the diff that it had; null if it can. */
export async function whyLost(session: Session, kase: Case): Promise<string | null> {
  const { history, hidden } = session;
  const name = kase.commit.slice(0, 7);
  const commit = await readCommit(history, kase.commit);
  if (!commit) return `its commit ${name} is not in this clone`;
  const now = await viewOf(session, kase, commit);
  // A case of format 1 has no view. Nearly all of those had their parent.
  const cutOff = history.shallow.has(kase.commit) && !kase.onTop;
  if (kase.view ? kase.view.parent !== now.parent : cutOff)
    return cutOff
      ? `this shallow clone lacks the parent of ${name}`
      : `the parent of ${name} has changed`;
  const before = kase.view?.hidden ?? now.hidden;
  const changed =
    kase.anchors.map(({ file }) => file).find(pathTest(hidden)) ??
    [...now.hidden, ...before].find((path) => now.hidden.includes(path) !== before.includes(path));
  return changed === undefined ? null : `\`hide\` has changed for ${changed}`;
}

async function viewOf({ history, hidden }: Session, kase: Case, commit: Commit): Promise<View> {
  const own = kase.onTop ? [] : await readTouched(history, commit.id);
  const paths = [...own, ...readPatch(kase.patch)].map(({ path }) => path);
  return {
    parent: kase.onTop ? commit.id : (commit.parents[0] ?? null),
    hidden: [...new Set(paths)].filter(pathTest(hidden)).sort(),
  };
}
