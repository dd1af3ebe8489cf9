import assert from "node:assert/strict";
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withItem, withoutItems } from "../../src/workspace/list-edits.ts";
import { addToProfile, removeFromProfiles } from "../../src/workspace/profiles.ts";
import { openWorkspace } from "../../src/workspace/workspace.ts";
import { makeRepo } from "../support/repo.ts";

const KEYS = ["profiles", "default"];
const ENDINGS = ["\n", "\r\n", "\r"];
const within = (text) => `# top\nprofiles:\n${text}\n\nmodel:   haiku # cheap\n`;

const ADDED = [
  ["", "profiles: { default: [net] }\n"],
  ["# only a comment\n", "# only a comment\nprofiles: { default: [net] }\n"],
  ["model: x # why\n# end\n", "model: x # why\nprofiles: { default: [net] }\n# end\n"],
  ["a: 1\nhide:\n  - b", "a: 1\nhide:\n  - b\nprofiles: { default: [net] }"],
  ["profiles: # none\n", "profiles: { default: [net] } # none\n"],
  ["profiles: {}\n", "profiles: {default: [net]}\n"],
  ["profiles: { slow: [a] }\n", "profiles: { slow: [a], default: [net] }\n"],
  ["Profiles:\n\tDefault:\n\t\t- a\n", "Profiles:\n\tDefault:\n\t\t- a\n\t\t- net\n"],
  ...[
    ["  slow:\n    - a", "  slow:\n    - a\n  default: [net]"],
    ["  default:", "  default: [net]"],
    ["  default: ~ # none", "  default: [net] # none"],
    ["  default: [] # none", "  default: [net] # none"],
    ["  default: [ a,b ] # two", "  default: [ a,b, net ] # two"],
    ["  default: a, b # two", "  default: [a, b, net] # two"],
    ["  default:\n  - a # one\n  # - b", "  default:\n  - a # one\n  - net\n  # - b"],
    ["  default: [\n    a # one\n  ]", "  default: [\n    a, # one\n    net\n  ]"],
    ["  default: [\n    a,\n  ]", "  default: [\n    a,\n    net,\n  ]"],
  ].map((pair) => pair.map(within)),
];

test("adding a pass changes no other byte, whatever the layout and line ending", () => {
  for (const pair of ADDED) {
    for (const ending of pair[0] ? ENDINGS : ["\n"]) {
      const [before, after] = pair.map((text) => text.replaceAll("\n", ending));
      assert.equal(withItem(before, KEYS, "net"), after);
    }
  }
});

test("a name that YAML would read as something else is quoted", () => {
  for (const name of ["true", "12", "a, b.md", "x.yaml#src/**"])
    assert.equal(withItem("a: []", ["a"], name), `a: ["${name}"]`);
});

const REMOVED = [
  ["  default: [net] # one", "  default: [] # one"],
  ["  default: [net, a]", "  default: [a]"],
  ["  default: [ a, 'net' ]", "  default: [ a ]"],
  ["  default: [a, net, b, net]", "  default: [a, b]"],
  ["  default: net", "  default: []"],
  ["  default: a, net", "  default: [a]"],
  ["  default:\n    - a\n    - net", "  default:\n    - a"],
  ["  default:\n    - net # slow\n    - a", "  default:\n    # slow\n    - a"],
  ["  default: # daily\n    - net", "  default: [] # daily"],
  ["  default: [\n    net,\n    a,\n  ]", "  default: [\n    a,\n  ]"],
].map((pair) => pair.map(within));

test("removing a pass changes no other byte, and keeps its comment", () => {
  for (const pair of REMOVED) {
    for (const ending of ENDINGS) {
      const [before, after] = pair.map((text) => text.replaceAll("\n", ending));
      assert.equal(
        withoutItems(before, KEYS, (item) => item === "net"),
        after,
      );
    }
  }
});

const repo = makeRepo();
const path = join(repo.root, "bebug.yaml");
const holding = (content) => {
  repo.write({ "bebug.yaml": content });
  return openWorkspace({ repo: repo.root });
};

test("the file keeps its encoding, its byte order mark and its mode", async () => {
  const encodings = [
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(text, "utf16le"),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  ];
  for (const encode of encodings) {
    const text = (list) => encode(`# проверки\r\nprofiles:\r\n  default: [${list}]\r\n`);
    const workspace = await holding(text("ops"));
    chmodSync(path, 0o640);
    assert.equal(addToProfile(workspace, "default", "net"), true);
    assert.deepEqual(readFileSync(path), text("ops, net"));
    assert.deepEqual(removeFromProfiles(workspace, "net"), ["default"]);
    assert.deepEqual(readFileSync(path), text("ops"));
    assert.equal(statSync(path).mode & 0o777, 0o640);
  }
});

test("a pass is found in the profiles under any of its names", async () => {
  repo.write({ "passes/net.md": "---\ncatches: [x]\n---\nLook." });
  const workspace = await holding(
    "profiles:\n  default: &all [NET]\n  b: [passes/net.md]\n  c: *all\n",
  );
  assert.equal(addToProfile(workspace, "default", "net"), false);
  assert.deepEqual(removeFromProfiles(workspace, "net"), ["default", "b", "c"]);
  assert.equal(readFileSync(path, "utf8"), "profiles:\n  default: &all []\n  b: []\n  c: *all\n");
});

test("a list that cannot be edited in place is left alone, with advice", async () => {
  const text = "profiles:\n  core: &core [ops]\n  default: *core\n";
  const workspace = await holding(text);
  assert.throws(() => addToProfile(workspace, "default", "net"), {
    advice: /Add net to its default profile/,
  });
  assert.equal(readFileSync(path, "utf8"), text);
});

test("a link to the file stays a link", async () => {
  repo.write({ "bebug.yaml": null, "real.yaml": "profiles: { default: [] }\n" });
  symlinkSync("real.yaml", path);
  addToProfile(await openWorkspace({ repo: repo.root }), "default", "net");
  assert.ok(lstatSync(path).isSymbolicLink());
  assert.equal(readFileSync(path, "utf8"), "profiles: { default: [net] }\n");
});
