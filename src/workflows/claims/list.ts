// Gives passes their claims: has the author read those that have none, and saves what it says.

import type { Session } from "../../calls/session.ts";
import type { Claim } from "../../model/claim.ts";
import type { RunnerSettings } from "../../model/instrument.ts";
import type { Pass } from "../../model/pass.ts";
import { oneLine } from "../../model/wording.ts";
import { escapeRegExp } from "../../probes/template.ts";
import { saveClaims, saveProbe } from "../../workspace/claims.ts";
import { loadPass } from "../../workspace/passes.ts";
import { shown } from "../../workspace/text-file.ts";
import { type Reading, readClaims } from "./read.ts";

export interface Unread {
  pass: Pass;
  author: RunnerSettings;
}

/** Every class costs four reviews a case, and all of them have to be caught. */
const MOST_CLASSES = 3;

/** How many of the charters have no answer on record. It makes no call. */
export async function callsToRead(session: Session, unread: readonly Unread[]): Promise<number> {
  const answers = await Promise.all(
    unread.map(({ pass, author }) => readClaims(session, pass, author, undefined)),
  );
  return answers.filter(({ state }) => state !== "answered").length;
}

/** Returns the paths of the probes that it wrote. A pass whose answer is still to come is left as it is. */
export async function listClaims(session: Session, unread: readonly Unread[]): Promise<string[]> {
  const spend = async (): Promise<void> => undefined;
  const answers = await Promise.all(
    unread.map(({ pass, author }) => readClaims(session, pass, author, spend)),
  );
  const written = new Map<string, string>();
  for (const [index, answer] of answers.entries()) {
    const { pass } = unread[index] as Unread;
    if (answer.state === "unusable")
      session.note(`The claims of ${pass.id} were not read: ${answer.why}.`);
    // A call takes long enough for somebody to edit the file meanwhile.
    if (answer.state === "answered")
      save(session, loadPass(session.workspace, pass.path), answer.value, written);
  }
  return [...written.values()].map(shown);
}

function save(
  { workspace, probes }: Session,
  pass: Pass,
  reading: Reading,
  written: Map<string, string>,
): void {
  if (pass.claims) return;
  const classes = [...new Set(reading.claims.flatMap((claim) => claim.class ?? []))];
  for (const { class: name, defect, guide, mentions } of reading.newClasses) {
    if (!classes.includes(name) || probes.has(name) || written.has(name)) continue;
    const probe = {
      class: name,
      // A probe's defect is a template, and a model's text has to stay text.
      defect: oneLine(defect).replace(/\{(?=\{)/g, "{ "),
      mentions: mentions.map((words) => escapeRegExp(oneLine(words))).filter(Boolean),
      guide: oneLine(guide),
    };
    written.set(name, saveProbe(workspace, probe, oneLine(pass.id)));
  }
  const claims = reading.claims.map(
    ({ says, class: name, why }): Claim => ({
      says: oneLine(says),
      ...(name === null ? { why: oneLine(why ?? "no defect can test this") } : { class: name }),
    }),
  );
  saveClaims(
    pass.path,
    claims,
    pass.revision.catches.length === 0 ? classes.slice(0, MOST_CLASSES) : undefined,
  );
}
