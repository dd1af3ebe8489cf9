// `bebug inject`: its flags, and how cases and a probe's failed examples are shown.

import type { Command } from "commander";
import { makePatch } from "../../git/patch.ts";
import { count } from "../../model/wording.ts";
import type { ExampleResult } from "../../probes/examples.ts";
import { renderCase } from "../../report/terminal/cases.ts";
import { renderDry } from "../../report/terminal/cost.ts";
import { paint, paintDiff, plain, type Screen } from "../../report/terminal/screen.ts";
import { tryExamples } from "../../workflows/inject/examples.ts";
import { type InjectOptions, inject } from "../../workflows/inject/inject.ts";
import { renderPackets } from "../calibration.ts";
import { act, type CommonFlags, examples, watched, wholeNumber } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";
import { withSpending } from "../spending.ts";

type Flags = Pick<InjectOptions, "count" | "commit" | "seed"> & { examples?: boolean };

export function define(command: Command): void {
  command
    .description("show cases without reviewing them")
    .argument("<probe>", "a probe's id, or a class")
    .option("--count <n>", "how many cases (default: 1)", wholeNumber(1))
    .option("--commit <ref>", "inject into this commit")
    .option("--seed <seed>", "choose other sites; the same seed chooses the same ones")
    .option("--examples", "run the examples in the probe's file instead");
  withSpending(command);
  examples(command, "bebug inject swallowed-error --count 3");
  act<Flags>(command, (flags, probe: string) =>
    (flags.examples ? runExamples : show)({ ...flags, probe }),
  );
}

async function show(options: InjectOptions & CommonFlags): Promise<number> {
  const result = await watched((watching) => inject({ ...options, ...watching }));
  printResult(options.json, result, (screen) =>
    [
      ...result.cases.map((kase) => renderCase(screen, kase)),
      ...(result.waiting.length > 0 ? [renderPackets(screen, result.waiting)] : []),
      ...(result.cost && result.mostCalls ? [renderDry(screen, result.cost)] : []),
    ].join("\n\n"),
  );
  return result.cases.length > 0 || result.mostCalls ? EXIT.ok : EXIT.undecided;
}

async function runExamples(options: InjectOptions & CommonFlags): Promise<number> {
  const results = await tryExamples(options);
  const failed = results.filter(
    ({ expected, actual }) => JSON.stringify(expected) !== JSON.stringify(actual),
  );
  printResult(options.json, { formatVersion: 1, examples: results }, (screen) =>
    [
      ...failed.map((result) => renderFailure(screen, result)),
      `${results.length - failed.length} of ${count(results.length, "example")} hold.`,
    ].join("\n\n"),
  );
  return failed.length > 0 ? EXIT.failed : EXIT.ok;
}

function renderFailure(screen: Screen, { place, expected, actual }: ExampleResult): string {
  const sites = `expected ${count(expected.length, "site")}, found ${actual.length}`;
  const diffs = actual.map((after) =>
    paintDiff(screen, makePatch([{ path: "result", before: expected[0] ?? "", after }])),
  );
  const problem = expected.length === actual.length ? "the result differs" : sites;
  return [`${paint(screen, "red", "FAILED")} ${plain(place)}: ${problem}`, ...diffs].join("\n");
}
