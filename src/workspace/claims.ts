// The claims in a pass's file, and the probes that were written for them.

import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, type Node, parseDocument, stringify } from "yaml";
import { type Claim, lineSaying, type PlacedClaim } from "../model/claim.ts";
import { InputError } from "../model/errors.ts";
import { splitFrontmatter } from "../model/frontmatter.ts";
import type { Pass } from "../model/pass.ts";
import { readFields } from "./charters/frontmatter.ts";
import { looseKey } from "./conform.ts";
import { rewrite } from "./rewrite.ts";
import { readRawText, shown } from "./text-file.ts";
import { realPath } from "./workspace.ts";

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

/** Lines are looked up and not stored, so they are right after any edit of the charter. */
export function placedClaims({ claims = [], charterAt, revision }: Pass): PlacedClaim[] {
  const texts = [
    { file: shown(charterAt.path), first: charterAt.line, text: revision.charter },
    ...Object.entries(revision.companions).map(([file, text]) => ({ file, first: 1, text })),
  ];
  return claims.map(({ says, class: name, why }) => {
    const [place] = texts.flatMap(({ file, first, text }) => {
      const line = lineSaying(text, says);
      return line === null ? [] : [{ file, line: first + line - 1 }];
    });
    return {
      says,
      class: name?.toLowerCase() ?? null,
      why: why ?? null,
      file: null,
      line: null,
      ...place,
    };
  });
}

/** Adds the claims to the frontmatter, and `catches` if given. Comments and line endings stay. */
export function saveClaims(
  path: string,
  claims: readonly Claim[],
  catches?: readonly string[],
): void {
  const raw = readRawText(path);
  const text = raw.replace(/\r\n?/g, "\n");
  const old = splitFrontmatter(text).frontmatter?.text ?? "";
  const added = { ...(catches?.length && { catches }), claims };
  const edited = withKeys(old, added) ?? withKeys(old.replace(/(?<=^\t*)\t/gm, "    "), added);
  const meant = new Map([...readFields(old).fields, ...readFields(stringify(added)).fields]);
  if (edited === null || !isDeepStrictEqual(readFields(edited).fields, meant)) {
    throw new InputError(
      `bebug cannot add the claims to ${shown(path)} as it is written, and left the file alone.`,
      "Write its frontmatter as valid YAML, then run the same command again; it makes no further call.",
    );
  }
  const whole = text.replace(old, () => edited);
  rewrite(realPath(path), raw.includes("\r\n") ? whole.replaceAll("\n", "\r\n") : whole);
}

/** Null if the text is no valid YAML mapping. */
function withKeys(text: string, added: Record<string, unknown>): string | null {
  // Every value is text in this schema, so `007` in a command is written back as it stands.
  const document = parseDocument<Node>(text, { schema: "failsafe" });
  const map = document.contents;
  if (document.errors.length > 0 || !isMap(map)) return null;
  map.flow = false;
  for (const [name, value] of Object.entries(added)) {
    const pair = map.items.find(({ key }) => looseKey(String(key)) === name);
    const collectionStyle = name === "catches" ? "flow" : "block";
    const node = parseDocument(stringify(value, { ...STYLE, collectionStyle })).contents as Node;
    if (isNode(pair?.value)) {
      const { comment, commentBefore } = pair.value;
      // The hint that `init` leaves beside an empty `catches` has served its purpose.
      const isHint = comment?.includes("`bebug claims` fills this in");
      Object.assign(node, { comment: isHint ? null : comment, commentBefore });
    }
    map.set(pair?.key ?? name, node);
  }
  return document.toString(STYLE);
}
