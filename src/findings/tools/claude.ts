// Takes the review out of the JSON or the stream of events that `claude -p` prints.

import { listAt, textAt, valueAt } from "../json/json-access.ts";
import { excerpt, joined, locates, type Reading, unreadable } from "../reading.ts";

export function readClaude(
  events: readonly unknown[],
  read: (text: string) => Reading,
): Reading | null {
  const ofType = (type: string): unknown[] =>
    events.filter((each) => valueAt(each, "type") === type);
  const result = ofType("result").findLast(
    (each) => textAt(each, "subtype") ?? textAt(each, "result"),
  );
  if (!result) {
    const begun = ofType("system").some((each) => textAt(each, "session_id"));
    return begun ? unreadable("the stream of events is cut off before its result") : null;
  }
  const structured = valueAt(result, "structured_output");
  const answer = (structured ? JSON.stringify(structured) : textAt(result, "result"))?.trim();
  const subtype = textAt(result, "subtype") ?? "success";
  if (valueAt(result, "is_error") === true || subtype !== "success" || !answer) {
    return unreadable(`the session ended with no review: ${excerpt(answer ?? subtype)}`);
  }
  const reading = read(answer);
  if (locates(reading)) return reading;
  // The result is the last turn alone, and the findings may have come before a tool call.
  const earlier = ofType("assistant")
    .filter((each) => !valueAt(each, "parent_tool_use_id"))
    .flatMap((each) => listAt(each, "message", "content"))
    .flatMap((block) => textAt(block, "text") ?? [])
    .join("\n\n");
  const before = read(earlier);
  return locates(before) ? joined([before, reading]) : reading;
}
