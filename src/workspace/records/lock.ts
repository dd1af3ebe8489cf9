// Keeps two calibrations in one workspace from running at once.

import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, messageOf } from "../../model/errors.ts";
import { hashOf } from "../../model/hash.ts";

const RETRY_MS = 20;
/** Some versions of Node pad a Linux socket's name to this length, and others do not. */
const NAME_BYTES = 108;

interface Waiter {
  note(message: string): void;
  signal?: AbortSignal;
}

/**
 * Runs `work` while no other process on this machine holds the same name. Records cannot conflict;
 * the lock only stops two calibrations from paying for the same runs. It is a local socket, which
 * the system closes however its holder ends, so it is never stale.
 */
export async function withLock<T>(
  name: unknown,
  waiter: Waiter,
  work: () => Promise<T>,
): Promise<T> {
  const address = addressOf(name);
  let release = await acquire(address, waiter);
  while (!release) {
    await waitForHolder(address, waiter);
    release = await acquire(address, waiter);
  }
  try {
    return await work();
  } finally {
    release();
  }
}

/** It does not depend on TMPDIR, which differs between a terminal, an editor and a hook. */
function addressOf(name: unknown): string {
  const id = `work-${hashOf([name, process.getuid?.()])}`;
  if (process.platform === "linux") return `\0${id}`.padEnd(NAME_BYTES, "\0");
  return process.platform === "win32" ? `\\\\.\\pipe\\${id}` : `/tmp/${id}.lock`;
}

/** The function that releases the lock; null if another holds it. */
async function acquire(address: string, { note }: Waiter): Promise<(() => void) | null> {
  const waiting = new Set<Socket>();
  const server = createServer((socket) => {
    waiting.add(socket);
    socket.on("error", () => socket.destroy()).write(`${process.pid}`);
  });
  try {
    await once(server.listen({ path: address, exclusive: true }), "listening");
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE") return null;
    // Some sandboxes allow no socket at all, which is no reason to refuse the work.
    note(
      `Cannot lock the workspace (${codeOf(error) ?? messageOf(error)}). Start no second calibration in it until this one ends.`,
    );
  }
  return () => {
    server.close();
    for (const socket of waiting) socket.destroy();
  };
}

async function waitForHolder(address: string, { note, signal }: Waiter): Promise<void> {
  try {
    for await (const pid of connect({ path: address, signal }))
      note(`Waiting for another calibration in this workspace (process ${pid}).`);
  } catch (error) {
    // Where the socket is a file, a killed holder leaves that behind.
    if (codeOf(error) === "ECONNREFUSED" && address.startsWith("/"))
      rmSync(address, { force: true });
  }
  await sleep(RETRY_MS, undefined, { signal });
}
