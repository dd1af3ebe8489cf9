// Run this file to write schemas/ again after a change to a validator.
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { Config } from "../../src/model/config.ts";
import { PassFile } from "../../src/model/pass.ts";
import { ProbeFile } from "../../src/model/probe.ts";
import { writeFiles } from "./repo.ts";

export const FOLDER = fileURLToPath(new URL("../../schemas", import.meta.url));

// Draft 7 is the newest that every editor reads.
const schema = (title, validator) =>
  `${JSON.stringify(z.toJSONSchema(validator.meta({ title }), { io: "input", target: "draft-7" }), null, 2)}\n`;

export const SCHEMAS = {
  "config.json": schema("bebug.yaml", Config),
  "pass.json": schema("The frontmatter of a bebug pass", PassFile),
  "probe.json": schema("A bebug probe", ProbeFile),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFiles(FOLDER, SCHEMAS);
