import { resolve } from "node:path";
import type { Supplier } from "../calls/calibration.ts";
import type { Session } from "../calls/session.ts";
import { caseFromPatch } from "../cases/patch-file.ts";
import { type Ask, supplyCases } from "../cases/supply.ts";
import { chosenCommit, withSearch } from "../cases/template/find-cases.ts";
import { type Case, NOISE } from "../model/case.ts";
import { InputError } from "../model/errors.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import type { Pass } from "../model/pass.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { readRawText } from "../workspace/text-file.ts";
import { type Named, namedProbes, Roster, refuseUnknownClasses } from "./roster.ts";

/** Which new cases the user asks for. */
export interface CaseWishes {
  /** Probes or classes to take new cases from. A bare charter claims their classes. */
  probes?: readonly string[];
  /** The fewest cases for each class; 1 by default. */
  cases?: number;
  /** Adds a case of each class, once for each seed. */
  seed?: string;
  /** Adds a case of each class in this commit. */
  commit?: string;
  /** The path of a patch that holds a defect. */
  patch?: string;
}

/** A workflow's own measure of how many new cases a class needs, in place of `cases` and `seed`. */
export type Quota = (
  roster: Roster,
  name: string,
) => {
  count: number;
  seed?: string;
  /** Turns down a case that has been found. */
  refuses?(kase: Case): boolean;
};

export interface Choice {
  rosters: Roster[];
  /** The commit that was named has no site for one of the passes. */
  noSite: boolean;
}

/** The class of a patch for a charter that claims none. */
const UNCLASSIFIED = "unclassified";

/** A pass whose cases are to be chosen. */
export interface Candidate {
  pass: Pass;
  /** It gets no new case. */
  frozen: boolean;
  /** The model that writes a defect where no template has a site. */
  author: RunnerSettings | null;
  /** Cases that the workflow itself brings. */
  given?: readonly Case[];
}

/** Each pass's cases, with new ones where they are wanted. */
export async function chooseCases(
  session: Supplier,
  ledger: Ledger,
  candidates: readonly Candidate[],
  wishes: CaseWishes & { quota?: Quota },
): Promise<Choice> {
  const about = new Map(candidates.map((one) => [one.pass, one]));
  const named = (wishes.probes ?? []).map((name) => namedProbes(session.probes, name));
  const commit =
    wishes.commit === undefined ? undefined : await chosenCommit(session, wishes.commit);
  const rosters = claiming(
    [...about.keys()].map(
      (pass) =>
        new Roster(
          ledger,
          pass,
          named.map((one) => one.class),
        ),
    ),
    named,
  );
  const open = rosters.filter(({ pass }) => !about.get(pass)?.frozen);
  for (const roster of open) {
    for (const kase of about.get(roster.pass)?.given ?? []) roster.add(kase, { chosenBy: "user" });
    if (wishes.patch !== undefined) await addPatch(session, roster, wishes.patch, named, commit);
    refuseUnknownClasses(session.probes, roster);
  }

  // With a patch, the commit says where the patch goes and no more.
  const site = wishes.patch === undefined ? commit : undefined;
  const supply = async (wanted: (name: string) => boolean, at?: string): Promise<void> => {
    const asks = open.flatMap((roster) =>
      roster.classes.filter(wanted).flatMap((name) => {
        const ask = askFor(session, roster, name, named, { ...wishes, commit: at });
        return ask.count > 0
          ? [{ ...ask, roster, author: about.get(roster.pass)?.author ?? null }]
          : [];
      }),
    );
    const supplied = await supplyCases(session, asks, at);
    for (const [index, { roster, seed, refuses }] of asks.entries()) {
      for (const kase of supplied[index]?.cases ?? [])
        if (!refuses?.(kase)) roster.add(kase, { chosenBy: at ? "user" : "bebug", seed });
    }
  };
  const atSite = (name: string): boolean => site !== undefined && isAsked(name, named);
  if (site !== undefined) await supply(atSite, site);
  await supply((name) => !atSite(name));
  const lacksSite = (roster: Roster): boolean =>
    !roster.classes
      .filter(atSite)
      .some((name) => roster.standing(name).some((kase) => kase.commit === site));
  return { rosters, noSite: site !== undefined && open.some(lacksSite) };
}

/** Whether `--probe` names the class, or names none. */
function isAsked(name: string, named: readonly Named[]): boolean {
  return named.length === 0 || named.some((one) => one.class === name);
}

/** The passes that `--probe` concerns. */
function claiming(rosters: Roster[], named: readonly Named[]): Roster[] {
  const stray = named.find((one) => !rosters.some(({ classes }) => classes.includes(one.class)));
  if (stray) {
    const claims = rosters.map(({ pass, classes }) => `${pass.id} claims ${classes.join(", ")}`);
    throw new InputError(
      `No pass here claims ${stray.class}: ${claims.join("; ")}.`,
      "A pass is measured only on what it claims. Add the class to its `catches`, or leave --probe out.",
    );
  }
  return rosters.filter(
    ({ classes }) => named.length === 0 || named.some((one) => classes.includes(one.class)),
  );
}

function askFor(
  session: Session,
  roster: Roster,
  name: string,
  named: readonly Named[],
  wishes: CaseWishes & { quota?: Quota },
): Omit<Ask, "author"> & ReturnType<Quota> {
  const { cases = 1, seed, commit } = wishes;
  const all = session.probes.ofClass(name);
  const own = named.filter((one) => one.class === name);
  const probes = own.length > 0 ? [...new Set(own.flatMap((one) => one.probes))] : all;
  const matches = ({ probe }: Case): boolean =>
    probes.length === all.length || probes.some(({ id }) => id === probe);
  const known = roster.known(name);
  const counted = roster.counted(name).filter(matches);

  const seedIsNew =
    seed !== undefined &&
    !roster.planned.some(
      (planned) =>
        planned.seed === seed && known.some((kase) => kase.id === planned.id && matches(kase)),
    );
  const commitIsNew =
    commit !== undefined &&
    !roster.standing(name).some((kase) => kase.commit === commit && matches(kase));
  // A class that --probe leaves out still needs its one case, or there could be no verdict.
  const count = isAsked(name, named)
    ? Math.max(cases - counted.length, seedIsNew || commitIsNew ? 1 : 0)
    : 1 - counted.length;
  const possible = probes.length > 0 || name === NOISE;
  return {
    class: name,
    probes,
    count: possible ? count : 0,
    seed,
    files: roster.pass.revision.files,
    known,
    ...(possible && wishes.quota?.(roster, name)),
  };
}

async function addPatch(
  session: Session,
  roster: Roster,
  path: string,
  named: readonly Named[],
  commit?: string,
): Promise<void> {
  const { classes, pass } = roster;
  if (classes.length === 0) classes.push(UNCLASSIFIED);
  const [name, other] = classes.filter((one) => isAsked(one, named));
  if (name === undefined || other !== undefined || name === NOISE) {
    throw new InputError(
      name === NOISE
        ? `${pass.id} triages findings, and takes no patch.`
        : `${pass.id} claims ${classes.join(", ")}, and a patch is of one class.`,
      name === NOISE ? "Leave --patch out." : "Say which with one --probe CLASS.",
    );
  }
  const mentions = [
    ...new Set(session.probes.ofClass(name).flatMap((probe) => probe.mentions ?? [])),
  ];
  const file = { name: path, text: readRawText(resolve(path)), class: name, mentions };
  const kase = await withSearch(session, commit, (context) =>
    caseFromPatch(context, file, session.note),
  );
  // Later commits may make the same patch fit another; it is still the one case.
  const again =
    commit === undefined && roster.known(name).some(({ patch }) => patch === kase.patch);
  if (!again) roster.add(kase, { chosenBy: "user" });
}
