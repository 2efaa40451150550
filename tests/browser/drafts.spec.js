// Nothing that the user has made is lost: each kind keeps a draft, and one history undoes every edit.
import { expect, test } from "./lab.js";

const [LEFT, RIGHT] = [1, 3].map((at) => `r1c${at} r1c${at + 1} r2c${at} r2c${at + 1}`);
const CLUES = "..34341221434321";

test("each kind's draft survives another puzzle and a reload", async ({ lab, page }) => {
  await lab.open("4x4-2");
  await lab.field("Row 4, column 4").press("Backspace");

  await lab.choose("Puzzle", "marked-3");
  await lab.press("110");

  await lab.choose("Puzzle", "tiny-3");
  await lab.expand("Edit");
  await lab.enter("Columns", "5");
  await lab.field("Board cells").getByLabel("r2c5").click();
  await lab.button("Lay O4, 2 left").press("Enter");
  await lab.press("Pin");
  await lab.button("Lay O4, 1 left").press("Enter");

  const expectTiling = async () => {
    await expect.poll(() => lab.pieces(5)).toEqual([LEFT, RIGHT]);
    await expect(page.locator(".board .pin")).toHaveCount(1);
    await expect(lab.button("Lay O4, 0 left")).toBeVisible();
    await lab.hasText(/^#####\n####\.\n/);
  };
  const expectAllDrafts = async () => {
    await lab.choose("Puzzle", { label: "Your Sudoku" });
    await expect.poll(lab.clues).toBe("..3434122143432.");
    await lab.choose("Puzzle", { label: "Your bit strings" });
    await expect(page.locator(".strings [aria-pressed=true]")).toHaveText(["101", "110"]);
    await lab.choose("Puzzle", { label: "Your tiling" });
    await expectTiling();
  };
  await expectTiling();
  await lab.choose("Puzzle", "2x2");
  await expectAllDrafts();
  await lab.reload();
  await expectTiling();
  await lab.open();
  await expectAllDrafts();
});

test("a text with an error survives another puzzle and a reload", async ({ lab }) => {
  const text = "board: 2x4\npieces: L4 x2\nxyz";
  const expectText = async () => {
    await expect(lab.alert).toContainText("Line 3");
    await expect(lab.text).toHaveValue(text);
  };
  await lab.open("tiny-3");
  await lab.write(text);
  await expectText();
  await lab.choose("Puzzle", "2x2");
  await lab.hasText("..\n..");
  await lab.choose("Puzzle", { label: "Your tiling" });
  await expectText();
  await lab.reload();
  await expectText();
});

test("one history undoes and redoes a clue, a setting, a paste and a laid piece", async ({ lab, page }) => {
  await lab.open("4x4-2");
  await expect(lab.button("Undo")).toBeDisabled();
  const sudoku = (clues, solver) => async () => {
    await expect.poll(lab.clues).toBe(clues);
    await expect(lab.list("Solver")).toHaveValue(solver);
  };
  const tiling = (left) => () => expect(lab.button(`Lay O4, ${left} left`)).toBeVisible();
  const history = [
    [async () => {}, sudoku(CLUES, "grover")],
    [() => lab.field("Row 1, column 1").press("1"), sudoku(`1${CLUES.slice(1)}`, "grover")],
    [() => lab.choose("Solver", "exact"), sudoku(`1${CLUES.slice(1)}`, "exact")],
    [() => lab.paste(".2.4.4.221434321"), sudoku(".2.4.4.221434321", "exact")],
    [() => lab.paste("board: 2x4\npieces: O4 x2"), tiling(2)],
    [() => lab.press("Lay O4, 2 left"), tiling(1)],
  ];
  for (const [edit, expectState] of history) {
    await edit();
    await expectState();
  }
  for (const [_, expectState] of history.toReversed().slice(1)) {
    await lab.press("Undo");
    await expectState();
  }
  await expect(lab.button("Undo")).toBeDisabled();
  for (const [_, expectState] of history.slice(1)) {
    await page.keyboard.press("Control+Shift+Z");
    await expectState();
  }
  await expect(lab.button("Redo")).toBeDisabled();
});

test("a drag, a stroke and a slide are each undone in one step", async ({ lab, page }) => {
  // A pause ends a slide, and a busy machine must not make one.
  await page.clock.setFixedTime(new Date(2030, 0));
  await lab.open("tiny-3 --solver tabu --step 0");
  const centreOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };

  await lab.button("Lay O4, 2 left").press("Enter");
  await lab.drag(await lab.middleOf([1, 1], 4), await lab.middleOf([1, 2], 4), await lab.middleOf([1, 3], 4));
  await expect.poll(() => lab.pieces(4)).toEqual([RIGHT]);
  await lab.press("Undo");
  await expect.poll(() => lab.pieces(4)).toEqual([LEFT]);

  await lab.expand("Edit");
  const square = (name) => lab.field("Board cells").getByLabel(name);
  const bare = lab.field("Board cells").locator("[aria-pressed=false]");
  await lab.drag(await centreOf(square("r1c3")), await centreOf(square("r1c4")), await centreOf(square("r2c4")));
  await expect(bare).toHaveCount(3);
  await lab.press("Undo");
  await expect(bare).toHaveCount(0);

  await lab.show("QUBO");
  const weight = page.getByRole("slider", { name: "Weight A" });
  await expect(weight).toHaveAttribute("aria-valuetext", "1");
  const start = Number(await weight.inputValue());
  for (const by of [1, 2, 3]) await weight.fill(String(start + by));
  await expect(weight).not.toHaveAttribute("aria-valuetext", "1");
  await lab.press("Undo");
  await expect(weight).toHaveAttribute("aria-valuetext", "1");
  await expect(lab.button("Lay O4, 1 left")).toBeVisible();
});

test("an experiment's results survive another tab and another puzzle", async ({ lab, page }) => {
  await lab.open("tiny-8 --solver tabu --view experiment");
  await lab.press("Run these settings 100 times");
  await expect(lab.button("Save as CSV")).toBeVisible();
  const results = page.getByRole("row", { name: "These runs" });
  await expect(results).toContainText("100 of 100");
  // It holds a measured time, which a second batch would not repeat.
  const row = await results.textContent();

  await lab.show("Notes");
  await lab.show("Experiment");
  await expect(results).toHaveText(row);
  await lab.choose("Puzzle", "2x2");
  await expect(results).toBeHidden();
  await lab.choose("Puzzle", "tiny-8");
  await lab.choose("Solver", "tabu");
  await lab.show("Experiment");
  await expect(results).toHaveText(row);
});

test("a key or a click that moves nothing leaves the laid pieces alone", async ({ lab, page }) => {
  await lab.open("tiny-3 --step 0");
  await lab.press("Lay O4, 2 left");
  await lab.press("Step forward");
  for (const key of ["ArrowRight", "r", "Delete"]) await page.locator(".board").press(key);
  await lab.solve();
  await expect.poll(() => lab.pieces(4)).toEqual([LEFT, RIGHT]);
  await lab.drag(await lab.middleOf([1, 4], 4));
  await lab.press("Show my pieces");
  await expect.poll(() => lab.pieces(4)).toEqual([LEFT]);
});

test("dragging one of the solver's pieces takes them over", async ({ lab }) => {
  await lab.open("tiny-3 --solver tabu");
  await expect.poll(() => lab.pieces(4)).toEqual([LEFT, RIGHT]);
  await lab.drag(await lab.middleOf([1, 1], 4), await lab.middleOf([1, 2], 4));
  await expect.poll(() => lab.pieces(4)).toEqual(["r1c2 r1c3 r2c2 r2c3", RIGHT]);
});

test("an experiment on a preset, with its control's time, survives Back", async ({ lab, page }) => {
  await lab.open("2x2");
  await lab.choose("Puzzle", "5x8");
  await lab.show("Experiment");
  await lab.press("Run these settings 100 times");
  const table = lab.stage.getByRole("table");
  await expect(table).toContainText(/100 of 100.*the control5 of 5/);
  const results = await table.textContent();
  await lab.choose("Puzzle", "4x4-2");
  await expect(table).toBeHidden();
  await page.goBack();
  await expect(table).toHaveText(results);
});

test("the status and the tray speak of the pieces that the board shows", async ({ lab }) => {
  await lab.open("tiny-3 --solver tabu");
  await lab.press("Lay O4, 2 left");
  await expect(lab.status).toContainText("The picture shows your own try");
  await lab.solve();
  await expect(lab.button("Lay O4, 2 left")).toBeVisible();
});

test("replacing a stored draft is announced, and Undo stores it again", async ({ lab }) => {
  await lab.open("2x2");
  await lab.field("Row 1, column 1").press("1");
  await lab.open("4x4-2");
  await lab.field("Row 1, column 1").press("1");
  await lab.says("This replaces your earlier draft");
  await lab.press("Undo");
  await lab.reload();
  await lab.choose("Puzzle", { label: "Your Sudoku" });
  await expect.poll(lab.clues).toBe("1...");
});
