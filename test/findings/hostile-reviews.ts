const repeated =
  (piece, before = "", after = "") =>
  (size) =>
    before + piece.repeat(Math.floor(size / Buffer.byteLength(piece))) + after;

const RUN = '{"version":"2.1.0","runs":[{"tool":{"driver":{"rules":[';

/** Reviews of a given size in bytes that aim at the slow paths of each reader. */
export const HOSTILE = {
  ...Object.fromEntries(
    [
      ...["[", "[]", "{}\n", '{"a":', '["', '{"a" x ', "[1] a ", '{"file":"a" x}\n', "<", "\x1b]"],
      ...["\n", "a\n", "a", "я", "a/", "\\", "*a", "(", "|", "`", ":1", "1,", "no ", "LGTM. "],
      ...["client.ts:1 ", "index.ts:1: a\n", "line 1, ", "::error a", "::error file=a::b\n"],
      ...["a\n --> a:1:1\n", "a\n 1:1 error  b\n", "Error: a\n", "x.y\n"],
    ].map((piece) => [JSON.stringify(piece), repeated(piece)]),
  ),
  "spaces in a line": repeated(" ", "a", "b"),
  "spaces in an item": repeated(" ", "- a client.ts:1", "b"),
  "spaces in a stylish row": repeated(" ", "a\n 1:1 error  b", "c"),
  "empty lines in prose": repeated("\n", "# a", "b"),
  "list of lines": repeated("1, ", "client.ts:"),
  "continued message": repeated(" index.ts:2: b\n", "index.ts:1: a\n"),
  "wrapped frame": repeated("  | a\n", "x a\n", " --> a:1:1"),
  "long stylish heading": (size) => "a".repeat(size / 2) + repeated("\n 1:1 error  b")(size / 2),
  "JSON findings": repeated('{"file":"client.ts","line":1,"message":"a"},', "[", "[]]"),
  "JSON lines of one finding": repeated("1,", '{"file":"a","message":"b","lines":[', "1]}"),
  "JSON strings under a long path": (size) =>
    repeated('"line 1",', `{"file":"${"a".repeat(size / 2)}","issues":[`, '"a"]}')(size / 2),
  "JSON lines under a long path": (size) =>
    `{"file":"${"a".repeat(size / 2)}","message":"b","lines":[${Array.from({ length: size / 16 }, (_, at) => at + 1)}]}`,
  "JSON bodies": repeated(`${JSON.stringify({ comments: [], body: "- a\n".repeat(5000) })}\n`),
  "SARIF results of one long rule": (size) =>
    repeated(
      '{"ruleIndex":0},',
      `${RUN}{"id":"${"a".repeat(size / 2)}"}]}},"results":[`,
      "{}]}]}",
    )(size / 2),
  // Prose is refused past 4,000 lines or a million characters, so these stay below both.
  ...Object.fromEntries(
    [
      "- a client.ts:1 b c d\n",
      "- a\n\n",
      "# a\n",
      "**a**\n\n",
      "File: client.ts\n",
      "a | b\n-|-\n",
      "## Problem\na\n## Fix\nb\n",
      "- a\n  - b\n    - c\n",
      "```\n",
      "**a** b\n",
    ].map((piece) => [
      `prose ${JSON.stringify(piece)}`,
      (size) => `# a\n${piece.repeat(size / 2100 / (piece.split("\n").length - 1))}`,
    ]),
  ),
  "prose fixes of one problem": (size) => `## Problem\na\n${"## Fix\nb\n".repeat(size / 4250)}`,
  ...Object.fromEntries(
    [" ", "a", "(", "<", "|", "`", "no ", "a. ", ":1 ", "client.ts:1 ", "a/", "_", "1, "].map(
      (piece) => [
        `prose line of ${JSON.stringify(piece)}`,
        (size) => repeated(piece, "## Summary\n\n- a ", "b")(size / 9),
      ],
    ),
  ),
};
