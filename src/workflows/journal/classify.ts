// The class of an escaped defect for which nobody named one.

import { NOISE } from "../../model/case.ts";
import type { Pass } from "../../model/pass.ts";

/** The only class that its pass claims. Nothing is guessed from words. */
export function classFrom(pass?: Pass): { class: string; because: string } | undefined {
  const [only, another] = pass?.revision.catches.filter((name) => name !== NOISE) ?? [];
  return only && !another
    ? { class: only, because: `it is all that ${pass?.id} claims` }
    : undefined;
}
