// The `command` runner: a review by the user's own program.

import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { InputError, messageOf } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import { run } from "../system/process.ts";
import { environment, failureOf, findProgram } from "./program.ts";
import { NO_TRACE, type OpenRunner, type Request, wholePrompt } from "./runner.ts";

/** A relative path into what a package manager installs. */
const INSTALLED = /^([\w.-]+\/)*(node_modules|\.?venv|vendor)\//;

/** Any program: the prompt on standard input, the review on standard output. */
export const open: OpenRunner = ({ command, timeout, env, exitCodes = [] }, root) => {
  const [name, ...args] = command ?? [];
  if (name === undefined) {
    throw new InputError(
      "The command runner has no `command`.",
      'Add one, such as `command: [node, "{repo}/tools/review.mjs"]`.',
    );
  }
  // A program that `setup` installs is there only once a sandbox is.
  const known = INSTALLED.test(name) ? null : resolveProgram(name.replaceAll("{repo}", root), root);
  const script = args[0]?.startsWith("{repo}/") ? args[0].replace("{repo}", root) : undefined;
  if (script && /\.\w+$/.test(script) && !existsSync(script)) {
    throw new InputError(
      `The reviewer's file ${script} does not exist.`,
      "Correct the path in the pass's `command`.",
    );
  }

  return async (request) => {
    const cwd = await request.sandbox();
    const [program, ...leading] = known ?? [
      findProgram(name, cwd) ?? resolveProgram(name, root)[0],
    ];
    const filled = await fillIn(args, request, cwd, root);
    const options = {
      cwd,
      env: environment(env),
      input: wholePrompt(request),
      timeoutMs: timeout * 1000,
      maxBytes: LIMITS.reviewBytes,
      signal: request.signal,
    };
    const result = await run(program, [...leading, ...filled], options).catch((error: unknown) => {
      request.signal.throwIfAborted();
      throw new InputError(
        `The reviewer ${program} cannot be started: ${messageOf(error)}.`,
        "Check that it runs by itself, and its #! line if it is a script.",
      );
    });
    const trace = { ...NO_TRACE, output: result.stdout.toString() };
    const failure = failureOf(result, timeout);
    const exited = result.ending === "exit" ? result.code : null;
    if (exited === 0) return { status: "complete", ...trace, stderr: result.stderr };
    if (exited !== null && [1, ...exitCodes].includes(exited)) {
      const promisesFindings = { otherwise: failure.detail };
      return { status: "complete", ...trace, stderr: result.stderr, promisesFindings };
    }
    const advice =
      exited === null
        ? ""
        : `. If that code means findings, add \`exitCodes: [${exited}]\` to the pass`;
    const output = trace.output.slice(0, KEPT_OF_FAILURE);
    return { status: "invalid", ...failure, detail: failure.detail + advice, ...trace, output };
  };
};

/** Enough of a failed program's output to see what went wrong; a flood is not worth committing. */
const KEPT_OF_FAILURE = 64 * 1024;

function resolveProgram(name: string, root: string): [string, ...string[]] {
  const found = findProgram(name, root);
  if (found) return [found];
  if (name === "oxlint") {
    const own = createRequire(import.meta.url).resolve("oxlint/package.json");
    return [process.execPath, join(dirname(own), "bin/oxlint")];
  }
  const advice = /\s/.test(name)
    ? "`command` is a list and no shell reads it: write [node, review.mjs], not one string."
    : "Install it, make it executable, or correct the pass's `command`.";
  throw new InputError(`The reviewer program "${name}" was not found.`, advice);
}

async function fillIn(
  args: readonly string[],
  request: Request,
  sandbox: string,
  root: string,
): Promise<string[]> {
  // Beside the sandbox, not in it, where they would show as untracked files.
  const charter = join(dirname(sandbox), "instructions.md");
  const diff = join(dirname(sandbox), "change.diff");
  if (args.some((arg) => arg.includes("{charter}")))
    await writeFile(charter, `${request.system}\n`);
  if (args.some((arg) => arg.includes("{diff}"))) await writeFile(diff, request.diff);

  // A file's name must not be taken for an option.
  const files = request.changed.map((path) => (path.startsWith("-") ? `./${path}` : path));
  const values: Record<string, string> = {
    charter,
    diff,
    base: request.base,
    repo: root,
    files: files.join(" "),
  };
  return args.flatMap((arg) =>
    arg === "{files}"
      ? files
      : arg.replace(/\{(charter|diff|base|repo|files)\}/g, (_, key: string) => values[key] ?? ""),
  );
}
