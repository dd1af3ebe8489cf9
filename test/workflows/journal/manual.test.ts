import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { EntryFile } from "../../../src/model/journal.ts";
import { parseEntry } from "../../../src/workspace/journal.ts";
import { makeEscape } from "./support.ts";

const PAGE = readFileSync(new URL("../../../docs/journal.md", import.meta.url), "utf8");

test("with no author, the commands take a fix to an answer", async () => {
  const team = makeEscape();
  team.pass("hits=0", "", "ops");
  team.write({ "docs/escapes.md": "| Defect | Fix |\n|-|-|\n| Totals drift | |\n" });
  const run = async (...args) => {
    const { code, stdout } = await team.bebug("journal", ...args);
    return `${code} ${stdout}`;
  };
  assert.match(await run("mine"), /^0 \w{7} Fix the request.* likely/);
  const added = await run("add", "--fix", "HEAD", "--pass", "ops");
  assert.match(added, /^0 Wrote .bebug\/journal\/2023-11-14-.*Load the prices.*lib\/prices.rb:9/s);
  assert.match(await run("triage"), /^1 2023-11-14-.*MISSED.*bebug retune ops.*RETUNE 1 of 2/s);
  const imported = await run("import", "docs/escapes.md");
  assert.match(imported, /^0 NEEDS FIX {2}.bebug\/journal\/undated-totals-drift.md/);
  assert.match(await run("mine"), /^0 Found no new fix/);
});

test("the page's entry is valid, and the page names every key", () => {
  const [, example] = /^```markdown\n([^`]*)```$/m.exec(PAGE);
  const { pass, defect } = parseEntry("example", "example.md", example);
  assert.equal(pass, "ops");
  assert.match(defect, /^The request .* for ever\.$/);
  assert.deepEqual(
    Object.keys(EntryFile.shape).filter((key) => !PAGE.includes(`\`${key}\``)),
    [],
  );
});
