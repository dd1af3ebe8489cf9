import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { bebug } from "../../support/cli.ts";
import { makeRepo, tempFolder } from "../../support/repo.ts";
import { makeTeam, PROBE } from "../../support/team.ts";

function assertRefused({ code, stdout, stderr }, message) {
  assert.match(stderr, message);
  assert.doesNotMatch(stderr, /^\s+at |did not expect/m);
  assert.deepEqual([code, stdout], [2, ""]);
}

const pass = (keys) => ({ ".bebug/passes/net.md": `---\n${keys}\n---\nLook.\n` });
const BROKEN_RULE = PROBE.replace(
  / {2}- files.*/s,
  "  - language: typescript\n    rule: { kind: no_such_kind }\n    replace: x\n",
);

const FAULTS = {
  "an unknown pass": [{}, ["nett"], /no pass "nett".*Did you mean "net"/s],
  "an unknown probe": [{}, ["net", "--probe", "no-deadlin"], /Did you mean "no-deadline"/],
  "a class that the pass does not claim": [
    {},
    ["net", "--probe", "off-by-one"],
    /net claims no-deadline/,
  ],
  "an unknown class": [
    pass("catches: [droped-timeout]"),
    ["net"],
    /net\.md.*Did you mean "dropped-timeout"/s,
  ],
  "a bare charter without a class": [
    { "review.md": "Look.\n" },
    ["review.md"],
    /claims no class.*--probe/s,
  ],
  "broken YAML": [{ ".bebug/bebug.yaml": "hide: [a\nmodel: b\n" }, ["net"], /bebug\.yaml:\d/],
  "a misspelt key": [pass("catches: [no-deadline]\nruner: manual"), ["net"], /net\.md:3.*runner/s],
  "a rule that does not compile": [
    { ".bebug/probes/ruby-get.yaml": BROKEN_RULE },
    ["net"],
    /ruby-get\.yaml:\d/,
  ],
  "a missing program": [
    pass("catches: [no-deadline]\ncommand: [no-such-reviewer]"),
    ["net"],
    /no-such-reviewer/,
  ],
  "a missing key": [pass("catches: [no-deadline]"), ["net"], /ANTHROPIC_API_KEY/],
  "an unknown commit": [{}, ["net", "--commit", "--all"], /no commit "--all"/],
  "a shard out of range": [{}, ["net", "--shard", "3/2"], /such as 2\/4/],
  "no pass at all": [{}, [], /Name a pass: net/],
};

describe("one message, no call and no record for", { concurrency: 3 }, () => {
  for (const [name, [files, args, message]] of Object.entries(FAULTS)) {
    test(name, async () => {
      const team = makeTeam({ sites: 1 });
      team.write(files);
      assertRefused(await team.bebug("calibrate", ...args), message);
      assert.deepEqual([team.reviews(), team.records()], [0, []]);
    });
  }

  test("a folder that is no repository", async () => {
    const env = { GIT_CEILING_DIRECTORIES: "/" };
    assertRefused(
      await bebug(tempFolder(), ["calibrate", "gate"], env),
      /not in a git repository.*--repo/s,
    );
  });

  test("a repository without commits", async () => {
    assertRefused(await bebug(makeRepo().root, ["calibrate", "gate"]), /has no commits/);
  });

  test("an unknown finding", async () => {
    assertRefused(
      await makeTeam().bebug("label", "0123456789", "--as", "false"),
      /no finding or case "0123456789"/,
    );
  });
});
