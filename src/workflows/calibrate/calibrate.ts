import { type Calibration, withCalibration } from "../../calls/calibration.ts";
import type { Watching } from "../../calls/events.ts";
import type { CallLimits } from "../../calls/queue.ts";
import type { Usage } from "../../model/call.ts";
import { compare } from "../../model/hash.ts";
import { type Measurement, type MeasureOptions, measure } from "../../plan/measure.ts";
import { entryOf } from "../../plan/standings.ts";
import { type Report, reportOf } from "../../report/report.ts";
import type { Packet } from "../../runners/runner.ts";
import { selectPasses } from "../../workspace/passes.ts";
import type { Location } from "../../workspace/workspace.ts";

export interface CalibrateOptions extends Location, Watching, CallLimits, MeasureOptions {
  /** Ids of passes, or paths of charters. With none and no profile, the default profile. */
  passes?: readonly string[];
  profile?: string;
}

export interface CalibrateResult extends Report {
  /** The commit that was named has no site. */
  noSite: boolean;
  /** The reviews that the manual runner waits for, in no telling order. */
  waiting: Packet[];
  /** What this invocation spent. */
  calls: number;
  tokens: Usage;
}

/** Measures passes on real commits, and gives each a verdict. */
export function calibrate(options: CalibrateOptions = {}): Promise<CalibrateResult> {
  return withCalibration(options, async (calibration) => {
    const passes = selectPasses(calibration.workspace, options.passes, options.profile);
    return resultOf(calibration, await measure(calibration, passes, options), options);
  });
}

export function resultOf(
  calibration: Calibration,
  { standings, noSite, items }: Measurement,
  location: Location,
  command?: string[],
): CalibrateResult {
  const { calls, workspace } = calibration;
  const ledger = calibration.ledger();
  const entries = standings.map((standing, index) => ({
    ...entryOf(workspace, ledger, location, standing, items[index]?.target.pass ?? null),
    command,
  }));
  return {
    ...reportOf(ledger, entries),
    noSite,
    waiting: calls.waiting.toSorted((a, b) => compare(a.prompt, b.prompt)),
    ...calls.spent,
  };
}
