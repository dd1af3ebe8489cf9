// Joins the records to the workspace as it is now: to its probes' words, to passes that have
// another name, and to revisions that only look new.

import { type Case, caseKindOf } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import { compare, hashOf } from "../../model/hash.ts";
import { caseIdOf, type JournalEntry } from "../../model/journal.ts";
import { type Pass, type Revision, revisionOf, textHash } from "../../model/pass.ts";
import { type PlanRecord, type RenameRecord, sealed } from "../../model/records.ts";
import { type Ledger, retiredReason } from "../../scoring/ledger.ts";
import { likeness, withRenames } from "../../scoring/renames.ts";
import { seriesFrom } from "../../scoring/series.ts";
import { commandFiles, hashesOf } from "../command-files.ts";
import { readEntries } from "../journal.ts";
import { workspacePasses } from "../passes.ts";
import { presentPass } from "../presence.ts";
import { loadProbes, type ProbeLibrary } from "../probes.ts";
import { type Location, openWorkspace, type Workspace } from "../workspace.ts";
import { unredacted } from "./secrets.ts";
import { openStore, type Store } from "./store.ts";

export interface Recorded {
  workspace: Workspace;
  store: Store;
  probes: ProbeLibrary;
}

/** Charters with this share of their words in common are one charter, edited. */
const ALIKE = 0.5;

/** The workspace with its records, which are read when they are first needed. */
export async function openRecorded(location: Location): Promise<Recorded> {
  const plain = await openWorkspace(location);
  const probes = loadProbes(plain);
  const files = openStore(plain);
  const present = presenceIn(plain);
  /** Renames that are plain to see. They are saved with the next record, so that no edit hides them. */
  const noticed: RenameRecord[] = [];
  let joined: { from: Ledger; ledger: Ledger } | undefined;

  const exists = (id: string): boolean => present(id) === undefined || present(id)?.id === id;
  const current = (): Ledger => {
    const from = files.ledger();
    if (joined?.from === from) return joined.ledger;
    const ledger = withRenames(
      asTheyAreNow(from, plain, probes),
      [...files.records.rename, ...noticed],
      exists,
    );
    joined = { from, ledger };
    return ledger;
  };
  let gone: string[] | undefined;
  const follow = (candidates: () => Pass[]): void => {
    gone = (gone ?? current().passes.filter((id) => !exists(id))).filter((from) => {
      const heir = heirOf(current(), from, present(from), candidates());
      if (!heir) return true;
      const plans = current()
        .plans(from)
        .map(({ id }) => id);
      noticed.push(sealed({ kind: "rename", pass: heir.id, from, plans }));
      joined = undefined;
      return false;
    });
  };
  const ledger = (): Ledger => {
    const names = (): string[] => [
      ...workspacePasses(plain).keys(),
      ...Object.values(plain.config.profiles ?? {}).flat(),
    ];
    if (!gone) follow(() => names().flatMap((name) => present(name) ?? []));
    return current();
  };

  const store: Store = {
    get records() {
      return files.records;
    },
    takeBack: files.takeBack,
    pathOf: files.pathOf,
    transcriptOf: files.transcriptOf,
    ledger,
    async save(record, passedEnv) {
      for (const rename of noticed) await files.save(rename);
      // Once a record may rest on a confirmation, deleting the entry does not take it back.
      const { case: cases, mark: marks } = files.records;
      const marked = marks.flatMap((mark) => (mark.as === "confirmed" ? mark.case : []));
      const open = cases.filter(({ id, unconfirmed }) => unconfirmed && !marked.includes(id));
      for (const { id } of open.filter(confirmedIn(plain)))
        await files.save(sealed({ kind: "mark", case: id, as: "confirmed" }));
      return files.save(record, passedEnv);
    },
  };
  const asRecorded = (pass: Pass): Pass => {
    // A bare charter is known only once it is named.
    if (ledger().plans(pass.id).length === 0) follow(() => [pass]);
    return { ...pass, revision: asOnRecord(plain, ledger().plans(pass.id), pass.revision) };
  };
  const plansOf = (pass: string): PlanRecord[] => ledger().plans(pass);
  return { workspace: { ...plain, asRecorded, plansOf }, store, probes };
}

/** Looks each name up once. Null for a pass that is gone, and undefined for one that cannot be read. */
function presenceIn(workspace: Workspace): (name: string) => Pass | null | undefined {
  const known = new Map<string, Pass | null>();
  return (name) => {
    try {
      if (!known.has(name)) known.set(name, presentPass(workspace, name));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    return known.get(name);
  };
}

/** The pass that goes on from one that is gone. `pointing` is the one that its name now leads to. */
function heirOf(
  ledger: Ledger,
  from: string,
  pointing: Pass | null | undefined,
  candidates: readonly Pass[],
): Pass | undefined {
  if (pointing) return pointing;
  const plans = ledger
    .plans(from)
    .map((plan) => ({ ...plan, revision: unredacted(plan.revision) }));
  // What takes the place of a retired pass is meant to be another one.
  const least = retiredReason(ledger, from) === null ? ALIKE : 1;
  const scoreOf = (pass: Pass): number => {
    // Another branch went on under the old name.
    if (ledger.namesOf(pass.id).includes(from)) return 1;
    // Only a pass that has no history of its own can be the same one, or one that is named back.
    const own = ledger.plans(pass.id);
    if (pass.builtIn || own.some(({ id }) => !plans.some((plan) => plan.id === id))) return 0;
    return Math.max(
      ...plans.map((plan) =>
        Math.max(likeness(pass.revision, plan), plan.charterPath === pass.charterPath ? ALIKE : 0),
      ),
    );
  };
  const [best] = candidates
    .map((pass) => ({ pass, score: scoreOf(pass) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= least ? best.pass : undefined;
}

/**
 * The revision under the id that it was measured with, where only its description has changed: a
 * bare charter has been given the classes that it had, an editor has composed its accents another
 * way, or format 1 hashed its scripts as prose.
 */
export function asOnRecord(
  { repository: { root } }: Workspace,
  all: readonly PlanRecord[],
  revision: Revision,
): Revision {
  const { id, ...content } = revision;
  if (all.length === 0 || all.some((plan) => plan.revision.id === id)) return revision;
  const { plans } = seriesFrom(all);
  const asProse = hashesOf(root, commandFiles(root, revision.command ?? []).direct, textHash);
  const spellings = new Set([
    content.charter,
    ...["NFC", "NFD"].map((form) => content.charter.normalize(form)),
  ]);
  const ids = [revision.catches, []].flatMap((catches) =>
    [revision.commandFiles, asProse].flatMap((commandFiles) =>
      [...spellings].map(
        (charter) => revisionOf({ ...content, charter, catches, commandFiles }).id,
      ),
    ),
  );
  const sorted = (names: readonly string[]): string => `${names.toSorted(compare)}`;
  const same = ids.find((earlier) => {
    const last = plans.findLast((plan) => plan.revision.id === earlier);
    if (
      !last ||
      sorted(last.classes) !== sorted(revision.catches.length > 0 ? revision.catches : last.classes)
    )
      return false;
    // The first plan of format 2 notes the scripts' very text, and any change since is an edit.
    return (
      last.formatVersion === 1 ||
      hashOf(last.revision.commandFiles) === hashOf(revision.commandFiles)
    );
  });
  return { ...revision, id: same ?? id };
}

/**
 * A case has its probe's `mentions` as they are now, so correcting them corrects its labels. And
 * a replay is confirmed from the moment that its entry says so, which costs no new run.
 */
function asTheyAreNow(ledger: Ledger, workspace: Workspace, probes: ProbeLibrary): Ledger {
  // An escaped defect has the words of its entry.
  const mentionsOf = (kase: Case): string[] | undefined =>
    caseKindOf(kase).alone
      ? undefined
      : probes.mentionsOf(kase.class, kase.origin === "patch" ? undefined : kase.probe);
  const isConfirmed = confirmedIn(workspace);
  const now = ({ unconfirmed, ...kase }: Case): Case => ({
    ...kase,
    mentions: mentionsOf(kase) ?? kase.mentions,
    ...(unconfirmed && !isConfirmed(kase) && { unconfirmed }),
  });
  const known = new Map<string, Case>();
  return {
    ...ledger,
    case(id) {
      const kase = known.get(id) ?? now(ledger.case(id));
      known.set(id, kase);
      return kase;
    },
  };
}

/** Whether a replay's entry confirms it. The journal is read when the first is asked about. */
function confirmedIn(workspace: Workspace): (kase: Case) => boolean {
  let entries: JournalEntry[] | undefined;
  return ({ id, probe, commit }) => {
    entries ??= readEntries(workspace).entries;
    const entry = entries.find((one) => one.id === probe && one.confirmed);
    return (
      entry !== undefined &&
      (caseIdOf(entry) === id || commit.startsWith(entry.introduced?.toLowerCase() ?? ""))
    );
  };
}
