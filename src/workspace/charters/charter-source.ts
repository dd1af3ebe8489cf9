// A charter as it was read from its file, before its companions and warnings are worked out.

import type { Fields } from "./frontmatter.ts";

/** A charter's text and where it stands. */
export interface CharterSource {
  text: string;
  path: string;
  /** The line of the file on which `text` starts. */
  line: number;
  /** The entry that holds it, in a file of several charters. */
  entry?: string;
  /** What its own tool is told about it. */
  fields?: Fields;
  /** Patterns that narrow its own globs; `!` excludes. */
  filters?: string[];
  notes?: string[];
}
