import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { makeTeam } from "./support/team.ts";

const cwd = fileURLToPath(new URL("..", import.meta.url));
const skip = process.env.npm_lifecycle_event !== "test" && "needs the build that `npm test` makes";

test("the built library exports what is promised, and calibrates", { skip }, async () => {
  const library = await import("bebug");
  assert.deepEqual(Object.keys(library), [
    "InputError",
    "audit",
    "calibrate",
    "inject",
    "label",
    "status",
  ]);
  const { passes } = await library.calibrate({ ...makeTeam().at, passes: ["net"] });
  assert.equal(passes[0].verdict, "keep");
});

test("its types compile for a user who does not set skipLibCheck", { skip }, () => {
  const flags = [
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--types",
    "node",
  ];
  const args = ["node_modules/typescript/lib/tsc.js", ...flags, "dist/types/index.d.ts"];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  assert.deepEqual([status, stdout], [0, ""]);
});
