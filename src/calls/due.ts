// A call that is still to be made, as far as it is known beforehand.

import type { RunnerSettings } from "../model/instrument.ts";

export interface Due {
  /** Null for a question to the author that is about no one pass. */
  pass: string | null;
  role: "review" | "judge" | "author";
  settings: RunnerSettings;
  /** What an author's call is about. */
  topic?: string;
  /** The length of the prompt, or of the charter where the diff is still to come. */
  characters?: number;
}
