// Reads git's objects through one long-lived process.

import { endGroup, start } from "../system/process.ts";
import { GitError, type GitPlace } from "./git.ts";

export interface ObjectReader {
  /** The bytes of an object named by hash or as `commit:path`; null if there is none. */
  read(name: string): Promise<Buffer | null>;
  close(): void;
}

interface Waiting {
  resolve(bytes: Buffer | null): void;
  reject(error: Error): void;
}

/** One `git cat-file` for any number of reads: a process for each would cost more than the read. */
export function openObjects(place: GitPlace): ObjectReader {
  const child = start("git", ["cat-file", "--batch=%(objectsize)"], place);
  const queue: Waiting[] = [];
  let chunks: Buffer[] = [];
  let held = 0;
  let needed = 0;
  let stderr = "";
  let ended: Error | undefined;

  child.stdout.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    held += chunk.length;
    if (held < needed) return;
    let rest = Buffer.concat(chunks);
    needed = 0;
    for (let end = rest.indexOf(10); end >= 0; end = rest.indexOf(10)) {
      // The header is the size, or "<name> missing".
      const size = Number(rest.toString("latin1", 0, end));
      const length = Number.isNaN(size) ? end + 1 : end + size + 2;
      if (rest.length < length) {
        needed = length;
        break;
      }
      queue.shift()?.resolve(Number.isNaN(size) ? null : rest.subarray(end + 1, length - 1));
      rest = rest.subarray(length);
    }
    chunks = [rest];
    held = rest.length;
  });
  child.stderr.on("data", (text: Buffer) => {
    stderr += text;
  });
  child.on("close", () => {
    ended = new GitError(`git cat-file ended: ${stderr.trim()}`);
    for (const waiting of queue.splice(0)) waiting.reject(ended);
  });

  return {
    read: (name) =>
      new Promise((resolve, reject) => {
        if (ended) return reject(ended);
        // The protocol is one name a line.
        if (name.includes("\n")) return resolve(null);
        queue.push({ resolve, reject });
        child.stdin.write(`${name}\n`);
      }),
    close: () => endGroup(child),
  };
}
