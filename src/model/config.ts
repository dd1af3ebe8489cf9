// The schema of bebug.yaml.

import * as z from "zod";
import { Command, RunnerKeys, runnerKeys } from "./instrument.ts";
import { PassFile } from "./pass.ts";

export const Checks = z.strictObject({
  setup: Command.optional().describe("Prepares a checkout, once for each commit."),
  build: Command.optional().describe("A defect that fails this is not used."),
  test: Command.optional().describe("A defect that fails this is not used."),
  timeout: z.number().positive().max(86_400).optional().describe("Seconds allowed for each; 600."),
});
export type Checks = z.infer<typeof Checks>;

const share = (usual: number, meaning: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).max(1).default(usual).describe(meaning);

export const Thresholds = z
  .strictObject({
    l1: share(0.7, "A rule that scores this or more is L1."),
    l3: share(0.3, "A rule that scores less than this is L3."),
    drift: share(0.2, "The largest share of rules that may trace to no tested class."),
    density: z.number().min(0).default(0.35).describe("The fewest constraints for each rule."),
    checklist: z.int().positive().default(10).describe("The most rules in one list."),
    spread: share(0.3, "The most that the runs of one case may differ."),
    followed: share(0.7, "The share of runs in which a rule to rely on is followed."),
  })
  .refine(({ l1, l3 }) => l3 <= l1, "l3 is above l1, so a rule could be on both levels");
export type Thresholds = z.infer<typeof Thresholds>;

/** `bebug.yaml`. */
export const Config = z.strictObject({
  runner: runnerKeys.runner,
  model: runnerKeys.model,
  effort: runnerKeys.effort,
  baseUrl: runnerKeys.baseUrl,
  env: runnerKeys.env,
  upgrade: PassFile.shape.upgrade,
  judge: z
    .union([z.literal("none"), RunnerKeys])
    .optional()
    .describe("The model that labels findings, or none for the rule alone."),
  author: z
    .union([z.literal("none"), RunnerKeys])
    .optional()
    .describe("The model that reads claims and writes defects; the judge by default."),
  profiles: z
    .record(z.string(), z.array(z.string().min(1)))
    .optional()
    .describe("Named lists of passes. `default` is the one used when no pass is named."),
  hide: z.array(z.string().min(1)).optional().describe("Paths kept out of every sandbox."),
  vars: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
    .optional()
    .describe("Data for probe templates."),
  checks: Checks.optional().describe("Commands that a case must still pass."),
  thresholds: Thresholds.optional().describe("Limits for lint and diagnose."),
});
export type Config = z.infer<typeof Config>;

export function thresholdsOf({ thresholds }: Config): Thresholds {
  return thresholds ?? Thresholds.parse({});
}
