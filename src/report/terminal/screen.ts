// Colours and folds text for a terminal, and takes control characters out of it.

import { stripVTControlCharacters, styleText } from "node:util";

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** What the terminal, or the pipe, can show. */
export interface Screen {
  width: number;
  colour: boolean;
}

const ACTIVE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Other people's text, with nothing left in it that a terminal would act on. */
export function plain(text: string): string {
  if (text.search(ACTIVE) < 0) return text;
  return stripVTControlCharacters(text)
    .replace(/\r(?=\n|$)/g, "")
    .replace(ACTIVE, "\ufffd");
}

export function paint({ colour }: Screen, style: Style | Style[], text: string): string {
  return colour && text ? styleText(style, text, { validateStream: false }) : text;
}

/** Plain text folded at spaces. `lead` opens the first line, and the others line up under its end. */
export function fold({ width }: Screen, lead: string, text: string): string {
  const indent = " ".repeat(stripVTControlCharacters(lead).length);
  const lines = plain(text)
    .split("\n")
    .flatMap((paragraph) => {
      const folded: string[] = [];
      // A quoted command stays on one line, to be copied.
      for (const word of paragraph.match(/\s*(?:[^\s`]*`[^`]*`\S*|\S+)/g) ?? [""]) {
        const last = folded.at(-1);
        if (last !== undefined && indent.length + last.length + word.length <= width)
          folded[folded.length - 1] = last + word;
        else folded.push(last === undefined ? word : word.trimStart());
      }
      return folded;
    });
  return lead + lines.join(`\n${indent}`);
}

export function paintDiff(screen: Screen, diff: string): string {
  const styleOf = (line: string): Style | undefined =>
    /^(diff |--- |\+\+\+ |@@)/.test(line)
      ? "dim"
      : line[0] === "+"
        ? "green"
        : line[0] === "-"
          ? "red"
          : undefined;
  return plain(diff)
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => {
      const style = styleOf(line);
      return style ? paint(screen, style, line) : line;
    })
    .join("\n");
}
