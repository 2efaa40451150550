import { cli, expect, test } from "./lab.js";

const SAVED = "\ufeffWeek 3\r\n1;;3;\r\n;4;;2\r\n2;1;4;3\r\n４;３;２;１\r\n";

const drop = (page, text) =>
  page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "grid.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, text);

for (const [way, bring] of [
  ["typed", (lab) => lab.write(SAVED)],
  ["pasted", (lab) => lab.paste(SAVED)],
  ["dropped", (lab) => drop(lab.page, SAVED)],
  ["opened as UTF-16", (lab) => lab.openFile(Buffer.from(SAVED, "utf16le"))],
]) {
  test(`a spreadsheet's grid is ${way}`, async ({ lab }) => {
    await lab.open("2x2");
    await bring(lab);
    await expect.poll(lab.clues).toBe("1.3..4.221434321");
  });
}

test("text that is dropped on a field is left to the field", async ({ lab }) => {
  await lab.open("2x2 --solver dwave");
  const isLeftAlone = await lab.field("D-Wave token").evaluate((field) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text", "secret-token");
    return field.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  expect(isLeftAlone).toBe(true);
  await lab.hasText("..\n..");
});

test("bad text gets its line and cause, and stays", async ({ lab }) => {
  await lab.open();
  const text = "###\n#.#\n###\npieces: L4 x2\nxyz";
  await lab.write(text);
  await expect(lab.alert).toContainText("Line 5");
  await lab.solve(/^Waiting/);
  await expect(lab.text).toHaveValue(text);
});

test("a text of several puzzles lets the user choose", async ({ lab }) => {
  await lab.open();
  await lab.write("..34341221434321\n..21214334121234");
  await lab.choose("The text holds 2 puzzles. Choose one", "1");
  await expect(lab.field("Row 1, column 3")).toHaveValue("2");
});

test("a QUBO that fits two formats is read as the user chooses", async ({ lab, page }) => {
  await lab.open();
  const text = "2 3\n1 1 -2\n2 2 -3\n1 2 4\n";
  await lab.write(text);
  await expect(lab.alert).toContainText("differ in meaning");
  await page.getByRole("button", { name: /Read as .*Biq Mac/ }).click();
  await expect(lab.alert).toBeHidden();
  await expect(lab.text).toHaveValue(text);
  await lab.solve(/-3|−3/);
  await lab.says(/Read as .*Biq Mac/);
  await lab.expand("Edit");
  await lab.field("Maximise").click();
  await expect(lab.field("Maximise")).toBeChecked();
  // Both are set: -2 - 3 + 2 * 4.
  await lab.solve(/ 3\b/);
});

test("the generator makes the command line's puzzle", async ({ lab }) => {
  await lab.open();
  await lab.expand("Edit");
  await lab.unfold("Generate a puzzle");
  await lab.enter("Puzzle number", "42");
  await lab.press("Generate");
  const made = cli("generate", "4x4", "--blanks", "6", "--seed", "42");
  await expect(lab.text).toHaveValue(made.slice(made.indexOf("\n") + 1));
  await lab.says("1 solution.");
});

test("the generator takes any student's id as its number", async ({ lab }) => {
  await lab.open();
  await lab.expand("Edit");
  await lab.unfold("Generate a puzzle");
  for (const id of ["20261234567890123456789", "s1234567X"]) {
    const before = await lab.text.inputValue();
    await lab.enter("Puzzle number", id);
    await lab.press("Generate");
    await expect(lab.text).not.toHaveValue(before);
    await expect(lab.alert).toHaveCount(0);
  }
});
