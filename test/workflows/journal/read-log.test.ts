import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, test } from "node:test";
import { importLog } from "../../../src/workflows/journal/import.ts";
import { modelServer } from "../../support/model-server.ts";
import { entryTexts, makeEscape, refusal } from "./support.ts";

const story = (fix) =>
  `Our year.\n\nIn spring the prices would hang, till ${fix} came.\n\nBe brief, reader.\n`;

async function reading(answer) {
  const team = makeEscape();
  const asked = [];
  const server = await modelServer((call) => {
    asked.push(call);
    return JSON.stringify(answer({ ...call, fix: team.fix }));
  });
  team.config(`author: { runner: openai, model: reader, baseUrl: ${server.url}/v1 }\n`);
  team.write({ "log.md": story(team.fix) });
  const run = (more) => importLog({ ...team.at, file: "log.md", ...more });
  return { team, asked, run, filed: () => existsSync(join(team.root, ".bebug/journal")) };
}

const hang = (more) => ({ entries: [{ from: 3, to: 3, title: "the prices would hang", ...more }] });

describe("a log of unknown structure", { concurrency: 3 }, () => {
  test("is refused where there is no author", async () => {
    const team = makeEscape();
    team.write({ "log.md": story(team.fix) });
    await assert.rejects(importLog({ ...team.at, file: "log.md" }), refusal(/no part.*author:/s));
  });

  test("is read by the author once, within the limits, and what it leaves out is listed", async () => {
    const { team, asked, run, filed } = await reading(({ fix }) => hang({ fix }));
    assert.equal((await run({ dryRun: true })).calls, 1);
    assert.equal((await run({ maxCalls: 0 })).readBy, null);
    assert.deepEqual([asked.length, filed()], [0, false]);
    const { readBy, entries, passedOver } = await run();
    assert.deepEqual([readBy, entries[0].fix], ["author", team.fix]);
    assert.deepEqual(
      passedOver.map(({ line }) => line),
      [1, 5],
    );
    assert.match(asked[0].task, /^<log-(\w+)>\n1: Our year.*<\/log-\1>/s);
    assert.deepEqual([(await run()).entries[0].created, asked.length], [false, 1]);
  });

  test("files nothing twice when the author words an entry anew", async () => {
    const { team, run } = await reading(({ task }) =>
      task.includes("More") ? hang({ from: 5, to: 5, title: "prices would" }) : hang(),
    );
    await run();
    team.write({ "log.md": `More.\n\n${story(team.fix)}` });
    await run();
    assert.equal(Object.keys(entryTexts(team)).length, 1);
  });

  const FALSE = {
    "words that the log lacks": () => hang({ detail: "no deadline" }),
    "words from other lines": () => hang({ title: "Be brief" }),
    "a piece of a hash": ({ fix }) => hang({ fix: fix.slice(0, 30) }),
    "lines that the log lacks": () => hang({ to: 40 }),
  };
  for (const [name, answer] of Object.entries(FALSE)) {
    test(`is not filed from an answer with ${name}`, async () => {
      const { run, filed } = await reading(answer);
      assert.deepEqual([(await run()).readBy, filed()], [null, false]);
    });
  }

  test("is read in pieces if it is long, each entry in one of them", async () => {
    const { team, asked, run } = await reading(({ task }) => ({
      entries: [...task.matchAll(/^(\d+): ## (.*)/gm)].map(([, line, title]) => ({
        from: Number(line),
        to: Number(line) + 1,
        title,
      })),
    }));
    const entry = (_, n) => `## It broke ${n} times\n${"word ".repeat(900)}`;
    team.write({ "log.md": Array.from({ length: 10 }, entry).join("\n") });
    assert.deepEqual([(await run()).entries.length, asked.length], [10, 2]);
  });

  test("exits 3 while its packet waits, and 0 when that is answered", async () => {
    const team = makeEscape();
    team.config("author: { runner: manual }\n");
    team.write({ "log.md": story(team.fix) });
    const first = await team.bebug("journal", "import", "log.md", "--json");
    assert.equal(first.code, 3);
    const [{ review }] = JSON.parse(first.stdout).waiting;
    writeFileSync(resolve(team.root, review), JSON.stringify(hang()));
    const { code, stdout } = await team.bebug("journal", "import", "log.md");
    assert.equal(code, 0);
    assert.match(stdout, /left out +log\.md:1 +Our year\. +the author does not mention it/);
  });
});
