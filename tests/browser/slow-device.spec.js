// On a slow device, Yew shows a frame and lets events in before it runs that frame's effects.
import { expect, linkTo, test } from "./lab.js";

/** Runs in the page. Every frame seems slow, and `act` comes as soon as `selector` is drawn. */
function atFirstSight(selector, act) {
  const now = Date.now;
  let lag = 0;
  Date.now = () => {
    lag += 20;
    return now() + lag;
  };
  new MutationObserver((_, observer) => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    act();
  }).observe(document, { subtree: true, childList: true });
}

const actAtOnce = (page, selector, act) => page.addInitScript(`(${atFirstSight})("${selector}", ${act})`);

test("Back undoes a click on the very first frame", async ({ lab, page }) => {
  await actAtOnce(page, "header", () => document.querySelector("header [aria-pressed=false]").click());
  await lab.open("2x2");
  await expect(lab.text).toHaveValue(/5x8/);
  await page.goBack();
  await expect(page).toHaveURL(linkTo("2x2"));
  await expect(lab.status).toContainText("94.53%");
});

test("the address holds a run by the time that it is shown", async ({ lab, page }) => {
  await actAtOnce(page, ".board", () => Object.assign(window, { addressThen: location.href }));
  await lab.open("2x2");
  await expect(lab.status).toContainText("94.53%");
  await lab.press("Tiling");
  await expect.poll(() => page.evaluate(() => window.addressThen)).toBe(linkTo("5x8"));
});

test("a paste on the very first frame is taken", async ({ lab, page }) => {
  await actAtOnce(page, "header", () => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "board: 2x4\npieces: L4 x2");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await lab.open("2x2");
  await expect(lab.text).toHaveValue(/2x4/);
});

test("a clicker works on the very first frame", async ({ lab, page }) => {
  await actAtOnce(page, ".lesson", () => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
  });
  await lab.open("", "?lesson=1");
  await expect(page.locator(".answer")).toBeVisible();
});
