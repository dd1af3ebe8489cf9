// Answers Claude Code when it asks whether a tool may run. Only git that reads may.
// Its own list of read-only commands lacks usual ways to search a history, such as `git log -L`.

import * as z from "zod";
import { onlyReads, withPlainPaths } from "../git/read-only.ts";

const Question = z.object({
  request_id: z.string(),
  request: z
    .object({ tool_name: z.string(), input: z.object({ command: z.string() }) })
    .nullable()
    .catch(null),
});

const WORD = /(?:[\w@%+=:,./^~{}-]|'[^']*'|"[^"$`\\]*")+|\S/g;
const HEAD = / \| head(?: -(?:n ?)?\d+)?$/;
const DENIED = {
  behavior: "deny",
  message: "Only reading is allowed here. Run one plain git command at a time.",
};

/** The line that answers a `control_request`. */
export function permissionFor(event: unknown): string {
  const { request_id, request } = Question.parse(event);
  const command = request?.tool_name === "Bash" && asReadOnlyGit(request.input.command.trim());
  const response = command ? { behavior: "allow", updatedInput: { command } } : DENIED;
  return JSON.stringify({
    type: "control_response",
    response: { subtype: "success", request_id, response },
  });
}

/** The command with every word quoted anew, so that the shell runs exactly what was checked. */
function asReadOnlyGit(command: string): string | undefined {
  const [head = ""] = HEAD.exec(command) ?? [];
  const words =
    command
      .replace(HEAD, "")
      .replace(/ 2>(&1|\/dev\/null)$/, "")
      .match(WORD) ?? [];
  if (command.includes("\n") || words.some((word) => /^[^\w.-]$/.test(word))) return undefined;
  const [program, ...rest] = words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  const args = rest[0] === "--no-pager" ? rest.slice(1) : rest;
  if (program !== "git" || !onlyReads(args)) return undefined;
  const quoted = withPlainPaths(args).map((arg) => `'${arg.replaceAll("'", "'\\''")}'`);
  return `git ${quoted.join(" ")}${head}`;
}
