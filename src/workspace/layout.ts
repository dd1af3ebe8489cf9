import type { Layout } from "../model/instrument.ts";

/** The layout in which the charter's own git commands show the change. */
export function inferLayout(charter: string): Layout {
  const commands = [...charter.matchAll(/\bgit diff\b([^\n`"')|;]*)/g)].map(
    ([, args = ""]) => args,
  );
  const ranged = /\.\.\.?[\w$<{]|\w\.\.|HEAD[~^]|\b(origin|main|master)\b|merge-base/;
  if (commands.length === 0 || commands.some((args) => ranged.test(args))) return "committed";
  return commands.every((args) => /--(staged|cached)|\bHEAD\b/.test(args)) ? "staged" : "unstaged";
}
