// Warns of the tools, hooks and commands that a charter asks for and a review goes without.

import { oneLine } from "../../model/wording.ts";
import { refusedCommands } from "../../sandbox/expand.ts";
import {
  type UnsupportedFeature,
  unsupportedFeaturesIn,
} from "../../sandbox/unsupported-features.ts";
import { shown } from "../text-file.ts";
import type { CharterSource } from "./charter-source.ts";
import { itemsOf } from "./frontmatter.ts";

/** How the tools of Claude Code, Copilot, opencode and Gemini are named; the first match counts. */
const TOOLS: [UnsupportedFeature, RegExp][] = [
  [
    "posting to a pull request",
    /^bash\(gh (pr|issue) (comment|review)|(create|add|submit)\w*(comment|review)/i,
  ],
  ["write tools", /^(write|(multi|notebook)?edit|patch|replace$|create_?(file|directory))/i],
  ["helper agents", /^(task|agent|runSubagent|sendMessage)\b/i],
  [
    "shell commands",
    /^(bash(?!\(git |output)|shell|execute|terminalCommand|run_?(commands|tests|tasks|in_?terminal|shell))/i,
  ],
  ["the web", /^(web|fetch$|githubRepo)/i],
  ["MCP servers", /^mcp_|\/\*$/i],
];

const KEYS: [UnsupportedFeature, string][] = [
  ["hooks", "hooks"],
  ["MCP servers", "mcpservers"],
  ["helper agents", "agents"],
  ["helper agents", "handoffs"],
  ["preloaded skills", "skills"],
];

/** Notes on what a charter asks for and no run gives it. */
export function warningsOn({ path, text, fields }: CharterSource): string[] {
  const tools = ["tools", "allowedtools", "permission"]
    .flatMap((key) => itemsOf(fields?.get(key)))
    .flatMap((item) => item.match(/(?:\([^()]*\)|\S)+/g) ?? [])
    .map((name) => ({ name, feature: TOOLS.find(([, pattern]) => pattern.test(name))?.[0] }));
  const isSet = (value: unknown): boolean => Object.keys(value ?? {}).length > 0;
  const features = new Set([
    ...tools.flatMap(({ feature }) => feature ?? []),
    ...KEYS.flatMap(([feature, key]) => (isSet(fields?.get(key)) ? [feature] : [])),
    ...unsupportedFeaturesIn(text),
  ]);
  const named = [...features].map((feature) => {
    const names = tools.flatMap((tool) => (tool.feature === feature ? [shortName(tool.name)] : []));
    return names.length > 0
      ? `${feature} (${oneLine([...new Set(names)].join(", "), 60)})`
      : feature;
  });
  const refused = refusedCommands(text).map((command) => `\`${oneLine(command, 60)}\``);
  return [
    named.length > 0 &&
      `${shown(path)}: a review only reads, so it goes without ${named.join(", ")}.`,
    refused.length > 0 &&
      `${shown(path)}: only read-only git commands are expanded; not run: ${refused.join(", ")}.`,
  ].filter((note) => note !== false);
}

/** `Bash(gh pr view:*)` is "gh pr view", and `Edit(src/**)` is "Edit". */
function shortName(tool: string): string {
  return /^bash\(([^:*)]+)/i.exec(tool)?.[1]?.trim() ?? tool.replace(/\(.*/, "");
}
