// The audit as `--json` prints it and every format renders it. A field is only ever added.

import type { Case } from "../../model/case.ts";
import type { PlacedClaim } from "../../model/claim.ts";
import type { Instrument } from "../../model/instrument.ts";
import type { Answer } from "../../scoring/audit/answers.ts";

export interface AuditReport {
  /** What to do, in a few sentences. */
  decision: string;
  /** The commands that carry it out, in order. */
  next: string[];
  /** Nothing is undecided. */
  complete: boolean;
  passes: AuditPass[];
  cases: AuditCase[];
  /** The ids of the cases that every pass is known to miss. */
  uncaught: string[];
}

export interface AuditPass {
  pass: string;
  answer: Answer["answer"];
  reason: string;
  /** The needed passes that catch its own cases. */
  coveredBy: string[];
  /** The ids of the cases that it catches and no other needed pass does. */
  only: string[];
  findingsPerReview: number | null;
  /** False for `general`, where the team does not run it. */
  inUse: boolean;
  /** The default profile lists it. */
  admitted: boolean;
  /** It has no verdict, and its unjudged findings could be false enough to fail it. */
  mayBeNoisy: boolean;
  instrument: Instrument;
  /** Its claims of which the audit has no case. */
  unmeasured: PlacedClaim[];
}

export interface AuditCase extends Pick<Case, "id" | "class" | "defect"> {
  /** `path:line`. */
  site: string;
  /** Of the passes that were asked; `--full` asks all. */
  foundBy: string[];
}
