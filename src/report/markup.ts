// Builds HTML and XML in which other people's text is always escaped.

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
  let source = parts[0] as string;
  for (let index = 0; index < contents.length; index++)
    source += sourceOf(contents[index]) + parts[index + 1];
  return new Markup(source);
}

function sourceOf(content: Content): string {
  if (typeof content === "string") return escaped(content);
  if (content instanceof Markup) return content.source;
  if (typeof content === "number") return `${content}`;
  let source = "";
  for (const one of content || []) source += sourceOf(one);
  return source;
}

function escaped(text: string): string {
  // Most text is printable ASCII, which needs no cleaning. XML cannot hold U+FFFE or U+FFFF.
  const clean = /[^ -~\n\t]/.test(text) ? plain(text).replace(/[\ufffe\uffff]/g, "\ufffd") : text;
  if (!/[&<>"]/.test(clean)) return clean;
  return clean
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll('"', "&quot;");
}
