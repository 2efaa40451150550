import { cli, expect, test } from "./lab.js";

const RUN = "knapsack --solver grover";
const rounds = () => JSON.parse(cli("solve", ...RUN.split(" "), "--seed", "1", "--json")).rounds;

test("the rounds appear as the timeline reaches them, and are those of the command line", async ({ lab }) => {
  await lab.open(`${RUN} --step 0`);
  await expect(lab.narration).toContainText("The first looks for any valid answer");
  expect(await lab.rows()).toEqual([]);
  await lab.solve();
  await expect(lab.status).toHaveText(/^Solved: the objective is 14/);
  await expect(lab.narration).toContainText("very likely the best, but is no proof");
  const calls = async () => (await lab.rows()).map((row) => Number(row[4]));
  await expect.poll(calls).toEqual(rounds().map((round) => round.oracle_calls));
});

test("a click on a round shows that round's oracle", async ({ lab, page }) => {
  await lab.open(RUN);
  await page.locator("[data-stage] [data-pick^=step]").last().click();
  await expect(lab.narration).toContainText(`Round ${rounds().length} looked in vain`);
  await lab.show("Circuit");
  const checks = page.getByRole("tabpanel").getByRole("group", { name: "Rules" }).getByRole("button");
  await expect(checks.last()).toContainText("objective > 14");
  await lab.step.fill("0");
  await expect(checks).toHaveCount(1);
});
