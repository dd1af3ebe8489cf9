import assert from "node:assert/strict";
import fc from "fast-check";
import { readReview } from "../../src/findings/read.ts";
import { ruleLabel } from "../../src/scoring/rule.ts";

export const tree = {
  root: "/work/shop",
  files: [
    "Makefile",
    "index.ts",
    "src/client.ts",
    "src/cart/index.ts",
    "src/orders.ts",
    "src/a/util.ts",
    "src/b/util.ts",
    "src/old/client.ts",
    "test/client.test.ts",
    "cmd/main.go",
    "app/views.py",
    "app/(shop)/[id]/page.tsx",
    "docs/release notes.md",
    "src/оплата/счёт.ts",
  ],
  changed: ["src/client.ts", "src/orders.ts", "src/cart/index.ts"],
};

export const seeded = { seed: 4, numRuns: 100 };

export function read(output) {
  const reading = readReview(typeof output === "string" ? output : JSON.stringify(output), tree);
  assert.ok(reading.readable, reading.why);
  return reading;
}

export function why(output) {
  const reading = readReview(typeof output === "string" ? output : JSON.stringify(output), tree);
  assert.ok(!reading.readable, `was read as ${JSON.stringify(reading)}`);
  return reading.why;
}

export const spot = ({ file, line, endLine }) =>
  `${file}${line === null ? "" : `:${line}`}${endLine ? `-${endLine}` : ""}`;

/** Each finding's places, as in `src/client.ts:3-5 src/orders.ts:9`. */
export const spots = (output) =>
  read(output).findings.map((finding) => [finding, ...(finding.also ?? [])].map(spot).join(" "));

/** What a tool's findings read as. */
export const listed = (format, findings) => ({
  readable: true,
  format,
  prose: false,
  doubtful: false,
  findings,
});

/** The places of the findings that count. */
export const counted = (output) =>
  read(output)
    .findings.filter(({ aside }) => !aside)
    .map(spot);

const LOST_TIMEOUT = {
  mentions: ["timeout", "deadline", "таймаут"],
  anchors: [{ file: "src/client.ts", start: 36, end: 36 }],
};

/** What a run with this output comes to, with no judge, when src/client.ts:36 has lost its timeout. */
export function outcome(output) {
  const reading = readReview(typeof output === "string" ? output : JSON.stringify(output), tree);
  if (!reading.readable) return "unreadable";
  if (reading.doubtful) return "doubtful";
  const run = { prose: reading.prose, control: false };
  const labels = reading.findings.map((finding) => ruleLabel(finding, LOST_TIMEOUT, run));
  if (labels.some(({ label }) => label === "hit")) return "hit";
  if (labels.some(({ mayHit }) => mayHit)) return "open";
  return labels.length > 0 ? "miss" : "clean";
}

export function assertEach(expected, outputs) {
  for (const output of outputs) assert.equal(outcome(output), expected, JSON.stringify(output));
}

export const someFindings = fc.array(
  fc.record(
    {
      file: fc.constantFrom(...tree.files.filter((file) => file !== "index.ts")),
      line: fc.integer({ min: 1, max: 99_999 }),
      text: fc
        .array(fc.constantFrom("the", "wait", "таймаут", "`x[0]`", "{a}", '"b"', "50%", "a: b"))
        .map((words) => ["Missing deadline for", ...words, "call."].join(" ")),
    },
    { noNullPrototype: true },
  ),
  { minLength: 1, maxLength: 6 },
);
