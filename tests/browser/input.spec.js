import { cli, expect, test } from "./lab.js";

const SAVED = "\ufeffWeek 3\r\n1;;3;\r\n;4;;2\r\n2;1;4;3\r\n４;３;２;１\r\n";

const send = (page, type, text) =>
  page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      if (type === "paste") data.setData("text", text);
      else data.items.add(new File([text], "grid.csv"));
      const Kind = type === "paste" ? ClipboardEvent : DragEvent;
      document.body.dispatchEvent(new Kind(type, { clipboardData: data, dataTransfer: data, bubbles: true }));
    },
    [type, text],
  );

for (const [way, bring] of [
  ["typed", (lab) => lab.text.fill(SAVED)],
  ["pasted", (lab) => send(lab.page, "paste", SAVED)],
  ["dropped", (lab) => send(lab.page, "drop", SAVED)],
  ["opened as UTF-16", (lab) => lab.openFile(Buffer.from(SAVED, "utf16le"))],
]) {
  test(`a spreadsheet's grid is ${way}`, async ({ lab, page }) => {
    await lab.open("2x2");
    await bring(lab);
    const cells = () => page.locator(".cell").evaluateAll((all) => all.map((cell) => cell.value || ".").join(""));
    await expect.poll(cells).toBe("1.3..4.221434321");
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
  await expect(lab.text).toHaveValue("..\n..");
});

test("bad text gets its line and cause, and stays", async ({ lab }) => {
  await lab.open();
  const text = "###\n#.#\n###\npieces: L4 x2\nxyz";
  await lab.text.fill(text);
  await expect(lab.alert).toContainText("Line 5");
  await lab.solve(/^Waiting/);
  await expect(lab.text).toHaveValue(text);
});

test("a setting out of range is refused, and stays", async ({ lab }) => {
  await lab.open();
  await lab.unfold("More settings");
  await lab.enter("Shots", "-5");
  await expect(lab.alert).toContainText("from 1 to");
  await expect(lab.field("Shots")).toHaveValue("-5");
});

test("a text of several puzzles lets the user choose", async ({ lab }) => {
  await lab.open();
  await lab.text.fill("..34341221434321\n..21214334121234");
  await lab.field("The text holds 2 puzzles. Choose one").selectOption("1");
  await expect(lab.field("Row 1, column 3")).toHaveValue("2");
});

test("the generator makes the command line's puzzle", async ({ lab }) => {
  await lab.open();
  await lab.unfold("Generate a puzzle");
  await lab.enter("Puzzle number", "42");
  await lab.press("Generate");
  const made = cli("generate", "4x4", "--blanks", "6", "--seed", "42");
  await expect(lab.text).toHaveValue(made.slice(made.indexOf("\n") + 1));
  await lab.says("1 solution.");
});
