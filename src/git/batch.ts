// Git commands that stay running and take one job after another from standard input.

import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import { endGroup, start } from "../system/process.ts";
import { failure, GitError, type GitPlace } from "./git.ts";

/** Starting a process blocks Node for longer than git needs for one commit, so each is reused. */
export interface BatchCommands {
  /** What the command prints for one job. It has to echo a `progress` line that follows the job. */
  ask(args: readonly string[], job: string): Promise<Buffer>;
  close(): void;
}

interface RunningCommand {
  ask(job: string): Promise<Buffer>;
  ended(): boolean;
  end(): void;
}

export function openBatchCommands(place: GitPlace): BatchCommands {
  const running = new Map<string, RunningCommand>();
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
        const known = running.get(key);
        const command = known && !known.ended() ? known : startCommand(place, args);
        running.set(key, command);
        return command.ask(job);
      });
    },
    close() {
      closed = true;
      for (const command of running.values()) command.end();
    },
  };
}

function startCommand(place: GitPlace, args: readonly string[]): RunningCommand {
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
