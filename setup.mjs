// Installs the dependencies, unless they are all there. It is a file so that it needs no shell.
import { spawnSync } from "node:child_process";

// npm sets the first while it builds a git URL. With `--global` it unpacks the package into its temporary
// clone, then deletes the clone and reports success (npm/cli#4148).
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === "true") {
  const tarball = `./bebug-${process.env.npm_package_version}.tgz`;
  console.error(`npm cannot build a git URL and install it globally in one step. With the same URL, run:
  npm pack URL && npm install --global ${tarball}`);
  process.exit(1);
}

// On Windows `npm` is a script that only a shell can start, so Node runs npm's own file.
const npm = (args, stdio) =>
  spawnSync(process.execPath, [process.env.npm_execpath, ...args.split(" ")], { stdio }).status;

if (npm("ls --include=dev", "ignore") !== 0)
  process.exitCode = npm("ci --include=dev --ignore-scripts --no-audit --no-fund", "inherit") ?? 1;
