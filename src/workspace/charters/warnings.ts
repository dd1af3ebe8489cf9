// Warns of the tools, hooks and commands that a charter asks for and a review goes without.

import { oneLine } from "../../model/wording.ts";
import { refusedCommands, shellLines } from "../../sandbox/expand.ts";
import {
  type UnsupportedFeature,
  unsupportedFeaturesIn,
} from "../../sandbox/unsupported-features.ts";
import { shown } from "../text-file.ts";
import { effortIn, isKeptFromReview } from "./charter.ts";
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

/** What a charter asks for beyond reading, each with the tools by which it does. */
export function featuresOf({ text, fields }: CharterSource): Map<UnsupportedFeature, string[]> {
  const tools = ["tools", "allowedtools", "permission"]
    .flatMap((key) => itemsOf(fields?.get(key)))
    .flatMap((item) => item.match(/(?:\([^()]*\)|\S)+/g) ?? [])
    .map((name) => ({ name, feature: TOOLS.find(([, pattern]) => pattern.test(name))?.[0] }));
  const isSet = (value: unknown): boolean => Object.keys(value ?? {}).length > 0;
  const features = [
    ...tools.flatMap(({ feature }) => feature ?? []),
    ...KEYS.flatMap(([feature, key]) => (isSet(fields?.get(key)) ? [feature] : [])),
    ...unsupportedFeaturesIn(text),
  ];
  const namesOf = (feature: UnsupportedFeature): string[] =>
    tools.flatMap((tool) => (tool.feature === feature ? [shortName(tool.name)] : []));
  return new Map(features.map((feature) => [feature, [...new Set(namesOf(feature))]]));
}

/** Notes on what a charter asks for and its runs go without. `literal` text has no commands. */
export function warningsOn(
  source: CharterSource,
  given: { agents: boolean; skills: boolean; literal: boolean },
): string[] {
  const { path, text, fields } = source;
  const features = featuresOf(source);
  if (given.agents) features.delete("helper agents");
  if (given.skills) features.delete("preloaded skills");
  const named = [...features].map(([feature, names]) =>
    names.length > 0 ? `${feature} (${oneLine(names.join(", "), 60)})` : feature,
  );
  const refused = (given.literal ? shellLines : refusedCommands)(text).map(
    (command) => `\`${oneLine(command, 60)}\``,
  );
  const why = given.literal
    ? "Claude Code expands no command in an agent"
    : "only read-only git commands are expanded";
  const effort = fields?.get("effort");
  return [
    named.length > 0 && `a review only reads, so it goes without ${named.join(", ")}.`,
    refused.length > 0 && `${why}; not run: ${refused.join(", ")}.`,
    Boolean(effort) &&
      !effortIn(source) &&
      `its effort, ${oneLine(`${effort}`, 30)}, is not used: it is none of low, medium, high, xhigh and max.`,
    isKeptFromReview(source) && "its `excludeAgent` keeps it out of Copilot's code review.",
  ].flatMap((note) => (note ? `${shown(path)}: ${note}` : []));
}

/** `Bash(gh pr view:*)` is "gh pr view", and `Edit(src/**)` is "Edit". */
function shortName(tool: string): string {
  return /^bash\(([^:*)]+)/i.exec(tool)?.[1]?.trim() ?? tool.replace(/\(.*/, "");
}
