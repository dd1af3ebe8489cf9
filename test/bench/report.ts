// Times `bebug report` on 50 passes and 1,000 cases, and the page in Chromium where that is on PATH.
//   npm run build && node --import tsx test/bench/report.ts
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { CHROMIUM, launchChromium } from "../support/chromium.ts";
import { makeRepo } from "../support/repo.ts";
import { SITE, saveRecords, scriptedCase, scriptedPass } from "../support/scripted-records.ts";

const BIN = fileURLToPath(new URL("../../dist/cli/bin.js", import.meta.url));
const [PASSES, CASES, REPEATS] = [50, 20, 5];
const WORDS = "When the service is slow, `load` waits and every caller waits with it. ".repeat(5);

const repo = makeRepo();
repo.commit("Start", { "README.md": "A shop\n" });
for (let pass = 0; pass < PASSES; pass++) {
  const cases = Array.from({ length: CASES }, (_, index) =>
    scriptedCase({
      name: `part${pass}x${index}`,
      class: `class-${(pass + (index % 4)) % 16}`,
      lines: 20 + index * 20,
    }),
  );
  const review = (_, slot) => [
    ...(slot > 0 && (slot === 1 || pass % 5 > 0)
      ? [{ line: SITE, text: `It has no timeout. ${WORDS}`, label: "hit" }]
      : []),
    ...[1, 2].map((line) => ({ line, text: `Run ${slot}. ${WORDS}`, label: "valid" })),
  ];
  const spec = { pass: `pass-${pass}`, cases, charters: [WORDS], review, judged: true };
  saveRecords(join(repo.root, ".bebug"), scriptedPass(spec));
}

const USAGE = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const out = (format) => join(repo.root, `report.${format}`);

for (const format of ["html", "markdown"]) {
  const runs = Array.from({ length: REPEATS }, () => {
    const start = performance.now();
    const args = ["--import", USAGE, BIN, "report", "--format", format, "--out", out(format)];
    const { status, stderr } = spawnSync(process.execPath, args, {
      cwd: repo.root,
      encoding: "utf8",
    });
    if (status !== 0) throw new Error(stderr);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
    const wall = (performance.now() - start) / 1e3;
    return { wall, cpu: (userCPUTime + systemCPUTime) / 1e6, memory: maxRSS / 1e3 };
  });
  const of = (key, digits) => median(runs.map((run) => run[key])).toFixed(digits);
  const size = Math.round(statSync(out(format)).size / 1e3).toLocaleString("en-US");
  console.log(
    `${format}: ${of("wall", 2)} s wall, ${of("cpu", 2)} s CPU, ${of("memory", 0)} MB of memory, a file of ${size} kB`,
  );
}

if (CHROMIUM) {
  const browser = await launchChromium();
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpu = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(
      ({ name }) => name === "ThreadTime",
    ).value;
  const timed = async (what, action) => {
    const [start, used] = [performance.now(), await cpu()];
    await action();
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    const wall = (performance.now() - start) / 1e3;
    console.log(`${what}: ${wall.toFixed(2)} s wall, ${((await cpu()) - used).toFixed(2)} s CPU`);
  };
  await timed("open the page", () => page.goto(pathToFileURL(out("html")).href, { timeout: 0 }));
  await timed("open a case", () =>
    page.evaluate(() => document.querySelector(".grid tr:last-child .marks").click()),
  );
  await timed("go back", () => page.goBack());
  await browser.close();
}
