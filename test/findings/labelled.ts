import { readdirSync, readFileSync } from "node:fs";
import { readReview } from "../../src/findings/read.ts";
import { ruleLabel } from "../../src/scoring/rule.ts";

// Real reviews of this repository's commits by a Claude model. A finding's `label` is model-labelled,
// apart from the judge, whose own label is `judge`. docs/measurements.md has the method.

const words = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** Each review, with what the splitter and the rule make of it. */
const reviewsIn = (folder) =>
  readdirSync(folder).flatMap((name) => {
    const kase = JSON.parse(readFileSync(new URL(name, folder), "utf8"));
    const tree = { root: null, files: kase.files, changed: kase.changed };
    const hits = [];
    // A control is compared with the hits of its case's runs, so they come first.
    const inOrder = [...kase.reviews.entries()].sort(
      ([, a], [, b]) => Boolean(a.control) - Boolean(b.control),
    );
    return inOrder.map(([index, review]) => {
      const { readable, prose, doubtful, findings: read = [] } = readReview(review.text, tree);
      const run = { prose, control: review.control, hits };
      const split = read.map((one) => ({ ...one, ...ruleLabel(one, kase, run) }));
      if (!review.control) hits.push(...split.filter(({ label }) => label === "hit"));
      const findings = review.findings.map((finding) => {
        const start = words(finding.quote.split(/\.\.\.|…/)[0]).slice(0, 60);
        return { ...finding, split: split.find(({ text }) => words(text).includes(start)) };
      });
      const hit = (list) => list.some(({ label }) => label === "hit");
      const open = doubtful || split.some(({ mayHit }) => mayHit);
      return {
        ...review,
        name: `${name} ${index}`,
        readable,
        split,
        findings,
        labelled: hit(findings) ? "hit" : "miss",
        byRule: hit(split) && !doubtful ? "hit" : open ? "open" : "miss",
      };
    });
  });

export const reviews = reviewsIn(new URL("labelled/", import.meta.url));
/** Written after the reader and the rule, in five layouts. Their labels are the judge's. */
export const heldOut = reviewsIn(new URL("held-out/", import.meta.url));

export const findings = reviews.flatMap((review) => review.findings);
