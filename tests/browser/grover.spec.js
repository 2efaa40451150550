import { cli, expect, linkTo, test } from "./lab.js";

/** The first and last row and column that the outline on a Sudoku goes round. */
const outlined = (page, side) =>
  page.locator(".puzzle .picture").evaluate((picture, side) => {
    const unit = picture.querySelector(".square").getBBox().width / side;
    const { x, y, width, height } = picture.querySelector(".window").getBBox();
    const span = (from, length) => [Math.round(from / unit) + 1, Math.round((from + length) / unit)];
    return { rows: span(y, height), columns: span(x, width) };
  }, side);

test.describe(() => {
  test.use({ reducedMotion: "no-preference" });

  test("one click from a fresh page plays the amplitudes growing", async ({ lab }) => {
    await lab.open();
    await expect(lab.narration).toContainText(
      /Sudoku has 2 blanks.*Each bar is one of the 16 answers.*Solve simulates/,
    );
    await lab.press("Solve");
    await expect(lab.narration).toContainText("flipped ones landed at 0.6875");
    await expect(lab.narration).toContainText("96.13% is expected");
  });
});

test("a Sudoku is typed in, with clashes marked, and solved", async ({ lab, page }) => {
  await lab.open("4x4-2");
  await lab.write("....\n3412\n2143\n4321");
  await expect.poll(lab.clues).toBe("....341221434321");
  await lab.field("Row 1, column 1").fill("3");
  await expect(page.locator(".cell[aria-invalid=true]")).toHaveCount(2);
  await expect(lab.status).toHaveText(/^Impossible.*r1c1 and r2c1/);
  await lab.field("Row 1, column 1").press("1");
  await lab.solve();
  await expect(lab.field("Row 1, column 4")).toHaveAttribute("placeholder", "4");
});

test("the timeline steps through oracle, diffuser and measurement, and the link holds it", async ({ lab, page }) => {
  await lab.open("2x2 --step 0");
  const amplitudes = async () => [...new Set((await lab.rows()).map((row) => row[2]))];
  await expect.poll(amplitudes).toEqual(["0.25"]);
  await lab.press("Step forward");
  await expect.poll(amplitudes).toEqual(["0.25", "-0.25"]);
  await page.keyboard.press("ArrowRight");
  await expect.poll(amplitudes).toEqual(["0.125", "0.625"]);
  await lab.show("Circuit");
  await expect(page.locator(".part.diffuser")).not.toHaveCSS("fill", "none");
  await expect(page.locator(".part.oracle")).toHaveCSS("fill", "none");
  await lab.show("Amplitudes");
  await lab.step.fill("4");
  await expect.poll(amplitudes).toEqual(["-0.0625", "0.6875"]);
  await expect(page).toHaveURL(linkTo("2x2 --step 4"));
  await lab.reload();
  await expect(lab.narration).toContainText("0.6875");
  await lab.press("Play");
  await expect(lab.narration).toContainText("94.53% is expected");
});

test("a bar tells its grid, bits, amplitude and broken rules", async ({ lab }) => {
  await lab.open("4x4-2");
  await lab.stage.locator("[data-pick='state:0']").click();
  await expect(lab.narration).toContainText(/\|00 00⟩.*[-−]0\.050781.*breaks “r1c2 [^”]*” and 1 other rule/);
  expect(await lab.filling()).toBe("11");
  await lab.press("A solution");
  await expect(lab.narration).toContainText(/\|00 01⟩.*96\.13%.*keeps every rule/);
  expect(await lab.filling()).toBe("12");
});

test("a cell, its rules and their gates light one another up, and blocks open", async ({ lab, page }) => {
  await lab.open("2x2 --view circuit");
  await expect(lab.status).toHaveText(/^Solved/);
  await expect(lab.stage).toContainText("both run 2 times");
  await lab.field("Row 1, column 1").hover();
  await expect(page.locator(".rules .lit")).toHaveText(["1 r1c1 ≠ r1c2", "2 r1c1 ≠ r2c1"]);
  await expect(page.locator(".block.lit")).toHaveCount(4);
  await page.locator("[data-pick='block:0']").click();
  await expect(page.locator(".block.opened")).toHaveCount(1);
  await page.locator(".rules button").first().hover();
  await expect.poll(() => outlined(page, 2)).toEqual({ rows: [1, 1], columns: [1, 2] });
});

test("a filling is followed through the oracle, and its scratch returns to 0", async ({ lab, page }) => {
  await lab.open("2x2 --step 1 --view oracle");
  const gate = page.getByRole("slider", { name: "Gate" });
  const last = await gate.getAttribute("max");
  // Four wires hold the digits, four hold a note on each rule, and the last holds the sign.
  const wires = async () => (await lab.rows()).map(([_, holds]) => holds).join("");

  await lab.enter("Filling", "1122");
  await expect.poll(wires).toBe("00110000+");
  await lab.press("Next gate");
  await expect(lab.stage.locator("h2")).toHaveText("Check: r1c1 ≠ r1c2");
  await expect.poll(() => outlined(page, 2)).toEqual({ rows: [1, 1], columns: [1, 2] });
  await gate.fill(String(Math.floor(last / 2)));
  // Both columns keep their rules, and both rows break theirs.
  await expect.poll(wires).toMatch(/^0011(0110|1001)\+$/);
  await gate.fill(last);
  await expect.poll(wires).toBe("00110000+");
  await expect(lab.narration).toContainText(/sign is unchanged.*back at 0/);

  await lab.enter("Filling", "1221");
  await expect.poll(wires).toBe("01100000−");
  await expect(lab.narration).toContainText(/sign is flipped.*back at 0/);
});

test("among millions of states the solution stays visible, by shortcut and on the full state", async ({
  lab,
  page,
}) => {
  await lab.open("4x4-12");
  await expect(lab.status).toContainText("3,216 iterations");
  await expect(page.locator(".badges")).toContainText("two-amplitude shortcut");
  await expect(lab.stage.locator(".bar.accent")).toHaveCount(1);
  await lab.says("131,072 answers to a bar");
  await lab.press("Inspect a bar");
  await lab.press("Zoom in");
  await lab.says("32,768 answers to a bar");
  await lab.choose("Puzzle", "4x4-10");
  await lab.openSettings("More settings");
  await lab.field("Full state, with no shortcut").check();
  await lab.solve(/99\.999976% after 804 iterations/);
  await lab.show("Notes");
  await lab.says("Full state: all 1,048,576 amplitudes");
});

test("the empty 4x4 names its marked set, and a 9x9 too large is handed on", async ({ lab }) => {
  await lab.open("4x4-empty --view notes");
  await expect(lab.status).toContainText("3,033 iterations");
  await lab.says("come from a classical exact search");
  await lab.open("9x9 --solver grover");
  await expect(lab.alert).toContainText(/would need \d+ search qubits/);
  await lab.press("Solve it classically");
  await lab.solve();
});

for (const [fault, turnOn, explanation] of [
  ["too many iterations", (lab) => lab.field("Too many iterations").check(), "turns past the solutions"],
  ["no uncomputation", (lab) => lab.field("No uncomputation").check(), "different memories cannot interfere"],
  ["a rule left out", (lab) => lab.choose("Leave out a rule", "1"), "also marks 2 wrong states"],
  ["gate noise", (lab) => lab.field("Gate noise").fill("5"), "the errors pile up"],
  ["readout error", (lab) => lab.field("Readout error").fill("4"), "Only 65.61% of shots"],
]) {
  test(`breaking it: ${fault}`, async ({ lab }) => {
    await lab.open("4x4-2");
    await expect(lab.status).toContainText("is 96.13%");
    await lab.openSettings("Break it");
    await turnOn(lab);
    await lab.says(explanation);
    await expect(lab.status).not.toContainText("is 96.13%");
  });
}

test("the paper's circuit, as printed and repaired", async ({ lab }) => {
  await lab.open("paper-circuit");
  await expect(lab.status).toContainText("55.15%");
  await lab.openSettings("Break it");
  await lab.choose("Oracle", "paper-repaired");
  await expect(lab.status).toContainText("94.53%");
});

test("the honest schedules, duality and the costs", async ({ lab }) => {
  await lab.open("2x2");
  await lab.openSettings();
  await lab.choose("How k is chosen", "counting");
  await lab.says("estimated 2 solutions");
  await lab.show("Counting");
  await expect(lab.drawing("Quantum counting")).toBeVisible();
  await lab.choose("How k is chosen", "bbht");
  await lab.show("Tries");
  await expect(lab.field("Tries of the random schedule")).toContainText("a solution");
  await lab.choose("Solver", "duality");
  await lab.solve(/12\.5% chance/);
  await lab.show("Cost");
  await lab.says(/Toffolis.*Backtracking/);
});

test("circuits and figures are saved as the command line writes them", async ({ lab }) => {
  await lab.open("4x4-2 --view shots");
  const exported = (...options) => cli("export", linkTo("4x4-2"), "--format", ...options);
  await lab.openSettings("Export");
  expect(String(await lab.download(lab.button("OpenQASM 3"))).trim()).toBe(exported("qasm3"));
  expect(String(await lab.save("CSV")).trim()).toBe(exported("csv", "--figure", "counts"));
  expect(String(await lab.save("SVG"))).toMatch(/^<svg xmlns.*shots at the end/s);
  expect(String((await lab.save("PNG")).subarray(1, 4))).toBe("PNG");
});
