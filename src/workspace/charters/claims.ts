// Proposes the classes that a charter claims, from the words in its text.

import { oneLine } from "../../model/wording.ts";
import type { ProbeLibrary } from "../probes.ts";

/** A class that a charter's text speaks of, and the first words that do. */
export interface Claim {
  class: string;
  words: string;
  /** How often the text speaks of it. */
  times: number;
}

/**
 * How a charter asks for each built-in class. A probe's `mentions` would not do: they need only
 * tell findings on one line apart, so "ignore" or "signal" is enough for them.
 */
const TOPICS: Record<string, RegExp> = {
  "dropped-lock":
    /race conditions?|data races?|thread.safe\w*|\bmutex\w*|\blocking\b|concurrency|гонк[аиу]/,
  "dropped-timeout": /\btime-?outs?\b|\bdeadlines?\b|тайм-?аут\S*|дедлайн\S*/,
  "leaked-resource":
    /(resource|memory|connection|handle|descriptor) (leaks?|clean-?up|management)|unclosed \w+|leaked \w+|утечк\S+/,
  "missing-test":
    /test coverage|coverage gaps?|missing tests?|untested|(has|have|with|without|no|needs?) (a )?tests?\b|покрыт\S+ тест\S*|без тестов/,
  "missing-transition": /state (machines?|transitions?)|status transitions?|переход\S* состояни\S*/,
  "needless-layers":
    /over-?engineer\w*|indirection|pass-?through|(needless|unnecessary|extra) (layers?|wrappers?|complexity)|лишн\S+ сло\S+/,
  "off-by-one":
    /off.by.one|boundary (conditions?|cases?|values?)|edge.cases?|logic(al)? (errors?|bugs?)|out.of.bounds|граничн\S+/,
  "second-way":
    /(code|logic) duplication|duplicated? (code|logic)|re-?(invent|implement)\w*|second way|existing (helpers?|utilit\w+)|дублирован\S+/,
  "single-impl-interface":
    /(single|one) implementation|(premature|needless|unnecessary|speculative) (abstractions?|interfaces?)|одной реализаци\S+/,
  "swallowed-error":
    /swallow\w*|silent (failures?|errors?)|(error|exception).handling|empty catch|(ignored|unchecked|unhandled) (errors?|exceptions?)|(errors?|exceptions?) (is |are )?(ignored|handled)|обработк\S+ ошибок|проглоч\S+/,
  "unhandled-outage":
    /\boutages?\b|\bresilien\w+|circuit.breakers?|retry logic|\bretries\b|graceful degradation|\b(is|goes) down\b|недоступ\S+/,
  "unrequested-behaviour":
    /scope creep|unrequested|(not|nobody) (asked for|requested)|gold.plating|\bYAGNI\b|не просил\S*/,
  "unvalidated-input":
    /input (validation|saniti[sz]ation)|(sql|command).injection|(unvalidated|untrusted|unsaniti[sz]ed) \w+|(validate|saniti[sz]e)\w* (\w+ ){0,2}inputs?|inputs? (is |are )?validated|валидаци\S+/,
};

/** "Do not flag missing tests", and each item under such a heading, claims nothing. */
const DISCLAIMS =
  /\b(do not|don't|never|not to) (flag|report|comment|review|check|raise|mention)|^\W*(ignore|skip)\b|out of scope|false positives?\W*$|^\W*не (сообщай|отмечай|проверяй)/i;

/** The classes that a charter speaks of, the most often named first. */
export function claimsIn(charter: string, probes: ProbeLibrary): Claim[] {
  const text = asked(charter);
  return probes.classes
    .map((name) => {
      const patterns = TOPICS[name]
        ? [TOPICS[name].source]
        : probes.ofClass(name).flatMap(({ mentions = [] }) => mentions);
      const own = name.replace(/[._-]/g, ".");
      const found = [own, ...patterns].flatMap((source) => [
        ...text.matchAll(new RegExp(source, "gi")),
      ]);
      return { class: name, found: found.map(([words]) => words).filter(Boolean) };
    })
    .filter(({ found }) => found.length > 0)
    .sort((a, b) => b.found.length - a.found.length)
    .map(({ class: name, found }) => ({
      class: name,
      words: oneLine(found[0] ?? "", 40),
      times: found.length,
    }));
}

/** The charter without its code blocks and without what it tells the reviewer to leave alone. */
function asked(charter: string): string {
  let excluding: "section" | "list" | null = null;
  const lines = charter.replace(/^[ \t]*(`{3,}|~{3,})[\s\S]*?^[ \t]*\1/gm, "").split("\n");
  return lines
    .flatMap((line) => {
      if (/^#+ /.test(line)) excluding = DISCLAIMS.test(line) ? "section" : null;
      else if (excluding === "list" && !/^\s*([-*+] |\d+[.)] |$)/.test(line)) excluding = null;
      if (excluding) return [];
      if (DISCLAIMS.test(line) && /:\W*$/.test(line)) excluding = "list";
      return line.split(/(?<=[.;?!]) /).filter((sentence) => !DISCLAIMS.test(sentence));
    })
    .join("\n");
}
