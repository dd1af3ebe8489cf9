// Finds the JSON values in a text, whole or broken.

/** A stretch of text that is JSON, or that set out to be. */
export type JsonSpan = { start: number; end: number } & (
  | { broken: false; value: unknown }
  | { broken: true }
);

/** Every JSON object or array that stands bare, fenced or embedded in prose, in order. */
export function jsonValuesIn(text: string): unknown[] {
  return jsonSpansIn(text).flatMap((span) => (span.broken ? [] : [span.value]));
}

/** Reads each character once. The whole parts of a broken value are not values themselves. */
export function jsonSpansIn(text: string): JsonSpan[] {
  const spans: JsonSpan[] = [];
  const opening = /[[{]/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = match.index;
    const { stop, depth, keyed } = scan(text, start);
    const end = depth > 0 && keyed ? endOfBroken(text, stop, depth) : stop;
    if (depth === 0) {
      spans.push({ start, end, broken: false, value: JSON.parse(text.slice(start, end)) });
    } else if (keyed) spans.push({ start, end, broken: true });
    opening.lastIndex = end;
  }
  return spans;
}

const SCALAR = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/** Follows JSON's grammar as far as it holds. `keyed` says that it got past a `"key":`. */
function scan(text: string, start: number): { stop: number; depth: number; keyed: boolean } {
  const closers: string[] = [];
  let wanted: "value" | "key" | ":" | "," = "value";
  let mayClose = false;
  let keyed = false;
  let at = start;
  do {
    const char = text.charAt(at);
    let next = at + 1;
    if (char === " " || char === "\n" || char === "\r" || char === "\t") {
      at = next;
      continue;
    }
    if (mayClose && char === closers.at(-1)) {
      closers.pop();
      wanted = ",";
    } else if (char === wanted) {
      keyed ||= char === ":";
      wanted = char === "," && closers.at(-1) === "}" ? "key" : "value";
    } else if (wanted === "value" && (char === "{" || char === "[")) {
      closers.push(char === "{" ? "}" : "]");
      wanted = char === "{" ? "key" : "value";
    } else if (char === '"' && (wanted === "key" || wanted === "value")) {
      next = endOfString(text, at);
      wanted = wanted === "key" ? ":" : ",";
    } else {
      next = wanted === "value" ? endOfMatch(SCALAR, text, at) : -1;
      wanted = ",";
    }
    if (next < 0) break;
    mayClose = wanted === "," || char === "{" || char === "[";
    at = next;
  } while (closers.length > 0);
  return { stop: at, depth: closers.length, keyed };
}

function endOfMatch(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex : -1;
}

function endOfString(text: string, quote: number): number {
  let at = quote + 1;
  while (at >= 0 && text.charCodeAt(at) >= 0x20) {
    if (text[at] === '"') return at + 1;
    at = text[at] === "\\" ? endOfMatch(ESCAPE, text, at) : at + 1;
  }
  return -1;
}

/** Where the brackets balance again, or else where a fence or an unindented paragraph begins. */
function endOfBroken(text: string, from: number, open: number): number {
  const marks = /\\.|["[\]{}]|\n(?: {0,8}```|\n[^\s"[\]{}])?/g;
  marks.lastIndex = from;
  let depth = open;
  let quoted = false;
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const [mark] = match;
    if (mark.startsWith("\n") && mark.length > 1) return match.index;
    if (mark === '"' || mark === "\n") quoted = mark === '"' && !quoted;
    else if (!quoted && mark.length === 1) depth += "[{".includes(mark) ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return text.length;
}
