import { splitFrontmatter } from "./frontmatter.ts";
import { readTextFile } from "./text-file.ts";
import type { Workspace } from "./workspace.ts";

/** A pass's instructions, with what comes with them. */
export interface Charter {
  text: string;
  path: string;
  /** The line of the file on which `text` starts. */
  line: number;
  /** The files that it names, by the path at which the reviewer finds them. */
  companions: Record<string, string>;
  /** The model that its frontmatter asks for. */
  model?: string;
  notes: string[];
}

/** A charter that is a file of its own. Its frontmatter is another tool's, and no part of the text. */
export function readCharter(workspace: Workspace, path: string): Charter {
  const { body, bodyLine } = splitFrontmatter(readTextFile(path));
  return charterOf(workspace, { text: body, path, line: bodyLine });
}

/** A charter from its text, wherever that stands. */
export function charterOf(
  _workspace: Workspace,
  source: Pick<Charter, "text" | "path" | "line">,
): Charter {
  return { ...source, companions: {}, notes: [] };
}
