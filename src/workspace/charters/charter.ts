// Reads a charter that was written for another tool, with the model and effort that it asks for.

import { extname } from "node:path";
import { InputError } from "../../model/errors.ts";
import { splitFrontmatter } from "../../model/frontmatter.ts";
import { Effort } from "../../model/instrument.ts";
import { readTextFile, shown } from "../text-file.ts";
import type { CharterSource } from "./charter-source.ts";
import { itemsOf, readFields } from "./frontmatter.ts";
import { codeRabbitCharter, geminiCommand, isCodeRabbit } from "./hosted-charters.ts";
import { isWarden } from "./warden.ts";

/** A charter that another tool runs. Its frontmatter is that tool's, and no part of the text. */
export function readCharterSource(path: string, entry?: string): CharterSource {
  if (isCodeRabbit(path)) return codeRabbitCharter(path, entry);
  if (isWarden(path)) {
    throw new InputError(
      `${shown(path)} lists skills, and is no charter itself.`,
      "Give the path of one skill's SKILL.md, or run `bebug init` to get a pass for each.",
    );
  }
  if (extname(path).toLowerCase() === ".toml") return geminiCommand(path);
  const { frontmatter, body, bodyLine } = splitFrontmatter(readTextFile(path));
  const { fields, lenient } = readFields(frontmatter?.text ?? "");
  const notes = lenient
    ? [`${shown(path)}: the frontmatter is not valid YAML, so it was read leniently, key by key.`]
    : [];
  return { text: body, path, line: bodyLine, fields, notes };
}

/** The model that a charter's frontmatter asks for, as written. */
export function modelIn({ fields }: CharterSource): string | undefined {
  const [model] = itemsOf(fields?.get("model"));
  return /^(inherit|default|auto)$/i.test(model ?? "") ? undefined : model;
}

export function effortIn({ fields }: CharterSource): Effort | undefined {
  return Effort.exclude(["none"]).safeParse(`${fields?.get("effort")}`.toLowerCase()).data;
}

/** The alias or id of the Claude model that a charter names; undefined for any other model. */
export function claudeModel(written = ""): string | undefined {
  const name = written.toLowerCase().replace(/^anthropic\/|\s*[[(].*$/g, "");
  if (/^claude-[a-z\d-]+$/.test(name)) return name;
  // Opus only plans there, and a review is no plan.
  if (name === "opusplan") return "sonnet";
  const [, family, major, minor = "0"] =
    /^(?:claude[ -])?(sonnet|opus|haiku|fable)(?:[ -](\d+)(?:\.(\d+))?)?$/.exec(name) ?? [];
  if (!major) return family;
  // From 5 on, the first model of a generation has no minor number in its id.
  return `claude-${family}-${major}${minor === "0" && Number(major) >= 5 ? "" : `-${minor}`}`;
}

/** Whether these instructions for Copilot are for its coding agent alone. */
export function isKeptFromReview({ fields }: CharterSource): boolean {
  return itemsOf(fields?.get("excludeagent")).includes("code-review");
}
