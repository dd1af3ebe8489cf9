// Compares spans. It is apart from their schema, which the search's thread has no need to load.

import type { Span } from "./finding.ts";

/** Whether two spans overlap or lie at most `slack` lines apart. */
export function near(a: Span, b: Span, slack = 0): boolean {
  return a.file === b.file && a.start <= b.end + slack && b.start <= a.end + slack;
}
