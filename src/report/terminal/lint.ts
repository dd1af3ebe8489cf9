// Shows a charter's lint on the terminal: advice, figures and the score of each rule.

import type { Lint, LintedRule } from "../../diagnostics/lint.ts";
import type { Advice } from "../../diagnostics/lint-advice.ts";
import { type Signal, WEIGHTS } from "../../diagnostics/score.ts";
import { sumOf } from "../../model/lists.ts";
import { count, oneLine } from "../../model/wording.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";

const COLOURS = { L1: "green", L2: "cyan", L3: "yellow" } as const;

/** The advice, then the figures, then each rule with its signals. */
export function renderLint(
  screen: Screen,
  lint: Lint & { pass: string; charter: string; advice: Advice[] },
): string {
  const title = paint(screen, "bold", plain(lint.pass));
  if (lint.rules.length === 0 && lint.advice.length === 0) return `${title}: no charter to lint.`;
  const advice = lint.advice.map(({ line, text }) => {
    const place = paint(screen, "cyan", `${plain(lint.charter)}:${line}`);
    return `${place}\n${fold(screen, "  ", text)}`;
  });
  const width = String(lint.rules.at(-1)?.line).length;
  return [
    [title, ...(advice.length > 0 ? advice : ["Nothing to change."])],
    lint.rules.length > 0 ? figures(screen, lint) : [],
    lint.rules.map((rule) => renderRule(screen, rule, width)),
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function figures(screen: Screen, lint: Lint): string[] {
  const { rules, drift, density, longChecklists, oracle } = lint;
  const row = (name: string, text: string, fault: string | false = false): string =>
    fold(screen, name.padEnd(11), text) + (fault ? `  ${paint(screen, "red", fault)}` : "");
  const levels = Object.keys(COLOURS).map(
    (name) => `${rules.filter(({ level }) => level === name).length} ${name}`,
  );
  const untraced = rules.filter(({ classes }) => classes.length === 0).length;
  const constraints = count(
    sumOf(rules, (rule) => rule.constraints),
    "constraint",
  );
  return [
    row("rules", `${rules.length}: ${levels.join(", ")}`),
    row(
      "drift",
      `${drift.value.toFixed(2)}, ${untraced}/${rules.length} untested (at most ${drift.limit})`,
      drift.pastLimit && "HIGH",
    ),
    row(
      "density",
      `${density.value.toFixed(2)}, ${constraints} (at least ${density.limit})`,
      density.pastLimit && "LOW",
    ),
    ...longChecklists.map(({ line, rules: size, limit }) =>
      row("checklist", `${size} rules from line ${line} (at most ${limit})`, "LONG"),
    ),
    row("oracle", oracle === null ? "none" : `line ${oracle}`),
  ];
}

function renderRule(screen: Screen, rule: LintedRule, width: number): string {
  const level = paint(screen, COLOURS[rule.level], rule.level);
  const lead = `${String(rule.line).padStart(width)}  ${level} ${rule.score.toFixed(2)}  `;
  const traced = rule.classes.length > 0 ? `tested by ${rule.classes.join(", ")}` : "untested";
  const why = [...rule.signals.map(describe), traced].join("; ");
  const indent = " ".repeat(width + "  L1 0.00  ".length);
  return `${fold(screen, lead, oneLine(rule.text, 200))}\n${paint(screen, "dim", fold(screen, indent, why))}`;
}

function describe({ kind, found }: Signal): string {
  const { program, reader } = WEIGHTS[kind];
  return `${program + reader > 0 ? "+" : "-"}${kind} ${oneLine(found.join(", "), 40)}`;
}
