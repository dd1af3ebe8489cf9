import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { findings, reviews } from "./labelled.ts";

const PAGE = readFileSync(new URL("../../docs/measurements.md", import.meta.url), "utf8");
const isHit = (label) => label === "hit";
const isOther = (label) => label === "valid" || label === "false";

/** As the manual gives it: "210/228 (92%)". */
function agreement(items, agrees) {
  const agreed = items.filter(agrees).length;
  return `${agreed}/${items.length} (${Math.floor((100 * agreed) / items.length)}%)`;
}

test("every real review is read, and every hit lies in a finding that names a line", () => {
  assert.deepEqual(
    reviews.filter(({ readable }) => !readable),
    [],
  );
  assert.deepEqual(
    findings.filter(({ label, split }) => isHit(label) && !split?.line),
    [],
  );
});

test("no real review that reports a problem is read as clean", () => {
  const lost = reviews.filter((review) => review.findings.length > 0 && review.split.length === 0);
  assert.deepEqual(
    lost.map(({ name }) => name),
    [],
  );
});

test("an all-clear that cites the lines it checked is no finding", () => {
  const clear = reviews.find(({ text }) => text.startsWith("Every call is bounded"));
  assert.deepEqual(clear.split, []);
});

test("the manual's figures are those of the labelled findings", () => {
  const others = findings.filter(({ label, judge }) => isOther(label) && isOther(judge));
  const hitIn = (list, key) => list.some((one) => isHit(one[key]));
  const split = reviews.flatMap((review) => review.split);
  const figures = [
    agreement(findings, ({ label, judge }) => isHit(label) === isHit(judge)),
    agreement(findings, ({ label, split }) => isHit(label) === isHit(split?.label)),
    agreement(reviews, (one) => hitIn(one.findings, "label") === hitIn(one.findings, "judge")),
    agreement(reviews, (one) => hitIn(one.findings, "label") === hitIn(one.split, "label")),
    agreement(others, ({ label, judge }) => label === judge),
    agreement(
      others.filter(({ label }) => label === "false"),
      ({ judge }) => judge === "false",
    ),
    agreement(findings, (finding) => finding.split),
    agreement(split, (one) => findings.some((finding) => finding.split === one)),
  ];
  assert.deepEqual(
    figures.filter((figure) => !PAGE.includes(figure)),
    [],
  );
});
