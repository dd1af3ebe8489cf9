// Gives passes their claims: has the author read those that have none, and saves what it says.

import type { Answered, Spend } from "../../calls/answers.ts";
import type { Session } from "../../calls/session.ts";
import type { Claim } from "../../model/claim.ts";
import type { RunnerSettings } from "../../model/instrument.ts";
import { uniqueBy } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import { oneLine } from "../../model/wording.ts";
import { saveClaims } from "../../workspace/claims.ts";
import { loadPass } from "../../workspace/passes.ts";
import { saveProbe } from "../../workspace/probe-write.ts";
import { shown } from "../../workspace/text-file.ts";
import { questionOf, type Reading, readClaims } from "./read.ts";

export interface Unread {
  pass: Pass;
  author: RunnerSettings;
}

/** Every class costs four reviews a case, and all of them have to be caught. */
const MOST_CLASSES = 3;
const MOST_CLAIMS = 12;

/** The answers by question. Charters with the same words are read once. */
async function readAll(
  session: Session,
  unread: readonly Unread[],
  spend: Spend,
): Promise<Map<string, Answered<Reading>>> {
  const asked = uniqueBy(unread, ({ pass }) => questionOf(pass)).map(
    async ({ pass, author }) =>
      [questionOf(pass), await readClaims(session, pass, author, spend)] as const,
  );
  return new Map(await Promise.all(asked));
}

/** How many of the charters have no answer on record. It makes no call. */
export async function callsToRead(session: Session, unread: readonly Unread[]): Promise<number> {
  const answers = await readAll(session, unread, undefined);
  return [...answers.values()].filter(({ state }) => state !== "answered").length;
}

/** Returns the paths of the probes that it wrote. A pass whose answer is still to come is left as it is. */
export async function listClaims(session: Session, unread: readonly Unread[]): Promise<string[]> {
  const answers = await readAll(session, unread, async () => undefined);
  const written = new Map<string, string>();
  for (const { pass } of unread) {
    const answer = answers.get(questionOf(pass)) as Answered<Reading>;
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
  const kept = uniqueBy(reading.claims, (claim) => `${claim.class} ${oneLine(claim.says)}`).slice(
    0,
    MOST_CLAIMS,
  );
  const classes = [...new Set(kept.flatMap((claim) => claim.class ?? []))];
  for (const probe of reading.newClasses) {
    const name = probe.class;
    if (!classes.includes(name) || probes.classes.includes(name) || written.has(name)) continue;
    written.set(name, saveProbe(workspace, probes, probe, `a claim of ${pass.id}`).path);
  }
  const claims = kept.map(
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
