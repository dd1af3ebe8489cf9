import { unescape as percentDecode } from "node:querystring";
import { findingAt, placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs, withRule } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

const COMMAND = /^::(?:error|warning|notice) (.{1,2000}?)::(.*)$/gm;

/** Reads GitHub Actions' `::error file=…::`, to which some linters switch by themselves in CI. */
export function readAnnotations(text: string, tree: ReviewedTree): Reading | null {
  if (/^(?:```|#{1,6} )/m.test(text)) return null;
  const findings = [...text.matchAll(COMMAND)].flatMap(([, list = "", message = ""]) => {
    const property = (key: string): string | undefined => {
      const pair = list.split(",").find((each) => each.startsWith(`${key}=`));
      return pair && percentDecode(pair.slice(key.length + 1));
    };
    const name = property("file");
    if (name === undefined) return [];
    const place = placeAt(printedPath(name, tree), property("line"), property("endLine"));
    const words = message.replace(/%(?:0A|0D|25)/g, (code) => percentDecode(code));
    return [
      findingAt([place], withRule(words.replace(/^\S{1,1024}:\d+:\d+: /, ""), property("title"))),
    ];
  });
  return findings.length > 0 ? readAs("annotations", findings) : null;
}
