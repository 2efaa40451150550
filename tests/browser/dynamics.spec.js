import { expect, test } from "./lab.js";

test("an anneal shows its states, levels and success against time, and fails when short", async ({ lab }) => {
  await lab.open("tiny-8");
  await expect(lab.status).toContainText(/is 92\.7\d%/);
  await expect(lab.drawing(/Energy levels: gap 0\.[1-9]/)).toBeVisible();
  await lab.show("Choices");
  await expect(lab.drawing("How likely each choice is")).toBeVisible();
  await lab.show("Time");
  await expect.poll(() => lab.rows()).toContainEqual(["5", expect.stringMatching(/^42\.6/)]);
  await lab.openSettings();
  await lab.field("Anneal time T").fill("2");
  await expect(lab.status).toContainText(/is 5\.(8|9)\d%/);
  await lab.step.fill("0");
  // Two tilings among 2^8 states.
  await expect(lab.gauge).toHaveText("0.78%");
});

test("QAOA takes angles by hand, from the landscape, or from the optimiser", async ({ lab }) => {
  await lab.open("tiny-3 --solver qaoa --gammas 0.05,0.1 --betas=-0.6,-0.3 --view landscape");
  await expect(lab.status).toContainText("25.46% after 2 layers");
  await lab.stage.locator("[data-pick='angles:200']").click();
  await expect(lab.status).toContainText("4.89% after 1 layer, which is no better than guessing");
  await lab.openSettings();
  await lab.press("Optimise them");
  await lab.show("Optimiser");
  await expect(lab.drawing("The optimiser’s path")).toBeVisible();
  await lab.show("Depth");
  await expect.poll(async () => (await lab.rows()).length).toBe(6);
  await lab.choose("Mixer", "no-overlap");
  await lab.solve();
});

test("Grover's search tiles a tiny board in the same views", async ({ lab }) => {
  await lab.open("tiny-8 --solver grover --view rotation");
  await expect(lab.status).toContainText("99.56% after 8 iterations");
  await expect(lab.drawing("The state turning")).toBeVisible();
});

test("the comparison says what a large board would need, and offers a small one", async ({ lab, page }) => {
  await lab.open("5x8 --view compare");
  const solvers = await lab.list("Solver").locator("optgroup:not([label*=hardware]) option").allTextContents();
  const rows = () => page.locator(".comparison tbody th").evaluateAll((all) => all.map((th) => th.firstChild.data));
  const expected = [...solvers, "Random guessing", "Guessing, split like the chip", "QAOA, no overlaps"];
  await expect.poll(async () => (await rows()).sort()).toEqual(expected.sort());
  await lab.says(/Quantum annealing.*too largeWould need 429 qubits/);
  await lab.stage.getByRole("button", { name: "Try a tiny puzzle" }).click();
  await lab.says(/Random guessingclassical0\.78%.*Quantum annealingsimulated quantum92\.7/);
});

test("the comparison offers a tiny puzzle of the same kind", async ({ lab }) => {
  await lab.open("4x4-empty --view compare");
  await lab.stage.getByRole("button", { name: "Try a tiny puzzle" }).click();
  await lab.hasText("..\n..");
});

test("the other mixer is offered only where there is one", async ({ lab }) => {
  await lab.open("marked:10110100101101 --solver qaoa --layers 1 --view depth");
  await expect(lab.status).toHaveText(/^Solved/);
  await expect(lab.drawing("Success against depth")).toBeVisible();
  await expect(lab.button("Try the other mixer too")).toBeHidden();
});

test("a long anneal shows progress and stops", async ({ lab }) => {
  await lab.open("tiny-20 --anneal-time 500");
  await expect(lab.status).toContainText("waits for Solve");
  await lab.press("Solve");
  await expect(lab.field("Progress")).toBeVisible();
  await lab.press("Stop");
  await expect(lab.status).toHaveText("Stopped.");
});
