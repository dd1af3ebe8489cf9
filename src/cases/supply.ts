import type { Supplier } from "../calls/calibration.ts";
import { NOISE } from "../model/case.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { count } from "../model/wording.ts";
import { guidedCases, type Supplied } from "./guide/source.ts";
import { ARGUABLE_CLASSES, noiseCases } from "./noise/source.ts";
import {
  describeNoSite,
  describeRejections,
  findCases,
  validateProbes,
  withSearch,
} from "./template/find-cases.ts";
import type { Found, Want } from "./template/seeker.ts";

/** New cases of one class. */
export interface Ask extends Want {
  class: string;
  /** The model that writes a defect where no template has a site. */
  author: RunnerSettings | null;
}

/** The cases for each ask, from one search. Where there are too few, the user is told why. */
export async function supplyCases(
  supplier: Supplier,
  asks: readonly Ask[],
  commit?: string,
): Promise<(Supplied & Pick<Found, "rejected">)[]> {
  const found = await findCases(supplier, asks, commit);
  const supplied = [];
  for (const [index, ask] of asks.entries()) {
    const templates = found[index] as Found;
    const result = await (ask.class === NOISE
      ? noise(supplier, ask, commit)
      : orGuided(supplier, ask, templates, commit));
    const { length } = result.cases;
    if (length > 0 && length < ask.count && !result.pending) {
      const why = templates.gaveUp ? " Site after site failed the checks." : "";
      supplier.note(
        `Found only ${count(length, "new site")} for ${ask.class}, not ${ask.count}.${why}`,
      );
    }
    supplied.push({ ...result, rejected: templates.rejected });
  }
  return supplied;
}

async function orGuided(
  supplier: Supplier,
  ask: Ask,
  found: Found,
  commit?: string,
): Promise<Supplied> {
  if (found.cases.length > 0) {
    if (found.rejected.build || found.rejected.test)
      describeRejections(found).forEach(supplier.note);
    return { cases: found.cases, pending: false };
  }
  const { author, known = [] } = ask;
  const probe = known.some(({ origin }) => origin === "template")
    ? undefined
    : ask.probes.find(({ guide }) => guide);
  const guided =
    probe &&
    author &&
    (await withSearch(supplier, commit, (context) =>
      guidedCases(supplier, context, ask, probe, author),
    ));
  if (guided?.pending && !supplier.calls) {
    supplier.note(
      `No template has a site for ${ask.class}. A calibration, neither dry nor sharded, has the judge's model write one.`,
    );
  }
  if (guided && (guided.pending || guided.cases.length > 0)) return guided;
  const offer =
    probe && !author
      ? "\nOr set a `judge` in bebug.yaml: its model then writes the defect from the probe's guide."
      : "";
  supplier.note(describeNoSite(supplier, ask, found, commit) + offer);
  return { cases: [], pending: false };
}

async function noise(supplier: Supplier, ask: Ask, commit?: string): Promise<Supplied> {
  const { classes, ofClass } = supplier.probes;
  const probes = classes.filter((name) => !ARGUABLE_CLASSES.includes(name)).flatMap(ofClass);
  validateProbes(supplier, probes);
  supplier.emit({ type: "working", message: "Looking for a commit with two sites" });
  const cases = await withSearch(supplier, commit, (context) =>
    noiseCases(context, { ...ask, probes }),
  );
  if (cases.length === 0) {
    supplier.note(
      `No ${ask.known?.length ? "further " : ""}site for ${NOISE} in ${commit ? `commit ${commit.slice(0, 7)}` : "the history of HEAD"}. It needs a commit with sites for two defects and some more lines of code; try a repository with more history.`,
    );
  }
  return { cases, pending: false };
}
