export interface Markdown {
  /** Null if the file has none. */
  frontmatter: { text: string; firstLine: number } | null;
  body: string;
  /** The line of the file on which `body` starts. */
  bodyLine: number;
}

/** Splits text whose lines end in `\n`. */
export function splitFrontmatter(text: string): Markdown {
  const [head = "", lead = "", yaml] =
    /^(\s*---[ \t]*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(text) ?? [];
  const body = text.slice(head.length).replace(/^(?:[ \t]*\n)+/, "");
  const lineAfter = (prefix: string): number => prefix.split("\n").length;
  return {
    frontmatter: yaml === undefined ? null : { text: yaml, firstLine: lineAfter(lead) },
    body: body.trimEnd(),
    bodyLine: lineAfter(text.slice(0, text.length - body.length)),
  };
}
