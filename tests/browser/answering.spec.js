// Answering a lesson's questions, and what stays hidden until then.
import { Course } from "./course.js";
import { test as base, expect, linkTo, PHONE, swipe } from "./lab.js";
import { settled } from "./scenes.js";

const test = base.extend({ course: ({ page }, use) => use(new Course(page)) });

/** One marked state of 16, after the oracle. Its bar goes from −1/4 to 11/16. */
const DIFFUSER = "?lesson=marked-state&part=back-to-four-switches";

async function expectOpen(course) {
  await course.isAt("Back to four switches");
  await expect(course.stage).toContainText("the mean, 0.2188");
  await expect(course.page.locator("body")).not.toContainText(/0\.6875|47\.27/);
}

test("a typical wrong answer gets its reason, and hints come one at a time", async ({ course, page }) => {
  await course.open(DIFFUSER);
  await course.check("1/4");
  await expect(course.feedback).toContainText("mirrors the bar in zero");
  await course.check("tall");
  await expect(course.feedback).toContainText("Type a number");
  for (const hints of [1, 2]) {
    await course.press("Hint");
    await expect(page.locator(".hint")).toHaveCount(hints);
  }
  await expect(course.button("Hint")).toBeHidden();
  await page.keyboard.press("PageDown");
  await expectOpen(course);
  await course.box.fill("11/16");
  await course.box.press("Enter");
  await expect(course.answer).toContainText("Right. 0.6875");
  await expect(page.locator(".gauge b")).toHaveText("47.27%");
});

test("reload, Back and Forward keep the student's work and show nothing more", async ({ course, page }) => {
  await course.open("?lesson=marked-state&part=8");
  await course.press("Show me");
  await course.press("Next");
  await course.box.fill("0.4");
  await course.press("Hint");
  await page.reload();
  await expectOpen(course);
  await page.goBack();
  await expect(course.answer).toContainText("Answer: 0");
  await page.goForward();
  await expectOpen(course);
  await expect(course.box).toHaveValue("0.4");
  await expect(page.locator(".hint")).toHaveCount(1);
});

test("an old address opens its topic, and the run that it holds stays off the stage", async ({ course, page }) => {
  await page.goto(linkTo("2x2 --step 2", `${process.env.SITE}?lesson=1&part=3`));
  await course.isAt("The diffuser lifts both solutions");
  await expect(page.locator("body")).not.toContainText("0.625");
  await course.link("Open the run that this address also holds").click();
  await expect(page.locator(".gauge b")).toHaveText("78.13%");
  await course.open("?lesson=5&sheet=key");
  await expect(page.locator("h1")).toHaveText("Annealing, classical and quantum: answer key");
});

test("a projector ignores the lecturer's rehearsal, and Page Up hides an answer again", async ({ course, page }) => {
  await course.open(DIFFUSER);
  await course.press("Show me");
  await course.press("Menu");
  await course.press("Present");
  await expectOpen(course);
  await page.keyboard.press("PageDown");
  await expect(course.answer).toBeVisible();
  await page.keyboard.press("PageUp");
  await expectOpen(course);
  await page.keyboard.press("Escape");
  await expect(course.answer).toBeVisible();
});

test("a circuit gets its verdict only when it is checked, and outlasts Show me", async ({ course, page }) => {
  await course.open("?lesson=oracle-ladder&part=two-rules-and-their-scratch");
  await expect(page.locator("body")).not.toContainText("Uncompute");
  const own = `${await course.circuit.inputValue()}ccx a, b, s1;\n`;
  await course.writeCircuit(own);
  await course.press("Check");
  await expect(course.feedback).toContainText(/s2 ends at 1.*still holds a note/s);
  await course.press("Show me");
  await expect(course.circuit).toHaveValue(/\/\/ undo/);
  await course.press("Try it again");
  await expect(course.circuit).toHaveValue(own);
  page.once("dialog", (dialog) => dialog.accept());
  await course.press("Start again");
  await expect(course.circuit).toHaveValue(/both kept\n$/);
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(["qpuzzle-progress-oracle-ladder"]);
});

test("a penalty's table follows the keys", async ({ course }) => {
  await course.open("?lesson=penalties&part=2");
  await course.box.pressSequentially("3a*b - a");
  await expect(course.stage.locator("td:last-child")).toHaveText(["0", "0", "−1", "2"]);
});

test("a lesson's menu leads to its key, which draws the pieces that its worksheet leaves out", async ({
  course,
  page,
}) => {
  const pieces = page.locator("section").first().locator(":scope > svg .piece");
  for (const [sheet, count] of [
    ["Worksheet", 0],
    ["Answer key", 3],
  ]) {
    await course.open("?lesson=tiling-to-qubo");
    await course.press("Menu");
    await course.link(sheet).click();
    await expect(course.button("Print")).toBeVisible();
    await expect(pieces).toHaveCount(count);
  }
});

test("the lab leads to the lessons, and Back returns to its run", async ({ lab, course, page }) => {
  await lab.open("2x2");
  await lab.press("Lessons");
  await course.link("Finding one marked state").click();
  await course.isAt("A lock with four switches");
  await page.goBack();
  await page.goBack();
  await expect(lab.status).toContainText("94.53%");
});

test.describe("by touch", () => {
  test.use(PHONE);

  test("a bar is dragged to a guess", async ({ course, page }) => {
    await course.open(DIFFUSER);
    await course.stage.scrollIntoViewIfNeeded();
    const middleOf = async (part) => {
      const { x, y, width, height } = await part.boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const handle = await middleOf(page.locator(".handle"));
    const zero = await middleOf(course.stage.getByText("0", { exact: true }));
    // The handle rests at −1/4, and 11/16 is 2.75 times as far on the other side.
    await swipe(page, handle, zero, { x: handle.x, y: zero.y - 2.75 * (handle.y - zero.y) });
    await expect(course.stage).toContainText(/your guess: 0\.(6[6-9]|7)/);
    await course.button("Check").tap();
    await expect(course.answer).toContainText("Right.");
  });

  test("pieces are laid, turned and dragged", async ({ course, lab, page }) => {
    await course.open("?lesson=tiling-to-qubo");
    await course.button("Lay L4, 1 left").tap();
    await course.button("Check").tap();
    await expect(course.feedback).toContainText("They leave 8 cells bare.");
    const laid = await lab.pieces(4);
    await page.reload();
    await settled(page);
    expect(await lab.pieces(4)).toEqual(laid);
    await expect(course.button("Pin")).toHaveCount(0);

    const lesson = "# T\n## Two squares\n```lab\ntiny-3\n```\n### Question\n```pieces\n```\n### Answer\nDone.";
    await course.open("?course");
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "t.md", mimeType: "text/plain", buffer: Buffer.from(lesson) });
    await course.button("Lay O4, 2 left").tap();
    await swipe(page, ...(await Promise.all([1, 2, 3].map((column) => lab.middleOf([1, column], 4)))));
    await course.button("Lay O4, 1 left").tap();
    await course.button("Check").tap();
    await expect(course.answer).toContainText("Right.");
  });
});
