// What a workflow tells whoever is watching it.

/** What a workflow tells whoever is watching. More kinds may be added. */
export type WorkflowEvent =
  /** Something that the user should know, which stops nothing. */
  | { type: "note"; message: string }
  /** Work has begun that may take a while and has no count. */
  | { type: "working"; message: string }
  /** How far a search of the history has got. Its last event has `ended`. */
  | ({ type: "searching"; ended: boolean } & SearchProgress)
  /** So many more reviews and judgements have joined the queue. */
  | { type: "queued"; calls: number }
  /** One review or judgement has ended. `retrying` says that it stays in the queue. */
  | { type: "called"; message: string; valid: boolean; retrying: boolean };

export interface SearchProgress {
  /** Commits read from the log, and those of them that were tried for a site. */
  read: number;
  tried: number;
  /** Cases. */
  found: number;
  wanted: number;
}

export interface Watching {
  onEvent?: (event: WorkflowEvent) => void;
  /** Ends every child process and request. What had finished stays recorded. */
  signal?: AbortSignal;
}

/** The workflow's end of `Watching`. */
export interface Voice {
  emit(event: WorkflowEvent): void;
  /** Tells the user something, once. */
  note(message: string): void;
  signal: AbortSignal | undefined;
}

export function voiceOf({ onEvent: emit = () => undefined, signal }: Watching): Voice {
  const said = new Set<string>();
  const note = (message: string): void => {
    if (!said.has(message)) emit({ type: "note", message });
    said.add(message);
  };
  return { emit, note, signal };
}
