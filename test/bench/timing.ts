import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cleanEnv } from "../support/cli.ts";
import { tempFolder } from "../support/repo.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PEAK = join(tempFolder(), "peak");
// On Linux, `maxRSS` starts at the size of the parent process, which would hide a smaller child.
const NOTE_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { existsSync, readFileSync, writeFileSync } from "node:fs";
  process.on("exit", () => {
    const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
    const kilobytes = /VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS;
    writeFileSync(${JSON.stringify(PEAK)}, String(kilobytes));
  });`)}`;

/** Seconds that a program takes. An exit code that is not `expected` means that it did other work. */
export async function timed(command, args, { cwd = ROOT, env = {}, expected = [0] } = {}) {
  const started = performance.now();
  const child = spawn(command, args, {
    cwd,
    env: cleanEnv(env),
    stdio: ["ignore", "ignore", "pipe"],
  });
  let said = "";
  child.stderr.on("data", (text) => {
    said += text;
  });
  const [code] = await once(child, "close");
  if (!expected.includes(code))
    throw new Error(`${command} ${args.join(" ")} exited with ${code}:\n${said.slice(-2000)}`);
  return { seconds: (performance.now() - started) / 1000 };
}

/** The same for a Node program, with the most memory that its own process held. */
export async function timedNode(script, args, options) {
  const { seconds } = await timed(
    process.execPath,
    ["--import", NOTE_PEAK, script, ...args],
    options,
  );
  return { seconds, megabytes: Number(readFileSync(PEAK, "utf8")) / 1024 };
}

export const timedBebug = (args, options) =>
  timedNode(join(ROOT, "dist/cli/bin.js"), args, options);

/** The median of each measure. They take turns, so that a busy moment hurts all alike. */
export async function medians(rounds, ...measures) {
  const results = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) results[index].push(await measure());
  }
  return results.map((all) => all.sort((a, b) => a.seconds - b.seconds)[rounds >> 1]);
}
