// One shell that ends this process's children if it is killed before it can.

import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import type { Writable } from "node:stream";

/** Its input ends when this process does, however that comes about. */
const SCRIPT =
  "while read -r line; do groups=$line; done; for group in $groups; do kill -9 -$group; done";

/** Each line written to the result lists the process groups that are running now. */
export function startWatchdog(): Writable {
  // Detached, so that a signal to this process's whole group does not reach it.
  const shell = spawn("/bin/sh", ["-c", SCRIPT], {
    cwd: "/",
    env: {},
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // With no shell to be had, children are still ended at every other kind of exit.
  shell.on("error", () => shell.stdin.destroy()).unref();
  (shell.stdin as Socket).on("error", () => shell.stdin.destroy()).unref();
  return shell.stdin;
}
