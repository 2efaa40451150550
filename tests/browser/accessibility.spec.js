import AxeBuilder from "@axe-core/playwright";
import { expect, linkTo, PHONE, test } from "./lab.js";

const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** Each view's run, its query, and what to press. */
const VIEWS = [
  ["4x4-2", "", "A solution"],
  ["2x2 --schedule counting"],
  ["2x2 --view cost"],
  ["9x9-late --schedule bbht"],
  ["5x8 --solver sqa"],
  ["5x8", "", "Edit puzzle"],
  ["5x8 --view qubo"],
  ["5x8 --view experiment", "", "Run these settings 100 times"],
  ["5x8 --solver virtual-qpu --view chip"],
  ["5x8 --solver dwave"],
  ["tiny-8"],
  ["tiny-8 --solver qaoa"],
  ["tiny-8 --view compare"],
  ["11.............."],
  ["2x2", "", "Share"],
  ["2x2", "", "Lessons"],
  ["2x2", "?lesson=1&part=3", "Show the answer"],
  ["2x2", "?projector"],
  ["2x2", "?lesson=1&sheet=key"],
];

for (const [colorScheme, device] of [
  ["light", PHONE],
  ["dark", {}],
]) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme, ...device });

    for (const [run, query = "", button] of VIEWS) {
      test(`${run} ${query} ${button ?? ""} passes axe and fits its screen`, async ({ lab, page }) => {
        await page.goto(linkTo(run, process.env.SITE + query));
        await expect(page.locator(".figure, .facts").first()).toBeAttached();
        if (button) await lab.press(button);
        await expect(page.getByText(/Working|Building|counting…/).or(page.locator("progress"))).toHaveCount(0);
        await page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.toggleAttribute("open")));
        await expect(page.locator("details > :empty")).toHaveCount(0);
        // A target that the timeline covers at one scroll position is not a small target.
        await page
          .locator(".timeline")
          .evaluateAll((bars) => bars.map((bar) => bar.style.setProperty("position", "static")));
        const { violations } = await new AxeBuilder({ page }).withTags(WCAG).analyze();
        expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
      });
    }
  });
}
