// What a first visit shows before the module has loaded.
import { readFileSync } from "node:fs";
import { cli, expect, linkTo, test } from "./lab.js";
import { OPENING_FILE, openingPicture } from "./opening.js";

/** Opens the page with its module held back, and gives the function that lets the module through. */
async function openWithoutModule(page, address = process.env.SITE) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/qpuzzle-first*.wasm", (route) => released.then(() => route.continue()));
  await page.goto(address, { waitUntil: "commit" });
  return release;
}

test("the opening picture shows without the module, and its Solve is not lost", async ({ lab, page }) => {
  const release = await openWithoutModule(page);
  await expect(page.locator(".opening .puzzle .picture")).toBeInViewport({ ratio: 1 });
  await expect(lab.stage.locator(".bar:visible")).toHaveCount(16);
  await expect(lab.narration).toContainText(/This Sudoku has 2 blanks.*Each bar is.*Solve simulates/);
  await lab.press("Solve");
  await expect(lab.status).toHaveText("Loading qpuzzle…");
  release();
  await lab.started();
  await expect(lab.status).toHaveText(/^Solved.*96\.13% after 3 iterations/);
});

test("a digit that is typed into the opening picture is not lost", async ({ lab, page }) => {
  const release = await openWithoutModule(page);
  await lab.field("Row 1, column 1").press("1");
  await lab.press("Solve");
  release();
  await lab.started();
  await expect.poll(lab.clues).toBe("1.34341221434321");
  // One answer in four is found for certain.
  await expect(lab.status).toHaveText(/^Solved.*100% after 1 iteration/);
});

test("a puzzle that is pasted on the opening picture is not lost, nor a step after it", async ({ lab, page }) => {
  const release = await openWithoutModule(page);
  await expect(lab.button("Solve")).toBeVisible();
  await lab.paste("1...");
  await lab.press("Step forward");
  release();
  await lab.started();
  await expect.poll(lab.clues).toBe("1...");
  await expect(lab.step).toHaveValue("1");
});

test("a link does not show the opening picture, which is of another puzzle", async ({ lab, page }) => {
  const release = await openWithoutModule(page, linkTo("5x8"));
  await expect(lab.status).toHaveText("Loading qpuzzle…");
  await expect(page.locator(".opening")).toBeHidden();
  release();
  await lab.started();
  await expect(lab.status).toHaveText(cli("solve", linkTo("5x8")).split("\n")[0]);
});

/** One tag a line. Fonts differ between machines, and so do the sizes that follow from them. */
function withoutGeometry(html) {
  const geometry = / (d|[cr]?[xy][12]?|r|width|height|points|transform|viewBox|font-size)="[^"]*"/g;
  return html.replace(geometry, (attribute) => attribute.replace(/-?[\d.]+/g, "#")).replaceAll("><", ">\n<");
}

test("the opening picture is that of the present page", async ({ page }) => {
  const advice = `${OPENING_FILE} is stale: run cargo xtask screenshots`;
  expect(withoutGeometry(readFileSync(OPENING_FILE, "utf8")), advice).toBe(withoutGeometry(await openingPicture(page)));
});
