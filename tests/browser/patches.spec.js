import { cli, expect, test } from "./lab.js";

test("a board that is too large for qubits is offered in patches, as the CLI solves it", async ({ lab, page }) => {
  await lab.open("5x8 --solver adiabatic");
  await expect(page.getByRole("alert")).toContainText("429 qubits");
  await lab.press("Tile it in patches of 12 qubits");
  await lab.solve();
  const native = JSON.parse(cli("solve", "5x8-quantum", "--seed", "1", "--json"));
  await expect(lab.status).toContainText(native.reason);
  await expect(lab.badge).toHaveText("simulated quantum with classical splitting");
  await lab.says(/Measuring the qubits: \d+ patches.*Guessing, on average: [\d,]+ patches/);
});

test("each patch is lifted, evolves and is measured, and no step tells the end", async ({ lab }) => {
  await lab.open("5x8-quantum --step 0");
  await lab.says(/429 qubits/);
  await lab.step.fill("1");
  await lab.says(/Patch 1: pieces beside a gap are lifted/);
  await expect(lab.stage.locator(".lifted").first()).toBeVisible();
  await lab.step.fill("2");
  await lab.says(/Patch 1: the qubits are prepared.*50%/);
  await lab.step.fill("8");
  await lab.says(/Patch 1: a measurement lands/);
  await expect(lab.stage).not.toContainText("Guessing");
  await expect(lab.status).not.toContainText("Solved");
  await lab.press("Play");
  await lab.says(/Patch 2: the qubits anneal/);
});

test("the experiment sets guessing beside a quantum sub-solver", async ({ lab, page }) => {
  await lab.open("tiny-20 --solver adiabatic --split region --sub-size 6 --view experiment");
  await lab.press("Run these settings 100 times");
  await lab.says(/100% of 100 runs were valid.*on average, and guessing took \d/);
  await expect(page.getByRole("row", { name: /The control: guessing/ })).toContainText(/\d found.*\d$/);
});

test("choosing guessing on the preset gives its control", async ({ lab }) => {
  await lab.open("5x8");
  await lab.choose("Puzzle", "5x8-quantum");
  await lab.choose("Solver", "random");
  await lab.solve();
  const [subproblems, shots] = (await lab.status.textContent()).match(/[\d,]+(?= sub-problem| shot)/g);
  expect(Number(shots.replace(",", ""))).toBeLessThanOrEqual(Number(subproblems.replace(",", "")));
});
