// What is stored under reports/: what was observed, and what people decided. Verdicts are worked out
// from it. Every later release has to read these, so a field is only ever added.

import * as z from "zod";
import { Invalid, type Prompt, type ToolCall, Usage } from "./call.ts";
import { Case, View } from "./case.ts";
import { Finding, Label } from "./finding.ts";
import { hashOf } from "./hash.ts";
import { Instrument, RunnerName, type RunnerSettings } from "./instrument.ts";
import { Revision } from "./pass.ts";

export const FORMAT_VERSION = 2;

export const RUNS_PER_CASE = 3;

const stored = { formatVersion: z.int().min(1).max(FORMAT_VERSION), id: z.string() };

export const CaseRecord = z.object({ ...stored, kind: z.literal("case"), ...Case.shape });

export const PlannedCase = z.object({
  id: z.string(),
  /** Only cases that bebug picked can lift a failed revision. */
  chosenBy: z.enum(["bebug", "user"]),
  /** Cases that joined the pass together share a number; later ones have a higher one. */
  batch: z.int(),
  seed: z.string().optional(),
  /** The case that proved nothing, in whose place this one was picked. */
  replaces: z.string().optional(),
  /** This case proved nothing, and the history has no other. */
  irreplaceable: z.literal(true).optional(),
  /** It could no longer show the diff that it had, so it counts only where its runs are complete. */
  lost: z.literal(true).optional(),
  /** In place of the case's own, where that changed before the pass's first run of it. */
  view: View.optional(),
});
export type PlannedCase = z.infer<typeof PlannedCase>;

export const Judge = z.object({ runner: RunnerName, model: z.string().nullable() });
export type Judge = z.infer<typeof Judge>;

export function judgeNamed({ runner, model }: RunnerSettings): Judge {
  return { runner, model: model ?? null };
}

/** A judge as a record names it, or as its settings do. */
export type AnyJudge = { runner: RunnerName; model?: string | null };

export function isSameJudge(a: AnyJudge | null, b: AnyJudge | null): boolean {
  return a?.runner === b?.runner && (a?.model ?? null) === (b?.model ?? null);
}

/** Cases of one class that a calibration has yet to find. */
export const Sought = z.object({ class: z.string(), count: z.int(), seed: z.string().optional() });
export type Sought = z.infer<typeof Sought>;

/** What a calibration set out to do. It has no time in it, so shards write the same one. */
export const PlanRecord = z.object({
  ...stored,
  kind: z.literal("plan"),
  pass: z.string(),
  instrument: Instrument,
  /** How often the pass had been reopened. With the instrument, it names the series. */
  reopenings: z.int(),
  reopenedBecause: z.string().optional(),
  /** The latest plans of the series when this one was made. */
  after: z.array(z.string()),
  revision: Revision,
  /** The charter's file, where it lies in the repository. A renamed pass is known by it. */
  charterPath: z.string().optional(),
  classes: z.array(z.string()),
  cases: z.array(PlannedCase),
  /** What the search had not yet found when the first call was due. Picks supply it. */
  seeks: z.array(Sought).optional(),
  control: z.boolean(),
  judge: Judge.nullable(),
  /** The pass named no layout, so later plans keep this one. */
  layoutInferred: z.boolean(),
  /** The pass set `history`. If it did not, later plans keep what this one has. */
  historyNamed: z.literal(true).optional(),
});
export type PlanRecord = z.infer<typeof PlanRecord>;

/** A case that was found after its plans were saved, and joins them. */
export const PickRecord = z.object({
  ...stored,
  kind: z.literal("pick"),
  pass: z.string(),
  /** One for each instrument. */
  plans: z.array(z.string()),
  /** How many cases the pass had before it. */
  place: z.int(),
  case: PlannedCase,
});
export type PickRecord = z.infer<typeof PickRecord>;

export const RunFinding = Finding.extend({
  /** The line in the real commit, by which a label finds the same finding in another case. */
  realLine: z.int().nullable(),
  /** In a triage case: which of the given findings this is. */
  listed: z.string().optional(),
});
export type RunFinding = z.infer<typeof RunFinding>;

/** Only runs for the verdict enter one. */
export const Purpose = z.enum(["verdict", "baseline", "comparison", "diagnosis", "audit"]);
export type Purpose = z.infer<typeof Purpose>;

/** What any call leaves on record, beside its transcript. */
const Called = z.object({
  at: z.string(),
  seconds: z.number(),
  usage: Usage.nullable(),
  /** The model that answered, by the server's own word. */
  answeredBy: z.string().nullable(),
});

/** What was said in a call. It is most of a record, and stays on disk until it is asked for. */
export interface Transcript {
  sent: Prompt;
  output: string;
  /** What a model wrote in the turns in which it used a tool. */
  interim?: string;
  /** Null where the runner gives no trace. */
  toolCalls: ToolCall[] | null;
}

export type Called = z.infer<typeof Called> & Transcript;

export const RunRecord = z.object({
  ...stored,
  kind: z.literal("run"),
  pass: z.string(),
  revision: z.string(),
  instrument: Instrument,
  purpose: Purpose,
  /** How the task was put, where that is what a diagnosis varies. */
  framing: z.string().optional(),
  case: z.string(),
  /** 1 to 3, or 0 for the control. */
  slot: z.int(),
  /** A folder of dependencies that a checkout has, and that this program's sandbox did not. */
  lacked: z.string().optional(),
  outcome: z.discriminatedUnion("valid", [
    z.object({
      valid: z.literal(true),
      format: z.string(),
      prose: z.boolean(),
      findings: z.array(RunFinding),
      /**
       * It may be a notice that no review took place, and counts only once a judge or a person says
       * that it is a review. This is a hash of its words, by which one ruling reaches every such run.
       */
      doubtful: z.string().optional(),
    }),
    Invalid,
  ]),
  /** In memory only for prose in which no finding was seen, which a judge may yet read otherwise. */
  output: z.string().optional(),
  ...Called.shape,
});
export type RunRecord = z.infer<typeof RunRecord>;

export const CONTROL_SLOT = 0;

export const JudgedFinding = RunFinding.extend({
  label: Label.exclude(["unjudged"]),
  why: z.string(),
});
export type JudgedFinding = z.infer<typeof JudgedFinding>;

export const JudgementRecord = z.object({
  ...stored,
  kind: z.literal("judgement"),
  pass: z.string(),
  run: z.string(),
  judge: Judge,
  /** The judgement of the same review whose answer this one takes over, at no call. */
  repeats: z.string().optional(),
  outcome: z.discriminatedUnion("valid", [
    z.object({
      valid: z.literal(true),
      findings: z.array(JudgedFinding),
      /** The judge found that the text is no review. */
      noReview: z.literal(true).optional(),
    }),
    Invalid,
  ]),
  ...Called.shape,
});
export type JudgementRecord = z.infer<typeof JudgementRecord>;

/** What the author, or the checker of its work, answered to one question. */
export const AnswerRecord = z.object({
  ...stored,
  kind: z.literal("answer"),
  topic: z.string(),
  /** A hash of what was asked. The same question is not paid for twice. */
  question: z.string(),
  author: Judge,
  outcome: z.discriminatedUnion("valid", [
    z.object({ valid: z.literal(true), value: z.unknown() }),
    Invalid,
  ]),
  ...Called.shape,
});
export type AnswerRecord = z.infer<typeof AnswerRecord>;

/** In format 1, what a model wrote from a guide. It has no proof, and no checker saw it. */
const DraftRecord = z.object({
  ...stored,
  kind: z.literal("draft"),
  probe: z.string(),
  commit: z.string(),
  outcome: z.looseObject({ valid: z.boolean() }),
});

/** The steps that a model made of a charter. `rule` counts the charter's rules from 1. */
export const Derived = z.object({
  steps: z.array(z.object({ rule: z.int(), step: z.string(), anytime: z.boolean() })),
});
export type Derived = z.infer<typeof Derived>;

/** For each step, the events of one trace that perform it, from 1; null if it does not apply. */
export const Mapped = z.object({ events: z.array(z.array(z.int()).nullable()) });
export type Mapped = z.infer<typeof Mapped>;

/** What a model answered for `diagnose --steps`. */
export const TracingRecord = z.object({
  ...stored,
  kind: z.literal("tracing"),
  pass: z.string(),
  /** A hash of what was asked, and of whom. The same question is not paid for twice. */
  question: z.string(),
  author: Judge,
  outcome: z.union([
    Derived.extend({ valid: z.literal(true) }),
    Mapped.extend({ valid: z.literal(true) }),
    Invalid,
  ]),
  ...Called.shape,
});
export type TracingRecord = z.infer<typeof TracingRecord>;

const corrected = {
  /** One more than the highest that was known for the same thing; the highest holds. */
  sequence: z.int(),
  at: z.string(),
  reason: z.string().optional(),
};

/** A person's label. `unjudged` withdraws an earlier one. */
export const LabelRecord = z.object({
  ...stored,
  kind: z.literal("label"),
  finding: z.string(),
  /** Shared by the same finding on the same commit. */
  sameAs: z.string(),
  case: z.string(),
  onControl: z.boolean(),
  label: Label,
  replaced: z.object({ label: Label, by: z.enum(["rule", "judge", "person"]).nullable() }),
  ...corrected,
});
export type LabelRecord = z.infer<typeof LabelRecord>;

/** A person's word on a whole run. `clean` is a review that reports nothing; `unjudged` withdraws. */
export const RulingRecord = z.object({
  ...stored,
  kind: z.literal("ruling"),
  run: z.string(),
  case: z.string(),
  /** Of a doubtful run. The ruling holds for every run with these words. */
  words: z.string().optional(),
  as: z.enum(["invalid", "clean", "hit", "valid", "false", "unjudged"]),
  ...corrected,
});
export type RulingRecord = z.infer<typeof RulingRecord>;

/** A pass was renamed or moved, and goes on from the plans that it had under the old name. */
export const RenameRecord = z.object({
  ...stored,
  kind: z.literal("rename"),
  pass: z.string(),
  from: z.string(),
  plans: z.array(z.string()),
});
export type RenameRecord = z.infer<typeof RenameRecord>;

/** A person took a case out of every revision, or put it back. */
export const VoidRecord = z.object({
  ...stored,
  kind: z.literal("void"),
  case: z.string(),
  void: z.boolean(),
  /** Set where it holds for one pass alone: an escaped defect was handed to another. */
  only: z.string().optional(),
  /** It follows from the case's journal entry, and is undone when that changes back. */
  byEntry: z.literal(true).optional(),
  ...corrected,
});
export type VoidRecord = z.infer<typeof VoidRecord>;

/** What became of an escaped defect's case after it was saved. */
export const MarkRecord = z.object({
  ...stored,
  kind: z.literal("mark"),
  case: z.string(),
  as: z.enum(["triaged", "confirmed"]),
});

/** A keep was given at this plan. Later evidence can fail its revision, but not undo the reset. */
export const KeepRecord = z.object({
  ...stored,
  kind: z.literal("keep"),
  pass: z.string(),
  plan: z.string(),
});

/** Who took part in an audit, and on which cases. The answers are worked out from the runs. */
export const AuditRecord = z.object({
  ...stored,
  kind: z.literal("audit"),
  /** One more than the highest that was known; the highest is the latest audit. */
  sequence: z.int(),
  passes: z.array(z.string()),
  /** How the plain prompt ran, where it took part without being one of the passes. */
  general: z.object({ instrument: Instrument, judge: Judge.nullable() }).nullable(),
  cases: z.array(z.string()),
});
export type AuditRecord = z.infer<typeof AuditRecord>;

/** A person took a pass out of use, or onboarded it again. */
export const RetirementRecord = z.object({
  ...stored,
  kind: z.literal("retirement"),
  pass: z.string(),
  retired: z.boolean(),
  /** The audit that found it covered: by whom, and on which of its cases. */
  audit: z
    .object({ id: z.string(), coveredBy: z.array(z.string()), cases: z.array(z.string()) })
    .optional(),
  ...corrected,
});
export type RetirementRecord = z.infer<typeof RetirementRecord>;

export const AnyRecord = z.discriminatedUnion("kind", [
  CaseRecord,
  PlanRecord,
  PickRecord,
  RunRecord,
  JudgementRecord,
  AnswerRecord,
  DraftRecord,
  TracingRecord,
  LabelRecord,
  RulingRecord,
  VoidRecord,
  MarkRecord,
  RenameRecord,
  KeepRecord,
  AuditRecord,
  RetirementRecord,
]);
export type AnyRecord = z.infer<typeof AnyRecord>;
export type Kind = AnyRecord["kind"];

/** All records by kind. Their order means nothing. */
export type Records = { [K in Kind]: Extract<AnyRecord, { kind: K }>[] };

export const KINDS: Kind[] = AnyRecord.options.map(({ shape }) => shape.kind.value);

export function recordsOf(all: Iterable<AnyRecord>): Records {
  const records = Object.fromEntries(KINDS.map((kind) => [kind, [] as AnyRecord[]]));
  for (const record of all) records[record.kind]?.push(record);
  return records as Records;
}

type Without<R> = R extends unknown ? Omit<R, "id" | "formatVersion"> & { id?: string } : never;

/** Gives new content its version and, unless it has one, an id that depends on the content alone. */
export function sealed<C extends Without<AnyRecord>>(
  content: C,
): Extract<AnyRecord, { kind: C["kind"] }> {
  // The version is part of the id, or two releases could write different text to one path.
  const id = content.id ?? hashOf([FORMAT_VERSION, content]);
  const record = { formatVersion: FORMAT_VERSION, id, ...content };
  return record as unknown as Extract<AnyRecord, { kind: C["kind"] }>;
}
