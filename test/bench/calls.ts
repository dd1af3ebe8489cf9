import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { tempFolder, writeFiles } from "../support/repo.ts";
import { ROOT, timedBebug, timedNode } from "./timing.ts";

const CHARTER = "What is wrong with this change?";
const AT_A_TIME = "30";
const REPLY = "No problems found.";

/** A Messages server that starts each reply at once and ends it after a second. */
export async function slowServer() {
  const counter = { calls: 0, firstAt: 0 };
  const server = createServer(async (request, response) => {
    const { model, stream } = await json(request);
    if (counter.calls++ === 0) counter.firstAt = performance.now();
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: "m", type: "message", role: "assistant", model, content: [], usage };
    const event = (type, data) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
    const [start, ...rest] = stream
      ? [
          event("message_start", { message }),
          event("content_block_start", { index: 0, content_block: { type: "text", text: "" } }),
          event("content_block_delta", { index: 0, delta: { type: "text_delta", text: REPLY } }),
          event("content_block_stop", { index: 0 }),
          event("message_delta", { delta: { stop_reason: "end_turn" }, usage }),
          event("message_stop"),
        ]
      : [
          " ",
          JSON.stringify({
            ...message,
            content: [{ type: "text", text: REPLY }],
            stop_reason: "end_turn",
          }),
        ];
    response.writeHead(200, { "content-type": stream ? "text/event-stream" : "application/json" });
    response.write(start);
    setTimeout(() => response.end(rest.join("")), 1000);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const env = {
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    ANTHROPIC_API_KEY: "dummy",
  };
  /** Measures a program, which has to make exactly so many calls. */
  const making = async (calls, measure) => {
    counter.calls = 0;
    const started = performance.now();
    const result = await measure(env);
    if (counter.calls !== calls) throw new Error(`${counter.calls} calls were made, not ${calls}.`);
    return { ...result, untilFirst: (counter.firstAt - started) / 1000 };
  };
  return { making };
}

function calibration(repo, cases, defectClass) {
  const dir = tempFolder();
  writeFiles(dir, {
    "bebug.yaml": "judge: none\nprofiles: { default: [bench] }\n",
    "passes/bench.md": `---\ncatches: [${defectClass}]\n---\n${CHARTER}\n`,
  });
  return {
    dir,
    args: [
      "calibrate",
      "--repo",
      repo,
      "--dir",
      dir,
      "--cases",
      `${cases}`,
      "--no-control",
      "--jobs",
      AT_A_TIME,
    ],
  };
}

/** A whole calibration in a new workspace: picking, injecting, the calls and the records. */
export async function bebugCalls(server, repo, cases, defectClass) {
  const { dir, args } = calibration(repo, cases, defectClass);
  return {
    dir,
    ...(await server.making(3 * cases, (env) => timedBebug(args, { env, expected: [1] }))),
  };
}

export const PEER_ENV = { PROMPTFOO_DISABLE_TELEMETRY: "1", PROMPTFOO_DISABLE_UPDATE: "1" };

/** promptfoo on the same prompts, ready-made. */
export function peerCalls(server, peer, repo, cases, defectClass) {
  const dry = [
    join(ROOT, "dist/cli/bin.js"),
    ...calibration(repo, cases, defectClass).args,
    "--dry-run",
    "--json",
  ];
  const { passes } = JSON.parse(
    execFileSync(process.execPath, dry, { maxBuffer: 2 ** 28, stdio: "pipe" }),
  );
  const cwd = tempFolder();
  const config = {
    prompts: [`${CHARTER}\n\n{{task}}`],
    providers: ["anthropic:messages:claude-sonnet-5-6"],
    tests: passes[0].cases.map(({ prompt }) => ({ vars: { task: prompt.task } })),
  };
  writeFiles(cwd, { "config.json": JSON.stringify(config) });
  const args = [
    "eval",
    "-c",
    "config.json",
    "--repeat",
    "3",
    "-j",
    AT_A_TIME,
    "--no-cache",
    "--no-table",
  ];
  const own = { ...PEER_ENV, PROMPTFOO_DISABLE_VAR_EXPANSION: "1", PROMPTFOO_CONFIG_DIR: cwd };
  return () =>
    server.making(3 * cases, (env) => timedNode(peer, args, { cwd, env: { ...env, ...own } }));
}
