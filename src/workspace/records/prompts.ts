// The texts that calls were sent, under reports/prompts. Each is stored once, and so is each large
// part that several share: a case's runs, its control and their judgements all hold one diff.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { InputError } from "../../model/errors.ts";
import { hashOf } from "../../model/hash.ts";
import { FORMAT_VERSION } from "../../model/records.ts";
import { shown } from "../text-file.ts";
import { readRecord, writeRecord } from "./files.ts";

export interface Prompts {
  /** Returns the text's id. */
  save(text: string): Promise<string>;
  read(id: string): string;
}

/** The text is its parts in order: each is text, or the id of another prompt. */
const PromptRecord = z.object({
  parts: z.array(z.union([z.string(), z.object({ prompt: z.string().regex(/^\w+$/) })])),
});

/** Where a text is cut, and then its parts. A part shorter than `from` is not worth a file. */
const CUTS = [
  { at: /(?=^<(?:commit-message|diff)>$)|(?<=^<\/diff>$)/m, from: 1000 },
  { at: /(?=^diff --git |^<\/diff>$)/m, from: 16_000 },
];

export function openPrompts(folder: string): Prompts {
  const pathOf = (id: string): string => join(folder, `${id}.json`);
  const saving = new Map<string, Promise<void>>();

  async function save(text: string, depth = 0): Promise<string> {
    const id = hashOf([text, depth], 16);
    const saved = saving.get(id) ?? write(id, text, depth);
    saving.set(id, saved);
    await saved;
    return id;
  }

  async function write(id: string, text: string, depth: number): Promise<void> {
    if (existsSync(pathOf(id))) return;
    const cut = CUTS[depth];
    const pieces = cut ? text.split(cut.at) : [text];
    const parts = await Promise.all(
      pieces.map(async (piece) =>
        cut && pieces.length > 1 && piece.length >= cut.from
          ? { prompt: await save(piece, depth + 1) }
          : piece,
      ),
    );
    await writeRecord(pathOf(id), { formatVersion: FORMAT_VERSION, id, kind: "prompt", parts });
  }

  function read(id: string): string {
    if (!existsSync(pathOf(id))) {
      throw new InputError(
        `The prompt ${shown(pathOf(id))} is missing.`,
        "Restore it from version control, or copy the whole reports folder from where it was written.",
      );
    }
    const { parts } = readRecord(pathOf(id), PromptRecord);
    return parts.map((part) => (typeof part === "string" ? part : read(part.prompt))).join("");
  }

  return { save, read };
}
