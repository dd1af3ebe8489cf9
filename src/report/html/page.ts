// Puts the views together into one self-contained HTML page.

import { createHash } from "node:crypto";
import { groupBy, uniqueBy } from "../../model/lists.ts";
import type { Place } from "../commands.ts";
import type { FullReport } from "../full.ts";
import { markup } from "../markup.ts";
import { auditOverview, reviewedIn } from "./audit.ts";
import { caseView } from "./case.ts";
import { overview } from "./overview.ts";
import { caseFragment } from "./parts.ts";
import { passView } from "./pass.ts";
import { STYLE } from "./style.ts";

/**
 * One file with no script. Each pass and case is a view that shows while the address points into
 * it, so links, the back button and the keyboard work as they do anywhere. It comes a view at a
 * time, so that a large page is never in memory whole.
 */
export function* renderHtml(report: FullReport, place: Place = {}): Iterable<string> {
  const { repository, passes, audit } = report;
  // Should other people's text ever get through as markup, it could still load and run nothing.
  const policy = `default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; style-src 'sha256-${createHash("sha256").update(STYLE.source).digest("base64")}'`;
  yield markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Review passes of ${repository} · bebug</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
<main>
<article id="verdicts">
<nav><b>bebug</b> / review passes of ${repository}</nav>
${audit && auditOverview(audit)}
${overview(report, place)}
</article>
`.source;
  for (const columns of groupBy(passes, ({ pass }) => pass).values())
    yield passView(columns).source;
  const views = [
    ...passes.flatMap((by) => [...by.cases, ...by.voidCases].map((kase) => ({ by, kase }))),
    ...(audit ? reviewedIn(audit) : []),
  ];
  // The audit shares the runs of a verdict, and so their view.
  for (const { by, kase } of uniqueBy(views, (one) => caseFragment(one.by, one.kase)))
    yield caseView(by, kase, place).source;
  yield "</main>\n</body>\n</html>\n";
}
