// The pass that comes closest to a defect that none claims.

import type { Session } from "../../calls/session.ts";
import { type Case, NOISE } from "../../model/case.ts";
import { sumOf } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import type { Nearest } from "../../report/triage.ts";
import type { Ledger } from "../../scoring/ledger.ts";
import { classesOf } from "../../scoring/series.ts";
import { builtInPasses } from "../../workspace/passes.ts";
import { livePasses, ownPasses } from "./claimants.ts";

const COMMON = /^(that|this|with|when|from|have|does|than|then|into|each|every|only|code|which)$/;

const wordsOf = (text: string): Set<string> =>
  new Set(
    (text.toLowerCase().match(/\p{L}{4,}/gu) ?? [])
      .filter((word) => !COMMON.test(word))
      .map((word) => word.replace(/(?<=[^s])s$/, "")),
  );

/** The pass that comes closest to a defect whose class none of the team's claims. */
export function nearestPass({ workspace }: Session, ledger: Ledger, kase: Case): Nearest | null {
  const own = livePasses(workspace, ledger, ownPasses(workspace, ledger)).filter(
    (pass) => !classesOf(ledger, pass).includes(NOISE),
  );
  for (const { id, claims } of own) {
    const claim = claims?.find((one) => one.class === kase.class);
    if (claim) return { pass: id, because: `its charter says "${claim.says}"` };
  }
  const defect = wordsOf(`${kase.class} ${kase.defect}`);
  const closeness = (pass: Pass): { shared: string[]; weight: number } => {
    const claims = wordsOf(classesOf(ledger, pass).join(" "));
    const all = [...new Set([...claims, ...wordsOf(pass.revision.charter)])];
    const shared = all.filter((word) => defect.has(word));
    return { shared, weight: sumOf(shared, (word) => (claims.has(word) ? 3 : 1)) };
  };
  const [best] = own
    .map((pass) => ({ pass: pass.id, ...closeness(pass) }))
    .sort((a, b) => b.weight - a.weight);
  if (best && best.weight > 0) {
    const words = best.shared.slice(0, 3).map((word) => `"${word}"`);
    return { pass: best.pass, because: `it too speaks of ${words.join(", ")}` };
  }
  return best && own.length === 1 ? { pass: best.pass, because: "it is the only one" } : null;
}

/** A built-in pass that the team could take on for the class. */
export function builtInFor({ workspace }: Session, ledger: Ledger, name: string): string | null {
  const passes = livePasses(workspace, ledger, builtInPasses().keys());
  return (
    passes.find(({ builtIn, revision }) => builtIn && revision.catches.includes(name))?.id ?? null
  );
}
