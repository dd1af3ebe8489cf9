import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { calibrate } from "../../src/index.ts";
import { tempFolder } from "./repo.ts";
import { makeTeam } from "./team.ts";

/**
 * A team whose reviewer is some lines of shell. They have `$file` (the changed file), `$n` (which
 * call this is, from 1), `bad` (true where the defect is) and `hit` (reports it).
 */
export function shellTeam(lines, { keys = "", ...options } = {}) {
  const state = tempFolder();
  // With -C, only one caller can create a file, so two calls at once never get the same number.
  const numbered = `n=1; set -C; until { true > "$0/call-$n"; } 2>/dev/null; do [ -e "$0/call-$n" ] || exit 2; n=$((n + 1)); done; set +C`;
  const prelude = `file=$1; echo >> "$0/calls"; ${numbered}; bad() { ! grep -q timeout "$file"; }; hit() { echo "$file:9: This request has no timeout."; }`;
  const command = JSON.stringify(["sh", "-c", `${prelude}; ${lines}`, state, "{files}"]);
  const team = makeTeam({ ...options, keys: `command: ${command}\n${keys}` });
  const calls = join(state, "calls");
  return {
    ...team,
    state,
    reviews: () => (existsSync(calls) ? readFileSync(calls).length : 0),
    run: async (more) =>
      (await calibrate({ ...team.at, passes: ["net"], jobs: 1, ...more })).passes[0],
  };
}

export const counter = ({ verdict, retunes }) => `${verdict} ${retunes}`;
