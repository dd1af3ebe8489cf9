// `claims`: lists what a charter claims, with a class for each claim.

import {
  type Session,
  type SessionOptions,
  withLockedSession,
  withSession,
} from "../../calls/session.ts";
import { InputError } from "../../model/errors.ts";
import type { Pass } from "../../model/pass.ts";
import { costOfUnasked } from "../../plan/cost.ts";
import { commandLine } from "../../report/commands.ts";
import type { ClaimsResult } from "../../report/terminal/claims.ts";
import { placedClaims } from "../../workspace/claims.ts";
import { loadPass, ownCopyOf } from "../../workspace/passes.ts";
import { authorOf } from "../../workspace/settings.ts";
import { shown } from "../../workspace/text-file.ts";
import { passForCharter } from "../init/write.ts";
import { callsToRead, listClaims } from "./list.ts";

export interface ClaimsOptions extends SessionOptions {
  /** The pass's id, or a charter's path. */
  pass: string;
  /** Say how many calls it would make; make none, and write nothing. */
  dryRun?: boolean;
}

/** The author is asked only if the pass's file lists no claims, so a person's edits stay. */
export function claims(options: ClaimsOptions): Promise<ClaimsResult> {
  return (options.dryRun ? withSession : withLockedSession)(options, async (session) => {
    const { workspace, calls } = session;
    let pass = loadPass(workspace, options.pass);
    let [probes, wouldCall]: [string[], number] = [[], 0];
    if (!pass.claims) {
      const author = authorOf(workspace.config, pass) ?? refuseWithoutAuthor(session, pass);
      wouldCall = await callsToRead(session, [{ pass, author }]);
      if (!options.dryRun) {
        if (wouldCall > 0) await calls.prepare(author);
        if (pass.bare) pass = passForCharter(session, pass);
        if (pass.builtIn) pass = ownCopyOf(workspace, pass);
        probes = await listClaims(session, [{ pass, author }]);
        pass = loadPass(workspace, pass.path);
      }
    }
    const listed = pass.claims && placedClaims(pass);
    if (listed?.some(({ line }) => line === null)) {
      session.note(
        `The charter no longer has the words of every claim. Correct them in ${shown(pass.path)}, or delete \`claims\` there to have it read again.`,
      );
    }
    const { catches } = pass.revision;
    return {
      formatVersion: 1,
      pass: pass.id,
      path: shown(pass.path),
      claims: listed ?? null,
      catches,
      probes,
      next: commandLine(options, ...(listed ? ["onboard", pass.id] : ["claims", pass.id])),
      waiting: calls.waiting,
      ...calls.spent,
      ...(options.dryRun && {
        dryRun: true,
        calls: wouldCall,
        cost: costOfUnasked(session),
      }),
    };
  });
}

function refuseWithoutAuthor({ workspace, probes }: Session, { id }: Pass): never {
  throw new InputError(
    `There is no author to read the claims of ${id}.`,
    `Name a model in ${shown(workspace.configPath)}, such as \`author: { model: opus }\` or \`author: { runner: manual }\`. Or list its classes under \`catches\` yourself: ${probes.classes.join(", ")}.`,
  );
}
