import { cli, expect, linkTo, test } from "./lab.js";

test.describe(() => {
  test.use({ reducedMotion: "no-preference" });

  test("one click from a fresh page plays the amplitudes growing", async ({ lab }) => {
    await lab.open();
    await expect(lab.narration).toContainText("each with amplitude 0.25");
    await lab.press("Solve");
    await expect(lab.narration).toContainText("marked states are now at 0.6875");
    await expect(lab.narration).toContainText("96.13% is expected");
  });
});

test("a Sudoku is typed in, with clashes marked, and solved", async ({ lab, page }) => {
  await lab.open();
  await lab.text.fill("....\n3412\n2143\n4321");
  await lab.field("Row 1, column 1").fill("3");
  await expect(page.locator(".cell[aria-invalid=true]")).toHaveCount(2);
  await expect(lab.status).toHaveText(/^Impossible.*r1c1 and r2c1/);
  await lab.field("Row 1, column 1").press("1");
  await lab.solve();
  await expect(lab.field("Row 1, column 4")).toHaveAttribute("placeholder", "4");
});

test("the timeline steps through oracle, diffuser and measurement, and the link holds it", async ({ lab, page }) => {
  await lab.open("2x2 --step 0");
  const amplitudes = async () => [...new Set((await lab.rows("Amplitudes")).map((row) => row[2]))];
  await expect.poll(amplitudes).toEqual(["0.25"]);
  await lab.press("Step forward");
  await expect.poll(amplitudes).toEqual(["0.25", "-0.25"]);
  await page.keyboard.press("ArrowRight");
  await expect.poll(amplitudes).toEqual(["0.125", "0.625"]);
  await expect(page.locator(".part.diffuser")).not.toHaveCSS("fill", "none");
  await expect(page.locator(".part.oracle")).toHaveCSS("fill", "none");
  await lab.field("Step").fill("4");
  await expect.poll(amplitudes).toEqual(["-0.0625", "0.6875"]);
  await expect(page).toHaveURL(linkTo("2x2 --step 4"));
  await page.reload();
  await expect(lab.narration).toContainText("0.6875");
  await lab.press("Play");
  await expect(lab.narration).toContainText("94.53% is expected");
});

test("a bar tells its grid, bits, amplitude and broken rules", async ({ lab, page }) => {
  await lab.open("4x4-2");
  await lab.figure("Amplitudes").locator("[data-pick='state:0']").click();
  await expect(page.locator(".inspector")).toContainText(/\|00 00⟩.*-0\.050781.*r1c2 fits the clues; r1c1 ≠ r1c2/);
  await lab.press("A solution");
  await expect(page.locator(".inspector")).toContainText(/\|00 01⟩.*96\.13%.*none/);
});

test("a cell, its rules and their gates light one another up, and blocks open", async ({ lab, page }) => {
  await lab.open("2x2");
  await expect(lab.status).toHaveText(/^Solved/);
  await lab.field("Row 1, column 1").hover();
  await expect(page.locator(".rules .lit")).toHaveText(["1 r1c1 ≠ r1c2", "2 r1c1 ≠ r2c1"]);
  await expect(page.locator(".block.lit")).toHaveCount(4);
  await page.locator("[data-pick='block:3']").click();
  await expect(page.locator(".cell.lit")).toHaveCount(2);
  await expect(page.locator(".block.opened")).toHaveCount(1);
});

test("among millions of states the solution stays visible, by shortcut and on the full state", async ({ lab }) => {
  await lab.open("4x4-12");
  await expect(lab.status).toContainText("3,216 iterations");
  await lab.says("two-amplitude shortcut");
  // One is the legend's.
  await expect(lab.figure("Amplitudes").locator(".bar.accent")).toHaveCount(2);
  await lab.says("131,072 to a bar");
  await lab.press("Zoom in");
  await lab.says("32,768 to a bar");
  await lab.field("Preset").selectOption("4x4-10");
  await lab.unfold("More settings");
  await lab.field("Full state, with no shortcut").check();
  await lab.solve(/99\.999976% after 804 iterations/);
  await lab.says("Full state: all 1,048,576 amplitudes");
});

test("the empty 4x4 names its marked set, and a 9x9 too large is handed on", async ({ lab }) => {
  await lab.open("4x4-empty");
  await expect(lab.status).toContainText("3,033 iterations");
  await lab.says("come from a classical exact search");
  await lab.open("9x9 --solver grover");
  await expect(lab.alert).toContainText(/would need \d+ search qubits/);
  await lab.press("Solve it classically");
  await expect(lab.status).toHaveText(/^Solved/);
});

for (const [fault, turnOn, explanation] of [
  ["too many iterations", (lab) => lab.field("Too many iterations").check(), "turns past the solutions"],
  ["no uncomputation", (lab) => lab.field("No uncomputation").check(), "no amplitudes of their own"],
  ["a rule left out", (lab) => lab.field("Leave out a rule").selectOption("1"), "also marks 2 wrong states"],
  ["gate noise", (lab) => lab.field("Gate noise").fill("5"), "the errors pile up"],
  ["readout error", (lab) => lab.field("Readout error").fill("4"), "Only 65.61% of shots"],
]) {
  test(`breaking it: ${fault}`, async ({ lab }) => {
    await lab.open("4x4-2");
    await expect(lab.status).toContainText("is 96.13%");
    await lab.unfold("Break it");
    await turnOn(lab);
    await lab.says(explanation);
    await expect(lab.status).not.toContainText("is 96.13%");
  });
}

test("the paper's circuit, as printed and repaired", async ({ lab }) => {
  await lab.open("paper-circuit");
  await expect(lab.status).toContainText("55.15%");
  await lab.unfold("Break it");
  await lab.field("Oracle").selectOption("paper-repaired");
  await expect(lab.status).toContainText("94.53%");
});

test("the honest schedules, duality and the costs", async ({ lab }) => {
  await lab.open("2x2");
  await lab.field("How k is chosen").selectOption("counting");
  await lab.says("estimated 2 solutions");
  await expect(lab.figure("Quantum counting")).toBeVisible();
  await lab.field("How k is chosen").selectOption("bbht");
  await lab.says("Tries of the random schedule");
  await lab.field("Solver").selectOption("duality");
  await expect(lab.status).toContainText("12.5% chance");
  await lab.press("Cost");
  await lab.says(/Toffolis.*Backtracking/);
});

test("circuits and figures are saved as the command line writes them", async ({ lab }) => {
  await lab.open("4x4-2");
  const exported = (...options) => cli("export", linkTo("4x4-2"), "--format", ...options);
  await lab.unfold("Export");
  expect(String(await lab.download(lab.button("OpenQASM 3"))).trim()).toBe(exported("qasm3"));
  await lab.rows("shots at the end");
  expect(String(await lab.download(lab.button("CSV"))).trim()).toBe(exported("csv", "--figure", "counts"));
  expect(String(await lab.download(lab.button("SVG")))).toMatch(/^<svg xmlns.*shots at the end/s);
  expect(String((await lab.download(lab.button("PNG"))).subarray(1, 4))).toBe("PNG");
});
