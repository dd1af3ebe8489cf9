// The types of a diagnosis: what a revision's stored runs show, and the advice drawn from it.

import type { Cause } from "../model/call.ts";
import type { Instrument } from "../model/instrument.ts";
import type { Spread } from "./spread.ts";
import type { StepsReport } from "./steps.ts";

export interface CaseFigures {
  id: string;
  class: string;
  /** `path:line` of the defect. */
  site: string;
  defect: string;
  runs: number;
  hits: number;
  /** Runs that are known to be no hit; the others wait for a label. */
  misses: number;
  /** Its control reports the defect too. */
  provesNothing: boolean;
  /** Null with fewer than two labelled runs. */
  spread: (Spread & { pastLimit: boolean }) | null;
  /** The reference charter on the same case, and how many bits the pass lies above it. */
  floor: { entropy: number; above: number } | null;
}

/** The runs on one instrument. */
export interface Figures {
  instrument: Instrument;
  cases: CaseFigures[];
  /** Valid runs with a defect in front of them. */
  runs: number;
  /** Those of them that approved the change or reported nothing. */
  approved: number;
  /** Those that missed the defect and said that they were sure. */
  sure: number;
  /** Of all attempts, controls included. */
  invalid: { runs: number; of: number; causes: Partial<Record<Cause, number>> };
  /** The findings that enter a verdict, and the text of each false one. */
  findings: number;
  falseFindings: string[];
}

export interface Advice {
  kind:
    | "held-back"
    | "missed"
    | "distracted"
    | "control"
    | "false"
    | "spread"
    | "approved"
    | "invalid"
    | "step"
    | "needless";
  line: number;
  text: string;
}

export interface Diagnosis {
  pass: string;
  /** The file that the lines refer to. */
  charter: string;
  /** At most three, each with the instrument whose figures it gives. */
  advice: (Advice & { instrument: Instrument })[];
  thresholds: { spread: number; followed: number };
  instruments: Figures[];
  steps: StepsReport | null;
}
