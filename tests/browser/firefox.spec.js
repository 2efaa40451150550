import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { launch } from "puppeteer-core";
import { cli, expect, FAULT, linkTo, test } from "./lab.js";

const onPath = process.env.PATH.split(delimiter).flatMap((folder) => [
  join(folder, "firefox-esr"),
  join(folder, "firefox"),
]);
const executablePath = process.env.FIREFOX ?? onPath.find(existsSync);

test("the main flows work in Firefox", async ({ faults }) => {
  test.skip(!executablePath, "Firefox is not installed");
  // Playwright drives only its own build of Firefox. The settings keep this one from calling home.
  const extraPrefsFirefox = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": 9,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": 9,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
  };
  const browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  const page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => FAULT.test(message.text()) && faults.push(message.text()));
  await page.setViewport({ width: 1366, height: 800 });
  const shown = (selector) =>
    expect.poll(() => page.$$eval(selector, (all) => all.map((each) => each.textContent).join()));
  try {
    await page.goto(process.env.SITE);
    await page.waitForSelector(".opening", { hidden: true });
    await shown("[role=status]").toContain("Ready");
    await page.click(".toolbar [aria-label=Edit]");
    await page.locator("textarea").fill(".2.4.4.221434321");
    await page.click(".primary");
    await shown(".narration").toContain("99.56% is expected");
    for (const run of ["5x8", "5x8 --solver virtual-qpu", "tiny-8"]) {
      await page.evaluate((link) => location.assign(link), linkTo(run));
      await shown("[role=status]").toBe(cli("solve", linkTo(run)).split("\n")[0]);
    }
    await page.goto(`${process.env.SITE}?lesson=marked-state&part=the-diffuser`);
    await page.locator(".asking input").fill("0");
    await page.locator(".onward").click();
    await shown(".answer").toContain("Right.");
  } finally {
    await browser.close();
  }
});
