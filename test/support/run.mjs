// Runs the compiled tests whose names have the given ending. Neither Node 20 nor cmd.exe expands a glob.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";

const [ending, ...more] = process.argv.slice(2);
const files = readdirSync("build/tests")
  .filter((name) => name.endsWith(ending))
  .map((name) => `build/tests/${name}`);
const flags = ["--no-opt", "--enable-source-maps", "--test", "--test-reporter=spec", ...more];
const { status } = spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit" });
process.exitCode = status ?? 1;
