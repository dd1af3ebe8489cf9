// The claims in a pass's file, and the probes that were written for them.

import { join } from "node:path";
import { stringify } from "yaml";
import { type Claim, lineSaying, type PlacedClaim } from "../model/claim.ts";
import { InputError } from "../model/errors.ts";
import type { Pass } from "../model/pass.ts";
import type { ProbeFile } from "../model/probe.ts";
import { readFields, splitFrontmatter } from "./charters/frontmatter.ts";
import { rewrite } from "./rewrite.ts";
import { create } from "./scaffold.ts";
import { readRawText, shown } from "./text-file.ts";
import { realPath, type Workspace } from "./workspace.ts";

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

/** Adds the claims to the frontmatter, and `catches` if given. All else stays as it is written. */
export function saveClaims(
  path: string,
  claims: readonly Claim[],
  catches?: readonly string[],
): void {
  const raw = readRawText(path);
  const text = raw.replace(/\r\n?/g, "\n");
  const old = splitFrontmatter(text).frontmatter?.text ?? "";
  const indent = /^[ \t]*(?=[^\s#])/m.exec(old)?.[0] ?? "";
  const chosen = catches?.length
    ? old.replace(
        /^([ \t]*["']?catches["']?[ \t]*:).*/im,
        (_, key) => `${key} [${catches.join(", ")}]`,
      )
    : old;
  const edited = chosen + stringify({ claims }, { lineWidth: 0 }).replace(/^(?=.)/gm, indent);
  if (
    !Array.isArray(readFields(edited).fields.get("claims")) ||
    readFields(edited).lenient !== readFields(old).lenient
  ) {
    throw new InputError(
      `bebug cannot add the claims to ${shown(path)} as it is written, and left the file alone.`,
      "Write its frontmatter with one key a line, then run the same command again; it makes no further call.",
    );
  }
  const whole = text.replace(old, () => edited);
  rewrite(realPath(path), raw.includes("\r\n") ? whole.replaceAll("\n", "\r\n") : whole);
}

/** Writes a probe that has only a guide, and returns its path. */
export function saveProbe({ dir }: Workspace, probe: ProbeFile, pass: string): string {
  const path = join(dir, "probes", `${probe.class}.yaml`);
  create(
    path,
    `# Written by a model for a claim of ${pass}. Edit it as you see fit.\n${stringify(probe)}`,
  );
  return path;
}
