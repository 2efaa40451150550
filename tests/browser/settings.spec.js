// The solver's card is made from what each method declares.
import { cli, expect, linkTo, test } from "./lab.js";

/** The names of the card's controls, with every fold open. */
async function controls(page) {
  const card = page.getByRole("region", { name: "Solver settings" });
  await card.locator("details").evaluateAll((folds) => folds.map((fold) => fold.toggleAttribute("open", true)));
  await expect(card.locator("details > :empty")).toHaveCount(0);
  return card
    .locator("input, select")
    .evaluateAll((all) => all.map((control) => control.ariaLabel ?? control.labels[0].textContent));
}

const WEIGHTS = ["Weight A", "Weight B"];

for (const [run, expected] of [
  [
    "tiny-8 --solver qaoa --gate-noise 0.01",
    ["Layers", "Mixer", "Model", "Angles γ, with commas", "Angles β, with commas", "Shots", ...WEIGHTS, "Seed"],
  ],
  ["4x4-2 --schedule bbht", ["How k is chosen", "Leave out a rule", "Encoding", "Seed"]],
  ["4x4-2 --solver duality", ["Leave out a rule", "Shots", "Encoding", "Seed"]],
  ["2x2 --solver duality", ["Oracle", "Leave out a rule", "Shots", "Encoding", "Seed"]],
  ["4x4-2 --solver tabu", ["Splitting", ...WEIGHTS, "Give up after this many steps", "Seed"]],
  ["5x8 --solver exact", ["Seed"]],
]) {
  test(`${run} offers only the settings that have an effect`, async ({ lab, page }) => {
    await lab.open(run);
    await expect(lab.status).toHaveText(/^Solved/);
    expect(await controls(page)).toEqual(expected);
  });
}

test("a fault that a schedule refuses keeps its control until it is turned off", async ({ lab, page }) => {
  await lab.open("4x4-2 --oracle no-uncompute");
  await lab.field("How k is chosen").selectOption("bbht");
  await expect(lab.alert).toContainText("known count");
  await lab.unfold("Break it");
  await lab.field("No uncomputation").click();
  await expect(lab.status).toHaveText(/^Solved/);
  expect(await controls(page)).not.toContain("No uncomputation");
});

test("a setting brings the controls that depend on it", async ({ lab, page }) => {
  await lab.open("5x8");
  const dependent = ["Turn off the whole-problem tabu", "Variables in a sub-problem"];
  expect((await controls(page)).filter((name) => dependent.includes(name))).toEqual([]);
  await lab.field("Splitting").selectOption("qbsolv");
  await expect.poll(() => controls(page)).toEqual(expect.arrayContaining(dependent));
});

test("every solver on the list gives the command line's verdict, or waits for a token", async ({ lab }) => {
  await lab.open("tiny-8");
  const solvers = await lab
    .field("Solver")
    .locator("option")
    .evaluateAll((options) => options.map((option) => [option.value, option.parentElement.label]));
  expect(solvers.length).toBeGreaterThanOrEqual(12);
  for (const [solver, nature] of solvers) {
    await lab.field("Solver").selectOption(solver);
    const link = linkTo(`tiny-8 --solver ${solver}`);
    const verdict = nature === "D-Wave hardware" ? /nothing is sent/ : cli("solve", link).split("\n")[0];
    await expect(lab.status).toHaveText(verdict);
  }
});

test("a puzzle that is refused keeps no control of the puzzle before it", async ({ lab }) => {
  await lab.open("tiny-8 --solver grover");
  await expect(lab.field("Iterations")).toBeVisible();
  await lab.text.fill(cli("generate", "tiling", "--pieces", "12", "--seed", "1"));
  await expect(lab.status).toHaveText("No result.");
  await expect(lab.field("Iterations")).toBeHidden();
});

test("the sweep of weights is offered only to a solver that reads them", async ({ lab }) => {
  await lab.open("5x8 --solver sa --view experiment");
  await expect(lab.button("Sweep A / B")).toBeVisible();
  await lab.open("5x8 --solver random --split region --view experiment");
  await expect(lab.button("Run these settings 100 times")).toBeVisible();
  await expect(lab.button("Sweep A / B")).toBeHidden();
});
