import { type ExampleResult, runExamples } from "../inject/examples.ts";
import type { Found } from "../inject/seeker.ts";
import type { Case } from "../model/case.ts";
import { count } from "../model/wording.ts";
import type { Location } from "../workspace/workspace.ts";
import type { Watching } from "./events.ts";
import {
  chosenCommit,
  describeNoSite,
  describeRejections,
  findCases,
  validateProbes,
} from "./find-cases.ts";
import { withSession } from "./session.ts";

export interface InjectOptions extends Location, Watching {
  /** A probe's id, or a class. */
  probe: string;
  /** How many cases to show; 1 by default. */
  count?: number;
  commit?: string;
  seed?: string;
}

export interface InjectResult {
  formatVersion: 1;
  cases: Pick<
    Case,
    "id" | "probe" | "class" | "commit" | "subject" | "defect" | "patch" | "anchors" | "checked"
  >[];
  /** How many sites each check turned down. */
  rejected: Found["rejected"];
}

/** Finds cases without reviewing or recording them. */
export function inject(options: InjectOptions): Promise<InjectResult> {
  return withSession(options, async (session) => {
    const want = {
      probes: session.probes.named(options.probe),
      count: options.count ?? 1,
      seed: options.seed,
    };
    const commit =
      options.commit === undefined ? undefined : await chosenCommit(session, options.commit);
    const [found] = (await findCases(session, [want], commit)) as [Found];
    if (found.cases.length === 0) {
      session.note(describeNoSite(session, want, found, commit));
    } else {
      describeRejections(found).forEach(session.note);
      if (found.gaveUp)
        session.note("The search stopped early: site after site failed the checks.");
      else if (found.cases.length < want.count)
        session.note(
          `There ${found.cases.length === 1 ? "is" : "are"} only ${count(found.cases.length, "site")}.`,
        );
    }
    const cases = found.cases.map(
      ({ id, probe, class: name, commit, subject, defect, patch, anchors, checked }) => ({
        id,
        probe,
        class: name,
        commit,
        subject,
        defect,
        patch,
        anchors,
        checked,
      }),
    );
    return { formatVersion: 1, cases, rejected: found.rejected };
  });
}

/** Runs the examples that a probe carries. */
export function tryExamples(options: InjectOptions): Promise<ExampleResult[]> {
  return withSession(options, async (session) => {
    const probes = session.probes.named(options.probe);
    validateProbes(session, probes);
    const results = probes.map((probe) => runExamples(probe, session.workspace.config.vars));
    return (await Promise.all(results)).flat();
  });
}
