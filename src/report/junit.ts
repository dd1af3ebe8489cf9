// The verdicts as JUnit XML, for a CI server.

import { siteOf } from "../model/case.ts";
import { describeInstrument } from "../model/instrument.ts";
import { oneLine } from "../model/wording.ts";
import { type Markup, markup } from "./markup.ts";
import type { PassReport, Report } from "./report.ts";
import { addsNothingWords, CONTROL_WORDS, claimsWords, stateOf, verdictWords } from "./summary.ts";

/** A test for each pass and instrument. An undecided one is skipped: it neither passed nor failed. */
export function renderJunit({ passes }: Report): string {
  const among = (...states: string[]): number =>
    passes.filter((pass) => states.includes(stateOf(pass))).length;
  const [failures, skipped] = [among("retune", "drop"), among("undecided", "retired")];
  const counts = markup`tests="${passes.length}" failures="${failures}" errors="0"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="bebug" ${counts}>
  <testsuite name="bebug" ${counts} skipped="${skipped}">
${passes.map(testCase)}  </testsuite>
</testsuites>
`.source;
}

function testCase(pass: PassReport): Markup {
  const { verdict, reason, next, caveat, cases, instrument } = pass;
  const message = oneLine(`${verdictWords(pass)}: ${addsNothingWords(pass) ?? ""} ${reason}`);
  const evidence = cases.map((kase) =>
    oneLine(
      `${kase.hits}/${kase.marks.length} ${siteOf(kase)} ${kase.class}, ${CONTROL_WORDS[kase.control]}: ${kase.defect}`,
    ),
  );
  const details = [message, ...evidence, claimsWords(pass), caveat, ...next]
    .filter(Boolean)
    .join("\n");
  const output = markup`<system-out>${details}</system-out>`;
  const failure = markup`<failure type="${verdict}" message="${message}">${details}</failure>`;
  const skip = markup`<skipped message="${message}"/>${output}`;
  const outcome = {
    keep: output,
    undecided: skip,
    retired: skip,
    retune: failure,
    drop: failure,
  }[stateOf(pass)];
  // The name does not depend on the other passes: CI servers follow a test by it.
  const name = `${pass.pass} (${describeInstrument(instrument)})`;
  return markup`    <testcase classname="bebug" name="${name}">
      ${outcome}
    </testcase>
`;
}
