// Reads and writes the JSON files under reports/: whole or not at all, and never on trust.

import { randomBytes } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ZodType } from "zod";
import { toDotPath } from "zod/v4/core";
import { InputError, messageOf } from "../../model/errors.ts";
import { FORMAT_VERSION } from "../../model/records.ts";
import { isAlive } from "../../system/process.ts";
import { namesIn, shown } from "../text-file.ts";

const RESTORE =
  "Restore it from version control. If you delete it instead, what it recorded is gone.";

export function filesUnder(folder: string): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    // Only the folders of passes have no dot in their name.
    if (!name.includes(".")) return statSync(path).isDirectory() ? filesUnder(path) : [];
    return name.startsWith(".") ? [] : [path];
  });
}

export function readRecord<T>(path: string, schema: Pick<ZodType<T>, "safeParse">): T {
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
  const result = schema.safeParse(content);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const where = toDotPath(issue?.path ?? []) || "its content";
  throw new InputError(
    `The record ${shown(path)} is damaged at ${where}: ${issue?.message}.`,
    RESTORE,
  );
}

export async function writeRecord(path: string, record: object): Promise<void> {
  const partial = `${path}.${process.pid}-${randomBytes(3).toString("hex")}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, `${JSON.stringify(record, null, 2)}\n`, { flush: true });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw error;
  }
}

/** Whether a process was killed while it wrote this file. */
export function isAbandoned(path: string): boolean {
  const writer = /\.(\d+)-\w+\.partial$/.exec(path)?.[1];
  return writer !== undefined && !isAlive(Number(writer));
}
