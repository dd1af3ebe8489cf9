// Builds the shuffled list of real findings and nitpicks that a triage pass has to sort.

import type { Case, Listed } from "../../model/case.ts";
import { hashOf, shuffled } from "../../model/hash.ts";
import { uniqueBy } from "../../model/lists.ts";
import { oneLine } from "../../model/wording.ts";
import { NITPICKS } from "./nitpicks.ts";

export interface Line {
  file: string;
  line: number;
  code: string;
}

/** An injected defect, at its line in the commit that holds both. */
export type Real = Line & Pick<Case, "class" | "defect">;

const NITPICKS_LISTED = 15;

type Unnamed = Omit<Listed, "id">;

/**
 * The 20 findings that a triage pass is given: the two real ones, 15 of taste on `lines`, and a
 * rewording of each real one and of one of the others. Null if the lines are too few.
 */
export function listing(
  reals: readonly [Real, Real],
  lines: readonly Line[],
  seed: string,
): Listed[] | null {
  const remarks = nitpicksOn(lines, seed);
  const [first] = remarks;
  if (!first || remarks.length < NITPICKS_LISTED) return null;
  const real = reals.flatMap(({ file, line, code, class: name, defect }, index): Unnamed[] => {
    const [quoted, kind] = [oneLine(code, 70), name.replaceAll("-", " ")];
    const again =
      index === 0
        ? `\`${quoted}\` does not do what the code around it expects (${kind}), and that will show at run time.`
        : `Likely bug, ${kind}: check how \`${quoted}\` behaves before this is merged.`;
    return [defect, again].map((text) => ({
      file,
      line,
      text,
      kind: "real",
      problem: `real-${index + 1}`,
    }));
  });
  const all = [...real, ...remarks.map(([remark]) => remark), first[1]];
  const named = all.map((finding) => ({ id: `f${hashOf([seed, finding], 5)}`, ...finding }));
  return shuffled(named, seed, ({ id }) => id);
}

/** Each remark in its two wordings, spread over as many lines and templates as there are. */
function nitpicksOn(lines: readonly Line[], seed: string): [Unnamed, Unnamed][] {
  const all = lines.flatMap((at) =>
    NITPICKS.flatMap((nitpick, template) => {
      const word = nitpick.fits.exec(at.code.slice(0, 200))?.[1];
      return word
        ? [{ at, template, texts: nitpick.says.map((text) => text.replaceAll("$1", () => word)) }]
        : [];
    }),
  );
  const left = uniqueBy(
    shuffled(all, seed, (one) => one),
    ({ texts }) => texts[0],
  );
  const chosen: typeof left = [];
  const timesUsed = ({ at, template }: (typeof left)[number]): number =>
    chosen.filter((other) => other.at === at).length +
    chosen.filter((other) => other.template === template).length;
  while (chosen.length < NITPICKS_LISTED && left.length > 0) {
    const uses = left.map(timesUsed);
    chosen.push(...left.splice(uses.indexOf(uses.reduce((a, b) => Math.min(a, b))), 1));
  }
  return chosen.map(({ at: { file, line }, texts }, index) => {
    const worded = (text = ""): Unnamed => ({
      file,
      line,
      text,
      kind: "taste",
      problem: `taste-${index + 1}`,
    });
    return [worded(texts[0]), worded(texts[1])];
  });
}
