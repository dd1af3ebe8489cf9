import { judgeNamed } from "../calls/judge.ts";
import { InputError } from "../model/errors.ts";
import { compare, hashOf } from "../model/hash.ts";
import { describeInstrument } from "../model/instrument.ts";
import { type PlannedCase, type PlanRecord, sealed } from "../model/records.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { instrumentsOf, reopeningsOf, seriesOf } from "../scoring/series.ts";
import { headStandings, type Standing } from "../scoring/verdict.ts";
import type { Store } from "../workspace/store.ts";
import type { Target } from "./targets.ts";

export interface PlanSpec {
  classes: string[];
  cases: PlannedCase[];
  control: boolean;
  /** Why a dropped pass gets a new series. */
  reopen?: string;
}

/** The plan to run: the latest one if it says the same, so that an unchanged pass writes nothing. */
export function planOf(
  ledger: Ledger,
  target: Target,
  { classes, cases, control, reopen }: PlanSpec,
): PlanRecord {
  const { pass, instrument, judge } = target;
  const reopenings = reopeningsOf(ledger, pass.id) + (reopen === undefined ? 0 : 1);
  const { heads } = seriesOf(ledger, pass.id, instrument, reopenings);
  const plan = sealed({
    kind: "plan",
    pass: pass.id,
    instrument,
    reopenings,
    reopenedBecause: reopen,
    after: heads.map(({ id }) => id).sort(compare),
    revision: pass.revision,
    classes,
    cases,
    control,
    judge: judge && judgeNamed(judge),
    layoutInferred: pass.layout === undefined,
  });
  const gist = (of: PlanRecord): string =>
    hashOf([
      of.revision.id,
      of.classes.toSorted(compare),
      of.cases.toSorted((a, b) => compare(a.id, b.id)),
      of.control,
      of.judge,
    ]);
  const [head, other] = heads;
  return head && !other && gist(head) === gist(plan) ? head : plan;
}

/** The series in which the pass was dropped, if there is one. */
export function dropOf(ledger: Ledger, pass: string): Standing | undefined {
  return instrumentsOf(ledger, pass)
    .flatMap((instrument) => headStandings(ledger, pass, instrument))
    .find(({ verdict }) => verdict === "drop");
}

/** After a drop, only what was already being measured may be run again. */
export function refuseAfterDrop(
  ledger: Ledger,
  { pass, instrument }: Target,
  drop: Standing,
): void {
  const { heads } = seriesOf(ledger, pass.id, instrument);
  if (heads.some((plan) => plan.revision.id === pass.revision.id)) return;
  throw new InputError(
    `${pass.id} was dropped on ${describeInstrument(drop.instrument)}: two edits did not help. Another ${heads.length > 0 ? "revision" : "instrument"} is not measured.`,
    'If a label is wrong, correct it with `bebug label`. To start a new series anyway, add --reopen "REASON".',
  );
}

/**
 * Notes each keep that the records now give. It is called before and after anything is added to
 * them, so that later evidence against a kept revision cannot bring old failures back.
 */
export async function recordKeeps(
  store: Store,
  ledger: Ledger,
  passes: Iterable<string>,
): Promise<void> {
  for (const pass of new Set(passes)) {
    const standings = instrumentsOf(ledger, pass).flatMap((instrument) =>
      headStandings(ledger, pass, instrument),
    );
    for (const { verdict, series, revision } of standings) {
      const kept = series.heads.filter(
        (plan) => verdict === "keep" && plan.revision.id === revision.id,
      );
      for (const plan of kept) await store.save(sealed({ kind: "keep", pass, plan: plan.id }));
    }
  }
}
