import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { calibrate } from "../../src/workflows/calibrate/calibrate.ts";
import { check } from "../../src/workflows/check/check.ts";
import { onboard } from "../../src/workflows/onboard.ts";
import { retire } from "../../src/workflows/retire.ts";
import { verify } from "../../src/workflows/verify/verify.ts";
import { makeTeam } from "../support/team.ts";

/** A team that commits its workspace, with the workflows bound to its pass `net`. */
export function gateTeam(options = {}) {
  const team = makeTeam(options);
  team.write({ ".git/info/exclude": "" });
  const bound = (workflow) => (more) =>
    workflow({ ...team.at, pass: "net", passes: ["net"], ...more });
  const read = (path) =>
    existsSync(join(team.root, path)) ? readFileSync(join(team.root, path), "utf8") : null;
  return {
    ...team,
    read,
    calibrate: bound(calibrate),
    onboard: bound(onboard),
    verify: bound(verify),
    retire: bound(retire),
    /** What the gate objects to, each as its kind and its command. */
    async problems(more) {
      const { problems } = await check({ ...team.at, ...more });
      return problems.map(({ kind, command }) => `${kind}: ${command.replace(/ --repo .*/, "")}`);
    },
  };
}
