// What a pass scored on its other instruments: a failure may be the model's, and not the charter's.

import { describeInstrument, type Instrument, instrumentKey } from "../model/instrument.ts";
import { type Tally, tallyOf } from "../scoring/evidence.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { instrumentsOf, seriesOf } from "../scoring/series.ts";
import { type Standing, standingOf, type Verdict } from "../scoring/verdict.ts";

export interface Score {
  instrument: Instrument;
  verdict: Verdict;
  retunes: number;
  totals: Tally;
}

export interface Elsewhere extends Score {
  sameRevision: boolean;
}

/** On each other instrument: the same revision if it ran there, or else the latest that did. */
export function elsewhereOf(ledger: Ledger, standing: Standing): Elsewhere[] {
  const { pass, revision } = standing;
  const others = instrumentsOf(ledger, pass).filter(
    (other) => instrumentKey(other) !== instrumentKey(standing.instrument),
  );
  return others.flatMap((instrument) => {
    const past = seriesOf(ledger, pass, instrument).plans.map((plan) => plan.revision);
    for (const one of [revision, ...past.reverse()]) {
      const { verdict, retunes, cases } = standingOf(ledger, pass, instrument, one);
      if (!cases.some(({ runs }) => runs.length > 0)) continue;
      const sameRevision = one.id === revision.id;
      return [{ instrument, verdict, retunes, totals: tallyOf(cases), sameRevision }];
    }
    return [];
  });
}

export function elsewhereWords(pass: { instrument: Instrument; elsewhere: Elsewhere[] }): string[] {
  return pass.elsewhere.map(
    ({ instrument, sameRevision, verdict, totals }) =>
      `On ${differenceOf(instrument, pass.instrument)} ${sameRevision ? "it" : "another revision"} scored ${totals.hits}/${totals.runs} hits and ${totals.falseFindings} false (${verdict}).`,
  );
}

/** What tells an instrument from another: mostly its model. */
export function differenceOf(instrument: Instrument, other: Instrument): string {
  const partsOf = (one: Instrument): string[] => describeInstrument(one).split(", ");
  const own = partsOf(instrument).filter((part) => !partsOf(other).includes(part));
  return own.join(", ") || describeInstrument(instrument);
}
