// The `claude-code` runner: starts the `claude` program in a sandbox, isolated and read-only.

import { writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { InputError } from "../model/errors.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { endGroup, type ProcessOptions, type ProcessResult, start } from "../system/process.ts";
import { transcript } from "./claude-events.ts";
import { MOST_TURNS } from "./conversation.ts";
import { environment, failureOf, findProgram } from "./program.ts";
import type { OpenRunner } from "./runner.ts";

const ISOLATION = [
  "--safe-mode",
  "--restricted",
  "--strict-mcp-config",
  "--no-session-persistence",
  "--disable-slash-commands",
];
/**
 * Under dontAsk, Bash runs only what Claude Code itself knows to be read-only and inside the
 * folder. A rule such as `Bash(git diff:*)` would widen that, to `--output` and `--no-index`.
 */
const TOOLS = ["Bash", "Glob", "Grep", "Read"];
/**
 * Commands that are refused although they only read: a list of processes would show the reviewer
 * bebug's command line, which names the probe.
 */
const PROCESS_LISTS = ["ps", "pgrep", "pstree", "top", "lsof", "ss", "netstat"];
/** The environment variables with which Claude Code finds its login and its server. */
const LOGIN =
  /^(ANTHROPIC_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(OAUTH_TOKEN|USE_\w+)|USER|XDG_\w+|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS)$/i;

/** The user's own `claude` program and login, with none of the user's or the repository's set-up. */
export const open: OpenRunner = (settings, root) => {
  const program = findProgram("claude", root);
  if (!program) {
    throw new InputError(
      "The claude-code runner needs the claude program, and it is not on PATH.",
      "Install Claude Code and log in, or choose another `runner`.",
    );
  }
  const tools = settings.diffOnly ? [] : TOOLS;

  return async (request) => {
    const cwd = await request.sandbox();
    const charter = join(dirname(cwd), "instructions.md");
    await writeFile(charter, request.system);
    const events = transcript({ tools, model: settings.model ?? "", onStart: request.onStart });
    const result = await follow(program, argumentsOf(settings, charter, tools), events.add, {
      cwd,
      env: environmentOf(settings),
      input: request.task,
      timeoutMs: settings.timeout * 1000,
      signal: request.signal,
    });
    if (/unknown option/.test(result.stderr)) {
      throw new InputError(
        `${program} is too old to be isolated: ${result.stderr.trim().split("\n")[0]}`,
        "Update it with `claude update`.",
      );
    }
    return events.reply(failureOf(result, settings.timeout));
  };
};

function argumentsOf(
  { model, effort }: RunnerSettings,
  charter: string,
  tools: readonly string[],
): string[] {
  const values = {
    "system-prompt-file": charter,
    tools: tools.join(","),
    "disallowed-tools": PROCESS_LISTS.map((name) => `Bash(${name}:*)`).join(","),
    "permission-mode": "dontAsk",
    model,
    effort: effort === "none" ? undefined : effort,
    "max-turns": String(MOST_TURNS),
    "output-format": "stream-json",
  };
  const options = Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}`, value],
  );
  return ["--print", ...ISOLATION, ...options, "--verbose", "--include-partial-messages"];
}

function environmentOf({ env = [], baseUrl }: RunnerSettings): NodeJS.ProcessEnv {
  return {
    ...environment([...env, ...Object.keys(process.env).filter((name) => LOGIN.test(name))]),
    ...(baseUrl && { ANTHROPIC_BASE_URL: baseUrl.replace(/\/v1\/?$/, "") }),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    // By default Claude Code retries ten times, even with a wrong key.
    CLAUDE_CODE_MAX_RETRIES: "2",
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
  };
}

/** Runs a program and hands over each line as it comes. If `onLine` throws, the program is ended. */
async function follow(
  program: string,
  args: readonly string[],
  onLine: (line: string) => void,
  options: Required<Omit<ProcessOptions, "maxBytes">>,
): Promise<Omit<ProcessResult, "stdout">> {
  options.signal.throwIfAborted();
  const child = start(program, args, options);
  const lines = createInterface({ input: child.stdout });
  const result: Omit<ProcessResult, "stdout"> = {
    ending: "exit",
    code: null,
    signal: null,
    stderr: "",
  };
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    result.stderr = (result.stderr + text).slice(-4096);
  });
  child.on("error", (error) => {
    result.stderr = error.message;
  });
  const closed = new Promise((resolve) => {
    child.on("close", (code, signal) => resolve(Object.assign(result, { code, signal })));
  });
  const stop = (): void => {
    endGroup(child);
    lines.close();
    // A process outside the group may still hold the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const timer = setTimeout(() => {
    result.ending = "timeout";
    stop();
  }, options.timeoutMs);
  options.signal.addEventListener("abort", stop);
  child.stdin.end(options.input);
  try {
    for await (const line of lines) onLine(line);
    await closed;
  } finally {
    stop();
    clearTimeout(timer);
    options.signal.removeEventListener("abort", stop);
  }
  options.signal.throwIfAborted();
  return result;
}
