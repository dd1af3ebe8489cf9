import { type Ledger, ledgerOf } from "../scoring/ledger.ts";
import { withLock } from "../workspace/lock.ts";
import { openStore, type Store } from "../workspace/store.ts";
import type { Location } from "../workspace/workspace.ts";
import type { Watching } from "./events.ts";
import { type CallLimits, type Calls, openCalls } from "./queue.ts";
import { type Session, withSession } from "./session.ts";

/** Part `index` of `of`, counted from 1. */
export interface Shard {
  index: number;
  of: number;
}

/** What every workflow that makes calls works with. */
export interface Calibration extends Session {
  store: Store;
  calls: Calls;
  /** The records as they are now. */
  ledger(): Ledger;
}

/** Where cases come from. Without `calls`, only drafts that are on record are used. */
export type Supplier = Session & { store: Store; calls?: Calls | undefined };

export function withCalibration<T>(
  options: Location & Watching & CallLimits & { shard?: Shard },
  use: (calibration: Calibration) => Promise<T>,
): Promise<T> {
  return withSession(options, (session) => {
    const onWait = (pid: number): void =>
      session.note(`Waiting for another calibration in this workspace (process ${pid}).`);
    // The records are read only under the lock, so what the other one paid for is not paid for again.
    return withLock(
      [session.workspace.dir, options.shard],
      { onWait, signal: session.signal },
      () => {
        const store = openStore(session.workspace);
        const calls = openCalls(session, options);
        return use({ ...session, store, calls, ledger: () => ledgerOf(store.records) });
      },
    );
  });
}
