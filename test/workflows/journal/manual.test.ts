import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseEntry } from "../../../src/workspace/journal.ts";
import { makeEscape } from "./support.ts";

const PAGE = readFileSync(new URL("../../../docs/triage.md", import.meta.url), "utf8");
const blocks = (language) =>
  [...PAGE.matchAll(new RegExp(`^\`\`\`${language}\n([^\`]*)\`\`\`$`, "gm"))].map(([, one]) => one);

test("the page's commands take a fix to an answer", async () => {
  const team = makeEscape();
  team.pass("hits=0", "", "ops");
  team.write({ "docs/escapes.md": "| Defect | Fix |\n|-|-|\n| Totals drift | |\n" });
  const printed = [];
  for (const line of blocks("sh").join("").trim().split("\n")) {
    const { code, stdout } = await team.bebug(...line.replace(/ *#.*/, "").split(" ").slice(1));
    printed.push(`${code} ${stdout}`);
  }
  const [added, triaged, imported, mined] = printed;
  assert.match(added, /^0 Wrote .bebug\/journal\/2023-11-14-.*Load the prices.*lib\/prices.rb:9/s);
  assert.match(triaged, /^1 2023-11-14-.*MISSED.*bebug retune ops.*RETUNE 1 of 2/s);
  assert.match(imported, /^0 NEEDS FIX {2}.bebug\/journal\/undated-totals-drift.md/);
  assert.match(mined, /^0 Found no new fix/);
});

test("the page's entry is valid", () => {
  const { pass, defect } = parseEntry("example", "example.md", blocks("markdown")[0]);
  assert.equal(pass, "ops");
  assert.match(defect, /^The request .* for ever\.$/);
});
