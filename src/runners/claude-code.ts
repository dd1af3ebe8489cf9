// The `claude-code` runner: starts the `claude` program in a sandbox, isolated and read-only.

import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { Writable } from "node:stream";
import { InputError } from "../model/errors.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { type Login, loginOf, projectChoice } from "../system/claude-settings.ts";
import { endGroup, type ProcessOptions, type ProcessResult, start } from "../system/process.ts";
import { transcript } from "./claude-events.ts";
import { MOST_TURNS } from "./conversation.ts";
import { environment, failureOf, findProgram } from "./program.ts";
import type { Helper, OpenRunner, Request } from "./runner.ts";

const ISOLATION = [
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
/** An agent that is isolated gets a copy to write in, or runs on another machine. */
const REFUSED = [...PROCESS_LISTS.map((name) => `Bash(${name}:*)`), "Agent(isolation:*)"];
/** The tool that starts an agent, by both of its names. */
const STARTS_AGENTS = ["Agent", "Task"];
const SECRET = /KEY|TOKEN|SECRET|PASS|HEADERS/;

/** The user's own `claude` program and login, with none of the user's or the repository's set-up. */
export const open: OpenRunner = (settings, root) => {
  const program = findProgram("claude", root);
  if (!program) {
    throw new InputError(
      "The claude-code runner needs the claude program, and it is not on PATH.",
      "Install Claude Code and log in, or choose another `runner`.",
    );
  }
  const login = loginOf();
  const env = environmentOf(settings, { ...login.env, ...projectChoice(root).env });
  const withoutSecrets = hider(login);

  return async (request) => {
    const cwd = await request.sandbox();
    const tools = settings.diffOnly ? [] : [...TOOLS, ...(request.agents ? STARTS_AGENTS : [])];
    const args = argumentsOf(settings, request, tools);
    for (const [option, name, text] of filesFor(request, login, tools)) {
      await writeFile(join(dirname(cwd), name), text, { mode: 0o600 });
      args.push(option, join(dirname(cwd), name));
    }
    const { onStart, maxTurns, history: asks, task } = request;
    const events = transcript({ tools, model: settings.model ?? "", maxTurns, asks, onStart });
    const opening = { type: "user", message: { role: "user", content: task } };
    const result = await follow(
      program,
      args,
      (line, input) => events.add(withoutSecrets(line), input),
      {
        cwd,
        // What it keeps of an agent's work goes when the sandbox does.
        env: { ...env, CLAUDE_CODE_TMPDIR: dirname(cwd) },
        input: asks ? `${JSON.stringify(opening)}\n` : task,
        converses: asks,
        timeoutMs: settings.timeout * 1000,
        signal: request.signal,
      },
    );
    if (/unknown option/.test(result.stderr)) {
      throw new InputError(
        `${program} is too old to be isolated: ${result.stderr.trim().split("\n")[0]}`,
        "Update it with `claude update`.",
      );
    }
    return events.reply(
      failureOf({ ...result, stderr: withoutSecrets(result.stderr) }, settings.timeout),
    );
  };
};

function argumentsOf(
  { model, effort }: RunnerSettings,
  { agents, history, maxTurns = MOST_TURNS }: Request,
  tools: readonly string[],
): string[] {
  const values = {
    tools: tools.join(","),
    "disallowed-tools": REFUSED.join(","),
    "permission-mode": history ? "manual" : "dontAsk",
    // With a history, it puts to bebug what it would otherwise refuse.
    ...(history && { "permission-prompt-tool": "stdio", "input-format": "stream-json" }),
    model,
    effort: effort === "none" ? undefined : effort,
    "max-turns": String(maxTurns),
    "output-format": "stream-json",
  };
  const options = Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}`, value],
  );
  // Safe mode drops the definitions that are given to it, too. The other flags keep out all others.
  const safe = Object.keys(agents?.defined ?? {}).length === 0 ? ["--safe-mode"] : [];
  return ["--print", ...safe, ...ISOLATION, ...options, "--verbose", "--include-partial-messages"];
}

/** What is too long or too private for a command line. */
function filesFor(
  { system, agents }: Request,
  { helpers }: Login,
  tools: readonly string[],
): [option: string, name: string, text: string][] {
  const files: ReturnType<typeof filesFor> = [["--system-prompt-file", "instructions.md", system]];
  if (Object.keys(helpers).length > 0)
    files.push(["--settings", "login.json", JSON.stringify(helpers)]);
  if (!agents) return files;
  const defined = Object.entries(agents.defined).map(([name, one]) => [name, confined(one, tools)]);
  return [
    ...files,
    ["--agents", "agents.json", JSON.stringify(Object.fromEntries(defined))],
    ["--append-subagent-system-prompt-file", "agents.md", agents.shared],
  ];
}

/** An agent has those of the reviewer's tools that it lists. A rule in brackets could widen one. */
function confined(agent: Helper, tools: readonly string[]): Helper {
  const listed = agent.tools?.map((tool) => tool.replace(/\(.*/, ""));
  return { ...agent, tools: listed && tools.filter((tool) => listed.includes(tool)) };
}

/** Records are cleared of the environment's secrets, but know nothing of those in a settings file. */
function hider({ env }: Login): (text: string) => string {
  const secrets = Object.entries(env).filter(
    ([name, value = ""]) => SECRET.test(name) && value.length >= 8 && value !== process.env[name],
  );
  return (text) =>
    secrets.reduce(
      (rest, [name, value = ""]) =>
        rest.replaceAll(JSON.stringify(value).slice(1, -1), `[${name}]`),
      text,
    );
}

function environmentOf({ env, baseUrl }: RunnerSettings, login: Login["env"]): NodeJS.ProcessEnv {
  return {
    ...environment(env),
    ...login,
    ...(baseUrl && { ANTHROPIC_BASE_URL: baseUrl.replace(/\/v1\/?$/, "") }),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    // By default Claude Code retries ten times, even with a wrong key.
    CLAUDE_CODE_MAX_RETRIES: "2",
    // An `@path` in a commit message or a diff would attach that file, unrecorded.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
    // Otherwise the reviewer may answer before its agents do, and then answer again.
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
  };
}

/** Runs a program and hands over each line as it comes. If `onLine` throws, the program is ended. */
async function follow(
  program: string,
  args: readonly string[],
  onLine: (line: string, input: Writable) => void,
  options: Required<Omit<ProcessOptions, "maxBytes">> & { converses: boolean },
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
  child.stdin.write(options.input);
  if (!options.converses) child.stdin.end();
  try {
    for await (const line of lines) onLine(line, child.stdin);
    await closed;
  } finally {
    stop();
    clearTimeout(timer);
    options.signal.removeEventListener("abort", stop);
  }
  options.signal.throwIfAborted();
  return result;
}
