// Temporary folders that are removed however the process ends.

import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { hashOf } from "../model/hash.ts";
import { isAlive, run } from "./process.ts";

// A reviewer sees its folder's name, so the name says nothing of bebug. It carries the owner's
// process id and a checksum, by which a later start knows what a killed one left behind.
const NAME = /^work-([0-9a-f]{8})([0-9a-f]{6})([0-9a-z]+)$/;
const FORCE = { recursive: true, force: true, maxRetries: 2 };

const owned = new Set<string>();
process.on("exit", () => {
  for (const folder of owned) rmSync(folder, FORCE);
});

function checksum(random: string, pid: string): string {
  return hashOf([random, pid, hostname(), process.getuid?.()], 6);
}

/** A private temporary folder, removed at exit at the latest. */
export function makeScratch(): string {
  const random = randomBytes(4).toString("hex");
  const pid = process.pid.toString(36);
  const folder = join(realpathSync(tmpdir()), `work-${random}${checksum(random, pid)}${pid}`);
  mkdirSync(folder, { mode: 0o700 });
  owned.add(folder);
  return folder;
}

export async function removeScratch(folder: string): Promise<void> {
  try {
    await rm(folder, FORCE);
  } catch {
    // Programs leave read-only folders behind; Go's module cache is one.
    await run("chmod", ["-R", "u+rwX", folder], { cwd: tmpdir(), env: process.env });
    await rm(folder, FORCE);
  }
  owned.delete(folder);
}

export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeScratch();
  try {
    return await use(folder);
  } finally {
    await removeScratch(folder);
  }
}

/** Removes the folders of processes that were killed before they could. */
export async function sweepScratch(): Promise<void> {
  const abandoned = readdirSync(tmpdir()).filter((name) => {
    const [, random, sum, pid] = NAME.exec(name) ?? [];
    return random && pid && sum === checksum(random, pid) && !isAlive(Number.parseInt(pid, 36));
  });
  await Promise.allSettled(abandoned.map((name) => removeScratch(join(tmpdir(), name))));
}
