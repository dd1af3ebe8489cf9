// Turns what the stored runs show into edits, each at a line of the charter.

import type { Cause } from "../model/call.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import type { Advice, CaseFigures, Figures } from "./diagnosis.ts";
import type { LintedRule } from "./lint.ts";
import { best } from "./overlap.ts";
import {
  quoted,
  ruleAbout,
  ruleAgainst,
  ruleBehind,
  ruleInPlaceOf,
  ruleOfFormat,
  ruleOfRestraint,
  ruleOfVerdict,
  vaguestRule,
  withVagueWords,
} from "./suspects.ts";

/** A charter's rules; there is at least one. */
type Rules = readonly [LintedRule, ...LintedRule[]];

/**
 * Causes of an invalid run that an edit of the charter can mend, unlike a server's or a program's.
 */
const CHARTER_CAUSES: readonly Cause[] = ["unreadable", "timeout", "cut-off", "too-long"];

/** The edits that the stored runs call for, first those that decide a verdict. */
export function adviceOnRuns(figures: Figures, linted: readonly LintedRule[]): Advice[] {
  if (linted.length === 0) return [];
  const rules = linted as Rules;
  const sound = figures.cases.filter(({ provesNothing }) => !provesNothing);
  const failing = [...groupBy(sound, (kase) => kase.class).values()].filter(
    (cases) => 3 * sumOf(cases, ({ misses }) => misses) > sumOf(cases, ({ runs }) => runs),
  );
  const advice = failing.map((cases) => missed(cases, rules));
  const add = (one: Advice | undefined): unknown => one && advice.push(one);
  const unnamed = (): LintedRule[] =>
    rules.filter((rule) => !advice.some(({ line }) => line === rule.line));
  add(control(figures, rules));
  add(falseFindings(figures, rules));
  if (failing.length > 0) add(silence(figures, rules));
  add(distracted(failing.flat(), unnamed()));
  add(spread(figures, failing.flat(), unnamed()));
  add(invalid(figures, rules));
  return advice;
}

function missed(cases: CaseFigures[], rules: Rules): Advice {
  const worst = best(cases, ({ misses }) => misses) as CaseFigures;
  const tally = `${sumOf(cases, ({ misses }) => misses)}/${sumOf(cases, ({ runs }) => runs)}`;
  const fact = `${tally} runs missed ${worst.class}`;
  const example = `${quoted(worst.defect, 160)} (${worst.site})`;
  const against = ruleAgainst(rules, worst.class);
  const about = ruleAbout(rules, worst.class);
  if (against && !about) {
    const text = `${fact}, and ${quoted(against.text)} tells the reviewer to leave it alone. Narrow the rule, or drop the claim.`;
    return { kind: "held-back", line: against.line, text };
  }
  const at = ({ line }: LintedRule, text: string): Advice => ({ kind: "missed", line, text });
  const ask = `a question, put to each changed place, that would expose ${example} and its like`;
  if (!about) {
    const vague = ruleInPlaceOf(rules);
    const lack = `${fact}, and no rule names it.`;
    return vague
      ? at(vague, `${lack} ${standIn(vague)}. Replace it with ${ask}.`)
      : at(rules[0], `${lack} Add ${ask}.`);
  }
  if (about.level === "L3")
    return at(about, `${fact}. ${withVagueWords(about)}. Replace it with ${ask}.`);
  const remedy =
    about.level === "L1"
      ? `Check that it covers ${example}. If it does, move it into a command that runs by itself.`
      : `Give it an oracle: what to list or search for, and what makes each result a finding. It has to reach ${example}.`;
  return at(about, `${fact}, though ${quoted(about.text)} asks for it. ${remedy}`);
}

function standIn(rule: LintedRule): string {
  return rule.level === "L3" ? withVagueWords(rule) : `${quoted(rule.text)} is the least exact`;
}

function control({ cases }: Figures, rules: Rules): Advice | undefined {
  const [name] =
    [...groupBy(cases, (kase) => kase.class)].find(([, all]) =>
      all.every(({ provesNothing }) => provesNothing),
    ) ?? [];
  if (name === undefined) return undefined;
  const rule = ruleAbout(rules, name) ?? vaguestRule(rules) ?? rules[0];
  const text = `The pass reports ${name} with and without the defect. Add to ${quoted(rule.text)} what sound code looks like, and have the reviewer rule that out first.`;
  return { kind: "control", line: rule.line, text };
}

function falseFindings({ findings, falseFindings }: Figures, rules: Rules): Advice | undefined {
  const [example] = falseFindings;
  if (example === undefined || 3 * falseFindings.length <= findings) return undefined;
  const echoed = ruleBehind(rules, falseFindings);
  const rule = echoed ?? vaguestRule(rules) ?? rules[0];
  const link = echoed ? "They echo" : "The most room for them is in";
  const text = `${falseFindings.length}/${findings} findings are false, such as ${quoted(example, 80)}. ${link} ${quoted(rule.text)}. Delete it, or require of each finding the input with which the code goes wrong.`;
  return { kind: "false", line: rule.line, text };
}

/**
 * Where all runs miss the defect and report the same other thing, the rule that sent them there.
 */
function distracted(cases: CaseFigures[], rules: LintedRule[]): Advice | undefined {
  const steady = cases.flatMap(({ misses, spread }) =>
    misses > 0 && spread && !spread.pastLimit
      ? spread.findings.filter(({ runs, label }) => runs === spread.runs && label !== "hit")
      : [],
  );
  const texts = steady.map(({ text }) => text);
  const untested = rules.filter(({ classes }) => classes.length === 0);
  const rule = ruleBehind(untested, texts);
  if (!rule) return undefined;
  const example = texts.find((text) => ruleBehind([rule], [text])) as string;
  const text = `The runs agree, and look at the wrong thing: each reports ${quoted(example, 80)}, which echoes ${quoted(rule.text)}. No probe tests that rule. Delete it, or move it to a pass of its own.`;
  return { kind: "distracted", line: rule.line, text };
}

function silence({ approved, runs }: Figures, rules: Rules): Advice | undefined {
  if (3 * approved <= runs) return undefined;
  const fact = `${approved}/${runs} runs approved with the defect in front of them.`;
  const restraint = ruleOfRestraint(rules);
  if (restraint) {
    const text = `${fact} ${quoted(restraint.text)} gives them a reason to keep quiet. Say that the claimed defects always clear this bar.`;
    return { kind: "held-back", line: restraint.line, text };
  }
  const rule = ruleOfVerdict(rules);
  if (!rule) return undefined;
  const text = `${fact} Make ${quoted(rule.text)} depend on evidence: the places that were checked, and what was found at each.`;
  return { kind: "approved", line: rule.line, text };
}

function spread(
  { cases }: Figures,
  failing: CaseFigures[],
  rules: LintedRule[],
): Advice | undefined {
  // Spread that the reference charter (`--floor`) shows too is the model's noise, not this
  // charter's fault.
  const kase = best(cases, ({ spread, floor }) =>
    spread?.pastLimit && floor?.above !== 0 ? spread.value : 0,
  );
  if (!kase?.spread) return undefined;
  const { findings, runs, value } = kase.spread;
  const unsteady = findings.filter((one) => one.runs < runs);
  const others = unsteady.filter(({ label }) => label !== "hit");
  // A defect that only some runs report matters most, unless the advice on misses covers it
  // already.
  const defect = failing.includes(kase) ? undefined : unsteady.find(({ label }) => label === "hit");
  const open = rules.filter(({ level }) => level !== "L1");
  const texts = others.map(({ text }) => text);
  const rule =
    (defect ? ruleAbout(rules, kase.class) : ruleBehind(open, texts)) ?? vaguestRule(open);
  if (!rule) return undefined;
  const example = defect ?? others.find(({ text }) => ruleBehind([rule], [text])) ?? others[0];
  if (!example) return undefined;
  const text = `The runs differ (spread ${value.toFixed(2)}): only ${example.runs}/${runs} report ${quoted(example.text, 80)}. Say in ${quoted(rule.text)} where to look and what counts as a finding.`;
  return { kind: "spread", line: rule.line, text };
}

function invalid({ invalid: { causes, of } }: Figures, rules: Rules): Advice | undefined {
  const cause = best(CHARTER_CAUSES, (one) => causes[one] ?? 0);
  if (!cause || 3 * sumOf(CHARTER_CAUSES, (one) => causes[one] ?? 0) <= of) return undefined;
  const unreadable = cause === "unreadable";
  const rule = (unreadable ? ruleOfFormat(rules) : vaguestRule(rules)) ?? rules[0];
  const remedy = unreadable
    ? "Ask for one finding a line, as `path:line: problem`."
    : "Narrow the input: say which files to read, and when to stop.";
  const text = `${causes[cause]}/${of} runs were invalid (${cause}). ${remedy}`;
  return { kind: "invalid", line: rule.line, text };
}
