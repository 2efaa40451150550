// On a slow device, Yew shows a frame and lets events in before it runs that frame's effects.
import { expect, holdWorkers, linkTo, test } from "./lab.js";

/** Runs in the page. Every frame seems slow, and `act` comes as soon as `selector` is drawn. */
function atFirstSight(selector, act) {
  const now = Date.now;
  let lag = 0;
  Date.now = () => {
    lag += 20;
    return now() + lag;
  };
  new MutationObserver((_, observer) => {
    if (document.querySelector(".opening") || !document.querySelector(selector)) return;
    observer.disconnect();
    act();
  }).observe(document, { subtree: true, childList: true });
}

const actAtOnce = (page, selector, act) => page.addInitScript(`(${atFirstSight})("${selector}", ${act})`);

test("Back undoes a choice on the very first frame", async ({ lab, page }) => {
  await actAtOnce(page, "header", () => {
    const puzzles = Object.assign(document.querySelector("header select"), { value: "5x8" });
    puzzles.dispatchEvent(new Event("change", { bubbles: true }));
  });
  await lab.open("2x2");
  await lab.hasText(/5x8/);
  await page.goBack();
  await expect(page).toHaveURL(linkTo("2x2"));
  await expect(lab.status).toContainText("94.53%");
});

test("the address holds a run by the time that it is shown", async ({ lab, page }) => {
  await actAtOnce(page, ".board", () => Object.assign(window, { addressThen: location.href }));
  await lab.open("2x2");
  await expect(lab.status).toContainText("94.53%");
  await lab.choose("Puzzle", "5x8");
  await expect.poll(() => page.evaluate(() => window.addressThen)).toBe(linkTo("5x8 --step 0"));
});

test("a paste on the very first frame is taken", async ({ lab, page }) => {
  await actAtOnce(page, "header", () => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "board: 2x4\npieces: L4 x2");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await lab.open("2x2");
  await lab.hasText(/2x4/);
});

test("a clicker works on the very first frame", async ({ page }) => {
  await actAtOnce(page, ".lesson", () => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
  });
  await page.goto(`${process.env.SITE}?lesson=1&projector`);
  await expect(page.locator(".answer")).toBeVisible();
});

test("quickly typed keys all count while the CPU is slow", async ({ lab, page, context }) => {
  await lab.open("4x4-empty --solver exact");
  const device = await context.newCDPSession(page);
  await device.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  // They are sent together, so that none waits for the page to have drawn the one before.
  const typeAtOnce = (keys) =>
    Promise.all(
      [...keys].map((key) =>
        device.send(
          "Input.dispatchKeyEvent",
          key === "\t"
            ? { type: "keyDown", key: "Tab", windowsVirtualKeyCode: 9 }
            : { type: "keyDown", key, text: key },
        ),
      ),
    );
  await lab.field("Row 1, column 1").focus();
  await typeAtOnce([..."12343412"].join("\t"));
  await expect.poll(lab.clues).toBe("12343412........");

  await lab.write("");
  await typeAtOnce("..34341221434321");
  await expect.poll(lab.clues).toBe("..34341221434321");
  await expect(lab.text).toHaveValue("..34341221434321");
});

test("a run too slow to finish by itself still opens at its link's step", async ({ lab, page }) => {
  await page.clock.install();
  await page.addInitScript(holdWorkers);
  await lab.open("4x4-2 --step 2");
  await expect(lab.status).toHaveText("Working…");
  await page.clock.fastForward(6000);
  await expect(lab.status).toContainText("waits for Solve");
  await expect(page).toHaveURL(linkTo("4x4-2 --step 2"));
  await lab.releaseWorkers();
  await lab.solve(/^Paused/);
  await expect(lab.step).toHaveValue("2");
  await expect(page).toHaveURL(linkTo("4x4-2 --step 2"));
});
