import { plain } from "./terminal/screen.ts";

/** HTML or XML that bebug wrote. Only `markup` makes one, so any other string is text. */
class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type { Markup };

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** A template tag that escapes all it is given. Attributes must stand in double quotes. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  let source = "";
  for (const [index, part] of parts.entries()) source += part + sourceOf(contents[index]);
  return new Markup(source);
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "number") return `${content}`;
  if (!content) return "";
  if (typeof content !== "string")
    return content.reduce((all: string, one) => all + sourceOf(one), "");
  const text = plain(content);
  if (!/[&<>"\ufffe\uffff]/.test(text)) return text;
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll('"', "&quot;")
    .replace(/[\ufffe\uffff]/g, "\ufffd"); // XML has no way to write these.
}
