import assert from "node:assert/strict";
import { test } from "node:test";
import { read, spots, why } from "../support.ts";

const log = (run) => ({ version: "2.1.0", runs: [{ tool: { driver: { name: "lint" } }, ...run }] });
const at = (artifactLocation, region = { startLine: 3 }) => ({
  message: { text: "Hangs" },
  locations: [{ physicalLocation: { artifactLocation, region } }],
});
const client = at({ uri: "src/client.ts" });

test("a file is found through bases, URIs and the list of artifacts", () => {
  const originalUriBaseIds = {
    ROOT: { uri: "file:///work/shop/" },
    SRC: { uri: "src/", uriBaseId: "ROOT" },
    B: { uri: "b/", uriBaseId: "SRC" },
    LOOP: { uri: "src/", uriBaseId: "LOOP" },
  };
  const results = [
    at({ uri: "util.ts", uriBaseId: "B" }),
    at({ uri: "index.ts", uriBaseId: "%SRCROOT%" }),
    at({ uri: "file:///work/shop/docs/release%20notes.md" }, { startLine: 3, endLine: 5 }),
    at({ index: 0 }),
    at({ uri: "orders.ts", uriBaseId: "LOOP" }, {}),
    { message: { text: "Nowhere" } },
  ];
  const artifacts = [{ location: { uri: "a/util.ts", uriBaseId: "SRC" } }];
  assert.deepEqual(spots(log({ originalUriBaseIds, artifacts, results })), [
    "src/b/util.ts:3",
    "index.ts:3",
    "docs/release notes.md:3-5",
    "src/a/util.ts:3",
    "src/orders.ts",
    "null",
  ]);
});

test("a message may stand in its rule, with arguments", () => {
  const rules = [{ id: "T1", messageStrings: { slow: { text: "{0} waits {{long}}" } } }];
  const message = { id: "slow", arguments: ["charge"] };
  const results = [
    { ruleIndex: 0, message },
    { ruleId: "T1", message },
    { message: { text: "{{x}}" } },
  ];
  assert.deepEqual(
    read(log({ tool: { driver: { rules } }, results })).findings.map(({ text }) => text),
    ["charge waits {long} (T1)", "charge waits {long} (T1)", "{{x}}"],
  );
});

test("related locations are further places", () => {
  const relatedLocations = at({ uri: "src/orders.ts" }).locations;
  assert.deepEqual(spots(log({ results: [{ ...client, relatedLocations }] })), [
    "src/client.ts:3 src/orders.ts:3",
  ]);
});

test("suppressed, passed and vanished results are no findings", () => {
  const count = (more) => read(log({ results: [{ ...client, ...more }] })).findings.length;
  assert.equal(count({ suppressions: [{ kind: "inSource" }] }), 0);
  assert.equal(count({ kind: "pass" }), 0);
  assert.equal(count({ baselineState: "absent" }), 0);
  assert.equal(count({ suppressions: [] }), 1);
  assert.equal(count({ suppressions: [{ status: "rejected" }] }), 1);
});

test("an empty list of results is clean, and a missing one is a failure", () => {
  assert.deepEqual(read(log({ results: [] })), {
    readable: true,
    format: "sarif",
    prose: false,
    doubtful: false,
    findings: [],
  });
  assert.match(why(log({})), /no "results"/);
  assert.match(why(log({ results: null })), /no "results"/);
  assert.match(why({ version: "2.1.0", runs: [] }), /no runs/);
});

test("a failed invocation is unreadable and gives the tool's reason", () => {
  const toolExecutionNotifications = [{ level: "error", message: { text: "Out of memory" } }];
  const invocations = [{ executionSuccessful: false, toolExecutionNotifications }];
  assert.match(why(log({ invocations, results: [client] })), /failed: "Out of memory"/);
});
