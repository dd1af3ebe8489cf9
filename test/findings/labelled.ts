import { readdirSync, readFileSync } from "node:fs";
import { readReview } from "../../src/findings/read.ts";
import { ruleLabel } from "../../src/scoring/rule.ts";

// Real reviews of this repository's commits by a Claude model. A finding's `label` is model-labelled,
// apart from the judge, whose own label is `judge`. docs/measurements.md has the method.

const FOLDER = new URL("labelled/", import.meta.url);
const words = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** Each review, with what the splitter and the rule make of it. */
export const reviews = readdirSync(FOLDER).flatMap((name) => {
  const kase = JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"));
  return kase.reviews.map((review, index) => {
    const reading = readReview(review.text, {
      root: null,
      files: kase.files,
      changed: kase.changed,
    });
    const split = (reading.findings ?? []).map((one) => ({
      ...one,
      ...ruleLabel(one, kase, review.control),
    }));
    const findings = review.findings.map((finding) => {
      const start = words(finding.quote.split(/\.\.\.|…/)[0]).slice(0, 60);
      return { ...finding, split: split.find(({ text }) => words(text).includes(start)) };
    });
    return { ...review, name: `${name} ${index}`, readable: reading.readable, split, findings };
  });
});

export const findings = reviews.flatMap((review) => review.findings);
