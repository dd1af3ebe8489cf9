import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { readReview } from "../../src/findings/read.ts";
import { Finding } from "../../src/model/finding.ts";
import { assertEach, seeded, tree, why } from "./support.ts";

test("output that is no review is unreadable, with its cause", () => {
  for (const [output, cause] of [
    ["<!DOCTYPE html>\n<html><title>502 Bad Gateway</title>", /HTML page.*502 Bad Gateway/],
    ['<?xml version="1.0"?><checkstyle/>', /XML/],
    ["##vso[task.logissue type=error;sourcepath=index.ts;linenumber=1;]unused", /Azure/],
    ["\x7fELF\x02\x01\0\0\0\ufffd\ufffd", /binary/],
    [Buffer.from("index.ts:3: hangs", "utf16le").toString(), /UTF-8/],
    [
      "/work/shop/index.ts:3\n  run();\n  ^\n\nTypeError: no run\n    at f (/work/shop/index.ts:3:3)",
      /crashed.*no run/,
    ],
    [
      'Traceback (most recent call last):\n  File "app/views.py", line 3\nKeyError: 1',
      /crashed.*KeyError/,
    ],
    [
      "panic: nil map\n\ngoroutine 1 [running]:\nmain.main()\n\tcmd/main.go:9 +0x1d",
      /crashed.*nil map/,
    ],
    ["index.ts:3: hangs\nError: out of memory\n    at f (lint.js:1:1)", /crashed.*out of memory/],
    ["lint.rb:3:in `run': no method (NoMethodError)", /crashed/],
    ["<think>The call at index.ts:3", /no answer/],
    ["The call at index.ts:3\n</think>\n", /no answer/],
  ]) {
    assert.match(why(output), cause);
  }
});

test("reasoning is not the answer, with or without its opening tag", () => {
  const thought = "Does src/client.ts:36 lack a timeout? No, I misread.";
  assertEach("clean", [
    `<think>${thought}</think>LGTM`,
    `${thought}\n</think>\n\nLGTM`,
    `${thought}</think>LGTM`,
  ]);
});

test("a review may speak of the tag that ends reasoning", () => {
  const finding = "src/client.ts:36 has no timeout while it waits for";
  assertEach("hit", [
    `${finding} \`</think>\`.`,
    `${finding} the </think> tag.`,
    `${finding}\n\n\`\`\`\n</think>\n\`\`\``,
    [{ file: "src/client.ts", line: 36, message: "No timeout on</think>" }],
  ]);
});

function holdsItsShape(output) {
  const reading = readReview(output, tree);
  if (reading.readable) Finding.array().parse(reading.findings);
  else assert.match(reading.why, /^.{10,400}$/);
}

test("any mixture of markup gives findings or a reason", () => {
  const piece = fc.constantFrom(
    ...[
      "\n",
      "\n\n",
      "  ",
      "\t",
      "# ",
      "### ",
      "- ",
      "1. ",
      "> ",
      "**",
      "```",
      "---",
      "|",
      "|-|-|",
    ],
    ...[
      "client.ts",
      ":3",
      ":0",
      "-9",
      "line ",
      "File: ",
      "Fix: ",
      "Summary",
      "Issues",
      "LGTM",
      "hangs",
    ],
    ...["{", "}", "[", "]", '"file":', '"', "%", "\\", "\ud800", "\x1b[", "<summary>", "\u2028"],
  );
  const text = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
  fc.assert(fc.property(text, holdsItsShape), { ...seeded, numRuns: 400 });
});

test("known keys with values of any type give findings or a reason", () => {
  const key = fc.constantFrom(
    ..."version runs results locations message findings file path line lines location range start".split(
      " ",
    ),
    ..."diagnostics filePath messages filename row body position error __proto__".split(" "),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom(null, true, 3, -1, 1.5, 1e99, "", "3", "client.ts", "2.1.0", "a b"),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value"), { maxKeys: 5 }),
    ),
  }));
  fc.assert(
    fc.property(
      value.map((each) => JSON.stringify(each)),
      holdsItsShape,
    ),
    { ...seeded, numRuns: 400 },
  );
});

test("deep nesting and very long words do not exhaust the stack", () => {
  for (const piece of ["[", '{"a":', "> ", "- ", "*a", "a/", "\\", "я"])
    holdsItsShape(piece.repeat(100_000));
  holdsItsShape(`${"[".repeat(100_000)}${"]".repeat(100_000)}`);
});
