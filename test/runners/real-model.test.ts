import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, before, describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { openRunner } from "../../src/runners/open.ts";
import { findProgram } from "../../src/runners/program.ts";
import { tempFolder } from "../support/repo.ts";
import { calibrate, passWith, ratesRepo } from "./calibration.ts";
import { requestOf, useEnvironment } from "./support.ts";

const program = findProgram("llama-server", ".");
const weights = process.env.BEBUG_TEST_GGUF;
const skip =
  (!weights && "BEBUG_TEST_GGUF does not name a model") ||
  (!program && "llama-server is not on PATH");

// A tiny model rambles until it is cut off, so the server ends each reply at its first blank line.
const BRIEF = "--seed 1 --temp 0.3 --repeat-penalty 1.2 --predict 200 --reverse-prompt \n\n";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

describe("llama.cpp with a real model", { skip }, () => {
  let server = null;
  let baseUrl = "";

  before(async () => {
    const port = await freePort();
    baseUrl = `http://127.0.0.1:${port}`;
    const options = `--port ${port} --ctx-size 2048 --parallel 1 --threads 1 ${BRIEF}`;
    server = spawn(program, ["--model", weights, ...options.split(" ")], {
      env: { HOME: tempFolder() },
      stdio: "ignore",
    });
    while (!(await fetch(`${baseUrl}/health`).catch(() => null))?.ok) {
      assert.equal(server.exitCode ?? server.signalCode, null, "llama-server did not start");
      await setTimeout(250);
    }
  });
  after(() => server.kill("SIGKILL"));

  for (const runner of ["openai", "anthropic"]) {
    const env = runner === "anthropic" ? { ANTHROPIC_API_KEY: "unused" } : {};
    const settings = { runner, model: "small", timeout: 600 };

    for (const diffOnly of runner === "openai" ? [false, true] : [false]) {
      test(`${runner} completes a calibration ${diffOnly ? "on the diff" : "with tools"}`, async (t) => {
        const { report, kase, stderr } = await calibrate(ratesRepo(), {
          pass: passWith({ ...settings, baseUrl, diffOnly }),
          config: { judge: "none" },
          args: ["--jobs", "1"],
          env,
        });
        assert.equal(kase?.runs, 3, stderr);
        assert.match(report.verdict, /^(keep|retune)$/, report.reason);
        t.diagnostic(`${report.verdict}: ${report.reason} ${kase.findings[0]?.text ?? ""}`);
      });
    }

    test(`${runner} names a prompt that is over the model's context`, async () => {
      useEnvironment(env);
      const call = await openRunner({ ...settings, baseUrl }, ".");
      const reply = await call(requestOf({ task: "word ".repeat(3000) }));
      assert.equal(reply.cause, "too-long", reply.detail);
    });
  }

  test("openai gets an answer in the schema that it asks for", async () => {
    useEnvironment({});
    const call = await openRunner({ runner: "openai", baseUrl, model: "small", timeout: 600 }, ".");
    const properties = { label: { enum: ["hit", "false"] } };
    const schema = { type: "object", properties, required: ["label"], additionalProperties: false };
    const reply = await call(requestOf({ schema }));
    assert.equal(reply.status, "complete", reply.detail);
    assert.match(reply.output, /"label":\s*"(hit|false)"/);
  });
});
