import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { bebug } from "../support/cli.ts";
import { makeTeam } from "../support/team.ts";

describe("a secret", { concurrency: 2 }, () => {
  test("that is part of a class, pass, path, commit, command or charter moves no verdict or counter", async () => {
    const team = makeTeam({ sites: 3 });
    const pass = "networking";
    const words = ["no-deadline", pass, "lib/part", "reviewer.mjs", "carefully", "committed"];
    const values = [...words, ...team.commits];
    const env = Object.fromEntries(values.map((value, index) => [`A${index}_TOKEN`, value]));
    const seen = [];
    for (const [command, charter] of [
      ["calibrate", "hits=0"],
      ["calibrate", "hits=1"],
      ["verify", "hits=3"],
    ]) {
      team.pass(`Look carefully: ${charter}`, "", pass);
      const { json } = await bebug(team.root, [command, pass, "--json"], env);
      seen.push(`${json.passes[0].verdict} ${json.passes[0].retunes}`);
    }
    assert.deepEqual(seen, ["retune 1", "retune 2", "keep 0"]);
    // The earlier revision's command and charter were run as they had been written.
    const compared = team.records().filter(({ purpose }) => purpose === "comparison");
    assert.deepEqual(
      compared.map(({ outcome }) => outcome.valid),
      [true, true, true, true],
    );
    const again = await team.bebug("calibrate", pass, "--json");
    assert.deepEqual([again.code, again.json.calls], [0, 0]);
  });

  test("that is part of the program's path or the charter does not hide a rename", async () => {
    const team = makeTeam({ charter: "carefully hits=0" });
    const env = { A_TOKEN: process.execPath, B_TOKEN: "carefully" };
    await bebug(team.root, ["calibrate", "net"], env);
    team.write({ ".bebug/passes/net.md": null });
    team.pass("carefully hits=0 again", "", "wire");
    const { json } = await bebug(team.root, ["calibrate", "wire", "--json"], env);
    assert.equal(json.passes[0].retunes, 2);
  });

  test("is written nowhere, whether a charter, a command, a review or a reason holds it", async () => {
    const env = { API_KEY: "sk-0123456789abcdef", DB_PASSWORD: "correct horse" };
    const both = Object.values(env).join(" ");
    const findings = [{ file: "lib/part3.rb", line: 9, message: `No timeout, ${both}` }];
    const script = `console.log(${JSON.stringify(JSON.stringify(findings))})`;
    const keys = `command: ${JSON.stringify([process.execPath, "-e", script])}`;
    const team = makeTeam({ charter: `Log in with ${both}`, keys });
    await bebug(team.root, ["calibrate", "net"], env);
    await bebug(team.root, ["retire", "net", "--reason", `It leaks ${both}`], env);
    const records = team.records().map((record) => [record.kind, JSON.stringify(record)]);
    const holding = (text) =>
      [...new Set(records.filter(([, json]) => json.includes(text)).map(([kind]) => kind))].sort();
    assert.deepEqual(Object.values(env).flatMap(holding), []);
    assert.deepEqual(holding("[API_KEY] [DB_PASSWORD]"), ["plan", "prompt", "retirement", "run"]);
  });
});
