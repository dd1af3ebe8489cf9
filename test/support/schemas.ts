// Run this file to write schemas/ again after a change to a validator.
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { Config } from "../../src/model/config.ts";
import { EntryFile } from "../../src/model/journal.ts";
import { PassFile } from "../../src/model/pass.ts";
import { FolderProbeFile, VariantsFile } from "../../src/model/probe.ts";
import { writeFiles } from "./repo.ts";

export const FOLDER = fileURLToPath(new URL("../../schemas", import.meta.url));

function schema(title, validator) {
  const json = z.toJSONSchema(validator.meta({ title }), {
    io: "input",
    // The newest that every editor reads.
    target: "draft-7",
    // An editor that reads a pattern without the Unicode flag would refuse every value.
    override({ jsonSchema }) {
      if (jsonSchema.pattern?.includes("\\p{")) delete jsonSchema.pattern;
      if (jsonSchema.type !== "array") return;
      // bebug reads one value as a list of one, so an editor must not object to that.
      const { type, items, minItems } = jsonSchema;
      for (const key of ["type", "items", "minItems"]) delete jsonSchema[key];
      jsonSchema.anyOf = [{ type, items, minItems }, items];
    },
  });
  return `${JSON.stringify(json, null, 2)}\n`;
}

export const SCHEMAS = {
  "config.json": schema("bebug.yaml", Config),
  "entry.json": schema("The frontmatter of a bebug journal entry", EntryFile),
  "pass.json": schema("The frontmatter of a bebug pass", PassFile),
  "probe.json": schema("A bebug probe", FolderProbeFile),
  "variants.json": schema("One language of a bebug probe", VariantsFile),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFiles(FOLDER, SCHEMAS);
