// The editors of logic problems, graphs and the user's own QUBO.
import { expect, PHONE, test } from "./lab.js";

const EDGES = [
  [0, 1],
  [0, 2],
  [1, 2],
  [1, 3],
  [2, 4],
  [3, 4],
];

const nodes = (page) => page.locator(".canvas .node");
const summary = (page) => page.locator(".summary");

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a newcomer draws a map of five nodes and watches Grover colour it", async ({ lab, page }) => {
    await lab.open("max-cut");
    await lab.choose("Puzzle", "Draw your own map or graph");
    await expect(nodes(page)).toHaveCount(1);
    const paper = await page.locator(".canvas .paper").boundingBox();
    const spots = [0.5, 0.2, 0.8, 0.3, 0.7].map((across, node) => [across, [0.18, 0.45, 0.45, 0.85, 0.85][node]]);
    const tap = ([across, down]) => page.touchscreen.tap(paper.x + across * paper.width, paper.y + down * paper.height);
    for (const spot of spots.slice(1)) await tap(spot);
    for (const node of EDGES.flat()) await tap(spots[node]);
    await expect(lab.text).toHaveValue(/^edges: A-B, A-C, B-C, B-D, C-E, D-E\ncolours: 3\nat: /);

    await lab.button("Solve").tap();
    await expect(lab.status).toHaveText(/^Solved/);
    await expect(lab.list("Solver")).toHaveValue("grover");
    const colours = await nodes(page).allTextContents();
    expect(colours.join("")).toMatch(/^[123]{5}$/);
    for (const [first, second] of EDGES) expect(colours[first]).not.toBe(colours[second]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});

test("a graph is drawn by keys alone, and a drag is one step of Undo", async ({ lab, page }) => {
  await lab.open("triangle");
  await lab.press("New drawing");
  await page.locator(".canvas").focus();
  for (const key of ["Enter", "Enter", "n", "Enter", "Enter", "Shift+ArrowLeft"]) await page.keyboard.press(key);
  await lab.choose("Colour", "2");
  await lab.enter("Name", "two words");
  await expect(lab.alert).toContainText("cannot name a node");
  await lab.enter("Name", "Top");
  const drawn = /edges: B-Top\ncolours: 3\ngiven: Top = 2\nat: Top 44 10, B 50 50$/;
  await expect(lab.text).toHaveValue(drawn);

  const { x, y, width } = await page.locator(".canvas .paper").boundingBox();
  await lab.drag({ x: x + width / 2, y: y + width / 2 }, { x: x + width - 2, y: y + width - 2 });
  await expect(lab.text).toHaveValue(/B 100 100$/);
  await lab.press("Undo");
  await expect(lab.text).toHaveValue(drawn);

  await lab.choose("Goal", "Max-Cut");
  await nodes(page).first().click();
  await lab.enter("B-Top", "2.5");
  await lab.solve(/^Solved.*the cut is 2\.5/);
});

test("a Sudoku is shown as its graph, and Undo goes back", async ({ lab, page }) => {
  await lab.open("4x4-2");
  await lab.expand("Edit");
  await lab.press("Show as a graph");
  await lab.solve();
  await expect(nodes(page)).toHaveText([..."1234341221434321"]);
  await lab.press("Undo");
  await expect.poll(lab.clues).toBe("..34341221434321");
});

test("rules turn as bits are pressed, and are typed in place", async ({ lab, page }) => {
  await lab.open("2x2");
  await lab.choose("Puzzle", "Type your own rules");
  await lab.enter("Add a rule", "a -> <b>");
  await expect(lab.alert).toBeVisible();
  await expect(lab.field("Add a rule")).toHaveValue("a -> <b>");
  await lab.enter("Add a rule", "a -> b");
  const rules = lab.field("Rules").getByRole("button");
  await page.getByRole("switch", { name: "a" }).press("Space");
  await expect(rules).toHaveText(["(a or b) and not c ✓ kept", "a -> b ✗ broken"]);
  await lab.reload();
  await expect(summary(page)).toHaveText("1 rule broken");

  await rules.first().click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("a and not c\n");
  await lab.solve();
  await lab.hasText("rule: a and not c\nrule: a -> b");
  await expect(page.getByRole("switch", { checked: true })).toHaveCount(2);
});

test("a low penalty makes the answer break a rule, and the safe one mends it", async ({ lab, page }) => {
  await lab.open("knapsack --solver sa --view qubo");
  await lab.says("23 · (4tent + 3stove + 2rope + 2lamp + book + h₁ + 2h₂ + 4h₃ − 7)²");
  const penalty = page.getByRole("slider", { name: "Penalty" });
  await penalty.press("Home");
  await expect(lab.status).toContainText("the penalty is too low");
  await expect(summary(page)).toHaveText("objective 22, 1 rule broken");
  await penalty.press("End");
  await expect(lab.status).toHaveText(/^Solved.*the objective is 14/);
});

test("a typed matrix is minimised or maximised, and kept as a draft", async ({ lab, page }) => {
  await lab.open("2x2");
  await lab.choose("Puzzle", "Type a QUBO’s matrix");
  await expect(page.getByRole("switch")).toHaveCount(3);
  await lab.write("{('<i>', '<i>'): -1, ('y', 'y'): 2, ('<i>', 'y'): 3}");
  await lab.solve(/^Solved.*the objective is -1/);
  await lab.press("Maximise");
  await lab.solve(/^Solved.*the objective is 4/);
  await page.getByRole("switch", { name: "<i>" }).click();
  await expect(summary(page)).toHaveText("objective 2");
  await lab.open("2x2");
  await lab.choose("Puzzle", "draft:model");
  await lab.hasText(/^sense: maximise\nlabels: "<i>", y\n/);
});

test("a text can be typed key by key, while it turns sound and faulty", async ({ lab }) => {
  const text = "rule: 2a + 3b + 4c <= 15\nmaximise: 3a + 4b";
  await lab.open("2x2");
  await lab.write("");
  await lab.text.pressSequentially(text, { delay: 60 });
  await expect(lab.text).toHaveValue(text);
  await expect(lab.text).toBeFocused();
  await lab.solve(/the objective is 7/);
});

test("the matrix names its rows as the user does", async ({ lab }) => {
  await lab.open("knapsack --view qubo");
  await expect(lab.drawing("The matrix")).toContainText(/tent.*stove.*h₁/);
});
