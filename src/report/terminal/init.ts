// The result of `init`, and how the terminal shows it.

import type { PlacedClaim } from "../../model/claim.ts";
import type { Layout, RunnerName } from "../../model/instrument.ts";
import { count } from "../../model/wording.ts";
import type { SpentOrDry } from "../spent.ts";
import { renderCost } from "./cost.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";

export interface InitPass {
  pass: string;
  path: string;
  /** False for a pass that was there already. */
  written: boolean;
  charter: string;
  /** Whose file the charter is. */
  tool: string;
  catches: string[];
  /** Null until an author has read the charter. */
  claims: PlacedClaim[] | null;
  /** No class is guessed. The field stays for the programs that read it. */
  guessed: false;
  runner: RunnerName;
  model: string | null;
  layout: Layout;
  companions: string[];
  notes: string[];
}

export interface InitResult extends SpentOrDry {
  formatVersion: 1;
  dir: string;
  passes: InitPass[];
  /** The files that got no pass. */
  leftOut: { path: string; why: string }[];
  /** The path of `bebug.yaml`, if it was written. */
  config: string | null;
  /** The command to run next. */
  next: string;
}

export function renderInit(screen: Screen, result: InitResult): string {
  return [
    ...result.passes.map((pass) =>
      renderPass(screen, pass, result.dryRun ? "would write" : "wrote"),
    ),
    ...(result.cost?.calls ? [renderCost(screen, result.cost)] : []),
    `${fold(screen, "", summaryOf(result))}\nNext: ${paint(screen, "cyan", plain(result.next))}`,
  ].join("\n\n");
}

function summaryOf({ dir, passes, config, calls, dryRun }: InitResult): string {
  if (passes.length === 0)
    return "No review charter to write a pass for. Name one with `bebug init PATH`, or try the built-in passes.";
  const written = passes.filter((pass) => pass.written).length;
  const files = `${count(written, "pass", "passes")}${config ? " and bebug.yaml" : ""}`;
  if (dryRun)
    return `It would write ${files} in ${dir} and make ${count(calls, "call")}. This dry run did neither.`;
  const done = written > 0 || config ? `Wrote ${files} in ${dir}.` : "Every charter has its pass.";
  return passes.some(({ claims, catches }) => !claims && catches.length === 0)
    ? `${done} A pass is undecided while its \`catches\` are empty: run init again once there is an \`author\` that answers, or name its classes yourself.`
    : `${done} Check each \`catches\`: a pass is judged on what it claims.`;
}

function renderPass(screen: Screen, pass: InitPass, wrote: string): string {
  const status = pass.written ? paint(screen, "green", wrote) : paint(screen, "dim", "found");
  const row = (name: string, text: string): string =>
    fold(screen, `  ${paint(screen, "dim", name.padEnd(9))}`, text);
  const covered = pass.claims?.filter((claim) => pass.catches.includes(claim.class ?? ""));
  const share = pass.claims ? ` (${covered?.length} of ${count(pass.claims.length, "claim")})` : "";
  return [
    `${status} ${paint(screen, "bold", plain(pass.path))}`,
    row("charter", `${pass.charter} (${pass.tool})`),
    ...(pass.companions.length > 0 ? [row("with", pass.companions.join(", "))] : []),
    row("catches", (pass.catches.join(", ") || "nothing yet") + share),
    row("runs on", [pass.runner, pass.model, `${pass.layout} layout`].filter(Boolean).join(", ")),
    ...pass.notes.map((note) => row("note", note)),
  ].join("\n");
}
