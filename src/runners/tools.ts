// The tools that the API runners offer a model. They only read, and only the sandbox.

import { readFile, realpath, stat } from "node:fs/promises";
import { resolve, sep } from "node:path";
import * as z from "zod";
import { isolated } from "../git/git.ts";
import { onlyReads, withPlainPaths } from "../git/read-only.ts";
import { codeOf } from "../model/errors.ts";
import { run } from "../system/process.ts";
import type { Request } from "./runner.ts";

interface Tool<Input> {
  description: string;
  input: z.ZodType<Input>;
  use(root: string, input: Input): Promise<string>;
}

export interface ToolResult {
  text: string;
  failed: boolean;
}

/** A mistake of the model's, which it is told about and can correct. */
class Refusal extends Error {}

const MOST_CHARACTERS = 60_000;
const MOST_LINES = 1000;
const LARGEST_FILE = 16 * 1024 * 1024;
const SEARCH_MS = 20_000;

const path = z.string().describe("A path from the repository's root.");

const tool = <Input>(definition: Tool<Input>): Tool<unknown> => definition as Tool<unknown>;

const TOOLS: Record<string, Tool<unknown>> = {
  read_file: tool({
    description: `Reads a text file, with line numbers; at most ${MOST_LINES} lines at a time.`,
    input: z.object({
      path,
      start_line: z.int().min(1).optional(),
      end_line: z.int().min(1).optional(),
    }),
    async use(root, { path, start_line: start = 1, end_line: end = Number.POSITIVE_INFINITY }) {
      const file = await inside(root, path);
      const info = await stat(file);
      if (!info.isFile()) throw new Refusal(`${path} is a folder; use list_files.`);
      const bytes = info.size > LARGEST_FILE ? null : await readFile(file);
      if (!bytes || bytes.includes(0)) throw new Refusal(`${path} is binary or too large to read.`);
      const lines = bytes.toString().replace(/\n$/, "").split("\n");
      const last = Math.min(end, lines.length, start + MOST_LINES - 1);
      const shown = lines.slice(start - 1, last).map((line, index) => `${start + index}\t${line}`);
      return [
        ...shown,
        ...(last < lines.length || start > last ? [`(the file has ${lines.length} lines)`] : []),
      ].join("\n");
    },
  }),
  search: tool({
    description: "Finds the lines that match a regular expression, as path:line:text.",
    input: z.object({
      pattern: z.string().min(1),
      path: path.describe("A folder, file or glob to search in.").optional(),
      ignore_case: z.boolean().optional(),
    }),
    async use(root, { pattern, path, ignore_case }) {
      const args = [
        "-n",
        "-I",
        ...(ignore_case ? ["-i"] : []),
        "-e",
        pattern,
        "--",
        await pathspec(root, path),
      ];
      // Not every git is built with Perl's expressions, which are the ones that models write.
      const found = await gitOutput(root, ["grep", "-P", ...args]).catch(() =>
        gitOutput(root, ["grep", "-E", ...args]),
      );
      return found || "No matches.";
    },
  }),
  list_files: tool({
    description: "Lists the files of the repository, or of one folder or glob.",
    input: z.object({ path: path.describe("A folder or glob.").optional() }),
    use: async (root, { path }) =>
      (await gitOutput(root, ["ls-files", "--", await pathspec(root, path)])) || "No files.",
  }),
};

const GIT = tool({
  description:
    "Runs a git command that only reads, such as log (also with -S, -G or -L), blame, show or diff. No shell reads the arguments.",
  input: z.object({
    args: z.array(z.string()).min(1).describe('Such as ["log", "-5", "--", "a.ts"].'),
  }),
  async use(root, { args }) {
    if (!onlyReads(args)) throw new Refusal("That command, option or path is not allowed.");
    return (await gitOutput(root, withPlainPaths(args))) || "No output.";
  },
});

/** Git is offered only where it tells the truth about the past. */
function toolsFor({ history }: Pick<Request, "history">): Record<string, Tool<unknown>> {
  return history ? { ...TOOLS, git: GIT } : TOOLS;
}

export function toolDefinitions(request: Pick<Request, "history">): {
  name: string;
  description: string;
  schema: Record<string, unknown>;
}[] {
  return Object.entries(toolsFor(request)).map(([name, { description, input }]) => {
    const { $schema: _, ...schema } = z.toJSONSchema(input);
    return { name, description, schema };
  });
}

export async function useTool(
  request: Pick<Request, "sandbox" | "history">,
  name: string,
  input: unknown,
): Promise<ToolResult> {
  const tools = toolsFor(request);
  const known = Object.hasOwn(tools, name) ? tools[name] : undefined;
  if (!known)
    return {
      text: `There is no tool ${name}; there are ${Object.keys(tools).join(", ")}.`,
      failed: true,
    };
  const parsed = known.input.safeParse(input);
  if (!parsed.success) return { text: z.prettifyError(parsed.error), failed: true };
  const root = await request.sandbox();
  try {
    const text = await known.use(root, parsed.data);
    const cut =
      text.length > MOST_CHARACTERS
        ? `${text.slice(0, text.lastIndexOf("\n", MOST_CHARACTERS) + 1 || MOST_CHARACTERS)}(cut short; ask for less)`
        : text;
    return { text: cut, failed: false };
  } catch (error) {
    if (error instanceof Refusal) return { text: error.message, failed: true };
    if (codeOf(error)) return { text: "There is no such file in the repository.", failed: true };
    throw error;
  }
}

/** The real path of a file, if neither `..` nor a link takes it out of the work tree. */
async function inside(root: string, path: string): Promise<string> {
  const checked = (candidate: string): string => {
    const within = candidate === root || candidate.startsWith(root + sep);
    if (within && !candidate.slice(root.length).toLowerCase().split(sep).includes(".git"))
      return candidate;
    throw new Refusal("There is no such file in the repository.");
  };
  return checked(await realpath(checked(resolve(root, path))));
}

/** Git reads only tracked files and follows no link, so a glob needs no further check. */
async function pathspec(root: string, path = "."): Promise<string> {
  if (!/[*?]/.test(path)) return `:(literal)${await inside(root, path || ".")}`;
  return `:(glob)${path.includes("/") ? path : `**/${path}`}`;
}

async function gitOutput(root: string, args: readonly string[]): Promise<string> {
  const result = await run("git", args, {
    ...isolated(root),
    timeoutMs: SEARCH_MS,
    maxBytes: 16 * MOST_CHARACTERS,
  });
  if (result.ending === "timeout") throw new Refusal("That took too long; try a simpler pattern.");
  if (result.ending === "exit" && result.code !== 0 && result.code !== 1)
    throw new Refusal(result.stderr.trim().replaceAll(root, "."));
  return result.stdout.toString().trimEnd();
}
