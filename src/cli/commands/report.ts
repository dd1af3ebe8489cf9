// `bebug report`: chooses the format, and writes the report to a file or standard output.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Command, Option } from "commander";
import { InputError } from "../../model/errors.ts";
import { renderHtml } from "../../report/html/page.ts";
import { renderJunit } from "../../report/junit.ts";
import { renderMarkdown } from "../../report/markdown.ts";
import { NOTHING_YET, summaryOf } from "../../report/summary.ts";
import { fold, plain } from "../../report/terminal/screen.ts";
import { report, saveReport } from "../../workflows/report.ts";
import { REPORT_PAGE } from "../../workspace/workspace.ts";
import { act, examples } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

type Format = "html" | "markdown" | "junit";

const RENDERERS: Record<Format, typeof renderHtml> = {
  html: renderHtml,
  markdown: (result) => [renderMarkdown(result)],
  junit: (result) => [renderJunit(result)],
};

const STDOUT = "-";

export function define(command: Command): void {
  command
    .description("write the verdicts and their evidence as HTML, Markdown or JUnit")
    .argument(
      "[pass...]",
      "a pass's id or a charter's path (default: the default profile, and all with records)",
    )
    .addOption(
      new Option("--format <format>", "html, unless --out ends in .md or .xml").choices(
        Object.keys(RENDERERS),
      ),
    )
    .option("--out <file>", `a file, or - to print (default: ${REPORT_PAGE} for html, else -)`);
  examples(
    command,
    "bebug report",
    'bebug report --format markdown >> "$GITHUB_STEP_SUMMARY"',
    "bebug report --format junit --out bebug.xml",
  );
  act<{ format?: Format; out?: string }>(command, async (flags, passes: string[]) => {
    const format = flags.format ?? formatOf(flags.out);
    if (flags.json && flags.out === STDOUT) {
      throw new InputError(
        "--json and --out - would both print.",
        "Give --out a file, or leave one of them out.",
      );
    }
    const result = await report({ ...flags, passes });
    const usual = format === "html" ? REPORT_PAGE : STDOUT;
    const out = flags.out ?? (flags.json ? undefined : usual);
    if (out === STDOUT) {
      for (const part of RENDERERS[format](result, flags)) process.stdout.write(part);
      return EXIT.ok;
    }
    if (out !== undefined) saveReport(out, RENDERERS[format](result, flags));
    printResult(flags.json, result, (screen) => {
      const verdicts = result.passes.length > 0 ? summaryOf(result.passes) : NOTHING_YET;
      const summary = result.audit?.decision ?? verdicts;
      // A terminal opens an address on a click.
      const where = process.stdout.isTTY ? pathToFileURL(resolve(out ?? "")).href : out;
      return `${fold(screen, "", summary)}\n${plain(`Wrote ${where}`)}`;
    });
    return EXIT.ok;
  });
}

function formatOf(out = ""): Format {
  if (/\.(md|markdown)$/i.test(out)) return "markdown";
  return /\.xml$/i.test(out) ? "junit" : "html";
}
