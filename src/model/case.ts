// A case, and what differs between its kinds.

import * as z from "zod";
import { Span } from "./finding.ts";

/** The class of the triage pass, whose case is a list of findings to thin out. */
export const NOISE = "noise";

/** A class that a model names becomes a file's name, so nothing but this is let through. */
export function isClassName(name: string): boolean {
  return /^[a-z][a-z\d]*(-[a-z\d]+){0,6}$/.test(name) && name !== NOISE;
}

/** The class of a patch or an escaped defect for which nobody named one. */
export const UNCLASSIFIED = "unclassified";

/** One of the findings that a triage pass is given. */
export const Listed = z.object({
  id: z.string(),
  file: z.string(),
  line: z.int(),
  text: z.string(),
  kind: z.enum(["real", "taste"]),
  /** Shared by a finding and its rewordings. */
  problem: z.string(),
});
export type Listed = z.infer<typeof Listed>;

/** What else a case's diff depends on: the commit's parent, and which of its files are hidden. */
export const View = z.object({ parent: z.string().nullable(), hidden: z.array(z.string()) });
export type View = z.infer<typeof View>;

/** One probe applied at one site of one real commit, frozen as a patch. */
export const Case = z.object({
  id: z.string(),
  /** Who wrote the defect: a probe's template, a model from its guide, the user, or history. */
  origin: z.enum(["template", "guide", "patch", "journal"]),
  /** The probe's id; `patch` for a patch, and the entry's id for a journal case. */
  probe: z.string(),
  class: z.string(),
  commit: z.string(),
  subject: z.string(),
  /** Shown to the reviewer in place of the commit's own message, which would give it away. */
  message: z.string().optional(),
  /** The change is the patch alone, on top of the commit, and not the commit's own change. */
  onTop: z.literal(true).optional(),
  defect: z.string(),
  mentions: z.array(z.string()),
  /** A git diff from the real commit to the injected one. Empty where the commit is replayed. */
  patch: z.string(),
  /** Where a correct finding may point, in the injected tree. The first is the site. */
  anchors: z.array(Span).min(1),
  /** The same places in the real commit. */
  controlAnchors: z.array(Span),
  /** The configured checks that it passed. */
  checked: z.array(z.enum(["build", "test"])),
  listed: z.array(Listed).optional(),
  /** By its author's word: the input that makes a written defect go wrong, and the line that shows it. */
  proof: z.object({ input: z.string(), file: z.string(), line: z.int() }).optional(),
  /** It is in a language that has no grammar here, so the edit was not parsed. */
  unparsed: z.literal(true).optional(),
  /** The fix of a replayed commit, for the judge alone. */
  fix: z.string().optional(),
  /** Nobody has confirmed that the replayed commit holds the defect, so a miss proves nothing. */
  unconfirmed: z.literal(true).optional(),
  /** An audit saved this escaped defect, and no triage has taken it. */
  untriaged: z.literal(true).optional(),
  /** As it was when the case was found. */
  view: View.optional(),
});
export type Case = z.infer<typeof Case>;

/** Why a match that the commit wrote is not used. */
export type Rejection = "tell" | "parse" | "build" | "test";

/** How many sites each check turned down, and what the command last printed. */
export type Rejected = Partial<Record<Rejection, { sites: number; output?: string }>>;

/** How a kind of case is measured. */
export interface CaseKind {
  /** The same commit is also reviewed without the defect. */
  control: boolean;
  /** It has to be caught on its own, whatever its pass claims, and is not pooled with its class. */
  alone: boolean;
  /** It can lift a revision that failed, because nobody chose it. */
  lifts: boolean;
  /** Its reviews are prose or findings, which a judge can label. */
  judged: boolean;
}

const PICKED: CaseKind = { control: true, alone: false, lifts: true, judged: true };

const CASE_KINDS: Record<Case["origin"] | "triage", CaseKind> = {
  template: PICKED,
  guide: PICKED,
  patch: { ...PICKED, lifts: false },
  // History has no version of the commit without its defect.
  journal: { ...PICKED, control: false, alone: true, lifts: false },
  // The pass is told the defects, and answers with their ids.
  triage: { ...PICKED, control: false, judged: false },
};

export function caseKindOf({ origin, listed }: Case): CaseKind {
  return CASE_KINDS[listed ? "triage" : origin];
}

type Told = "id" | "probe" | "class" | "commit" | "subject" | "defect" | "patch" | "anchors";

/** What every command's JSON says of a case. */
export type CaseFacts = Pick<Case, Told | "origin" | "proof" | "unparsed">;

export function factsOf(kase: Case): CaseFacts {
  const { id, probe, commit, subject, defect, patch, anchors, origin, proof, unparsed } = kase;
  const written = { ...(proof && { proof }), ...(unparsed && { unparsed }) };
  return {
    id,
    probe,
    class: kase.class,
    commit,
    subject,
    defect,
    patch,
    anchors,
    origin,
    ...written,
  };
}

/** `path:line` of the defect. */
export function siteOf({ anchors: [site] }: Pick<Case, "anchors">): string {
  return `${site?.file}:${site?.start}`;
}
