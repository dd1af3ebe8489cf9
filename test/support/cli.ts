import { spawn } from "node:child_process";
import { devNull } from "node:os";
import { fileURLToPath } from "node:url";
import { tempFolder } from "./repo.ts";

const pathOf = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
/**
 * The test scripts have just built what ships, which also starts far sooner than the source. On input
 * this small, V8's optimizer would take a fifth of the time and give none of it back.
 */
export const PROGRAM = /^test(:|$)/.test(process.env.npm_lifecycle_event ?? "")
  ? ["--no-opt", pathOf("dist/cli/bin.js")]
  : ["--import", import.meta.resolve("tsx"), pathOf("src/cli/bin.ts")];
const HOME = tempFolder();

/** No key, profile or setting of whoever runs the tests gets through. */
export function cleanEnv(extra = {}) {
  const { PATH, TMPDIR, SystemRoot } = process.env;
  return { PATH, TMPDIR, SystemRoot, HOME, GIT_CONFIG_GLOBAL: devNull, ...extra };
}

/** Starts the real command line. `ended` resolves to its exit code and what it printed. */
export function startBebug(cwd, args, env = {}) {
  const child = spawn(process.execPath, [...PROGRAM, ...args], {
    cwd,
    env: cleanEnv(env),
    stdio: ["ignore", "pipe", "pipe"],
  });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      printed[name] += text;
    });
  }
  const ended = new Promise((resolve) => {
    child.on("close", (code) => resolve({ code, ...printed }));
  });
  return { child, ended };
}

/** Runs the real command line in `cwd`. With `--json`, `json` is what it printed. */
export async function bebug(cwd, args, env = {}) {
  const result = await startBebug(cwd, args, env).ended;
  const json = args.includes("--json") && result.stdout ? JSON.parse(result.stdout) : undefined;
  return { ...result, json };
}
