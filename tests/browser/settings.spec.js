// The drawer of settings is made from what each method declares.
import { cli, expect, linkTo, test } from "./lab.js";

/** The names of the drawer's controls, with every fold open. */
async function controls(page) {
  const drawer = page.getByRole("region", { name: "Solver settings" });
  await drawer.locator("details").evaluateAll((folds) => folds.map((fold) => fold.toggleAttribute("open", true)));
  await expect(drawer.locator("details > :empty")).toHaveCount(0);
  return drawer
    .locator("input, select")
    .evaluateAll((all) => all.map((control) => control.ariaLabel ?? control.labels[0].textContent));
}

const WEIGHTS = ["Weight A", "Weight B"];

for (const [run, expected] of [
  [
    "tiny-8 --solver qaoa --gate-noise 0.01",
    [
      "Layers",
      "Mixer",
      "Splitting",
      "Model",
      "Angles γ, with commas",
      "Angles β, with commas",
      "Shots",
      ...WEIGHTS,
      "Seed",
    ],
  ],
  ["4x4-2 --schedule bbht", ["How k is chosen", "Leave out a rule", "Encoding", "Seed"]],
  ["4x4-2 --solver duality", ["Leave out a rule", "Shots", "Encoding", "Seed"]],
  ["2x2 --solver duality", ["Oracle", "Leave out a rule", "Shots", "Encoding", "Seed"]],
  ["4x4-2 --solver tabu", ["Splitting", ...WEIGHTS, "Give up after this many steps", "Seed"]],
  ["5x8 --solver exact", ["Splitting", "Seed"]],
]) {
  test(`${run} offers only the settings that have an effect`, async ({ lab, page }) => {
    await lab.open(run);
    await expect(lab.status).toHaveText(/^Solved/);
    await lab.openSettings();
    expect(await controls(page)).toEqual(expected);
  });
}

test("a fault that a schedule refuses keeps its control until it is turned off", async ({ lab, page }) => {
  await lab.open("4x4-2 --oracle no-uncompute");
  await lab.openSettings();
  await lab.choose("How k is chosen", "bbht");
  await expect(lab.alert).toContainText("known count");
  await lab.unfold("Break it");
  await lab.field("No uncomputation").click();
  await expect(lab.status).toHaveText(/^Solved/);
  expect(await controls(page)).not.toContain("No uncomputation");
});

test("a setting brings the controls that depend on it", async ({ lab, page }) => {
  await lab.open("5x8");
  await lab.openSettings();
  const dependent = ["Turn off the whole-problem tabu", "Variables in a sub-problem"];
  expect((await controls(page)).filter((name) => dependent.includes(name))).toEqual([]);
  await lab.choose("Splitting", "qbsolv");
  await expect.poll(() => controls(page)).toEqual(expect.arrayContaining(dependent));
});

test("every solver on the list gives the command line's verdict, or waits for a token", async ({ lab }) => {
  await lab.open("tiny-8");
  const solvers = await lab
    .list("Solver")
    .locator("option")
    .evaluateAll((options) => options.map((option) => [option.value, option.parentElement.label]));
  expect(solvers.length).toBeGreaterThanOrEqual(12);
  for (const [solver, nature] of solvers) {
    await lab.choose("Solver", solver);
    const link = linkTo(`tiny-8 --solver ${solver}`);
    if (nature === "D-Wave hardware") await expect(lab.status).toHaveText(/nothing is sent/);
    else await lab.solve(cli("solve", link).split("\n")[0]);
  }
});

test("a puzzle that is refused keeps no control of the puzzle before it", async ({ lab }) => {
  await lab.open("tiny-8 --solver grover");
  await lab.openSettings();
  await expect(lab.field("Iterations")).toBeVisible();
  await lab.paste(cli("generate", "tiling", "--pieces", "12", "--seed", "1"));
  await expect(lab.status).toHaveText("No result.");
  await expect(lab.field("Iterations")).toBeHidden();
});

test("the sweep of weights is offered only to a solver that reads them", async ({ lab }) => {
  await lab.open("5x8 --solver sa");
  await expect(lab.tab("Weights")).toBeVisible();
  await lab.open("5x8 --solver random --split region");
  await expect(lab.tab("Experiment")).toBeVisible();
  await expect(lab.tab("Weights")).toBeHidden();
});

test("no control shows a value that is not in force, unless it says so", async ({ lab }) => {
  await lab.open("4x4-2 --shots 100");
  await lab.openSettings("More settings");
  const shots = lab.field("Shots");
  await lab.enter("Shots", "-5");
  await expect(lab.alert).toContainText(/from 1 to.*Still in force: 100\./);
  await expect(shots).toHaveValue("-5");
  await shots.press("Escape");
  await expect(shots).toHaveValue("100");
  await expect(lab.alert).toBeHidden();

  await lab.enter("Shots", "0200");
  await expect(lab.status).toContainText("of 200 shots");
  await expect(shots).toHaveValue("200");
  await lab.field("Iterations").fill("1");
  await expect(lab.status).toContainText("after 1 iteration");
  await lab.choose("Encoding", "pruned");
  await lab.choose("Solver", "duality");
  for (let edit = 0; edit < 4; edit++) await lab.press("Undo");
  await expect(lab.list("Solver")).toHaveValue("grover");
  await expect(lab.list("Encoding")).toHaveValue("plain");
  await expect(lab.field("Iterations")).toHaveValue("3");
  await expect(shots).toHaveValue("100");

  // A refused text must not outlive the run that it was meant for.
  await lab.enter("Shots", "100x");
  await lab.choose("Puzzle", "2x2");
  await expect(shots).toHaveValue("1024");
  await lab.field("Row 1, column 1").press("7");
  await expect(lab.alert).toContainText("from 1 to 2");
  await expect(lab.field("Row 1, column 1")).toHaveValue("");
});
