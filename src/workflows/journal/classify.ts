// Guesses the class of a defect from its fix's message.

import { NOISE } from "../../model/case.ts";
import type { Pass } from "../../model/pass.ts";
import { claimsIn } from "../../workspace/charters/claims.ts";
import type { ProbeLibrary } from "../../workspace/probes.ts";

export interface Guess {
  class: string;
  because: string;
}

/** A class for a defect that was given none: the only one of its pass, or the one its text names. */
export function guessClass(probes: ProbeLibrary, text: string, pass?: Pass): Guess | undefined {
  const claimed = pass?.revision.catches.filter((name) => name !== NOISE) ?? [];
  const [only, another] = claimed;
  if (only && !another) return { class: only, because: `it is all that ${pass?.id} claims` };
  const claim = claimsIn(text, probes).find((one) => !only || claimed.includes(one.class));
  return claim && { class: claim.class, because: `the text says "${claim.words}"` };
}
