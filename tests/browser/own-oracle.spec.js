// Writing an oracle in the page: by keys, by touch and from a file; its check; and a search with it.
import { cli, expect, PHONE, test } from "./lab.js";

const FORMULA = "rule: a xor b\nrule: b or c";
const COMPUTE = ["cx q[0], q[3];", "cx q[1], q[3];", "cx q[1], q[4];", "cx q[2], q[4];", "ccx q[1], q[2], q[4];"];
const DIRTY = ["qreg q[5];", ...COMPUTE, "cz q[3], q[4];", ""].join("\n");

const circuit = (page) => page.getByLabel("Your oracle in OpenQASM");
const expectVerdict = (page, verdict) =>
  expect(page.locator(".workshop:not([aria-busy=true])")).toHaveAttribute("data-verdict", verdict);

async function openOnFormula(lab) {
  await lab.page.goto(cli("link", FORMULA, "--view", "your-oracle", "--seed", "1", "--base", process.env.SITE));
  await expect(circuit(lab.page)).toHaveValue(/q\[0\]: a\n.*q\[1\]: b\n.*q\[2\]: c\n/);
}

test("the verdict follows the keys, and the circuit survives a reload and Undo", async ({ lab, page }) => {
  await openOnFormula(lab);
  await circuit(page).fill(DIRTY);
  await expectVerdict(page, "dirty_scratch");
  await expect(lab.narration).toContainText("On a = 0, b = 1, c = 0, the scratch qubit q[3] ends at 1");
  await expect(page.getByRole("switch", { name: "b" })).toBeChecked();
  await expect(page.getByRole("row", { name: "Yours" }).getByRole("cell")).toHaveText(["Yours", "5", "6", "1", "6"]);

  // A pause ends a run of keys, so that Undo comes back to here.
  await page.waitForTimeout(1100);
  await circuit(page).press("Control+End");
  await circuit(page).pressSequentially("ccx q[1] q");
  await expect(lab.alert).toContainText("Line 8, column 10");
  await expect(page.locator(".workshop .drawing")).toHaveCSS("opacity", "0.45");
  for (const _ of " q") await circuit(page).press("Backspace");
  await circuit(page).pressSequentially(`, q[2], q[4];\n${COMPUTE.slice(0, 4).join("\n")}`);
  await expectVerdict(page, "correct");
  const finished = await circuit(page).inputValue();

  await lab.press("Undo");
  await expect(circuit(page)).not.toHaveValue(finished);
  await lab.press("Redo");
  await expect(circuit(page)).toHaveValue(finished);
  // The address catches up once the keys have rested.
  await expect(() => expect(cli("check", page.url())).toContain("correct phase oracle")).toPass();
  await page.evaluate(() => localStorage.clear());
  await lab.reload();
  await expect(circuit(page)).toHaveValue(finished);
});

test("the counterexample steps through the gates", async ({ lab, page }) => {
  await openOnFormula(lab);
  await circuit(page).fill(DIRTY);
  const drawing = lab.drawing("Your circuit");
  await expect(drawing.getByText("not 0")).toHaveCount(2);
  await page.locator('[data-pick="gate:1"]').click();
  await expect(drawing).toContainText("Gate 2 of 6, line 3: q[3] becomes 1.");
  await lab.press("Previous gate");
  await expect(drawing).toContainText("Gate 1 of 6, line 2: nothing changes.");
  await page.locator('[data-pick="state:4"]').click();
  await expect(drawing).toContainText("Gate 1 of 6, line 2: q[3] becomes 1.");
  await expect(lab.status).toContainText("input 100");
  await lab.press("Next input");
  await expect(lab.status).toContainText("input 101");
});

test("Grover runs with dirty scratch as the command line does, and says whose oracle it is", async ({ lab, page }) => {
  await openOnFormula(lab);
  await circuit(page).fill(DIRTY);
  await lab.press("Run Grover with it");
  const theirs = JSON.parse(cli("solve", FORMULA, "--oracle=yours", "--oracle-text", DIRTY, "--seed=1", "--json"));
  await expect(lab.status).toHaveText(`Solved: ${theirs.reason}.`);
  await expect(page.locator(".badges")).toContainText("your oracle");
  await lab.says("It does not clean up its scratch qubits");
  for (const tab of ["Rotation", "Chance", "Circuit", "Shots"]) {
    await lab.show(tab);
    await expect(lab.stage.locator("svg.figure")).toBeVisible();
  }
  await lab.show("Your oracle");
  await lab.press("Use our oracle");
  await expect(page.locator(".badges")).not.toContainText("your oracle");
  await expect(circuit(page)).toHaveValue(DIRTY);
});

test("each preset keeps its oracle, also after a reload", async ({ lab, page }) => {
  const choose = (preset) => page.getByRole("combobox", { name: "Puzzle" }).selectOption(preset);
  // `fill` selects all and then types, so a starter that arrived in between would stay.
  const replaceStarter = async (text) => {
    await expect(circuit(page)).toHaveValue(/Write your gates below/);
    await circuit(page).fill(text);
  };
  await lab.open("4x4-2 --view your-oracle");
  await replaceStarter("qubit[4] first;");
  await choose("2x2");
  await lab.show("Your oracle");
  await replaceStarter("qubit[4] second;");
  await lab.reload();
  await choose("4x4-2");
  await lab.show("Your oracle");
  await expect(circuit(page)).toHaveValue("qubit[4] first;");
});

test("a circuit too long for a link is offered as a file, and outlives a reload", async ({ lab, page }) => {
  const long = `qubit[3] q;\n${"x q[0]; x q[0];\n".repeat(5000)}`;
  await openOnFormula(lab);
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a", mimeType: "text/plain", buffer: Buffer.from(long) });
  await lab.says("too long for a link");
  expect(String(await lab.download(lab.button("Save the circuit").first()))).toBe(long);
  expect(JSON.parse(cli("count", page.url(), "--json")).solutions).toBe(3);
  await lab.reload();
  await expect(circuit(page)).toHaveValue(long);
  await lab.press("Share");
  await expect(page.getByRole("dialog")).toContainText("too long for a link");
});

test("a circuit that is pasted anywhere is checked against the puzzle on show", async ({ lab, page }) => {
  await lab.open("tiny-3");
  await lab.paste(cli("export", "tiny-3", "--format", "oracle"));
  await expectVerdict(page, "correct");
});

test("a puzzle that is too large to check says so", async ({ lab }) => {
  await lab.open("4x4-empty --view your-oracle");
  await expect(lab.stage.getByRole("alert")).toContainText("limit of 24 search qubits");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("an oracle is built by tapping wires, with a change of mind", async ({ lab, page }) => {
    const place = async (gate, ...wires) => {
      await lab.button(gate).tap();
      for (const wire of wires) await page.locator(`[data-pick="wire:${wire}"]`).tap({ position: { x: 20, y: 8 } });
      await expect(page.locator(".workshop")).toHaveAttribute("aria-busy", "false");
    };
    await lab.open("marked-3 --view your-oracle");
    const lastWire = page.locator('[data-pick="wire:3"]');
    await expect(lab.button("+ qubit")).toBeInViewport({ ratio: 1 });
    const before = await lastWire.boundingBox();
    await place("H", 0);
    await expectVerdict(page, "not_an_oracle");
    expect(await lastWire.boundingBox()).toEqual(before);
    await lab.button("Remove the last gate to act").tap();
    await expectVerdict(page, "wrong");
    // A second tap on a control takes it back.
    await place("CCZ", 3, 3, 0, 1, 2);
    await place("X", 1);
    await lab.button("Previous gate").tap();
    await lab.button("Previous gate").tap();
    await place("X", 1);
    await expectVerdict(page, "correct");
    await lab.button("Text").tap();
    await expect(circuit(page)).toHaveValue(/\nx q\[1\];\nctrl\(2\) @ z q\[0\], q\[1\], q\[2\];\nx q\[1\];\n$/);
    await lab.button("Run Grover with it").tap();
    await expect(lab.status).toContainText(/^Solved: with your oracle.*94.53%/);
  });
});
