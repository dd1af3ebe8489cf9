import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import { endGroup, start } from "../system/process.ts";
import { failure, GitError, type GitPlace } from "./git.ts";

/**
 * Git commands that stay running and take one job after another from standard input. Starting a
 * process holds Node up for longer than git takes over a commit.
 */
export interface Residents {
  /** What the command prints for one job. It has to echo a `progress` line that follows the job. */
  ask(args: readonly string[], job: string): Promise<Buffer>;
  close(): void;
}

interface Resident {
  ask(job: string): Promise<Buffer>;
  ended(): boolean;
  end(): void;
}

export function openResidents(place: GitPlace): Residents {
  const residents = new Map<string, Resident>();
  const queues = new Map<string, ReturnType<typeof pLimit>>();
  let closed = false;
  return {
    ask(args, job) {
      const key = args.join(" ");
      // One job at a time, so that one which ends the process takes no other with it.
      const inTurn = queues.get(key) ?? pLimit(1);
      queues.set(key, inTurn);
      return inTurn(() => {
        if (closed) throw new GitError(`git ${args[0]} was asked after the history was closed.`);
        const known = residents.get(key);
        const resident = known && !known.ended() ? known : startResident(place, args);
        residents.set(key, resident);
        return resident.ask(job);
      });
    },
    close() {
      closed = true;
      for (const resident of residents.values()) resident.end();
    },
  };
}

function startResident(place: GitPlace, args: readonly string[]): Resident {
  const child = start("git", args, place);
  const echo = `progress ${randomUUID()}\n`;
  let waiting: { resolve(answer: Buffer): void; reject(error: Error): void } | undefined;
  let chunks: Buffer[] = [];
  let [tail, stderr, ended] = ["", "", false];

  child.stdout.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    tail = (tail + chunk.subarray(-echo.length).toString("latin1")).slice(-echo.length);
    if (tail !== echo) return;
    waiting?.resolve(Buffer.concat(chunks).subarray(0, -echo.length));
    [chunks, stderr] = [[], ""];
  });
  child.stderr.on("data", (text: Buffer) => {
    stderr += text;
  });
  child.on("error", (error) => waiting?.reject(error));
  child.on("close", () => {
    ended = true;
    waiting?.reject(failure(args, stderr));
  });
  return {
    ask: (job) =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        child.stdin.write(job + echo);
      }),
    ended: () => ended,
    end: () => endGroup(child),
  };
}
