// The interface of a runner: the request that it is given and the reply that it returns.

import type { Cause, ToolCall, Usage } from "../model/call.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import type { Agent } from "../model/pass.ts";

/** An agent that a reviewer may start. Its tools are names as Claude Code has them. */
export interface Helper extends Omit<Agent, "file" | "skills" | "omitRules"> {
  prompt: string;
}

/** One question for a reviewer or a judge. A runner is given this and knows nothing else. */
export interface Request {
  system: string;
  task: string;
  diff: string;
  /** The files that the change adds or edits. */
  changed: readonly string[];
  /** The ref that holds the code before the change. */
  base: string;
  /** The sandbox holds the commits before the change. */
  history: boolean;
  /** Set if the reviewer may start agents. `shared` ends the instructions of each, built-in ones too. */
  agents?: { defined: Record<string, Helper>; shared: string };
  /** The reviewer's own limit. */
  maxTurns?: number;
  /** A JSON Schema for the answer. A runner may ignore it, so the caller still validates. */
  schema?: Record<string, unknown>;
  /** Opaque, and the same whenever this very call is asked for again. */
  key: string;
  /** The path of this call's own sandbox, which is made when first asked for. */
  sandbox(): Promise<string>;
  /** Makes a sandbox in a folder of the runner's choosing, which then is the runner's to remove. */
  layOut(folder: string): Promise<void>;
  /** Awaited before each request to a server, so that all calls slow down together. */
  pace(): Promise<void>;
  /** Called when a server starts to answer: the key is good, and the prompt is cached. */
  onStart(): void;
  signal: AbortSignal;
}

/** What a call left behind, however it ended. */
export interface Trace {
  output: string;
  /** What a model wrote in the turns in which it used a tool. */
  interim?: string;
  /** Null where the runner cannot see them. */
  toolCalls: ToolCall[] | null;
  usage: Usage | null;
  answeredBy: string | null;
}

export const NO_TRACE: Trace = { output: "", toolCalls: null, usage: null, answeredBy: null };

/** A review that somebody else has to write. */
export interface Packet {
  /** The file that holds the prompt. */
  prompt: string;
  /** The sandbox. */
  folder: string;
  /** Where to save the review. */
  review: string;
}

export interface Complete extends Trace {
  status: "complete";
  /**
   * Set if the exit code says that the program found something. If its output then holds no
   * finding, the run is invalid, and `otherwise` says why.
   */
  promisesFindings?: { otherwise: string };
  /** What a program printed on standard error, where some linters put their findings. */
  stderr?: string;
  /** The sandbox, if the runner laid it out itself. */
  root?: string;
  /** Called once the answer is safely recorded. */
  settle?(): Promise<void>;
}

/** Why a call gave no review. */
export interface Failure {
  cause: Cause;
  detail: string;
  /** How long the server asked to be left alone. */
  retryAfterMs?: number;
}

export type Reply =
  Complete | (Trace & Failure & { status: "invalid" }) | { status: "waiting"; packet: Packet };

/**
 * Makes one call. Whatever may go better next time is an invalid reply; what never will, such as a
 * wrong key, is thrown as an InputError and stops the calibration.
 */
export type Runner = (request: Request) => Promise<Reply>;

/** What each runner's file exports. It throws at once if a key or program is missing. */
export type OpenRunner = (
  settings: RunnerSettings,
  repositoryRoot: string,
) => Runner | Promise<Runner>;

/** The prompt as one text, for a reviewer that takes no separate instructions. */
export function wholePrompt({ system, task }: Pick<Request, "system" | "task">): string {
  return `${[system, task].filter(Boolean).join("\n\n")}\n`;
}
