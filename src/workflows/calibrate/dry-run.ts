import { judgeNamed } from "../../calls/judge.ts";
import { type Assignment, callsOf, owedBy } from "../../calls/missing.ts";
import { TRIES } from "../../calls/queue.ts";
import { sceneOf } from "../../calls/scene.ts";
import { type Session, withSession } from "../../calls/session.ts";
import { takesControl } from "../../model/case.ts";
import type { Instrument } from "../../model/instrument.ts";
import { sumOf } from "../../model/lists.ts";
import { type Judge, RUNS_PER_CASE } from "../../model/records.ts";
import { agendaOf, assignmentsOf, type Item } from "../../plan/draw-up.ts";
import { rootOf } from "../../plan/replace.ts";
import { type Prompt, promptOf } from "../../sandbox/prompt.ts";
import { REPLACEMENTS } from "../../scoring/assess.ts";
import type { Ledger } from "../../scoring/ledger.ts";
import { selectPasses } from "../../workspace/passes.ts";
import { openStore } from "../../workspace/store.ts";
import { type ShownCase, shownCase } from "../inject/inject.ts";
import type { CalibrateOptions } from "./calibrate.ts";

type DryCase = ShownCase & {
  /** Exactly what the reviewer is sent. */
  prompt: Prompt;
};

export interface DryPass {
  pass: string;
  revision: string;
  instrument: Instrument;
  judge: Judge | null;
  /** The claimed classes that have no case. */
  uncovered: string[];
  cases: DryCase[];
}

export interface DryRun {
  formatVersion: 1;
  dryRun: true;
  passes: DryPass[];
  /** Patterns for the paths that are kept out of every sandbox. */
  hidden: string[];
  noSite: boolean;
  /** The reviews and judgements that are missing. */
  calls: number;
  /** If every one needed all its tries, and every case all its replacements. */
  mostCalls: number;
}

/** What `calibrate` would do. It makes no call, needs no key and writes nothing. */
export function dryRun(options: CalibrateOptions): Promise<DryRun> {
  return withSession(options, async (session) => {
    const { workspace, hidden } = session;
    const chosen = selectPasses(workspace, options.passes, options.profile);
    const { items, noSite, ledger } = await agendaOf(
      { ...session, store: openStore(workspace) },
      chosen,
      options,
    );
    const assignments = assignmentsOf(ledger, items, options);
    const passes: DryPass[] = [];
    for (const item of items) {
      const own = assignments.find(
        ({ of }) => of.pass === item.target.pass.id && of.instrument === item.target.instrument,
      );
      passes.push(await shownPass(session, ledger, item, own?.cases.map(({ id }) => id) ?? []));
    }
    const calls = owedBy(ledger, assignments).flatMap(callsOf).length;
    const most = TRIES * (calls + replacementCalls(ledger, assignments));
    return {
      formatVersion: 1,
      dryRun: true,
      passes,
      hidden,
      noSite: noSite || passes.some(({ uncovered }) => uncovered.length > 0),
      calls,
      mostCalls: Math.min(most, options.maxCalls ?? most),
    };
  });
}

async function shownPass(
  session: Session,
  ledger: Ledger,
  { target, roster }: Item,
  ids: readonly string[],
): Promise<DryPass> {
  const { pass, instrument, judge } = target;
  const { revision } = pass;
  const cases: DryCase[] = [];
  for (const kase of ids.map(ledger.case)) {
    const spec = {
      case: kase,
      control: false,
      layout: instrument.layout,
      companions: revision.companions,
    };
    const { staged } = await sceneOf(session, spec);
    const prompt = await promptOf(session.history, {
      revision,
      instrument,
      staged,
      listed: kase.listed,
    });
    cases.push({ ...shownCase(kase), prompt });
  }
  const uncovered = roster.classes.filter(
    (name) => roster.standing(name).length === 0 && !cases.some((kase) => kase.class === name),
  );
  return {
    pass: pass.id,
    revision: revision.id,
    instrument,
    judge: judge && judgeNamed(judge),
    uncovered,
    cases,
  };
}

/** A case that is still open may prove nothing on any instrument, and then all review another. */
function replacementCalls(ledger: Ledger, assignments: readonly Assignment[]): number {
  const open = new Set(
    owedBy(
      ledger,
      assignments.filter(({ control }) => control),
    )
      .filter((owed) => takesControl(owed.case))
      .map((owed) => `${owed.assignment.of.pass} ${owed.case.id}`),
  );
  return sumOf(assignments, ({ of, cases, control, judge }) => {
    const each = (RUNS_PER_CASE + Number(control)) * (judge ? 2 : 1);
    const more = sumOf(cases, (one) =>
      open.has(`${of.pass} ${one.id}`) ? REPLACEMENTS - rootOf(cases, one).depth : 0,
    );
    return each * more;
  });
}
