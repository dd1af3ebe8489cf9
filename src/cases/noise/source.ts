// Cases for a triage pass: two real findings, hidden among rewordings and nitpicks.

import { NOISE } from "../../model/case.ts";
import { oneByOne, validateProbes } from "../context.ts";
import type { CaseSource } from "../source.ts";
import { noiseCases } from "./two-defects.ts";

/** Classes that a sensible triage could rank below a bug, so dropping one would prove nothing. */
const ARGUABLE_CLASSES = [
  "missing-test",
  "needless-layers",
  "second-way",
  "single-impl-interface",
  "unrequested-behaviour",
];

export const noise: CaseSource = {
  serves: (request) => request.class === NOISE,
  mostCalls: () => [],
  find: oneByOne(async function* (session, context, request) {
    const { classes, ofClass } = session.probes;
    const probes = classes.filter((name) => !ARGUABLE_CLASSES.includes(name)).flatMap(ofClass);
    validateProbes(session, probes);
    session.emit({ type: "working", message: "Looking for a commit with two sites" });
    for await (const kase of noiseCases(context, { ...request, probes }))
      yield { request, case: kase };
    const { known, commit } = request;
    const ifNone = `No ${known?.length ? "further " : ""}site for ${NOISE} in ${commit ? `commit ${commit.slice(0, 7)}` : "the history of HEAD"}. It needs a commit with sites for two defects and some more lines of code; try a repository with more history.`;
    yield { request, account: { ifNone } };
  }),
};
