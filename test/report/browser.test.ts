import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { CHROMIUM, launchChromium } from "../support/chromium.ts";
import { bebug } from "../support/cli.ts";
import { everyVerdict, HOSTILE, pageOf, reported, sayingEverywhere } from "./support.ts";

describe("the page in Chromium", { skip: !CHROMIUM && "chromium is not on PATH" }, () => {
  let browser = null;
  let usual = "";
  before(async () => {
    browser = await launchChromium();
    const { root } = await reported(everyVerdict());
    await bebug(root, ["report"]);
    usual = join(root, "bebug-report.html");
  });
  after(() => browser?.close());

  /** Opens the file. `noise` gathers all that the console says and every other request. */
  async function open(path, options = {}) {
    const page = await browser.newPage(options);
    const { href } = pathToFileURL(path);
    const noise = [];
    page.on("console", (message) => noise.push(message.text()));
    page.on("pageerror", (error) => noise.push(error.message));
    page.on("request", (request) => request.url() !== href && noise.push(request.url()));
    await page.goto(href);
    return { page, noise, title: () => page.locator("h1:visible").innerText() };
  }

  test("leads from a verdict to the finding that decided it, and back, with scripts off", async () => {
    const { page, noise, title } = await open(usual, { javaScriptEnabled: false });
    assert.deepEqual(await page.locator(".verdicts .verdict").allInnerTexts(), [
      "DROP",
      "RETUNE 1 OF 2",
      "UNDECIDED",
      "KEEP",
    ]);
    const verdict = page.locator(".verdicts > li", { hasText: "fussy" });
    assert.match(await verdict.innerText(), /3 of 6 findings are false/);
    await verdict.getByRole("link", { name: "The name is too short." }).click();

    assert.equal(await title(), "no-deadline at src/clients/fussy.ts:12");
    const finding = page.locator(":target");
    assert.match(
      await finding.innerText(),
      /^false by the judge.*too short.*as scripted.*bebug label \w{10} --as valid$/s,
    );
    const { y } = await finding.boundingBox();
    assert.ok(y >= 0 && y < page.viewportSize().height, "the finding is in view");
    assert.match(await page.locator(".pair .injected:visible").innerText(), /fetch\(url\);/);
    assert.match(await page.locator(".pair .real:visible").innerText(), /deadline\(5000\)/);
    await page.locator("summary:visible", { hasText: "Raw review" }).first().click();
    assert.match(await page.locator("pre:visible").innerText(), /^src\/clients\/fussy.ts:12: This/);

    await page.goBack();
    assert.equal(await title(), "2 of 4 passes fail calibration");
    assert.deepEqual(noise, []);
  });

  test("opens a cell of the grid and a pass's revisions from the keyboard", async () => {
    const { page, noise, title } = await open(usual);
    await page.getByRole("link", { name: "careful.ts:12: hit, hit, hit" }).press("Enter");
    await page.waitForURL(/#case/);
    assert.match(await title(), /careful.ts:12/);
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.waitForURL(/#pass/);
    assert.equal(await title(), "careful");
    assert.match(
      await page.locator("table:visible").last().innerText(),
      /Revision 1.*RETUNE 1 OF 2.*Revision 2.*-\sLook\.\s\+\sLook at deadlines\..*KEEP/s,
    );
    assert.deepEqual(noise, []);
  });

  test("shows other people's text as text, within a phone's width, in every view", async () => {
    const { root, report } = await reported(sayingEverywhere(HOSTILE));
    writeFileSync(join(root, "page.html"), pageOf(report));
    const phone = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };
    const { page, noise } = await open(join(root, "page.html"), phone);
    assert.equal(await page.locator("script, img, [onerror], a:not([href^='#'])").count(), 0);
    const views = await page.locator("article").evaluateAll((all) => all.map(({ id }) => id));
    assert.equal(views.length, 5);
    for (const id of views) {
      const width = await page.evaluate((id) => {
        location.hash = id;
        for (const details of document.querySelectorAll("details")) details.open = true;
        return document.documentElement.scrollWidth;
      }, id);
      const text = await page.locator("article:visible").innerText();
      assert.ok(text.includes("<script>document.title='ran'</script>"), id);
      assert.equal(width, 360, id);
    }
    assert.deepEqual(noise, []);
  });
});
