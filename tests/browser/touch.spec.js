import { expect, PHONE, swipe, test } from "./lab.js";

test.use(PHONE);

const [LEFT, MIDDLE, RIGHT] = [1, 2, 3].map((at) => `r1c${at} r1c${at + 1} r2c${at} r2c${at + 1}`);

const bareSquares = (lab) =>
  lab
    .field("Board cells")
    .locator("[aria-pressed=false]")
    .evaluateAll((all) => all.map((square) => square.ariaLabel));

test("a finger drags the piece that it is on, and no other", async ({ lab, page }) => {
  await lab.open("tiny-3 --solver tabu --step 0");
  const along = async (...columns) =>
    swipe(page, ...(await Promise.all(columns.map((it) => lab.middleOf([1, it], 4)))));
  await lab.button("Lay O4, 2 left").tap();
  await expect.poll(() => lab.pieces(4)).toEqual([LEFT]);
  await along(1, 2, 3);
  await expect.poll(() => lab.pieces(4)).toEqual([RIGHT]);
  // A drag that begins on a bare cell holds nothing, even when it crosses a piece.
  await along(1, 2, 3, 2);
  await lab.button("Lay O4, 1 left").tap();
  await expect.poll(() => lab.pieces(4)).toEqual([LEFT, RIGHT]);
  // The left piece is the selected one.
  await along(4, 3);
  await expect.poll(() => lab.pieces(4)).toEqual([LEFT, MIDDLE]);
});

test("every tap on the board's painter counts", async ({ lab }) => {
  await lab.open("5x8 --solver exact");
  await lab.button("Edit").tap();
  for (const [square, bare] of [
    ["r1c1", ["r1c1"]],
    ["r1c2", ["r1c1", "r1c2"]],
    ["r2c2", ["r1c1", "r1c2", "r2c2"]],
    ["r2c2", ["r1c1", "r1c2"]],
    ["r1c1", ["r1c2"]],
  ]) {
    await lab.field("Board cells").getByLabel(square).tap();
    await expect.poll(() => bareSquares(lab)).toEqual(bare);
  }
});

test("a wide board scrolls under a finger, and its far end can be painted", async ({ lab, page }) => {
  await lab.open("3x20 --solver exact");
  await lab.button("Edit").tap();
  const painter = lab.field("Board cells");
  const farthest = painter.getByLabel("r3c20");
  const { x, y, width, height } = await painter.boundingBox();
  await swipe(page, ...[0.95, 0.8, 0.6, 0.4, 0.2, 0.05].map((share) => ({ x: x + share * width, y: y + height / 2 })));
  await expect(farthest).toBeInViewport({ ratio: 0.9 });
  expect(await bareSquares(lab)).toEqual([]);
  await farthest.tap();
  await expect.poll(() => bareSquares(lab)).toEqual(["r3c20"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});
