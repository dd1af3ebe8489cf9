// Picks the rule of a charter that is the likeliest cause of what its runs did.

import { oneLine } from "../model/wording.ts";
import type { LintedRule } from "./lint.ts";
import { best, sharedWords } from "./overlap.ts";
import type { SignalKind } from "./signals.ts";
import { has, words } from "./words.ts";

type Rules = readonly LintedRule[];

const VAGUE: readonly SignalKind[] = ["depends", "quality", "hedge"];
const EXCLUDES = words(
  "(?:do not|don['’]t|never) (?:report|flag|comment|mention|raise|review|check|worry)|^[*_]*(?:ignore|skip)|out of scope|not your (?:job|concern)",
  "не (?:сообщай|отмечай|комментируй|упоминай|проверяй|пиши)~|^[*_]*(?:игнорируй|пропускай)~",
);
const RAISES_THE_BAR = words(
  "only (?:report|flag|comment|mention|raise)|(?:report|flag|comment|mention|raise)(?: \\p{L}+){0,3} only|(?:when|if) (?:in doubt|unsure)|assume the author|trust the author",
  "(?:сообщай|отмечай|пиши)~ только|если (?:сомневаешься|не уверен)",
);
const SEEKS = words(
  "look|check|find|flag|report|review|watch|point out|make sure|ensure|verify|focus|comment|catch|identify",
  "ищи~|найди~|провер~|убеди~|отме~|смотри~|следи~",
);
const MANNER = words(
  "be (?:\\p{L}+ and )?(?:kind|friendly|polite|brief|concise|constructive|respectful|helpful|positive)|tone|praise",
  "будь~ (?:вежлив|кратк|краток|доброжелател)~|тон",
);
const CORRECTNESS = words(
  "bugs?|defects?|problems?|mistakes?|errors?|wrong|correct~|logic~|robust~|reliab~|resilien~|edge cases?",
  "баг~|дефект~|проблем~|ошиб~|коррект~|логик~|над[её]жн~",
);
const VERDICT = words("approv~|lgtm|verdict|looks good", "одобр~|вердикт");

/** The most checkable rule that names the class: the one that should have caught it. */
export function ruleAbout(rules: Rules, name: string): LintedRule | undefined {
  return best(
    rules.filter((rule) => rule.classes.includes(name) && !has(rule.text, EXCLUDES)),
    ({ score }) => 1 + score,
  );
}

/** A rule that tells the reviewer to leave the class alone. */
export function ruleAgainst(rules: Rules, name: string): LintedRule | undefined {
  return rules.find(({ classes, text }) => classes.includes(name) && has(text, EXCLUDES));
}

/** A rule that tells the reviewer to keep quiet unless it is sure or the matter is grave. */
export function ruleOfRestraint(rules: Rules): LintedRule | undefined {
  return rules.find(({ text, level }) => level !== "L1" && has(text, RAISES_THE_BAR));
}

export function ruleOfVerdict(rules: Rules): LintedRule | undefined {
  return rules.find(({ text }) => has(text, VERDICT));
}

export function ruleOfFormat(rules: Rules): LintedRule | undefined {
  return rules.find(({ signals }) => signals.some(({ kind }) => kind === "format"));
}

/**
 * The rule that leaves most open about what to look for. A rule on manners scores as low, but to
 * sharpen it would catch nothing.
 */
export function vaguestRule(rules: Rules): LintedRule | undefined {
  return best(
    rules.filter(({ level }) => level !== "L1"),
    ({ text, score }) => (isAside(text) ? 0 : has(text, SEEKS) ? 1.25 : 1) + 1 - score,
  );
}

/** The vague rule that was meant to cover a defect that no rule names. */
export function ruleInPlaceOf(rules: Rules): LintedRule | undefined {
  const broad = rules.filter((rule) => rule.level === "L3" && has(rule.text, CORRECTNESS));
  return vaguestRule(broad.filter(({ text }) => !isAside(text))) ?? vaguestRule(rules);
}

function isAside(text: string): boolean {
  return [MANNER, EXCLUDES, RAISES_THE_BAR, VERDICT].some((kind) => has(text, kind));
}

/** The rule whose words the texts repeat most; none unless half of them repeat some. */
export function ruleBehind(rules: Rules, texts: readonly string[]): LintedRule | undefined {
  return best(rules, (rule) => {
    const shared = texts.map((text) => sharedWords(rule.text, text)).filter(Boolean);
    return 2 * shared.length < texts.length ? 0 : shared.reduce((sum, one) => sum + one, 0);
  });
}

export function quoted(text: string, width = 60): string {
  return `"${oneLine(text.replaceAll("**", "").replace(/[.:;]$/, ""), width)}"`;
}

/** The rule in quotes, with the words that make it vague. */
export function withVagueWords({ text, signals }: LintedRule): string {
  const vague = signals.flatMap(({ kind, found }) => (VAGUE.includes(kind) ? found : []));
  const which = vague.length > 0 ? ` ("${vague.slice(0, 3).join('", "')}")` : "";
  return `${quoted(text)} is left to judgement${which}`;
}
