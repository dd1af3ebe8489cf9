// Finds what a charter's text asks for that no review is given, such as tools that write.

/** Something that a charter may ask for and that no review is given. */
export type UnsupportedFeature =
  | "write tools"
  | "shell commands"
  | "the web"
  | "hooks"
  | "MCP servers"
  | "helper agents"
  | "preloaded skills"
  | "posting to a pull request";

const IN_TEXT: [UnsupportedFeature, RegExp][] = [
  ["write tools", /\b(write|save) (\w+ ){0,4}to:? `[^`\s]+\.(md|json)`|\b(Write|Edit) tool\b/gi],
  ["MCP servers", /\bmcp__\w/g],
  [
    "helper agents",
    /\b(launch|spawn|dispatch|delegate to) ([\w-]+ ){0,4}(sub-?)?agents?\b|\bsubagent_type\b|\bTask tool\b/gi,
  ],
  [
    "posting to a pull request",
    /\bgh pr (comment|review)\b|\bglab mr note\b|\bpost ([\w-]+ ){0,4}(to|on) (the |a )?(PR|pull request|merge request|GitHub)\b/gi,
  ],
];

/** What a charter's text asks for, leaving out what it forbids. */
export function unsupportedFeaturesIn(charter: string): UnsupportedFeature[] {
  const isForbidden = (at: number): boolean =>
    /\b(not|never|don't|no)\b[^.\n]*$/i.test(charter.slice(Math.max(0, at - 24), at));
  return IN_TEXT.flatMap(([feature, pattern]) =>
    [...charter.matchAll(pattern)].some(({ index }) => !isForbidden(index)) ? [feature] : [],
  );
}
