// Marked strings and the guessing control, which the page knows only through its registries.
import { expect, PHONE, test } from "./lab.js";

const LIST = "Marked strings, with commas";

test("Grover finds one string of eight with the textbook's chance", async ({ lab }) => {
  await lab.open("2x2");
  await lab.choose("Puzzle", "marked-3");
  await lab.expand("Edit");
  await expect(lab.field(LIST)).toHaveValue("101");
  await lab.solve(/^Solved.*94\.53% after 2 iterations/);
  await lab.says("The bits are 101.");
});

test("strings are marked by button or by typing, and a bad list stays to be mended", async ({ lab }) => {
  await lab.open("marked-3");
  await lab.press("110");
  await lab.expand("Edit");
  await expect(lab.field(LIST)).toHaveValue("101, 110");
  await lab.solve(/^Solved.*100% after 1 iteration/);

  await lab.expand("Edit");
  await lab.enter(LIST, "101, 11");
  await expect(lab.alert).toContainText("differ in length");
  await expect(lab.field(LIST)).toHaveValue("101, 11");

  await lab.enter(LIST, "10110");
  await lab.solve(/^Solved.*after 4 iterations/);
  await lab.reload();
  await lab.expand("Edit");
  await expect(lab.field(LIST)).toHaveValue("10110");
});

test("the list takes a whole puzzle text too", async ({ lab }) => {
  await lab.open("marked-3");
  await lab.expand("Edit");
  await lab.enter(LIST, "marked: 0110");
  await expect(lab.field(LIST)).toHaveValue("0110");
});

test("the longest string fits a phone", async ({ lab, page }) => {
  await page.setViewportSize(PHONE.viewport);
  await lab.open(`marked:${"10".repeat(32)}`);
  await lab.says("The bits are 1010");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test("guessing is offered as a classical solver", async ({ lab }) => {
  await lab.open("marked-3");
  await lab.choose("Solver", "random");
  await lab.solve(/^Solved.*guess/);
  await expect(lab.badge).toHaveText("classical");
});
