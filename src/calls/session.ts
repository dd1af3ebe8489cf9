// Opens what every command that reads commits or makes calls works with.

import { type History, withHistory } from "../git/history.ts";
import { count } from "../model/wording.ts";
import { sweepScratch } from "../system/scratch.ts";
import type { ProbeLibrary } from "../workspace/probes.ts";
import { withLock } from "../workspace/records/lock.ts";
import { openRecorded } from "../workspace/records/recorded.ts";
import type { Store } from "../workspace/records/store.ts";
import { hiddenPaths, type Location, realPath, type Workspace } from "../workspace/workspace.ts";
import type { Due } from "./due.ts";
import { type Voice, voiceOf, type Watching } from "./events.ts";
import { type CallLimits, type Calls, openCalls } from "./queue.ts";

export interface Session extends Voice {
  workspace: Workspace;
  history: History;
  probes: ProbeLibrary;
  store: Store;
  calls: Calls;
  /** Patterns for the paths that no reviewer sees. */
  hidden: string[];
  /** The questions that the author would have been asked, had spending been allowed. */
  unasked: Map<string, Due>;
}

export type SessionOptions = Location & Watching & CallLimits;

/** Part `index` of `of`, counted from 1. */
export interface Shard {
  index: number;
  of: number;
}

export async function withSession<T>(
  options: SessionOptions,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const { workspace, store, probes } = await openRecorded(options);
  const voice = voiceOf(options);
  const parts = {
    workspace,
    probes,
    store,
    calls: openCalls(workspace, voice, options),
    hidden: hiddenPaths(workspace),
    unasked: new Map(),
  };
  const sweeping = sweepScratch();
  try {
    return await withHistory(workspace.repository, (history) =>
      use({ ...voice, ...parts, history }),
    );
  } finally {
    await sweeping;
  }
}

/**
 * For a command that pays for calls. The records are first read under the lock, so what another
 * process has just paid for is not paid for again.
 */
export function withLockedSession<T>(
  options: SessionOptions & { shard?: Shard },
  use: (session: Session) => Promise<T>,
): Promise<T> {
  return withSession(options, (session) => {
    const { workspace, store, note } = session;
    return withLock([realPath(workspace.dir), options.shard], session, async () => {
      const taken = await store.takeBack();
      if (taken > 0)
        note(`Took back ${count(taken, "answer")} that an earlier run could not save.`);
      return use(session);
    });
  });
}
