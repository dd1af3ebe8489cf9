import { randomBytes } from "node:crypto";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { compile } from "zod";
import { toDotPath } from "zod/v4/core";
import { InputError, messageOf } from "../model/errors.ts";
import { hashOf } from "../model/hash.ts";
import {
  AnyRecord,
  CONTROL_SLOT,
  FORMAT_VERSION,
  KINDS,
  type Records,
  recordsOf,
} from "../model/records.ts";
import { isAlive } from "../system/process.ts";
import { redacted } from "./secrets.ts";
import { namesIn, shown } from "./text-file.ts";

/** The records under `reports/`. */
export interface Store {
  /** What was there when the store was opened, and what has been saved through it since. */
  records: Records;
  /** Writes a record whole or not at all, unless it is already there, and returns it as stored. */
  save<R extends AnyRecord>(record: R, passedEnv?: readonly string[]): Promise<R>;
  pathOf(record: AnyRecord): string;
}

const RESTORE =
  "Restore it from version control. If you delete it instead, what it recorded is gone.";

/** The same checks and messages as the schema's own, in a third of the time. */
let compiled: typeof AnyRecord | undefined;

export function openStore({ dir }: { dir: string }): Store {
  const folder = join(dir, "reports");
  const paths = new Map<string, string>();
  const leftovers: string[] = [];
  const keyOf = ({ kind, id }: AnyRecord): string => `${kind} ${id}`;
  const all: AnyRecord[] = [];
  for (const path of KINDS.flatMap((kind) => filesUnder(join(folder, `${kind}s`)))) {
    const writer = /\.(\d+)-\w+\.partial$/.exec(path)?.[1];
    if (writer && !isAlive(Number(writer))) leftovers.push(path);
    if (!path.endsWith(".json")) continue;
    const record = readRecord(path);
    if (!paths.has(keyOf(record))) all.push(record);
    paths.set(keyOf(record), path);
  }
  const records = recordsOf(all);
  const pathOf = (record: AnyRecord): string =>
    paths.get(keyOf(record)) ?? join(folder, fileOf(record));
  checkReferences(records, pathOf);

  async function save<R extends AnyRecord>(
    given: R,
    passedEnv: readonly string[] = [],
  ): Promise<R> {
    if (paths.has(keyOf(given))) return given;
    // A case's patch has to stay exact, and holds only what the repository does.
    const record = given.kind === "case" ? given : redacted(given, passedEnv);
    const path = pathOf(record);
    for (const leftover of leftovers.splice(0)) rmSync(leftover, { force: true });
    await writeWhole(path, record);
    if (!paths.has(keyOf(record))) (records[record.kind] as AnyRecord[]).push(record);
    paths.set(keyOf(record), path);
    return record;
  }
  return { records, save, pathOf };
}

function filesUnder(folder: string): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    // Only the folders of passes have no dot in their name.
    if (!name.includes(".")) return statSync(path).isDirectory() ? filesUnder(path) : [];
    return name.startsWith(".") ? [] : [path];
  });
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

function readRecord(path: string): AnyRecord {
  let content: unknown;
  try {
    content = JSON.parse(readFileSync(path, { encoding: "utf8" }).replace(/^\ufeff/, ""));
  } catch (error) {
    throw new InputError(`The record ${shown(path)} is damaged: ${messageOf(error)}.`, RESTORE);
  }
  const version = (content as { formatVersion?: unknown } | null)?.formatVersion;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    throw new InputError(
      `The record ${shown(path)} has format ${version}, and this bebug reads up to ${FORMAT_VERSION}.`,
      "A newer bebug wrote it. Upgrade this one.",
    );
  }
  compiled ??= compile(AnyRecord);
  const { data, error } = compiled.safeParse(content);
  if (data) return data;
  const [issue] = error.issues;
  const where = toDotPath(issue?.path ?? []) || "its content";
  throw new InputError(
    `The record ${shown(path)} is damaged at ${where}: ${issue?.message}.`,
    RESTORE,
  );
}

/** A missing plan or case would change a verdict in silence. */
function checkReferences(records: Records, pathOf: Store["pathOf"]): void {
  const known = new Set([...records.case, ...records.plan].map(({ id }) => id));
  for (const plan of records.plan) {
    const lost = [...plan.cases.map(({ id }) => id), ...plan.after].find((id) => !known.has(id));
    if (lost) {
      throw new InputError(
        `The record ${shown(pathOf(plan))} names the ${plan.after.includes(lost) ? "plan" : "case"} ${lost}, whose record is missing.`,
        "Restore it from version control, or copy the whole reports folder from where it was written.",
      );
    }
  }
}

async function writeWhole(path: string, record: AnyRecord): Promise<void> {
  const text = `${JSON.stringify(record, null, 2)}\n`;
  const partial = `${path}.${process.pid}-${randomBytes(3).toString("hex")}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, text, { flush: true });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    const spare = "output" in record ? spareCopy(basename(path), text) : null;
    const rescue = spare ? `, move the copy at ${spare} to that path` : "";
    throw new InputError(
      `Cannot write ${shown(path)}: ${messageOf(error)}.`,
      `Free some disk space or make the folder writable${rescue}, then run the same command again. Earlier records are intact.`,
    );
  }
}

/** A paid answer is worth trying another disk for. */
function spareCopy(name: string, text: string): string | null {
  const path = join(tmpdir(), name);
  try {
    writeFileSync(path, text, { flag: "wx", mode: 0o600 });
    return path;
  } catch {
    return null;
  }
}
