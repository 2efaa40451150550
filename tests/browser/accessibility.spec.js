import { readFileSync } from "node:fs";
import { expect, LAPTOP_AND_PHONE, PHONE, test } from "./lab.js";
import { openScene, SCENES, settled } from "./scenes.js";

/** Axe's own adapter for Playwright sends the page a far longer text, twice, which takes longer than the check. */
const AXE = readFileSync("tests/node_modules/axe-core/axe.min.js", "utf8");

const SCREENS = [
  ["a light phone", { colorScheme: "light", ...PHONE }],
  ["a dark laptop", { colorScheme: "dark" }],
];

async function expectAccessible(page) {
  await page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.toggleAttribute("open", true)));
  await expect(page.locator("details > :empty")).toHaveCount(0);
  await settled(page);
  await page.evaluate(AXE);
  const violations = await page.evaluate(
    async () => (await window.axe.run({ resultTypes: ["violations"] })).violations,
  );
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}

for (const [turn, [screen, options]] of SCREENS.entries()) {
  test.describe(`on ${screen}`, () => {
    test.use(options);

    for (const scene of SCENES.filter((_, place) => place % SCREENS.length === turn)) {
      test(`${scene.name} passes axe and fits the width`, async ({ page }) => {
        await openScene(page, scene);
        await expectAccessible(page);
      });
    }
  });
}

test("the projector's view passes axe", async ({ page }) => {
  await openScene(page, { name: "projected", run: "2x2" }, { isProjected: true });
  await expectAccessible(page);
});

test("Solve is the first stop of the Tab key, and no stop scrolls the page", async ({ lab, page }) => {
  for (const size of LAPTOP_AND_PHONE) {
    await page.setViewportSize(size);
    await lab.open("4x4-2");
    await settled(page);
    await page.keyboard.press("Tab");
    await expect(lab.button("Solve")).toBeFocused();
    const frames = page.locator("html, body, .app");
    let stops = 0;
    while (await page.evaluate(() => document.activeElement !== document.body)) {
      expect(await frames.evaluateAll((all) => all.map((it) => it.scrollTop + it.scrollLeft))).toEqual([0, 0, 0]);
      expect(++stops).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
    // The grid alone has sixteen.
    expect(stops).toBeGreaterThan(16);
  }
});

test("a drawer and the figure's menu close by Escape as soon as they are open", async ({ lab, page }) => {
  await lab.open("4x4-2");
  await expect(lab.status).toHaveText(/^Solved/);
  for (const name of ["Edit", "Table and saving"]) {
    await lab.button(name).press("Enter");
    await expect(lab.button(name)).toHaveAttribute("aria-expanded", "true");
    await settled(page);
    await page.keyboard.press("Escape");
    await expect(lab.button(name)).toHaveAttribute("aria-expanded", "false");
    await expect(lab.button(name)).toBeFocused();
  }
});
