import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openRunner } from "../../src/runners/open.ts";
import { tempFolder } from "../support/repo.ts";
import { requestOf } from "./support.ts";

process.env.TMPDIR = tempFolder();
const call = await openRunner({ runner: "manual", timeout: 1 }, ".");
const ask = (key, fields) => call(requestOf({ key, ...fields }));

test("a packet holds the prompt and a sandbox, and waits for its review", async () => {
  const { packet } = await ask("waits");
  assert.equal(readFileSync(packet.prompt, "utf8"), "Look for mistakes.\n\nReview this change.\n");
  assert.ok(existsSync(join(packet.folder, "src/a.ts")));

  writeFileSync(packet.review, " \n");
  const again = await ask("waits", { layOut: () => assert.fail("somebody is working in it") });
  assert.deepEqual(again, { status: "waiting", packet });
});

test("a saved review is picked up, and its packet stays until the run is recorded", async () => {
  const { packet } = await ask("saved");
  writeFileSync(packet.review, Buffer.from("\uFEFFНет тайм-аута.", "utf16le"));
  const reply = await ask("saved");
  assert.deepEqual([reply.output, reply.root], ["Нет тайм-аута.", packet.folder]);
  assert.ok(existsSync(packet.review));
  await reply.settle();
  assert.ok(!existsSync(packet.review) && !existsSync(packet.folder));
});

test("a packet that was left half made is laid out again", async () => {
  await assert.rejects(ask("half", { layOut: () => Promise.reject(new Error("killed")) }));
  const { packet } = await ask("half");
  assert.ok(existsSync(join(packet.folder, "src/a.ts")));
});

test("a review that is not text is named and kept", async () => {
  const { packet } = await ask("binary");
  writeFileSync(packet.review, Buffer.from([0xcd, 0xe5, 0xf2, 0x20, 0xff]));
  await assert.rejects(ask("binary"), { name: "InputError", message: /review\.md is neither/ });
  assert.ok(existsSync(packet.review));
});
