import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cleanEnv, PROGRAM } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";
import { escapeWithAuthor } from "./journal/support.ts";

const GUIDE = readFileSync(new URL("../../docs/guide.md", import.meta.url), "utf8");
const COMMANDS = [...GUIDE.matchAll(/^```sh\n([^`]*)```$/gm)].flatMap(([, block]) =>
  block.trim().split("\n"),
);
const BEBUG = [process.execPath, ...PROGRAM].map((word) => `"${word}"`).join(" ");

const CHARTER = "Review the code. Does each request have a deadline?";
const agent = (name) =>
  `---\nname: ${name}\ndescription: Reviews code\n---\n${CHARTER} (${name})\n`;

/** A fixture that sees every lost deadline, but that of the prices only once it is told to look twice. */
function review({ system, task }) {
  const [, file] = /^\+\+\+ b\/(lib\/.*)/m.exec(task) ?? [];
  const sees =
    /^\+ +http\.get\(url\)$/m.test(task) && (file !== "lib/prices.rb" || system.includes("twice"));
  return sees && system.includes(CHARTER)
    ? `${file}:9: This request has no timeout.`
    : "No issues found.";
}

test("every command of the guide does what the guide says, in its order", async () => {
  const team = await escapeWithAuthor({ sites: 8 }, () => ({ pass: "network" }), {
    claims: () => ({
      claims: [{ says: "Does each request have a deadline?", class: "no-deadline" }],
    }),
    retune: () => ({
      why: "It looks once.",
      remedy: "question",
      edits: [{ search: "(network)", replace: "Look twice." }],
    }),
  });
  rmSync(join(team.root, ".bebug/passes"), { recursive: true });
  team.write({
    ".claude/agents/network.md": agent("network"),
    ".claude/agents/style.md": agent("style"),
  });
  const { url } = await modelServer(review);
  team.config(`runner: openai\nmodel: m\nbaseUrl: ${url}/v1\njudge: none\n${team.author.config}`);

  const results = new Map();
  for (const line of COMMANDS) {
    const options = { cwd: team.root, env: cleanEnv() };
    const result = await new Promise((resolve) =>
      exec(line.replace(/^bebug/, BEBUG), options, (error, stdout, stderr) =>
        resolve(`${error?.code ?? 0} ${stdout}${stderr}`),
      ),
    );
    results.set(line.replace(/ *#.*/, ""), result);
  }
  for (const [line, result] of results)
    assert.match(
      result,
      line === "bebug journal triage" ? /^1 .*MISSED/ : /^0 /,
      `${line}: ${result}`,
    );
  assert.match(results.get("bebug calibrate network --dry-run"), /the prompt.*about 4 calls/s);
  assert.match(results.get("bebug audit"), /bebug retire style/);
  assert.match(results.get("bebug verify network"), /fresh .*endless-wait.*commit the edit/s);
  assert.match(results.get("bebug check"), /Passed/);
});
