import { expect, PHONE, test } from "./lab.js";
import { staticHost } from "./static-host.js";

test.use({ serviceWorkers: "allow" });

const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test.describe(() => {
  test.use(PHONE);

  test("a phone opens a lesson under a sub-path, the network drops, and it goes on", async ({ lab, page }) => {
    const host = await staticHost();
    await page.goto(`${host.address}?lesson=1`);
    await installed(page);
    const device = await page.context().newCDPSession(page);
    const { installabilityErrors } = await device.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    host.stop();
    await page.reload();
    await lab.press("Show me");
    await expect(page.locator(".answer")).toContainText("16");
  });
});

test("a release that is only half uploaded never replaces the stored one", async ({ lab, page }) => {
  const host = await staticHost();
  await page.goto(host.address);
  await installed(page);
  host.files.set("index.html", String(host.files.get("index.html")).replaceAll("_bg.wasm", "_new.wasm"));
  await page.reload();
  await expect(lab.alert).toContainText("could not start");
  host.stop();
  await lab.reload();
  await lab.solve();
});

test("a clicker moves the timeline on the projector, and the lesson within one", async ({ lab, page }) => {
  await lab.open("2x2 --step 0");
  await lab.press("Present");
  await expect(lab.button("Lessons")).toBeHidden();
  await expect(lab.narration).toContainText("Each bar is one of the 16 answers");
  await page.keyboard.press("PageDown");
  await expect(lab.narration).toContainText("flipped the sign of 2 bars");
  await page.goto(`${process.env.SITE}?lesson=1&projector`);
  await expect(page.locator(".question")).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(page.locator(".answer")).toBeVisible();
});

test("a clicker steps through the oracle's gates, and leaves the timeline where it is", async ({ lab, page }) => {
  await lab.open("4x4-2 --step 1 --view oracle", "?projector");
  const gate = page.getByRole("slider", { name: "Gate" });
  await expect(gate).toHaveValue("0");
  for (const key of ["PageDown", "PageDown", "PageDown", "PageUp"]) await page.keyboard.press(key);
  await expect(gate).toHaveValue("2");
  await expect(lab.step).toHaveValue("1");
});
