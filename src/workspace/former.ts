// How earlier releases read a charter and chose its model. A series that they began goes on that way,
// so that an upgrade takes no verdict away. Stored ids depend on this file, so it never changes.

import { type Pass, revisionOf } from "../model/pass.ts";
import type { PlanRecord } from "../model/records.ts";
import { claudeModel } from "./charters/charter.ts";
import type { CharterSource } from "./charters/charter-source.ts";
import { companionsOf } from "./charters/companions.ts";
import { filesOf, globsOf } from "./charters/files.ts";
import { type Defaults, TODAY } from "./settings.ts";
import { shown } from "./text-file.ts";
import type { Workspace } from "./workspace.ts";

const ALIASES = new Map([
  ["sonnet", "claude-sonnet-5-6"],
  ["opus", "claude-opus-5-6"],
  ["haiku", "claude-haiku-5-5"],
]);
const KNOWS_NO_EFFORT = /^claude-(3|(haiku|sonnet)-4(-5|-0|-2\d+|$)|opus-4(-0|-1|-2\d+|$))/;

export const FORMER: Defaults = {
  asked({ charterModel: written = "" }) {
    const model = claudeModel(written);
    if (/^(anthropic\/)?claude-[a-z\d-]+\s*($|[[(])/i.test(written)) return { model };
    if (/opusplan/i.test(written)) return { model: "opus" };
    return /fable/i.test(written) ? {} : { model: model?.replace(/(?<=[a-z]-\d+)$/, "-0") };
  },
  settle({ model: name = "sonnet", effort = "high" }, runner) {
    // The API takes no alias, so no series has one there.
    const known = runner === "anthropic" ? TODAY.settle({ model: name }, runner).model : name;
    const model = ALIASES.get(name.toLowerCase()) ?? known;
    return { model, effort: KNOWS_NO_EFFORT.test(model ?? "") ? undefined : effort };
  },
};

export function isFormer({ revision }: PlanRecord): boolean {
  return revision.origin === undefined;
}

export function howToUpgrade({ configPath }: Workspace, pass: Pass): string {
  const file = pass.bare || pass.builtIn ? configPath : pass.path;
  return `To move, set \`upgrade: true\` in ${shown(file)} and calibrate it.`;
}

/**
 * The pass with the revision that an earlier release measured, until it is edited or upgraded.
 * `named` are the `files` of the pass's own file.
 */
export function asFirstRead(
  workspace: Workspace,
  pass: Pass,
  charter: CharterSource,
  named?: string[],
): Pass {
  const recorded = (one: Pass): Pass => workspace.asRecorded?.(one) ?? one;
  const today = recorded(pass);
  const plans = workspace.plansOf?.(pass.id) ?? [];
  if (pass.upgrade || !plans.some(isFormer)) return today;

  const { id: _, skills, omitRules, maxTurns, agents, ...same } = pass.revision;
  const { files: companions } = companionsOf(workspace, charter, { anyCase: true });
  const files = named ?? formerFiles(workspace.repository.root, charter);
  const revision = revisionOf({ ...same, companions: Object.fromEntries(companions), files });
  const former = recorded({ ...pass, revision });
  const isIt = (plan: PlanRecord): boolean => plan.revision.id === former.revision.id;
  // Once a later revision is on record, an edit to one of its agents must not lead back to this one.
  const stays = plans.some(isIt) && plans.every((plan) => isFormer(plan) || isIt(plan));
  if (!stays || revision.id === pass.revision.id) return today;

  const lacks = Object.entries({
    "its agents": agents,
    "its skills": skills,
    omitClaudeMd: omitRules,
    maxTurns,
    "its path filters": `${files}` !== `${same.files}`,
  }).flatMap(([name, value]) => (value ? [name] : []));
  const how = lacks.length > 0 ? `without ${lacks.join(", ")}` : "with a misspelt companion";
  const note = `${pass.id} keeps the revision that it was measured as, ${how}. ${howToUpgrade(workspace, pass)}`;
  return { ...former, notes: [...former.notes, note] };
}

/** Any `!` meant all files, and no filter was read. */
function formerFiles(
  root: string,
  { filters: _, ...charter }: CharterSource,
): string[] | undefined {
  const negated = globsOf(root, charter).some((glob) => glob.startsWith("!"));
  return filesOf(
    root,
    negated ? { ...charter, fields: new Map([["alwaysapply", true]]) } : charter,
  );
}
