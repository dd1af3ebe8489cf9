// Finds the rule's id in a message that a tool printed as text.

import type { Finding } from "../../model/finding.ts";

/** `error TS2554:`, `error[E0308]:`, `W0612:`, `F401 `, `eslint(no-empty):`. */
const BEFORE =
  /^(?:(?:error|warning)[ []|\[)?(?!CWE|HTTP|RFC|SHA)([A-Z]{1,5}\d{3,5}(?=[\]:( ])|[\w-]{1,40}\([\w/-]{1,80}\)(?=: ))/;
/** `(errcheck)`, `[arg-type]`, `[Error/no-empty]`. */
const AFTER = / (?:\(([a-z][\w./@-]{1,80})\)|\[([a-zA-Z-][\w./@()=-]{1,80})\])$/;

/**
 * People end a sentence with "(minor)" too, so an id after the message counts only if `printed`:
 * the place has a column, which a reader does not give.
 */
export function withRuleId(finding: Finding, printed: boolean): Finding {
  const [message = ""] = finding.text.split("\n", 1);
  const after = printed ? AFTER.exec(message.slice(-100)) : null;
  const rule = BEFORE.exec(message)?.[1] ?? after?.[1] ?? after?.[2];
  return rule === undefined ? finding : { ...finding, rule };
}
