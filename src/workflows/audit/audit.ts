// `audit`: says which passes a team needs.

import type { Watching } from "../../calls/events.ts";
import { type CallLimits, TRIES } from "../../calls/queue.ts";
import { type Session, withLockedSession, withSession } from "../../calls/session.ts";
import { findCases, isPending, mostCallsFor, restOf } from "../../cases/find.ts";
import { likelyCallsFor } from "../../cases/guide/source.ts";
import type { CaseRequest } from "../../cases/source.ts";
import { type Case, caseKindOf, NOISE } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import { compare, hashOf } from "../../model/hash.ts";
import { hasCase } from "../../model/journal.ts";
import { sumOf } from "../../model/lists.ts";
import { judgeNamed, sealed } from "../../model/records.ts";
import { listed } from "../../model/wording.ts";
import {
  casesOnRecord,
  inOrder,
  type Pool,
  requestsFor,
  type Taking,
} from "../../plan/audit/cases.ts";
import { entrantOf, generalBeside, latestAudit, passesIn } from "../../plan/audit/entrants.ts";
import { type Filling, fill, likelyCallsIn, mostCallsIn } from "../../plan/audit/fill.ts";
import { costOf, type Estimate } from "../../plan/cost.ts";
import { beforeSpending, type Spending } from "../../plan/measure.ts";
import { entriesOf } from "../../plan/standings.ts";
import { type Target, targetsOf } from "../../plan/targets.ts";
import { auditReportOf } from "../../report/audit/build.ts";
import type { AuditReport } from "../../report/audit/report.ts";
import { reportOf } from "../../report/report.ts";
import { FEWEST_CASES } from "../../scoring/audit/answers.ts";
import { type Grid, gridOf } from "../../scoring/audit/grid.ts";
import { retiredReason, withCases } from "../../scoring/ledger.ts";
import { readJournal } from "../../workspace/journal.ts";
import { profileOf, selectPasses } from "../../workspace/passes.ts";
import { settingsOf } from "../../workspace/settings.ts";
import type { Location } from "../../workspace/workspace.ts";
import type { CalibrateResult } from "../calibrate/calibrate.ts";
import { caseOf } from "../journal/jobs.ts";
import { recordedCase } from "../journal/untriaged.ts";
import { refuseDryRun } from "../no-dry-run.ts";

export interface AuditOptions extends Location, Watching, CallLimits, Filling, Spending {
  /** Ids of passes, or paths of charters. With none and no profile, the default profile, else `candidates`. */
  passes?: readonly string[];
  profile?: string;
  /** The fewest cases for each class; 3 by default. */
  cases?: number;
}

export interface AuditResult extends Omit<CalibrateResult, "noSite"> {
  audit: AuditReport;
}

export interface DryAudit extends Estimate {
  /** For each pass, the reviews and judgements that it is likely to need. */
  passes: { pass: string; calls: number }[];
  cases: number;
  /** The cases that the author has yet to write, among those. */
  toWrite: number;
  /** If every cell were needed, and every call needed all its tries. */
  mostCalls: number;
}

/** Has passes review each other's cases, and says which of them the team needs. It changes no verdict. */
export function audit(options: AuditOptions = {}): Promise<AuditResult> {
  return withLockedSession(options, async (session) => {
    refuseDryRun(options);
    const { workspace, store, calls } = session;
    const { all, pool, requests } = await gather(session, options);
    let begun = false;
    const begin = async (cases: Case[], open: CaseRequest[]): Promise<void> => {
      if (begun) return;
      begun = true;
      const owed = mostCallsIn(gridWith(session, all, cases, open), all, options);
      await beforeSpending(session, owed, open, options);
    };
    // Shards have to agree on their cases, and a model would write another for each.
    const spend = options.shard ? undefined : (): Promise<void> => begin(pool.cases, requests);
    const found = await findCases(session, requests, { spend });
    const cases = inOrder([...pool.cases, ...found.flatMap((one) => one.cases)]);
    await begin(cases, []);
    await save(session, all, cases);
    const grid = await fill(session, all, cases, options);

    const ledger = store.ledger();
    const names = all.flatMap(({ entrant }) => (entrant.inUse ? [entrant.pass] : []));
    const entries = entriesOf(workspace, ledger, options, names);
    return {
      ...reportOf(ledger, entries),
      audit: auditReportOf(grid, options, !options.shard && found.some(isPending)),
      waiting: calls.waiting,
      ...calls.spent,
    };
  });
}

/** What `audit` would cost. It makes no call, needs no key and writes nothing. */
export function dryAudit(options: AuditOptions): Promise<DryAudit> {
  return withSession(options, async (session) => {
    const { all, pool, requests } = await gather(session, options);
    const bare = all.flatMap(({ entrant }) =>
      entrant.inUse && entrant.classes.length === 0 ? entrant.pass : [],
    );
    if (bare.length > 0)
      session.note(
        `No class is claimed by ${listed(bare)}, so no case is counted for them. \`bebug claims PASS\` reads a charter's claims.`,
      );
    const found = await findCases(session, requests, { dry: !options.shard });
    const cases = inOrder([...pool.cases, ...found.flatMap((one) => one.cases)]);
    const open = options.shard ? [] : found.filter(isPending).map(restOf);
    const grid = gridWith(session, all, cases, open);
    const likely = likelyCallsIn(grid, all, options);
    const due = [...likely, ...open.flatMap((request) => likelyCallsFor(request, null))];
    const most =
      TRIES * (mostCallsIn(grid, all, options).length + open.flatMap(mostCallsFor).length);
    return {
      formatVersion: 1,
      dryRun: true,
      passes: all.map(({ entrant }) => ({
        pass: entrant.pass,
        calls: likely.filter((one) => one.pass === entrant.pass).length,
      })),
      cases: grid.cases.length,
      toWrite: sumOf(open, ({ count }) => count),
      calls: due.length,
      cost: costOf(session.store.records, due),
      mostCalls: Math.min(most, options.maxCalls ?? most),
    };
  });
}

async function gather(
  session: Session,
  options: AuditOptions,
): Promise<{ all: Taking[]; pool: Pool; requests: CaseRequest[] }> {
  const all = takingPart(session, options);
  const pool = await casesOnRecord(
    session,
    session.store.ledger(),
    all,
    await escapedDefects(session),
  );
  return { all, pool, requests: requestsFor(session, pool, all, options.cases ?? FEWEST_CASES) };
}

function takingPart(
  { workspace, store, note }: Session,
  { passes = [], profile }: AuditOptions,
): Taking[] {
  const ledger = store.ledger();
  const unnamed = passes.length === 0 && !profileOf(workspace, "default")?.length;
  const fallback = unnamed && profileOf(workspace, "candidates") ? "candidates" : undefined;
  const targets = selectPasses(workspace, passes, profile ?? fallback)
    .sort((a, b) => compare(a.id, b.id))
    .filter(({ id, revision, notes }) => {
      const triages =
        revision.catches.includes(NOISE) && "thins out findings, and looks for no defect";
      const why = retiredReason(ledger, id) === null ? triages : "is retired";
      for (const message of why ? [`${id} ${why}, so it takes no part.`] : notes) note(message);
      return !why;
    })
    .map((pass) => targetsOf(workspace, ledger, pass)[0] as Target);
  if (targets.length === 0)
    throw new InputError("No pass is left to audit.", "Name the passes that review code.");
  const absent = passesIn(workspace, "candidates").filter(
    (id) => retiredReason(ledger, id) === null && !targets.some(({ pass }) => pass.id === id),
  );
  if (passes.length === 0 && profile === undefined && !fallback && absent.length > 0)
    note(`This audits the default profile. \`--profile candidates\` has ${listed(absent)} too.`);
  const general = generalBeside(workspace, targets);
  const usual = general && settingsOf(workspace.config, general.pass);
  if (
    general &&
    (usual?.runner !== general.settings.runner || usual.model !== general.settings.model)
  ) {
    note(
      `The plain prompt takes part as general, on the passes' commonest instrument: ${general.settings.runner}, ${general.settings.model ?? "with no model named"}. Should you onboard it, first make that the default in bebug.yaml.`,
    );
  }
  return [...targets, ...(general ? [general] : [])].map((target) => ({
    target,
    entrant: entrantOf(workspace, ledger, target, target !== general),
  }));
}

async function escapedDefects(session: Session): Promise<Case[]> {
  const cases: Case[] = [];
  for (const entry of readJournal(session.workspace).filter(hasCase)) {
    try {
      cases.push(recordedCase(session.store.ledger(), entry) ?? (await caseOf(session, entry)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      session.note(`The escaped defect ${entry.id} is left out. ${error.message}`);
    }
  }
  return cases;
}

/** For counting calls: a case that is still to be found stands in the grid as one that nobody has reviewed. */
function gridWith(
  { store }: Session,
  all: readonly Taking[],
  cases: readonly Case[],
  open: readonly CaseRequest[],
): Grid {
  const blanks = open.flatMap((request, index) =>
    Array.from(
      { length: request.count },
      (_, place) =>
        ({
          id: `${index}.${place}`,
          class: request.class,
          origin: "guide",
          anchors: [],
        }) as unknown as Case,
    ),
  );
  const whole = [...cases, ...blanks];
  return gridOf(
    withCases(store.ledger(), whole),
    all.map(({ entrant }) => entrant),
    whole,
  );
}

/** On record before the first review, so that `report` and `retire` see an interrupted audit as undecided. */
async function save(
  { store }: Session,
  all: readonly Taking[],
  cases: readonly Case[],
): Promise<void> {
  const plain = all.find(({ entrant }) => !entrant.inUse)?.target;
  const content = {
    passes: all.filter(({ target }) => target !== plain).map(({ entrant }) => entrant.pass),
    general: plain
      ? { instrument: plain.instrument, judge: plain.judge && judgeNamed(plain.judge) }
      : null,
    cases: cases.map(({ id }) => id),
  };
  const ledger = store.ledger();
  for (const kase of cases.filter(({ id }) => !ledger.hasCase(id))) {
    const untriaged = caseKindOf(kase).alone || undefined;
    await store.save(sealed({ kind: "case", ...kase, untriaged }));
  }
  const last = latestAudit(store.records);
  if (
    last &&
    hashOf(content) === hashOf({ passes: last.passes, general: last.general, cases: last.cases })
  )
    return;
  await store.save(sealed({ kind: "audit", sequence: (last?.sequence ?? 0) + 1, ...content }));
}
