// Collects the project's rule files, such as CLAUDE.md, and the files that they import.

import { posix } from "node:path";
import { type History, listTree } from "../git/history.ts";
import { itemsIn, splitFrontmatter } from "../model/frontmatter.ts";
import { compare } from "../model/hash.ts";
import { LIMITS } from "../model/limits.ts";
import type { Revision, Tool } from "../model/pass.ts";
import { decodeText } from "../system/encoding.ts";
import { fileFilter } from "../system/file-filter.ts";
import { proseOf, withoutComments } from "./expand.ts";
import type { Staged } from "./stage.ts";

// Files are read from the tree that the reviewer sees, so none is hidden or from a later commit.

export interface Attachment {
  path: string;
  text: string;
}

const CLAUDE = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const AGENTS = ["AGENTS.md", ".claude/AGENTS.md"];
const COPILOT = /^\.github\/instructions\/.+\.instructions\.md$/;
const MOST_HOPS = 4;
/** Punctuation after a path. Without the look-behind, a long run of it takes quadratic time. */
const CLOSING = /(?<![.,;:!?)*])[.,;:!?)*]+$/;

/** A rule file, and whether its frontmatter lets it apply to the change. */
interface Wanted {
  path: string;
  applies?(frontmatter: string): boolean;
}

/** The rules that the charter's own tool would add for this change, outermost first. */
export function rulesFor(
  history: History,
  staged: Staged,
  { origin, omitRules }: Pick<Revision, "origin" | "omitRules">,
): Promise<Attachment[]> {
  const wanted = ruleFiles(staged, origin?.tool ?? "none", omitRules);
  // Where the charter is a rule file itself, the tree holds an older text of it.
  return withImports(history, staged, wanted, { except: origin?.path });
}

function ruleFiles({ files, changed }: Staged, tool: Tool, omit = false): Wanted[] {
  const above = changed.flatMap((path) =>
    path.split("/").map((_, depth, parts) => parts.slice(0, depth).join("/")),
  );
  const folders = [...new Set(["", ...above].sort(compare))];
  const present = new Set(files);
  const inFolder = (folder: string, names: readonly string[]): Wanted[] =>
    names
      .map((name) => ({ path: posix.join(folder, name) }))
      .filter(({ path }) => present.has(path));
  const everywhere = (...names: string[]): Wanted[] =>
    folders.flatMap((folder) => inFolder(folder, names));
  const touches = (globs: string[], folder = ""): boolean =>
    changed
      .map((path) => posix.relative(`/${folder}`, `/${path}`))
      .filter((path) => !path.startsWith("../"))
      .some(fileFilter(globs));

  function forClaude(folder: string): Wanted[] {
    const own = inFolder(folder, CLAUDE);
    const rules = files.filter(
      (path) => path.startsWith(posix.join(folder, ".claude/rules/")) && path.endsWith(".md"),
    );
    // AGENTS.md only stands in for a CLAUDE.md.
    const standIn = own.length + inFolder("", CLAUDE).length === 0 ? inFolder(folder, AGENTS) : [];
    // omitClaudeMd drops what is loaded at the start, but not what comes with reading a file.
    const omitted = omit && folder === "";
    const applies = (frontmatter: string): boolean => {
      const globs = listUnder("paths", frontmatter);
      return globs.length > 0 ? touches(globs, folder) : !omitted;
    };
    return [...(omitted ? [] : [...own, ...standIn]), ...rules.map((path) => ({ path, applies }))];
  }

  function forCopilot(frontmatter: string): boolean {
    const globs = listUnder("applyTo", frontmatter);
    return (
      globs.length > 0 &&
      touches(globs) &&
      !listUnder("excludeAgent", frontmatter).includes("code-review")
    );
  }

  const common = (): Wanted[] => everywhere("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md");
  switch (tool) {
    case "bugbot":
      return everywhere(".cursor/BUGBOT.md");
    case "gemini":
      return everywhere("GEMINI.md");
    case "copilot":
      return [
        ...inFolder("", [".github/copilot-instructions.md"]),
        ...files
          .filter((path) => COPILOT.test(path))
          .map((path) => ({ path, applies: forCopilot })),
        ...common(),
      ];
    case "other":
      return common();
    default:
      return folders.flatMap(forClaude);
  }
}

/** Not read as YAML, which a glob that starts with an unquoted * is not. */
function listUnder(key: string, frontmatter: string): string[] {
  const [, value = ""] =
    new RegExp(`^${key}[ \\t]*:(.*(?:\\n(?!\\w).*)*)`, "m").exec(frontmatter) ?? [];
  return itemsIn(value.replace(/(?<=^|[ \t])#.*|^[ \t]*-[ \t]/gm, "").trim());
}

/** The files that a charter has attached: by `@path` or, in Gemini's, by `@{path}` of a file or folder. */
export function attachedBy(
  history: History,
  staged: Staged,
  charter: string,
): Promise<Attachment[]> {
  const braced = [...charter.matchAll(/@\{([^{}\n]+)\}/g)].flatMap(([, name = ""]) => {
    const named = posix.join(name.trim(), ".").replace(/\/$/, "");
    return staged.files.filter((path) => `${path}/`.startsWith(`${named}/`));
  });
  return withImports(
    history,
    staged,
    [...importsOf(charter), ...braced].map((path) => ({ path })),
  );
}

/** The paths that a text in `folder` imports with `@path`. */
export function importsOf(text: string, folder = "."): string[] {
  return [...proseOf(text).matchAll(/(?<=^|[\s(*])@(?![/~])((?:\\ |[^\s#])+)/g)].map(
    ([, path = ""]) => posix.join(folder, path.replaceAll("\\ ", " ").replace(CLOSING, "")),
  );
}

/** The files with all that they import, each once. One that is missing or not text is left out. */
async function withImports(
  history: History,
  staged: Staged,
  wanted: readonly Wanted[],
  /** For rule files, of which only the prose is sent. */
  rules?: { except?: string },
): Promise<Attachment[]> {
  if (!wanted.some(({ path }) => staged.files.includes(path))) return [];
  const entries = new Map((await listTree(history, staged.head)).map((e) => [e.path, e]));
  const attachments: Attachment[] = [];
  const seen = new Set([rules?.except]);

  async function visit({ path, applies }: Wanted, hops: number): Promise<void> {
    const entry = entries.get(path);
    if (!entry || seen.has(path) || hops > MOST_HOPS) return;
    seen.add(path);
    const bytes = await history.read(entry.id);
    const saved = bytes && bytes.length <= LIMITS.fileBytes ? decodeText(bytes) : null;
    const whole = saved?.replace(/\r\n?/g, "\n") ?? "";
    const folder = posix.dirname(path);
    if (entry.mode === "120000") return visit({ path: posix.join(folder, whole), applies }, hops);
    const isProse = /\.(md|markdown|txt)$/i.test(path);
    const { frontmatter, body } = splitFrontmatter(whole);
    // Another file may still import it.
    if (applies?.(frontmatter?.text ?? "") === false) return void seen.delete(path);
    const text = rules && isProse ? withoutComments(body) : whole;
    if (!text.trim()) return;
    if (!attachments.some((other) => other.text === text)) attachments.push({ path, text });
    if (!isProse) return;
    for (const imported of importsOf(text, folder)) await visit({ path: imported }, hops + 1);
  }

  for (const one of wanted) await visit(one, 0);
  return attachments;
}
