import { type History, withHistory } from "../git/history.ts";
import { sweepScratch } from "../system/scratch.ts";
import { loadProbes, type ProbeLibrary } from "../workspace/probes.ts";
import {
  hiddenPaths,
  type Location,
  openWorkspace,
  type Workspace,
} from "../workspace/workspace.ts";
import type { Watching, WorkflowEvent } from "./events.ts";

/** What every workflow that reads commits works with. */
export interface Session {
  workspace: Workspace;
  history: History;
  probes: ProbeLibrary;
  /** Patterns for the paths that no reviewer sees. */
  hidden: string[];
  emit(event: WorkflowEvent): void;
  /** Tells the user something, once. */
  note(message: string): void;
  signal: AbortSignal | undefined;
}

export async function withSession<T>(
  options: Location & Watching,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const workspace = await openWorkspace(options);
  const probes = loadProbes(workspace);
  const emit = options.onEvent ?? ((): void => undefined);
  const said = new Set<string>();
  const note = (message: string): void => {
    if (!said.has(message)) emit({ type: "note", message });
    said.add(message);
  };
  const hidden = hiddenPaths(workspace);
  const sweeping = sweepScratch();
  try {
    return await withHistory(workspace.repository, (history) =>
      use({ workspace, history, probes, hidden, emit, note, signal: options.signal }),
    );
  } finally {
    await sweeping;
  }
}
