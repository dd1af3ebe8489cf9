// Installs the dependencies, unless they are all there. It is a file so that it needs no shell.
import { spawnSync } from "node:child_process";

const { env } = process;

// npm sets the first while it builds a git URL. With `--global` alone it links the package to its
// temporary clone, then deletes the clone and reports success.
if (env._PACOTE_NO_PREPARE_ && env.npm_config_global && !env.npm_config_install_links) {
  console.error("To install bebug globally from a git URL, add --install-links to the command.");
  process.exit(1);
}

// On Windows `npm` is a script that only a shell can start, so Node runs npm's own file.
const npm = (args, stdio) =>
  spawnSync(process.execPath, [env.npm_execpath, ...args.split(" "), "--global=false"], { stdio })
    .status;

if (npm("ls --include=dev", "ignore") !== 0)
  process.exitCode = npm("ci --include=dev --ignore-scripts --no-audit --no-fund", "inherit") ?? 1;
