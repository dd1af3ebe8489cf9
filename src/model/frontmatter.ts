// Splits the frontmatter off a Markdown file, and a list out of its text.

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
    /^(\s*---[ \t]*\n)([\s\S]*?)(?<=\n)---[ \t]*(?:\n|$)/.exec(text) ?? [];
  // Prose between two rules is no frontmatter.
  const real =
    yaml !== undefined && (/^\s*(\{|["']?[\w-]+["']?[ \t]*[:=])/m.test(yaml) || !yaml.trim());
  const body = text.slice(real ? head.length : 0).replace(/^(?:[ \t]*\n)+/, "");
  const lineAfter = (prefix: string): number => prefix.split("\n").length;
  return {
    frontmatter: real ? { text: yaml, firstLine: lineAfter(lead) } : null,
    body: body.trimEnd(),
    bodyLine: lineAfter(text.slice(0, text.length - body.length)),
  };
}

/** The items of a list that is written on one line with commas, or on a line each. */
export function itemsIn(text: string): string[] {
  const items = text.replace(/^\[(.*)\]$/s, "$1").match(/(?:\([^()]*\)|\{[^{}]*\}|[^,\n])+/g);
  return (items ?? []).map((item) => item.replace(/^[\s"']+|[\s"']+$/g, "")).filter(Boolean);
}
