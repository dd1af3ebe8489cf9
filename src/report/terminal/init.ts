// The result of `init`, and how the terminal shows it.

import type { Layout, RunnerName } from "../../model/instrument.ts";
import { count } from "../../model/wording.ts";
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
  /** The charter names no class, so `catches` holds general ones. */
  guessed: boolean;
  runner: RunnerName;
  model: string | null;
  layout: Layout;
  companions: string[];
  notes: string[];
}

export interface InitResult {
  formatVersion: 1;
  dir: string;
  passes: InitPass[];
  /** The path of `bebug.yaml`, if it was written. */
  config: string | null;
  /** The command to run next. */
  next: string;
}

export function renderInit(screen: Screen, { dir, passes, config, next }: InitResult): string {
  const written = passes.filter((pass) => pass.written).length;
  const files = `${count(written, "pass", "passes")}${config ? " and bebug.yaml" : ""}`;
  const summary =
    passes.length === 0
      ? "No review charter to write a pass for. Name one with `bebug init PATH`, or try the built-in passes."
      : written > 0 || config
        ? `Wrote ${files} in ${dir}. Check each \`catches\`: a pass is judged on what it claims.`
        : "Nothing to write: every charter has its pass.";
  return [
    ...passes.map((pass) => renderPass(screen, pass)),
    `${fold(screen, "", summary)}\nNext: ${paint(screen, "cyan", plain(next))}`,
  ].join("\n\n");
}

function renderPass(screen: Screen, pass: InitPass): string {
  const status = pass.written ? paint(screen, "green", "wrote") : paint(screen, "dim", "found");
  const row = (name: string, text: string): string =>
    fold(screen, `  ${paint(screen, "dim", name.padEnd(9))}`, text);
  const guess = pass.guessed ? " (a guess: the charter names no class)" : "";
  return [
    `${status} ${paint(screen, "bold", plain(pass.path))}`,
    row("charter", `${pass.charter} (${pass.tool})`),
    ...(pass.companions.length > 0 ? [row("with", pass.companions.join(", "))] : []),
    row("catches", pass.catches.join(", ") + guess),
    row("runs on", [pass.runner, pass.model, `${pass.layout} layout`].filter(Boolean).join(", ")),
    ...pass.notes.map((note) => row("note", note)),
  ].join("\n");
}
