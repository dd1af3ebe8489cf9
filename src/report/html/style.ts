// The HTML page's style sheet.

import { markup } from "../markup.ts";

const BASE = markup`
:root {
  color-scheme: light dark;
  --paper: #fdfcfa; --panel: #f4f2ee; --line: #e2dfd8; --ink: #1f1e1b; --quiet: #67635b;
  --link: #1f56a8; --good: #1c6b3c; --good-tint: #e3f1e6; --bad: #b3261e; --bad-tint: #fbe9e6;
  --open: #7d5400; --open-tint: #fbf0d2; --stress: #f3bdb4; --stress-real: #b5dcbf; --chosen: #edf3fc;
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", "JetBrains Mono", Menlo, Consolas, monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --paper: #171716; --panel: #212120; --line: #353432; --ink: #e9e7e2; --quiet: #a29e95;
    --link: #8db6f5; --good: #83d19e; --good-tint: #1b2e22; --bad: #f79a90; --bad-tint: #392120;
    --open: #e8c369; --open-tint: #342b15; --stress: #6e332d; --stress-real: #2b5738; --chosen: #1b2330;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0; background: var(--paper); color: var(--ink); overflow-wrap: break-word;
  font: 0.9375rem/1.5 -apple-system, "Segoe UI", Inter, Roboto, system-ui, sans-serif;
}
article { max-width: 80rem; margin: 0 auto; padding: 1.75rem 2.5rem 5rem; }
/* The paths are spelt out, or the browser would search all of a large page at each step. */
.view, main:has(> :target.view, > .view > .runs > section > :target) > #verdicts { display: none; }
.view:target, .view:has(> .runs > section > :target) { display: block; }
nav { color: var(--quiet); font-size: 0.875rem; }
nav b { color: var(--ink); }
h1 { margin: 1.75rem 0 0.25rem; max-width: 56rem; font-size: 1.75rem; line-height: 1.25; letter-spacing: -0.02em; }
.decision { margin-bottom: 1rem; font-size: 1.5rem; line-height: 1.35; letter-spacing: -0.01em; }
.decision + pre { width: fit-content; max-width: 100%; font-size: 0.875rem; }
.view h1 { font-size: 1.375rem; line-height: 1.35; letter-spacing: -0.01em; }
h2 { margin: 2.5rem 0 0.25rem; font-size: 1.0625rem; }
h3 { margin: 0; font-size: 1em; }
h1, h2, h3, b { font-weight: 600; }
p, figure, blockquote, pre, dd { margin: 0; }
ol, ul { margin: 0; padding: 0; list-style: none; }
a { color: var(--link); text-decoration: none; text-underline-offset: 0.2em; }
a:hover, .aside { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
code, pre, .place { font-family: var(--mono); font-variant-ligatures: none; tab-size: 4; }
code { padding: 0.1em 0.3em; border-radius: 3px; background: #8882; font-size: 0.86em; }
pre { font-size: 0.78rem; }
sup { color: var(--quiet); line-height: 0; }
small, .note, .quiet, .lead { color: var(--quiet); font-weight: 400; }
small, .note, .aside { font-size: 0.8125rem; }
.lead .marks { margin-right: 0.25rem; vertical-align: 0.1em; }
.lead { margin-bottom: 1.25rem; font-size: 1rem; }
.defect { max-width: 56rem; margin: 0.5rem 0; font-size: 1rem; }
.note { margin-bottom: 0.75rem; }
.aside { margin-left: 0.25rem; white-space: nowrap; text-decoration-color: var(--line); }
summary { width: fit-content; padding: 0.375rem 0; color: var(--link); font-size: 0.8125rem; cursor: pointer; }
.text { margin-bottom: 0.75rem; padding: 0.75rem; border-radius: 4px; background: var(--panel); white-space: pre-wrap; overflow-wrap: anywhere; }
`;

const SIGNS = markup`
.verdict {
  display: inline-block; padding: 0.125rem 0.5rem; border-radius: 3px; vertical-align: 0.08em;
  font-size: 0.6875rem; font-weight: 650; letter-spacing: 0.05em; text-transform: uppercase; white-space: nowrap;
}
h3 .verdict { margin-right: 0.375rem; }
.marks { display: inline-flex; gap: 2px; border-radius: 4px; vertical-align: middle; }
a.marks:hover { outline: 2px solid var(--link); outline-offset: 1px; text-decoration: none; }
.mark {
  display: inline-block; width: 1.125rem; border-radius: 3px; text-align: center;
  font-size: 0.75rem; font-weight: 700; line-height: 1.125rem;
}
.label { padding: 0.0625rem 0.375rem; border-radius: 3px; font-size: 0.75rem; font-weight: 600; }
.keep, .hit { background: var(--good-tint); color: var(--good); }
.retune, .false { background: var(--bad-tint); color: var(--bad); }
.drop, .miss { background: var(--bad); color: var(--paper); }
.undecided, .unjudged { background: var(--open-tint); color: var(--open); }
.retired, .valid, .duplicate, .missing { box-shadow: inset 0 0 0 1px var(--line); color: var(--quiet); }
.finds { border-radius: 50%; box-shadow: inset 0 0 0 1.5px; color: var(--bad); }
.legend { display: flex; flex-wrap: wrap; gap: 0.25rem 1rem; }
`;

const LISTS = markup`
.verdicts { margin-bottom: 0.75rem; border-bottom: 1px solid var(--line); }
.verdicts > li {
  display: grid; grid-template-columns: 7.5rem 13rem minmax(0, 1fr); gap: 0 1.25rem;
  padding: 0.625rem 0; border-top: 1px solid var(--line);
}
.verdicts > .problem { padding: 1rem 0; }
.kept h3, .kept h3 + small { display: inline-block; margin-right: 0.25rem; }
.facts { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0.375rem 1rem; margin: 0.5rem 0 0; font-size: 0.875rem; }
dt { min-width: 3rem; color: var(--quiet); }
.deciding a { display: block; padding: 1px 0; overflow: hidden; color: inherit; text-overflow: ellipsis; white-space: nowrap; }
.deciding code { background: none; color: var(--link); }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: 1.5rem 2.5rem; }
.scroll { max-height: 90vh; overflow: auto; }
.grid thead th { position: sticky; top: 0; z-index: 1; background: var(--paper); }
.grid thead tr > :first-child { z-index: 2; }
table { width: 100%; border-collapse: separate; border-spacing: 0; font-size: 0.875rem; }
th, td { padding: 0.5rem 0.625rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { font-weight: 400; }
tr > :first-child { padding-left: 0; }
thead th { color: var(--quiet); font-size: 0.75rem; line-height: 1.3; vertical-align: bottom; }
.grid tr > :first-child { position: sticky; left: 0; min-width: 7rem; padding-right: 1.25rem; background: var(--paper); }
.grid th a { font-weight: 600; }
.grid th small { display: block; font-size: 0.75rem; }
.grid td, .grid th + th { padding-inline: 0.5rem; border-left: 1px solid var(--line); }
.grid td div { display: flex; flex-direction: column; align-items: start; gap: 0.375rem; padding-top: 1px; }
.grid tbody tr:hover > td { background: var(--panel); }
.by-model { table-layout: fixed; }
.by-model thead th + th { width: 11rem; }
.by-model tbody tr > * { padding-block: 0.75rem; }
`;

const CASES = markup`
.code { margin: 0.5rem 0; overflow: hidden; border: 1px solid var(--line); border-radius: 5px; font-size: 0.78rem; line-height: 1.6; }
figcaption, .code > summary { width: auto; padding: 0.375rem 0.75rem; box-shadow: 0 1px var(--line); margin-bottom: 1px; background: var(--panel); color: inherit; font: 1em/1.6 var(--mono); outline-offset: -2px; }
.code small { margin-left: 1em; font-size: 1em; }
.pair { display: grid; grid-template-columns: 1fr 1fr; }
.pair.single { grid-template-columns: 1fr; }
.pair > * { min-width: 0; }
.pair:not(.single) > * + * { border-left: 1px solid var(--line); }
.heads > div { padding: 0.25rem 0.75rem; border-bottom: 1px solid var(--line); color: var(--quiet); }
.pair > div > div { display: grid; grid-template-columns: 3.25rem 1.5rem minmax(0, 1fr); min-height: 1.6em; }
.words .pair > div > div { grid-template-columns: 0 1.5rem minmax(0, 1fr); }
.pair i, .pair b { color: var(--quiet); font: inherit; font-family: var(--mono); text-align: right; user-select: none; }
.pair b { font-weight: 700; text-align: center; }
.pair code { padding: 0 0.5rem 0 0; background: none; font-size: 1em; white-space: pre-wrap; overflow-wrap: anywhere; }
.around code { overflow: hidden; color: var(--quiet); text-overflow: ellipsis; white-space: pre; }
.pair em { color: var(--quiet); }
.hunk + .hunk { border-top: 1px dashed var(--line); }
.code pre { display: grid; overflow-x: auto; }
.code pre span { display: block; }
.pair > .real, .pair > .injected { background: var(--panel); }
.real > div, .added { background: var(--good-tint); }
.injected > div, .removed { background: var(--bad-tint); }
.injected b, .heads > :first-child b { color: var(--bad); }
.real b, .heads > :last-child b { color: var(--good); }
pre .injected { background: var(--open-tint); font-weight: 700; }
mark { border-radius: 2px; background: var(--stress); color: inherit; }
.real mark { background: var(--stress-real); }
.runs { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr)); gap: 1.75rem; font-size: 0.8125rem; }
.runs > section { min-width: 0; }
.runs h3 { position: sticky; top: 0; background: var(--paper); padding: 0.375rem 0; border-bottom: 1px solid var(--ink); font-size: 0.9375rem; }
.runs h3 small { margin-left: 0.25rem; }
.runs h3 .mark { margin-right: 0.125rem; vertical-align: 0.1em; }
.finding, .runs > section > p { padding: 0.75rem 0; border-bottom: 1px solid var(--line); }
.finding { scroll-margin-top: 60vh; }
.finding > * + * { margin-top: 0.375rem; }
.finding:target { margin: 0 -0.75rem; padding-inline: 0.75rem; background: var(--chosen); box-shadow: inset 3px 0 var(--link); outline: 0; }
.finding small, .place, .why { font-size: 0.75rem; }
.place { overflow-wrap: anywhere; }
.why { color: var(--quiet); }
blockquote p { white-space: pre-wrap; }
blockquote p + p { margin-top: 0.375rem; }
blockquote summary { padding: 0.25rem 0; font-size: 0.75rem; }
.finding code { padding: 0; background: none; font-size: 0.92em; }
blockquote pre { margin: 0.375rem 0; padding: 0.375rem 0.5rem; background: #8882; font-size: 0.72rem; white-space: pre-wrap; }
.command { user-select: all; }
.finding .command { display: block; color: var(--quiet); font-size: 0.6875rem; }
.finding .command::before { content: "$ "; }
`;

const NARROW = markup`
@media (max-width: 48rem) {
  article { padding: 1rem 1rem 3rem; }
  h1 { margin-top: 1.25rem; font-size: 1.5rem; }
  .view h1, .decision { font-size: 1.1875rem; }
  .verdicts > li { grid-template-columns: minmax(0, 1fr) auto; gap: 0.25rem 0.75rem; }
  .verdicts > li > :first-child { grid-area: 1 / 2; }
  .verdicts > li > :last-child { grid-column: 1 / 3; }
  .facts { grid-template-columns: minmax(0, 1fr); gap: 0; }
  dd { margin-bottom: 0.5rem; }
  .deciding a { padding: 0.25rem 0; }
  .scroll { max-height: none; }
  thead, .grid td:empty, .echo { display: none; }
  table, tbody, tr, th { display: block; }
  tr { padding: 0.625rem 0; border-top: 1px solid var(--line); }
  table tbody tr > :is(th, td) { padding: 0.25rem 0 !important; border: 0; }
  .grid td { border: 0; }
  td { display: flex; justify-content: end; gap: 0.5rem; }
  .by-model td div { flex: none; text-align: right; }
  .legend > :first-child { width: 100%; }
  td::before { content: attr(data-class) attr(data-model); margin-right: auto; color: var(--quiet); }
  .grid td div { flex-flow: row wrap; justify-content: end; gap: 0.5rem 0.75rem; }
  a.marks .mark { width: 1.5rem; line-height: 1.5rem; }
  .pair { grid-template-columns: 1fr; }
  .pair:not(.single) > * + * { border-left: 0; }
  .heads { display: flex; flex-wrap: wrap; border-bottom: 1px solid var(--line); }
  .heads > div { border: 0; padding-right: 0; }
  .pair > div > div { grid-template-columns: 2.25rem 1.25rem minmax(0, 1fr); }
}
`;

export const STYLE = markup`${[BASE, SIGNS, LISTS, CASES, NARROW]}`;
