// A change as a reviewer gets it: staged commits, and sandboxes made from them.

import type { History } from "../git/history.ts";
import type { Case } from "../model/case.ts";
import type { SandboxShape } from "../model/instrument.ts";
import type { Revision } from "../model/pass.ts";
import { type Sandboxes, sandboxesOf } from "../sandbox/sandbox.ts";
import { type Staged, stage } from "../sandbox/stage.ts";

/** One change as a reviewer gets it: a case with its defect or, for the control, without. */
export interface Scene extends Sandboxes {
  staged: Staged;
}

export interface SceneSpec extends Omit<SandboxShape, "setup"> {
  case: Pick<Case, "id" | "commit" | "patch" | "message" | "onTop">;
  control: boolean;
  companions?: Revision["companions"];
}

export async function sceneOf(
  { history, hidden }: { history: History; hidden: readonly string[] },
  spec: SceneSpec,
): Promise<Scene> {
  const staged = await stage(history, { ...spec, hidden, overlay: spec.companions });
  return { staged, ...sandboxesOf(history, staged, spec.layout) };
}

/** The tree of a commit, with no change on top: for a question that is about no change. */
export function treeScene(session: Parameters<typeof sceneOf>[0], commit: string): Promise<Scene> {
  const kase = { id: "tree", commit, patch: "", onTop: true as const };
  return sceneOf(session, { case: kase, control: true, layout: "committed" });
}
