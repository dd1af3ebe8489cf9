// Installs the dependencies, unless they are all there. It is a file so that it needs no shell.
import { spawnSync } from "node:child_process";

// On Windows `npm` is a script that only a shell can start, so Node runs npm's own file.
const npm = (args, stdio) =>
  spawnSync(process.execPath, [process.env.npm_execpath, ...args.split(" ")], { stdio }).status;

if (npm("ls --include=dev", "ignore") !== 0)
  process.exitCode = npm("ci --include=dev --ignore-scripts --no-audit --no-fund", "inherit") ?? 1;
