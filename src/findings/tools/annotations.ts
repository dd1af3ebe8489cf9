// Reads GitHub Actions' `::error file=…::`, to which some linters switch by themselves in CI.

import { unescape as percentDecode } from "node:querystring";
import { placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs, toolFinding } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

const COMMAND = /^::(?:error|warning|notice) (.{1,2000}?)::(.*)$/gm;

export function readAnnotations(text: string, tree: ReviewedTree): Reading | null {
  const findings = [...text.matchAll(COMMAND)].flatMap(([, list = "", message = ""]) => {
    const property = (key: string): string | undefined => {
      const pair = list.split(",").find((each) => each.startsWith(`${key}=`));
      return pair && percentDecode(pair.slice(key.length + 1));
    };
    const name = property("file");
    if (name === undefined) return [];
    const place = placeAt(printedPath(name, tree), property("line"), property("endLine"));
    const words = message.replace(/%(?:0A|0D|25)/g, (code) => percentDecode(code));
    return [toolFinding([place], words.replace(/^\S{1,1024}:\d+:\d+: /, ""), property("title"))];
  });
  return findings.length > 0 ? readAs("annotations", findings) : null;
}
