// `inject --examples`: runs the examples that a probe carries.

import { withSession } from "../../calls/session.ts";
import { validateProbes } from "../../cases/context.ts";
import { type ExampleResult, runExamples } from "../../probes/examples.ts";
import type { InjectOptions } from "./inject.ts";

/** Runs the examples that a probe carries. */
export function tryExamples(options: InjectOptions): Promise<ExampleResult[]> {
  return withSession(options, async (session) => {
    const probes = session.probes.named(options.probe);
    validateProbes(session, probes);
    const results = probes.map((probe) => runExamples(probe, session.workspace.config.vars));
    return (await Promise.all(results)).flat();
  });
}
