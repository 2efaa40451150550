// The README's animation. The page's clock is moved by hand, so a slow machine gives the same frames.
import sharp from "sharp";
import { expect, test } from "../browser/lab.js";
import { openScene } from "../browser/scenes.js";

const FRAME_MS = 60;
const PAUSE_MS = 1800;
const ACTS = [
  { run: "4x4-2 --step 0", button: "Play" },
  { run: "tiny-8 --step 0", button: "Solve" },
];

/** Runs in the page. Playwright's clock numbers its frames past 32 bits, where wasm could not cancel them. */
function shortenFrameNumbers() {
  const { requestAnimationFrame, cancelAnimationFrame } = window;
  const numbers = [];
  window.requestAnimationFrame = (draw) => numbers.push(requestAnimationFrame(draw));
  window.cancelAnimationFrame = (short) => cancelAnimationFrame(numbers[short - 1]);
}

test.use({ viewport: { width: 1100, height: 580 }, reducedMotion: "no-preference" });

test("animation", async ({ lab, page }) => {
  test.setTimeout(300_000);
  /** @type {{ picture: Buffer, ms: number }[]} */
  const frames = [];
  const shoot = async (ms) => {
    const picture = await page.screenshot();
    if (frames.at(-1)?.picture.equals(picture)) frames.at(-1).ms += ms;
    else frames.push({ picture, ms });
  };
  await page.clock.install();
  await page.addInitScript(shortenFrameNumbers);
  for (const { run, button } of ACTS) {
    await page.clock.resume();
    await openScene(page, { name: run, run });
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 1000));
    await shoot(PAUSE_MS);
    await lab.button(button).dispatchEvent("click");
    do {
      await page.clock.runFor(FRAME_MS);
      await shoot(FRAME_MS);
    } while (!(await lab.status.textContent()).startsWith("Solved"));
    await page.clock.runFor(PAUSE_MS);
    await expect(lab.button("Measure again")).toBeVisible();
    await shoot(PAUSE_MS);
  }
  const pictures = frames.map(({ picture }) => picture);
  await sharp(pictures, { join: { animated: true }, limitInputPixels: false })
    .gif({ delay: frames.map(({ ms }) => ms), loop: 0, dither: 0, effort: 10, interPaletteMaxError: 0 })
    .toFile("docs/stage.gif");
});
