import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ledgerOf } from "../../../src/scoring/ledger.ts";
import { untriaged } from "../../../src/workflows/journal/untriaged.ts";
import { openStore } from "../../../src/workspace/records/store.ts";
import { openWorkspace } from "../../../src/workspace/workspace.ts";
import { scriptedAuthor } from "../../support/author.ts";
import { client, makeTeam } from "../../support/team.ts";

/** A team whose lib/prices.rb went in without a deadline on line 9, and was fixed later. */
export function makeEscape(options = {}) {
  const team = makeTeam({ sites: 1, ...options });
  const sound = client("prices").replace("timeout: 7", "timeout: DEADLINE");
  const culprit = team.commit("Load the prices", {
    "lib/prices.rb": sound.replace(", timeout: DEADLINE", ""),
  });
  team.commit("Describe the shop", { "README.md": "A small shop\n" });
  const fix = team.commit("Fix the request for prices, which could hang", {
    "lib/prices.rb": sound,
    "test/prices_test.rb": "assert_ends_in_time\n",
  });
  return { ...team, culprit, fix };
}

/** What the scripted author says of the fix of `makeEscape`. */
export function readingOf({ culprit }, more = {}) {
  return {
    why: "The request is new in that commit.",
    kind: "defect",
    introduced: culprit.slice(0, 10),
    sure: true,
    title: "The request has no deadline",
    defect: "A slow service stops the shop.",
    places: [{ file: "lib/prices.rb", code: "http.get(url)" }],
    class: "endless-wait",
    mentions: ["timeout", "c++"],
    pass: "net",
    ...more,
  };
}

/** `makeEscape` with a scripted author. `says(team)` changes its reading, and `answers` its other topics. */
export async function escapeWithAuthor(options = {}, says = () => ({}), answers = {}) {
  const team = makeEscape(options);
  const author = await scriptedAuthor({ fix: () => readingOf(team, says(team)), ...answers });
  team.config(author.config);
  return { ...team, author };
}

export async function untriagedIds(team) {
  const workspace = await openWorkspace(team.at);
  return untriaged(workspace, ledgerOf(openStore(workspace).records)).map(({ id }) => id);
}

/** The text of each entry, by its file's name. */
export function entryTexts({ root }) {
  const folder = join(root, ".bebug/journal");
  const names = readdirSync(folder).sort();
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

/** The prompts of a case's runs. */
export function promptsOf(team, caseId) {
  const runs = team.records().filter((record) => record.kind === "run" && record.case === caseId);
  const store = openStore({ dir: join(team.root, ".bebug") });
  return runs.map((run) => store.transcriptOf(run).sent.task);
}

/** For `assert.rejects`: an InputError whose message and advice together match. */
export function refusal(pattern) {
  return (error) => {
    if (error.name === "InputError" && pattern.test(`${error.message} ${error.advice}`))
      return true;
    throw error;
  };
}
