import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { findings, heldOut, reviews } from "./labelled.ts";

const PAGE = readFileSync(new URL("../../docs/measurements.md", import.meta.url), "utf8");
const isHit = (label) => label === "hit";
const isOther = (label) => label === "valid" || label === "false";

/** As the manual gives it: "210/228 (92%)". */
function agreement(items, agrees) {
  const agreed = items.filter(agrees).length;
  return `${agreed}/${items.length} (${Math.floor((100 * agreed) / items.length)}%)`;
}

const names = (list) => list.map(({ name }) => name);

test("every real review is read", () => {
  assert.deepEqual(names([...reviews, ...heldOut].filter(({ readable }) => !readable)), []);
});

test("the rule calls no hit a miss and no miss a hit", () => {
  const wrong = [...reviews, ...heldOut].filter(
    ({ byRule, labelled }) => byRule !== "open" && byRule !== labelled,
  );
  assert.deepEqual(names(wrong), []);
});

test("the manual's figures are those of the labelled findings", () => {
  const others = findings.filter(({ label, judge }) => isOther(label) && isOther(judge));
  const hitIn = (list, key) => list.some((one) => isHit(one[key]));
  const split = reviews.flatMap((review) => review.split).filter(({ aside }) => !aside);
  const row = (set, title, fits) => {
    const all = set.filter(fits);
    const counts = ["hit", "open", "miss"].map(
      (each) => all.filter(({ byRule }) => byRule === each).length,
    );
    return `| ${title} | ${all.length} | ${counts.join(" | ")} |`;
  };
  const figures = [
    agreement(findings, ({ label, judge }) => isHit(label) === isHit(judge)),
    agreement(reviews, (one) => hitIn(one.findings, "label") === hitIn(one.findings, "judge")),
    agreement(others, ({ label, judge }) => label === judge),
    agreement(
      others.filter(({ label }) => label === "false"),
      ({ judge }) => judge === "false",
    ),
    ...[reviews, heldOut].flatMap((set) => [
      row(set, "Runs labelled a hit", ({ labelled, control }) => !control && labelled === "hit"),
      row(set, "Runs labelled a miss", ({ labelled, control }) => !control && labelled === "miss"),
      row(
        set,
        "Controls, all labelled clean",
        ({ labelled, control }) => control && labelled === "miss",
      ),
      agreement(set, ({ byRule }) => byRule === "open"),
    ]),
    agreement(findings, (finding) => finding.split && !finding.split.aside),
    agreement(split, (one) => findings.some((finding) => finding.split === one)),
  ];
  assert.deepEqual(
    figures.filter((figure) => !PAGE.includes(figure)),
    [],
  );
});
