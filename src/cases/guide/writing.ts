// What every step of writing a case works with.

import type { Spend } from "../../calls/answers.ts";
import type { Session } from "../../calls/session.ts";
import type { RunnerSettings } from "../../model/instrument.ts";
import type { Probe } from "../../model/probe.ts";
import type { SearchContext } from "../context.ts";
import type { CaseRequest } from "../source.ts";

export interface Writing {
  /** Its sandboxes leave out the charters too: a defect written for one reviewer would measure nothing. */
  session: Session;
  context: SearchContext;
  request: CaseRequest;
  probe: Probe;
  author: RunnerSettings;
  spend: Spend;
}
