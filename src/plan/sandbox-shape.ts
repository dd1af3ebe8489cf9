// What the sandboxes of a pass hold: as its file says, or as its charter needs.

import type { SandboxShape } from "../model/instrument.ts";
import type { Pass } from "../model/pass.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { seriesFrom } from "../scoring/series.ts";
import { inferLayout } from "../workspace/charters/layout.ts";

export function sandboxShapeOf(ledger: Ledger, pass: Pass): SandboxShape {
  // An edit that mentions another git command must not start a new series, and with it a new counter.
  const first = seriesFrom(ledger.plans(pass.id)).plans.find((plan) => plan.layoutInferred);
  const layout = pass.layout ?? first?.instrument.layout ?? inferLayout(pass.revision.charter);
  const { history, setup } = pass;
  return { layout, ...(history && { history }), ...(setup && { setup }) };
}
