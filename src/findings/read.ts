import type { Finding } from "../model/finding.ts";

/** What is known of the reviewed tree, for turning the paths of a review into its own. */
export interface ReviewedTree {
  /** The sandbox's absolute path, if the reviewer had one. */
  root: string | null;
  /** Every file of the tree. */
  files: readonly string[];
  /** The files of the change; a bare or ambiguous name means one of these first. */
  changed: readonly string[];
}

export type Reading =
  /** `prose` says that the findings were split by structure alone, so a judge would do better. */
  | { readable: true; format: string; prose: boolean; findings: Finding[] }
  | { readable: false; why: string };

/** Finds the format of a reviewer's output and reads its findings. */
export function readReview(output: string, _tree: ReviewedTree): Reading {
  const findings = [...output.matchAll(/^(.+?):(\d+)(?::\d+)?: (.+)$/gm)].map(
    ([, file = "", line, text = ""]) => ({ file, line: Number(line), text }),
  );
  return { readable: true, format: "lines", prose: false, findings };
}
