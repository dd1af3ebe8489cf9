import assert from "node:assert/strict";
import { test } from "node:test";
import { step } from "../../src/cli/stepper.ts";
import { calibrate, status } from "../../src/index.ts";
import { openLabelling } from "../../src/workflows/label/one-by-one.ts";
import { HOSTILE, reported, sayingEverywhere } from "../report/support.ts";
import { SITE, scriptedCase, scriptedPass } from "../support/scripted-records.ts";
import { makeTeam } from "../support/team.ts";

/** Presses the keys at an 80 by 24 terminal. `screens[n]` is what it shows after n of them. */
async function press(at, keys) {
  const screens = [];
  const labelled = await step(await openLabelling(at), {
    keys,
    screen: () => ({ width: 80, height: 24, colour: false }),
    draw: (lines) => screens.push(lines.join("\n")),
  });
  return { screens, labelled };
}

async function undecided() {
  const team = makeTeam({ charter: "wrong=2" });
  await calibrate({ ...team.at, passes: ["net"] });
  return team;
}

test("a key labels the finding beside its code, and the verdict follows", async () => {
  const team = await undecided();
  const { screens, labelled } = await press(team.at, ["f", "v", "q"]);
  assert.match(
    screens[0],
    /^net {2}UNDECIDED .*\n2 findings left.*> +1 │ class Client\n.*Complaint 1/s,
  );
  assert.match(screens[1], /3\/9 false.*Complaint 2/s);
  assert.match(screens[2], /last one.* is valid\. net: UNDECIDED → keep\.$/s);
  assert.equal(labelled, 2);
  assert.equal((await status(team.at)).passes[0].verdict, "keep");
});

test("undo goes back over labels and skips, and leaves no trace of a keep given by mistake", async () => {
  const team = await undecided();
  const before = team.records();
  const { screens, labelled } = await press(team.at, ["s", "v", "u", "u", "v", "v", "u", "u", "u"]);
  assert.match(screens[1], /Complaint 2/);
  assert.match(screens[4], /Complaint 1/);
  assert.match(screens[8], /Complaint 1.*Undone\. net: keep → UNDECIDED\.$/s);
  assert.equal(labelled, 0);
  assert.deepEqual(team.records(), before);
});

test("off a terminal it lists the findings with ids that --as takes", async () => {
  const team = await undecided();
  const { stdout, code } = await team.bebug("label");
  const ids = stdout.match(/^\w{10}(?= {2}net: lib\/part3.rb:1 Complaint)/gm);
  assert.deepEqual([code, ids.length], [0, 2]);
  assert.equal((await team.bebug("label", "--as", "valid")).code, 2);
  await team.bebug("label", ids[0], "--as", "valid");
  const { json } = await team.bebug("label", "--json");
  assert.deepEqual(
    json.unjudged.map(({ id, tips }) => [id, tips]),
    [[ids[1], false]],
  );
});

const passSaying = (pass, texts) =>
  scriptedPass({
    pass,
    cases: [scriptedCase({ name: pass })],
    charters: ["Look."],
    review: (_, slot) => [
      ...(slot > 0 ? [{ line: SITE, text: "No timeout." }] : []),
      ...(texts[slot] ?? []).map((text) => ({ line: 1, text })),
    ],
  });

test("findings that can tip a verdict come first, and a clean control's are not asked about", async () => {
  const { root } = await reported([
    ...passSaying("a-kept", [["of the control"], ["harmless"]]),
    ...passSaying("b-open", [[], ["one", "two"]]),
  ]);
  assert.deepEqual(
    (await openLabelling({ repo: root })).unjudged().map(({ text, tips }) => [text, tips]),
    [
      ["one", true],
      ["two", true],
      ["harmless", false],
    ],
  );
});

test("a long finding scrolls between the verdict and the keys", async () => {
  const long = Array.from({ length: 40 }, (_, index) => `Line ${index + 1}.`).join("\n");
  const { root } = await reported(passSaying("long", [[], [long]]));
  const { screens } = await press({ repo: root }, ["space", "space", "space", "space"]);
  assert.deepEqual(new Set(screens.map((screen) => screen.split("\n").length)), new Set([24]));
  assert.match(screens[0], /The repository has no such line.*↓ more/s);
  assert.match(screens[4], /^long.*Line 40\.\n─+\n\[h\]it.*\[q\]uit\n$/s);
});

test("other people's text sends no escape sequence while a person labels", async () => {
  const { root } = await reported(sayingEverywhere(HOSTILE));
  const { screens } = await press({ repo: root }, ["space", "f", "f", "u"]);
  assert.match(screens.join(""), /<script>/);
  assert.doesNotMatch(screens.join(""), /[^\P{Cc}\n\t]|\u202e/u);
});
