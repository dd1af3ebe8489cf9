// The records under reports/: reads them when they are first asked for, and adds to them.

import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { type Prompt, ToolCall } from "../../model/call.ts";
import { InputError, messageOf } from "../../model/errors.ts";
import { hashOf } from "../../model/hash.ts";
import {
  AnyRecord,
  CONTROL_SLOT,
  type JudgementRecord,
  KINDS,
  type Records,
  type RunRecord,
  recordsOf,
  type Transcript,
} from "../../model/records.ts";
import { type Ledger, ledgerOf } from "../../scoring/ledger.ts";
import { shown } from "../text-file.ts";
import { filesUnder, isAbandoned, readRecord, writeRecord } from "./files.ts";
import { openPrompts } from "./prompts.ts";
import { checkReferences, lacksPlanIn } from "./references.ts";
import { redacted } from "./secrets.ts";
import { keepSpare, removeSpares, sparesOf } from "./spare-copies.ts";

export interface Store {
  /** What was there when they were first read, and what has been saved through this store since. */
  readonly records: Records;
  /** The same, indexed. A later `save` does not change a ledger that was given out. */
  ledger(): Ledger;
  /** Writes a record whole or not at all, unless it is already there, and returns it as stored. */
  save<R extends AnyRecord>(
    record: R & { sent?: Prompt },
    passedEnv?: readonly string[],
  ): Promise<R>;
  /** Saves the answers that an earlier run had no room for, and says how many there were. */
  takeBack(): Promise<number>;
  pathOf(record: AnyRecord): string;
  /** Reads the call's file again, and its prompts only once `sent` is used. */
  transcriptOf(call: RunRecord | JudgementRecord): Transcript;
}

interface Loaded {
  records: Records;
  paths: Map<string, string>;
  abandoned: string[];
}

const Halves = z.object({ system: z.string(), task: z.string() });

/** A call names its prompts by id. In format 1, and in a rescued answer, it holds them as `sent`. */
const StoredTranscript = z
  .object({ output: z.string(), toolCalls: z.array(ToolCall).nullable() })
  .and(z.union([z.object({ prompt: Halves }), z.object({ sent: Halves })]));

/** A compiled schema makes the same checks in a third of the time, but takes 20 ms to compile. */
const COMPILED_FROM_FILES = 500;

const keyOf = ({ kind, id }: AnyRecord): string => `${kind} ${id}`;

export function openStore({ dir }: { dir: string }): Store {
  const folder = join(dir, "reports");
  const prompts = openPrompts(join(folder, "prompts"));
  let loaded: Loaded | undefined;
  let ledger: Ledger | undefined;
  const state = (): Loaded => {
    loaded ??= load(folder);
    return loaded;
  };
  const pathOf = (record: AnyRecord): string =>
    state().paths.get(keyOf(record)) ?? join(folder, fileOf(record));

  async function save<R extends AnyRecord>(
    given: R & { sent?: Prompt },
    passedEnv: readonly string[] = [],
  ): Promise<R> {
    const { records, paths, abandoned } = state();
    if (paths.has(keyOf(given))) return given;
    const whole = redacted(given, passedEnv, () => subjectOf(given, records));
    const path = pathOf(whole);
    for (const leftover of abandoned.splice(0)) rmSync(leftover, { force: true });
    await write(path, whole).catch(async (error: unknown) => {
      const spare = "output" in whole ? await keepSpare(dir, basename(path), whole) : undefined;
      throw cannotWrite(path, error, spare);
    });
    const record = forMemory(AnyRecord.parse(whole));
    if (!paths.has(keyOf(record))) (records[record.kind] as AnyRecord[]).push(record);
    paths.set(keyOf(record), path);
    ledger = undefined;
    return record as R;
  }

  async function write(
    path: string,
    { sent, ...record }: AnyRecord & { sent?: Prompt },
  ): Promise<void> {
    const [system, task] = await Promise.all(
      sent ? [prompts.save(sent.system), prompts.save(sent.task)] : [],
    );
    await writeRecord(path, sent ? { ...record, prompt: { system, task } } : record);
  }

  async function takeBack(): Promise<number> {
    const spares = sparesOf(dir);
    if (spares.length === 0) return 0;
    const { records, paths } = state();
    const [before, lacksPlan] = [paths.size, lacksPlanIn(records)];
    const taken: string[] = [];
    for (const path of spares) {
      // A shard that runs beside this one may have been quicker.
      if (!existsSync(path)) continue;
      // As it was written: the record's own schema would leave the transcript out.
      const record = { ...readRecord(path, z.looseObject({})), ...readRecord(path, AnyRecord) };
      // Its plan is on another branch, and it waits for that.
      if (record.kind === "run" && lacksPlan(record)) continue;
      await save(record);
      taken.push(path);
    }
    removeSpares(dir, taken);
    return paths.size - before;
  }

  return {
    get records() {
      return state().records;
    },
    ledger() {
      ledger ??= ledgerOf(state().records);
      return ledger;
    },
    save,
    takeBack,
    pathOf,
    transcriptOf(call) {
      const stored = readRecord(pathOf(call), StoredTranscript);
      const { output, toolCalls } = stored;
      return {
        output,
        toolCalls,
        get sent() {
          if ("sent" in stored) return stored.sent;
          const { system, task } = stored.prompt;
          return { system: prompts.read(system), task: prompts.read(task) };
        },
      };
    },
  };
}

function forMemory(record: AnyRecord): AnyRecord {
  if (record.kind !== "run") return record;
  const { outcome } = record;
  const unsplit = outcome.valid && outcome.prose && outcome.findings.length === 0;
  return unsplit ? record : { ...record, output: undefined };
}

/** The case that a call was about, and what it ran on. */
function subjectOf(record: AnyRecord, records: Records): unknown[] {
  const run =
    record.kind === "judgement" ? records.run.find(({ id }) => id === record.run) : record;
  if (run?.kind !== "run") return [];
  return [run.pass, run.instrument, records.case.find(({ id }) => id === run.case)];
}

function load(folder: string): Loaded {
  // A record is written after those that it names, so listed in this order none seems to be
  // missing while a calibration is adding to them.
  const files = KINDS.toReversed().flatMap((kind) => filesUnder(join(folder, `${kind}s`)));
  const schema = files.length < COMPILED_FROM_FILES ? AnyRecord : z.compile(AnyRecord);
  const paths = new Map<string, string>();
  const all: AnyRecord[] = [];
  for (const path of files.filter((file) => file.endsWith(".json"))) {
    const record = forMemory(readRecord(path, schema));
    if (!paths.has(keyOf(record))) all.push(record);
    paths.set(keyOf(record), path);
  }
  const records = recordsOf(all);
  checkReferences(records, (record) => paths.get(keyOf(record)) ?? "");
  const abandoned = [...files, ...filesUnder(join(folder, "prompts"))].filter(isAbandoned);
  return { records, paths, abandoned };
}

/** The name ends in a hash of the content, so two branches never write different text to one path. */
function fileOf(record: AnyRecord): string {
  const slug =
    "pass" in record
      ? record.pass
          .replace(/[^\p{L}\d]+/gu, "-")
          .replace(/^-|-$/g, "")
          .slice(-60)
      : "";
  const slot = (run: { slot: number }): string =>
    run.slot === CONTROL_SLOT ? "control" : `${run.slot}`;
  const name =
    record.kind === "case"
      ? `${record.id}-${hashOf(record, 8)}`
      : record.kind === "run"
        ? `${record.case}-${slot(record)}-${record.id}`
        : record.id;
  return join(`${record.kind}s`, slug, `${name}.json`);
}

function cannotWrite(path: string, error: unknown, spare?: string): InputError {
  const rescue = spare ? ` It takes the paid answer back from ${spare}.` : "";
  return new InputError(
    `Cannot write ${shown(path)}: ${messageOf(error)}.`,
    `Free some disk space or make the folder writable, then run the same command again.${rescue} Earlier records are intact.`,
  );
}
