// The result of `claims`, and how the terminal shows it.

import { dirname } from "node:path";
import type { PlacedClaim } from "../../model/claim.ts";
import { compare } from "../../model/hash.ts";
import { count, oneLine } from "../../model/wording.ts";
import type { SpentOrDry } from "../spent.ts";
import { renderDry } from "./cost.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";

export interface ClaimsResult extends SpentOrDry {
  formatVersion: 1;
  pass: string;
  /** The file in which the claims are saved. */
  path: string;
  /** The most central first. Null while the author has not answered. */
  claims: PlacedClaim[] | null;
  catches: string[];
  /** The probes that were written for new classes. */
  probes: string[];
  /** The command to run next. */
  next: string;
}

export function renderClaims(screen: Screen, result: ClaimsResult): string {
  const { pass, path, claims, catches, probes, next, cost } = result;
  if (cost && !claims) return renderDry(screen, cost);
  if (!claims)
    return fold(
      screen,
      "",
      `UNDECIDED: the claims of ${pass} have not been read. Run \`${next}\` again.`,
    );
  const inOrder = claims.toSorted(
    (a, b) => compare(a.file ?? "", b.file ?? "") || (a.line ?? 0) - (b.line ?? 0),
  );
  const measured = claims.filter((claim) => catches.includes(claim.class ?? "")).length;
  const closing = [
    `${pass} is measured on ${measured} of ${count(claims.length, "claim")}, marked ✓. To change that, edit \`catches\` and \`claims\` in ${path}.`,
    ...(probes.length > 0
      ? [
          `Wrote ${count(probes.length, "probe")} for new classes, in ${dirname(probes[0] as string)}.`,
        ]
      : []),
  ];
  return [
    inOrder.map((claim) => renderClaim(screen, claim, catches)).join("\n"),
    fold(screen, "", closing.join("\n")) +
      (catches.length > 0 ? `\nNext: ${paint(screen, "cyan", plain(next))}` : ""),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function renderClaim(screen: Screen, claim: PlacedClaim, catches: readonly string[]): string {
  const mark = catches.includes(claim.class ?? "") ? paint(screen, "green", "✓") : " ";
  const place = claim.line === null ? "no longer in the charter" : `${claim.file}:${claim.line}`;
  const name =
    claim.class === null ? "no defect can test this" : paint(screen, "bold", plain(claim.class));
  const words = `"${oneLine(claim.says, 160)}"${claim.why ? ` (${claim.why})` : ""}`;
  return `${mark} ${paint(screen, "cyan", oneLine(plain(place)))}  ${name}\n${fold(screen, "    ", words)}`;
}
