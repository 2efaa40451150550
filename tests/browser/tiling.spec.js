import { expect, test } from "./lab.js";

test("the paper's board is typed in, counted and tiled", async ({ lab }) => {
  await lab.open();
  await lab.text.fill("board: 5x8\npieces: tetrominoes x2");
  await lab.solve(/^Solved: energy 0/);
  await lab.says("3,106 tilings, 783 up to symmetry");
  const cells = (await lab.rows("Energy 0")).flatMap(([piece]) => piece.match(/r\dc\d/g));
  expect([cells.length, new Set(cells).size]).toEqual([40, 40]);
});

test("pieces move by keyboard and mouse while the energy follows, and pins are kept", async ({ lab, page }) => {
  await lab.open("tiny-3 --solver tabu");
  const score = page.locator(".score");
  await expect(score).toContainText("H1 = 4, H2 = 8, energy 12");
  await lab.button("Lay O4, 2 left").press("Enter");
  await lab.button("Lay O4, 1 left").press("Enter");
  await expect(score).toContainText("energy 0. A tiling!");
  await page.keyboard.press("ArrowLeft");
  await expect(score).toContainText("H1 = 0, H2 = 4");
  await lab.press("Undo");
  await lab.press("Remove");
  const { x, y, width, height } = await page.locator(".board").boundingBox();
  await page.mouse.move(x + width / 8, y + height / 4);
  await page.mouse.down();
  await page.mouse.move(x + (3 * width) / 8, y + height / 4, { steps: 4 });
  await page.mouse.up();
  await lab.press("Pin");
  await expect(lab.status).toHaveText(/^Impossible.*without the pins/);
  await lab.press("Unpin");
  await page.locator(".board").press("ArrowRight");
  await lab.press("Pin");
  await lab.solve();
  expect(await lab.rows("Energy 0")).toContainEqual(["O4 on r1c3 r1c4 r2c3 r2c4"]);
});

test("a board is painted and a piece is drawn", async ({ lab, page }) => {
  await lab.open("tiny-3 --solver tabu");
  await lab.press("Edit puzzle");
  await lab.enter("Columns", "5");
  await lab.field("Board cells").getByLabel("r2c5").click();
  await expect(lab.status).toHaveText(/^Impossible.*8 squares for 9 cells/);
  await lab.unfold("Draw a piece");
  await lab.field("Squares of the new piece").getByLabel("r3c3").click();
  await lab.enter("Its name", "<b>Dot");
  await lab.press("Add this piece");
  await lab.solve();
  await expect(page.locator(".pieces")).toContainText("<b>Dot");
  await expect(lab.text).toHaveValue(/^#####\n####\.\n/);
});

test("an entry of the matrix says where its weight comes from", async ({ lab, page }) => {
  await lab.open("tiny-3 --view qubo");
  await lab.says(/piece O4.*cell r1c2.*cell r2c2.*QUBO weight6Ising coupling J1\.5/);
  await page.locator("canvas").press("ArrowRight");
  await lab.says("QUBO weight2Ising coupling J0.5");
  await page.getByRole("slider", { name: "Weight A" }).fill("6");
  await lab.says("QUBO weight4");
  await lab.open("5x8 --view qubo");
  await lab.says(/Couplers45,778.*I441.*O428.*L4180/);
});

for (const [run, figure] of [
  ["5x8 --solver sa", "Temperature"],
  ["5x8 --solver sqa", "Replicas"],
  ["5x8 --split region", "Energy over the run"],
  ["6x10", "Energy over the run"],
  ["9x9 --solver tabu", "Energy over the run"],
]) {
  test(`${run} is solved classically and replayed`, async ({ lab }) => {
    await lab.open(run);
    await lab.solve();
    await expect(lab.badge).toHaveText("classical");
    await expect(lab.figure(figure)).toBeVisible();
    await lab.field("Step").fill("0");
    await expect(lab.figure(/^Energy [1-9]/)).toBeVisible();
  });
}

test("when the paper's model finds nothing, the strong one is offered", async ({ lab }) => {
  await lab.open("6x10 --model paper --max-steps 20");
  await expect(lab.status).toHaveText(/^Not found.*a solution exists/);
  await lab.press("Try the strong model");
  await expect(lab.field("Model")).toHaveValue("strong");
});

test("the experiment runs a hundred seeds beside the paper's, with a sweep and a CSV", async ({ lab }) => {
  await lab.open("5x8 --view experiment");
  await lab.press("Run these settings 100 times");
  await lab.says(/These runs100 of 10096 to 100%.*Exact search.*48 of 100/);
  const lines = String(await lab.download(lab.button("Save as CSV"))).trim();
  expect(lines.split("\n").map((line) => line.split(",")[0])).toEqual([
    "seed",
    ...Array.from({ length: 100 }, (_, run) => String(run + 1)),
  ]);
  await lab.press("Sweep A / B");
  await expect.poll(async () => (await lab.rows("Sweep")).map((row) => row[3])).toEqual(Array(7).fill("30"));
  await lab.press("Repeat the paper’s experiment");
  await expect(lab.field("Splitting")).toHaveValue("qbsolv");
  await lab.says(/These runs\d+ of [1-9]/);
});

test("the virtual chip is never called hardware, and a chain shows its placement", async ({ lab }) => {
  await lab.open("5x8 --solver virtual-qpu --view chip");
  await lab.solve();
  await expect(lab.badge).toHaveText("classical");
  await lab.says(/whole-chain flips.*control noise/);
  await lab.field("Chain").selectOption("0");
  await expect(lab.figure("What this chain stands for").locator(".piece")).toHaveCount(1);
  await expect.poll(async () => (await lab.rows("Too weak, too strong")).length).toBe(13);
});
