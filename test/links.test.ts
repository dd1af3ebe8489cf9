import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { fromMarkdown } from "mdast-util-from-markdown";

const fileAt = (path) => new URL(`../${path}`, import.meta.url);
const PAGES = readdirSync(fileAt("docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const within = (node) => [node, ...(node.children ?? []).flatMap(within)];
const NODES = new Map(
  ["README.md", ...PAGES].map((page) => [page, within(fromMarkdown(readFileSync(fileAt(page))))]),
);

/** Its relative links and images, each with a path from the repository's root. */
function linksOf(page) {
  return NODES.get(page)
    .filter(({ url }) => url !== undefined && !URL.canParse(url))
    .map(({ url }) => {
      const [path, anchor] = url.split("#");
      return { url, path: path ? posix.join(posix.dirname(page), path) : page, anchor };
    });
}

/** The anchors that GitHub gives its headings. */
function anchorsOf(page) {
  return NODES.get(page)
    .filter(({ type }) => type === "heading")
    .map((heading) => within(heading).map(({ value = "" }) => value))
    .map((words) => words.join("").toLowerCase())
    .map((title) => title.replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"));
}

test("every relative link in the manual leads to a file, and to a heading there", () => {
  const resolves = ({ path, anchor }) =>
    existsSync(fileAt(path)) && (!anchor || (NODES.has(path) && anchorsOf(path).includes(anchor)));
  const broken = [...NODES.keys()].flatMap((page) =>
    linksOf(page).flatMap((link) => (resolves(link) ? [] : `${page}: ${link.url}`)),
  );
  assert.deepEqual(broken, []);
});

test("the README links to every page of the manual", () => {
  const linked = linksOf("README.md").map(({ path }) => path);
  assert.deepEqual(
    PAGES.filter((page) => !linked.includes(page)),
    [],
  );
});
