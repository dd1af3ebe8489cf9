// The records under reports/: reads them when they are first asked for, and adds to them.

import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import * as z from "zod";
import { type Prompt, ToolCall } from "../model/call.ts";
import { InputError, messageOf } from "../model/errors.ts";
import { hashOf } from "../model/hash.ts";
import {
  AnyRecord,
  CONTROL_SLOT,
  KINDS,
  type Records,
  type RunRecord,
  recordsOf,
  type Transcript,
} from "../model/records.ts";
import { type Ledger, ledgerOf } from "../scoring/ledger.ts";
import { openPrompts } from "./prompts.ts";
import { filesUnder, isAbandoned, readRecord, writeRecord } from "./record-files.ts";
import { redacted } from "./secrets.ts";
import { shown } from "./text-file.ts";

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
  pathOf(record: AnyRecord): string;
  /** Reads the run's file again, and its prompts only once `sent` is used. */
  transcriptOf(run: RunRecord): Transcript;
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
    // A case's patch has to stay exact, and holds only what the repository does.
    const whole = given.kind === "case" ? given : redacted(given, passedEnv);
    const path = pathOf(whole);
    for (const leftover of abandoned.splice(0)) rmSync(leftover, { force: true });
    await write(path, whole).catch((error: unknown) => {
      throw cannotWrite(path, whole, error);
    });
    const record = forMemory(schema().parse(whole));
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

  return {
    get records() {
      return state().records;
    },
    ledger() {
      ledger ??= ledgerOf(state().records);
      return ledger;
    },
    save,
    pathOf,
    transcriptOf(run) {
      const stored = readRecord(pathOf(run), StoredTranscript);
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

let compiled: typeof AnyRecord | undefined;

/** The same checks and messages as the schema's own, in a third of the time. */
function schema(): typeof AnyRecord {
  compiled ??= z.compile(AnyRecord);
  return compiled;
}

function forMemory(record: AnyRecord): AnyRecord {
  if (record.kind !== "run") return record;
  const { outcome } = record;
  const unsplit = outcome.valid && outcome.prose && outcome.findings.length === 0;
  return unsplit ? record : { ...record, output: undefined };
}

function load(folder: string): Loaded {
  const files = KINDS.flatMap((kind) => filesUnder(join(folder, `${kind}s`)));
  const paths = new Map<string, string>();
  const all: AnyRecord[] = [];
  for (const path of files.filter((file) => file.endsWith(".json"))) {
    const record = forMemory(readRecord(path, schema()));
    if (!paths.has(keyOf(record))) all.push(record);
    paths.set(keyOf(record), path);
  }
  const records = recordsOf(all);
  checkReferences(records, paths);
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

/** A missing plan or case would change a verdict in silence. */
function checkReferences({ plan, pick }: Records, paths: Loaded["paths"]): void {
  const references = [
    ...plan.map((record) => ({ record, cases: record.cases, plans: record.after })),
    ...pick.map((record) => ({ record, cases: [record.case], plans: record.plans })),
  ];
  for (const { record, cases, plans } of references) {
    const named = [...cases.map(({ id }) => `case ${id}`), ...plans.map((id) => `plan ${id}`)];
    const lost = named.find((key) => !paths.has(key));
    if (lost) {
      throw new InputError(
        `The record ${shown(paths.get(keyOf(record)) ?? "")} names the ${lost}, whose record is missing.`,
        "Restore it from version control, or copy the whole reports folder from where it was written.",
      );
    }
  }
}

function cannotWrite(path: string, record: AnyRecord, error: unknown): InputError {
  const spare = "output" in record ? spareCopy(basename(path), record) : null;
  const rescue = spare ? `, move the copy at ${spare} to that path` : "";
  return new InputError(
    `Cannot write ${shown(path)}: ${messageOf(error)}.`,
    `Free some disk space or make the folder writable${rescue}, then run the same command again. Earlier records are intact.`,
  );
}

/** A paid answer is worth trying another disk for. */
function spareCopy(name: string, record: AnyRecord): string | null {
  const path = join(tmpdir(), name);
  try {
    writeFileSync(path, `${JSON.stringify(record, null, 2)}\n`, { flag: "wx", mode: 0o600 });
    return path;
  } catch {
    return null;
  }
}
