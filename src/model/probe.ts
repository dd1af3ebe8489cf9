// The form of a probe's files, and the probe that is read from them.

import * as z from "zod";
import { messageOf } from "./errors.ts";

export const LANGUAGES = [
  "typescript",
  "javascript",
  "tsx",
  "go",
  "python",
  "rust",
  "java",
] as const;
export type LanguageName = (typeof LANGUAGES)[number];

const Pattern = z
  .string()
  .min(1)
  .check((context) => {
    try {
      // A template's tags are filled in, escaped, before the pattern is used.
      new RegExp(context.value.replace(/\{\{.*?\}\}/g, "x"));
    } catch (error) {
      context.issues.push({ code: "custom", input: context.value, message: messageOf(error) });
    }
  });

const Rule = z.record(z.string(), z.unknown());
const Globs = z.array(z.string().min(1));

const matcherKeys = {
  rule: Rule.optional().describe("An ast-grep rule; its metavariables are the template's data."),
  constraints: z.record(z.string(), Rule).optional().describe("Rules for single metavariables."),
  utils: z.record(z.string(), Rule).optional().describe("Named rules, for `matches`."),
  find: Pattern.optional().describe("A regular expression; its named groups are the data."),
};
export type Matcher = z.infer<z.ZodObject<typeof matcherKeys>>;

const editKeys = {
  target: z.string().optional().describe("The capture to edit; the whole match by default."),
  replace: z.string().optional().describe("What the target becomes; empty removes it."),
  before: z.string().optional().describe("Lines to insert above the target."),
  after: z.string().optional().describe("Lines to insert below the target."),
};

const given = (...values: unknown[]): number => values.filter((v) => v !== undefined).length;
const hasMatcher = (value: Matcher): boolean => given(value.rule, value.find) === 1;
const hasEdit = (value: z.infer<z.ZodObject<typeof editKeys>>): boolean =>
  given(value.replace, value.before, value.after) > 0;
const ONE_MATCHER = "needs either `rule` or `find`";
const AN_EDIT = "needs `replace`, `before` or `after`";

const Edit = z.strictObject(editKeys).refine(hasEdit, AN_EDIT);
export type Edit = z.infer<typeof Edit>;

const Lookup = z
  .strictObject({
    ...matcherKeys,
    in: z
      .string()
      .optional()
      .describe("Where to look: file (the default), ancestors, commit, tree, or a capture."),
    files: Globs.optional().describe("For commit and tree: the files to look in."),
    hint: Pattern.optional().describe("For tree: text that a file must match to be parsed."),
    elsewhere: z.boolean().optional().describe("For commit and tree: not in the match's file."),
    as: z.string().optional().describe("A name for what is found."),
    all: z.boolean().optional().describe("The name stands for every match, not only the first."),
  })
  .refine(hasMatcher, ONE_MATCHER);
export type Lookup = z.infer<typeof Lookup>;

const Example = z.strictObject({
  file: z.string().describe("The path of the file that the commit wrote."),
  source: z.string().describe("Its text after the commit."),
  parent: z.string().optional().describe("Its text before; the file is new by default."),
  result: z.string().optional().describe("Its text with the defect. Leave out: there is no site."),
  message: z.string().optional().describe("The commit's message."),
  changed: z.record(z.string(), z.string()).optional().describe("Other files that it added."),
  tree: z.record(z.string(), z.string()).optional().describe("Files that were there before."),
});
export type Example = z.infer<typeof Example>;

const Variant = z
  .strictObject({
    language: z.enum(LANGUAGES).optional().describe("typescript and javascript cover each other."),
    files: Globs.optional().describe("Only these files."),
    in: z.enum(["source", "tests"]).optional().describe("Which code; source by default."),
    ...matcherKeys,
    hint: Pattern.optional().describe(
      "Text that an added line must match for a file to be parsed.",
    ),
    with: z.array(Lookup).optional().describe("What must also be there. Each adds its captures."),
    unless: z.array(Lookup).optional().describe("What must not be there."),
    written: z
      .array(z.string())
      .optional()
      .describe("Captures of which the commit must have added every line."),
    let: z
      .record(z.string().regex(/^\w+$/), z.string())
      .optional()
      .describe("Named templates, for use in the others."),
    ...editKeys,
    edits: z.array(Edit).optional().describe("Further edits in the same file."),
    imports: z.array(z.string()).optional().describe("Import lines to add where missing."),
    anchors: z.array(z.string()).optional().describe("Captures at which a finding may also point."),
    covering: z
      .boolean()
      .optional()
      .describe("The matches are tests: remove all that cover the commit's change of source."),
    fallback: z.boolean().optional().describe("Used only when the other variants have no site."),
    defect: z.string().optional().describe("Replaces the probe's."),
    tells: z.array(Pattern).optional().describe("Replaces the probe's."),
    examples: z.array(Example).optional().describe("Run by `bebug inject PROBE --examples`."),
  })
  .refine(hasMatcher, ONE_MATCHER)
  .refine((variant) => hasEdit(variant) || variant.covering, AN_EDIT)
  .refine((variant) => !variant.rule || variant.language, "needs `language` for its `rule`")
  .refine((variant) => variant.language || variant.files, "needs `language` or `files`");
export type Variant = z.infer<typeof Variant>;

const probeKeys = {
  class: z
    .string()
    .regex(/^[\p{L}\d][\p{L}\d._-]*$/u, "expected a name such as dropped-timeout")
    .describe("The kind of defect."),
  defect: z.string().min(1).describe("What a reviewer has to notice; a template."),
  mentions: z
    .array(Pattern)
    .optional()
    .describe("Case-blind patterns for the rule labeller; any one is enough."),
  tells: z
    .array(Pattern)
    .optional()
    .describe("Case-blind patterns that give the defect away in a comment or commit message."),
  variants: z.array(Variant).optional().describe("The templates."),
  guide: z.string().optional().describe("Instructions for a model-written edit."),
};

/** `probes/<id>.yaml`. */
export const ProbeFile = z
  .strictObject(probeKeys)
  .refine((probe) => probe.variants?.length || probe.guide, "needs `variants` or `guide`");
export type ProbeFile = z.infer<typeof ProbeFile>;

/** `probes/<id>/probe.yaml`. */
export const FolderProbeFile = z.strictObject({
  ...probeKeys,
  variants: z
    .array(z.union([Variant, z.string()]))
    .optional()
    .describe("The templates. In a folder's probe.yaml, a name takes the next one of that file."),
});

/** `probes/<id>/<language>.yaml`. */
export const VariantsFile = z.strictObject({
  variants: z.array(Variant).describe("The templates for one language."),
});

export interface Probe extends ProbeFile {
  id: string;
  builtIn: boolean;
  /** `file:line` of a key, for messages. */
  locate(...path: (string | number)[]): string;
}
