import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { openRunner } from "../../src/runners/open.ts";
import { isAlive } from "../../src/system/process.ts";
import { modelServer } from "../support/model-server.ts";
import { makeRepo, tempFolder } from "../support/repo.ts";

let template = null;

function sampleRepo() {
  const repo = makeRepo();
  repo.commit("Start", { "src/a.ts": "const one = 1;\n", "README.md": "# Sample\n" });
  repo.git("checkout", "--quiet", "-b", "feature");
  repo.commit("Count to two", { "src/a.ts": "const one = 1;\nconst two = 2;\n" });
  return repo.root;
}

/** Copies a small repository, with one change on a branch, into `folder`. */
export function layOut(folder = join(tempFolder(), "repo")) {
  template ??= sampleRepo();
  cpSync(template, folder, { recursive: true });
  return folder;
}

/** What a runner is given, with `fields` in place of the usual ones. */
export function requestOf(fields = {}) {
  let folder = null;
  return {
    system: "Look for mistakes.",
    task: "Review this change.",
    diff: "+const two = 2;\n",
    changed: ["src/a.ts"],
    base: "main",
    key: "key",
    sandbox: async () => (folder ??= layOut()),
    layOut: async (target) => layOut(target),
    pace: async () => {},
    onStart() {},
    signal: new AbortController().signal,
    ...fields,
  };
}

/** Takes every real key and address out of this process, and puts `env` in. */
export function useEnvironment(env) {
  for (const name of Object.keys(process.env)) {
    if (/^(ANTHROPIC_|CLAUDE|OPENAI_|(HTTPS?|NO)_PROXY$)/i.test(name)) delete process.env[name];
  }
  Object.assign(process.env, env);
}

export const APIS = ["messages", "chat/completions", "responses"];

/** Opens the runner that speaks `api`, on a loopback server that follows `script`. */
export async function serveApi(api, script, settings = {}, env = {}) {
  const server = await modelServer(script);
  useEnvironment({ ...server.env, ...env });
  const runner = api === "messages" ? "anthropic" : "openai";
  const baseUrl = api === "responses" ? `${server.url}/v1/responses` : undefined;
  const call = await openRunner({ runner, model: "m-1", timeout: 30, baseUrl, ...settings }, ".");
  return { ...server, review: (fields) => call(requestOf(fields)) };
}

export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 1500, `still not so: ${condition}`);
    await setTimeout(20);
  }
}

/** Waits for a process to end. Where nothing reaps orphans, it stays as a zombie. */
export function ended(pid) {
  const zombie = () => {
    try {
      return /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    } catch {
      return false;
    }
  };
  return until(() => !isAlive(pid) || zombie());
}
