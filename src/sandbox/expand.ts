// Fills in a charter's placeholders and git commands, as a coding agent would.

import { join } from "node:path";
import type { History } from "../git/history.ts";
import type { Layout } from "../model/instrument.ts";
import { makeScratch, removeScratch } from "../system/scratch.ts";
import { answer, readGitLine } from "./git-line.ts";
import { sandboxesOf } from "./sandbox.ts";
import type { Staged } from "./stage.ts";

// These patterns run over whole files from the repository. None may search to the end of the text,
// fail, and start again a little further on.

/** !`command`, or a block fenced with ```!. */
const SHELL = /(?<=^|\s)!`([^`\n]+)`|^```![ \t]*\n((?:(?!\n```)[\s\S])*?)\n```$/gm;
/** A fence is taken whole, also in a list or a quotation. */
const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(`{3,}(?![^`\n]*`)|~{3,}(?!~))/;
/** A block or a span. As in CommonMark, a block that is never closed runs to the end. */
const CODE = new RegExp(`${FENCE.source}[^]*?(?:^[ \\t>]*\\1|(?![^]))|\`[^\`\\n]+\``);
const FOLDER =
  /(?:\$\{?CLAUDE_(?:PROJECT_DIR|SKILL_DIR|PLUGIN_ROOT)\}?|\$\{workspaceFolder\}|\{baseDir\})(?=\/)/g;
const EDITOR: Record<string, string> = {
  selection: "this change",
  selectedText: "this change",
  file: "the changed files",
  workspaceFolder: "this repository",
};

/** The charter as it reads when it is called with no arguments, at the repository's root. */
export function withoutPlaceholders(charter: string): string {
  // In a code sample, the same spelling is a shell's or a template's own variable.
  const editor = new RegExp(`${CODE.source}|\\$\\{(${Object.keys(EDITOR).join("|")})\\}`, "gm");
  return withFolders(charter)
    .replace(/\$ARGUMENTS\b(\[\d+\])?|\$\{ARGUMENTS(?::-([^{}]*))?\}/g, "$2")
    .replace(editor, (whole, _fence, name = "") => EDITOR[name] ?? whole);
}

/** All that is filled in for an agent, which takes no arguments and runs no command. */
export function withFolders(charter: string): string {
  return charter.replace(FOLDER, ".");
}

/** As Claude Code reads rules: a comment that starts a line goes, unless it is in a code block. */
export function withoutComments(markdown: string): string {
  const comment = new RegExp(`${CODE.source}|^<!--[^]*?(?:-->\\n*|(?![^]))`, "gm");
  return markdown.replace(comment, (found) => (/^<!--.*-->\n*$/s.test(found) ? "" : found));
}

/** The text without its code blocks and code spans. */
export function proseOf(markdown: string): string {
  return markdown.replace(new RegExp(CODE.source, "gm"), " ");
}

/** The shell lines whose output a charter asks to have put in their place. */
export function shellLines(charter: string): string[] {
  return [...withoutPlaceholders(charter).matchAll(SHELL)].map(([, a, b]) => a ?? b ?? "");
}

export function refusedCommands(charter: string): string[] {
  return [...new Set(shellLines(charter))].filter((line) => !readGitLine(line));
}

/** Fills in placeholders and answers read-only git commands. Any other command stays as text. */
export async function expand(
  charter: string,
  history: History,
  staged: Staged,
  layout: Layout,
): Promise<string> {
  const text = withoutPlaceholders(charter);
  const lines = [...new Set(shellLines(charter))].flatMap((written) => {
    const line = readGitLine(written);
    return line ? [{ written, line }] : [];
  });
  if (lines.length === 0) return text;

  const answers = new Map<string, string>();
  const scratch = makeScratch();
  const sandboxes = sandboxesOf(history, staged, layout);
  try {
    const sandbox = join(scratch, "repo");
    await sandboxes.layOut(sandbox);
    for (const { written, line } of lines) answers.set(written, await answer(line, sandbox));
  } finally {
    await Promise.all([sandboxes.release(), removeScratch(scratch)]);
  }
  return text.replace(SHELL, (whole, a, b) => answers.get(a ?? b) ?? whole);
}
