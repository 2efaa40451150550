import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { firefox } from "@playwright/test";
import { cli, expect, Lab, linkTo, test } from "./lab.js";

const onPath = process.env.PATH.split(delimiter).flatMap((folder) => [
  join(folder, "firefox-esr"),
  join(folder, "firefox"),
]);
const executablePath = process.env.FIREFOX ?? onPath.find(existsSync);

test("the main flows work in Firefox", async () => {
  test.skip(!executablePath, "Firefox is not installed");
  // This channel drives an ordinary Firefox, where the default needs Playwright's own build.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  const lab = new Lab(
    await browser.newPage({ reducedMotion: null, colorScheme: null, forcedColors: null, contrast: null }),
  );
  await lab.open();
  await lab.text.fill(".2.4.4.221434321");
  await lab.solve(/99\.56%/);
  for (const run of ["5x8", "5x8 --solver virtual-qpu", "tiny-8"]) {
    await lab.open(run);
    await expect(lab.status).toHaveText(cli("solve", linkTo(run)).split("\n")[0]);
  }
  await lab.open("", "?lesson=1");
  await lab.press("Show the answer");
  await expect(lab.page.locator(".answer")).toContainText("0.25");
  await browser.close();
});
