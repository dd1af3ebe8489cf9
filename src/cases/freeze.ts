// Freezes an edit as a case, with an id that depends on the edit alone.

import { type FileChange, makePatch, originalSpan, readPatch } from "../git/patch.ts";
import type { Case } from "../model/case.ts";
import { hashOf } from "../model/hash.ts";

type Unfrozen = Omit<Case, "id" | "patch" | "controlAnchors">;

/** Makes a case of an edit. Its id is the same wherever and whenever the same edit is made. */
export function freeze(content: Unfrozen, changes: readonly FileChange[]): Case {
  const patch = makePatch(changes);
  const files = readPatch(patch);
  const id = hashOf([content.commit, content.probe, content.class, patch, content.listed], 10);
  return {
    id,
    ...content,
    patch,
    controlAnchors: content.anchors.map((anchor) => originalSpan(files, anchor)),
  };
}

/** Whether two cases are the same edit of the same code, however it was moved or formatted. */
export function repeats(a: Case, b: Case): boolean {
  const edit = ({ patch }: Case): string =>
    (patch.match(/^(?!--- |\+\+\+ )[-+].*/gm) ?? []).join("").replace(/[\s"']/g, "");
  return a.defect === b.defect && edit(a) === edit(b);
}

export function subjectOf(message: string): string {
  return message.trim().split(/\r?\n/, 1)[0] ?? "";
}
