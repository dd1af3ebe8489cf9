// A case from a patch that the user wrote.

import { resolve } from "node:path";
import { readRawText } from "../../workspace/text-file.ts";
import { oneByOne } from "../context.ts";
import type { CaseSource } from "../source.ts";
import { caseFromPatch } from "./fit.ts";

export const patches: CaseSource = {
  serves: ({ patch }) => patch !== undefined,
  mostCalls: () => [],
  find: oneByOne(async function* ({ note }, context, request) {
    const { patch: name = "", probes, known = [], commit } = request;
    const mentions = [...new Set(probes.flatMap((probe) => probe.mentions ?? []))];
    const file = { name, text: readRawText(resolve(name)), class: request.class, mentions };
    const kase = await caseFromPatch(context, file, note);
    // Later commits may make the same patch fit another; it is still the one case.
    const again = commit === undefined && known.some(({ patch }) => patch === kase.patch);
    if (!again) yield { request, case: kase };
  }),
};
