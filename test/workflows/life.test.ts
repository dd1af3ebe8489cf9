import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { client } from "../support/team.ts";
import { gateTeam } from "./support.ts";

const CONFIG = "# Our reviewers.\nprofiles:\n  default: [] # on every change\n";

/** Runs the command line, and checks its exit code and what it prints. */
const commandLine =
  (team) =>
  async (line, code, ...patterns) => {
    const { stdout, stderr, code: exit } = await team.bebug(...line.split(" "));
    assert.equal(exit, code, `${line}\n${stdout}${stderr}`);
    for (const pattern of patterns) assert.match(stdout + stderr, pattern);
  };

describe("through the command line", { concurrency: 2 }, () => {
  test("a pass is onboarded, edited, let down by an escaped defect, dropped and retired", async () => {
    const team = gateTeam({ sites: 6, charter: "only=9 hits=0" });
    const bebug = commandLine(team);
    team.config(CONFIG);
    await bebug("onboard net", 0, /net is now in the default profile/);
    assert.equal(team.read(".bebug/bebug.yaml"), CONFIG.replace("[]", "[net]"));
    team.commit("Review with net");

    team.pass("only=9 hits=0 Be brief.");
    await bebug("check", 1, /NO KEEP +net/, /`bebug verify net`/);
    await bebug(
      "verify net",
      0,
      /^\+only=9 hits=0 Be brief\.$/m,
      /^fresh .*3\/3 .*3\/3/m,
      /^no clear change$/m,
    );
    await bebug("check", 0, /keep +net/);
    team.commit("Shorten the reviews");

    team.commit("Load part 9", { "lib/part9.rb": client("part9").replace(", timeout: 7", "") });
    const fix = team.commit("Stop part 9 from hanging", { "lib/part9.rb": client("part9") });
    await bebug(`journal add --fix ${fix} --class no-deadline`, 0);
    await bebug("check", 1, /UNTRIAGED/, /`bebug journal triage \S+`/);
    await bebug("journal triage", 1, /missed/i, /RETUNE 1 of 2/);

    // Neither edit finds the escaped defect, whatever it does on the other cases.
    team.pass("only=9 hits=0 Look harder.");
    await bebug("verify net", 1, /RETUNE 2 of 2/);
    team.pass("only=9 hits=1");
    await bebug("verify net", 1, /DROP/);
    await bebug("check", 1, /`bebug retire net`/);

    await bebug("retire net", 0, /two edits did not help/);
    assert.equal(team.read(".bebug/bebug.yaml"), CONFIG);
    team.write({ ".bebug/passes/net.md": null });
    await bebug("check --against HEAD", 0);
    await bebug("status", 0, /retired \(drop\)/);
  });

  test("two branches that each calibrate merge with no conflict, and their failures add up", async () => {
    // The edits touch different lines, so only the records could conflict.
    const charter = (first, last) => `${first}\n\nLook.\n\n${last}`;
    const team = gateTeam({ charter: charter("First.", "Last.") });
    const bebug = commandLine(team);
    team.config("profiles: { default: [net] }\n");
    await team.calibrate();
    const base = team.commit("Review with net");
    for (const [branch, text] of [
      ["left", charter("hits=0", "Last.")],
      ["right", charter("First.", "hits=1")],
    ]) {
      team.git("checkout", "--quiet", "-b", branch, base);
      team.pass(text);
      await bebug("calibrate net", 1, /RETUNE 1 of 2/);
      team.commit(`Edit on the ${branch}`);
    }
    team.git("merge", "--no-edit", "left");
    const { json } = await team.bebug("check", "--json", "--against", base);
    assert.deepEqual(
      [json.passes[0].verdict, json.passes[0].retunes, json.problems.length],
      ["undecided", 2, 1],
    );
    await bebug("calibrate net", 1, /DROP/, /3 revisions have failed/);
  });
});
