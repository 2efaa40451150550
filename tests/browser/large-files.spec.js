// Large files are read and sized by workers, so the page stays in use.
import { cli, expect, holdWorkers, linkTo, test } from "./lab.js";

/** A dense QUBO, a little under the limit of 8 MB. */
function largeModel() {
  const size = 1240;
  const lines = [`p qubo 0 ${size} ${size} ${(size * (size - 1)) / 2}`];
  for (let row = 0; row < size; row++) lines.push(`${row} ${row} -1`);
  for (let row = 0; row < size; row++) {
    for (let column = row + 1; column < size; column++) lines.push(`${row} ${column} 2`);
  }
  return Buffer.from(lines.join("\n"));
}

test("a model of 8 MB is read by a worker, while the page goes on answering", async ({ lab, page }) => {
  const model = largeModel();
  expect(model.length / 1e6).toBeCloseTo(8, 0);
  await lab.open("2x2 --step 0");
  await expect(lab.status).toHaveText(/^Ready/);
  await page.evaluate(holdWorkers);
  await lab.openFile(model);
  await expect(lab.status).toHaveText("Reading the text…");
  await lab.press("Step forward");
  await expect(lab.narration).toContainText("flipped the sign of 2 bars");
  await expect(lab.alert).toBeHidden();
  await lab.releaseWorkers();
  await lab.says("Read as qbsolv");
  await expect(lab.alert).toBeHidden();
});

test("a collection past every limit on text gives a list, and stays out of the drafts", async ({ lab, page }) => {
  await lab.open("2x2");
  await lab.openFile(Buffer.from(`${"..34341221434321\n".repeat(1000)}${"..21214334121234\n".repeat(999_000)}`));
  await expect(lab.list("The text holds many puzzles. Choose one").locator("option")).toHaveCount(500);
  await lab.enter("Or go to number", "1001");
  await expect.poll(lab.clues).toBe("..21214334121234");
  await lab.says("problem 1,001");
  expect(await page.evaluate(() => JSON.stringify(localStorage).length)).toBeLessThan(1000);
});

test("an export gives its size before it is made", async ({ lab, page }) => {
  const sizeOf = (format) => page.locator(".drawer .row", { has: lab.button(format) }).locator(".note");
  await lab.open("4x4-2");
  await lab.openSettings("Export");
  // The command line's last newline has been trimmed.
  const bytes = Buffer.byteLength(cli("export", linkTo("4x4-2"), "--format", "qasm2")) + 1;
  await expect(sizeOf("OpenQASM 2")).toHaveText(`${Number((bytes / 1000).toPrecision(2))} KB`);

  await lab.choose("Puzzle", "9x9");
  await lab.choose("Solver", "grover");
  // Whether it is offered or refused, each format has its say without having been asked for.
  await expect(page.locator(".drawer .row", { hasText: "OpenQASM 2" })).toContainText(/\d [MG]B|OpenQASM 2: /);
});
