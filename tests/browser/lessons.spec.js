// Every built-in lesson, from its first step to its last: on a phone with no network, by clicker on a
// projector, and on paper.
import { Course, LESSONS } from "./course.js";
import { expect, PHONE, test } from "./lab.js";
import { staticHost } from "./static-host.js";

/** Runs in the page, and says what is wrong with a step's layout. */
function misfits(isProjected) {
  const found = [];
  const boxOf = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth) found.push("the page scrolls sideways");
  if (isProjected && scrollHeight > innerHeight) found.push("the page scrolls");
  if (boxOf(".turning").bottom > innerHeight + 1) found.push("the buttons are off the screen");
  const stage = boxOf("figure[data-stage]");
  const drawn = boxOf("figure[data-stage] :is(svg.figure, table, canvas)");
  if (!drawn || drawn.width < 60 || drawn.height < 25) found.push("there is no figure");
  else if (isProjected && Math.max(drawn.bottom, stage.bottom) > innerHeight + 1) found.push("the figure is cut off");
  const lastWords = boxOf(".answer .explanation") ?? boxOf(".choices") ?? boxOf(".telling");
  if (isProjected && lastWords.bottom > boxOf(".words").bottom + 1) found.push("the words are cut off");
  return found.concat([...document.querySelectorAll("[role=alert]")].map((alert) => alert.textContent));
}

async function expectToFit(course, step, isProjected) {
  await course.isAt(step.title);
  await expect.soft
    .poll(() => course.page.evaluate(misfits, isProjected), { message: step.title, timeout: 3000 })
    .toEqual([]);
}

async function answerRightly(course, { sort, right }) {
  // Laying pieces by touch has a test of its own.
  if (sort === "pieces") return course.button("Show me").tap();
  if (sort === "choice") await course.page.locator(".choice").nth(right).tap();
  else if (sort === "circuit") await course.writeCircuit(right);
  else await course.box.fill(right.trim());
  await course.button("Check").tap();
  await expect(course.answer).toContainText("Right.");
}

test.describe("on a phone with no network", () => {
  test.use({ ...PHONE, serviceWorkers: "allow" });

  for (const { name, steps } of LESSONS) {
    test(`${name} can be finished`, async ({ page }) => {
      test.slow();
      const course = new Course(page);
      const host = await staticHost();
      // A visit to the lab alone must store the lessons too.
      await page.goto(host.address);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      host.stop();
      await course.open(`?lesson=${name}`, host.address);
      for (const step of steps) {
        await expectToFit(course, step, false);
        if (step.sort) {
          await answerRightly(course, step);
          await expect(course.answer).toBeInViewport();
          await expectToFit(course, step, false);
        }
        await page.locator(".onward").tap();
      }
      await course.open("?course", host.address);
      const questions = steps.filter((step) => step.sort).length;
      await expect(page.locator(".lessons .badge")).toHaveText(`${questions} of ${questions} answered`);
    });
  }
});

test.describe("on a projector", () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  for (const { name, steps } of LESSONS) {
    test(`${name} can be finished by clicker, and shows no answer early`, async ({ page }) => {
      test.slow();
      const course = new Course(page);
      await course.open(`?lesson=${name}&projector`);
      for (const step of steps) {
        await expectToFit(course, step, true);
        if (step.sort) {
          await expect(page.locator(".answer, .narration:visible, .gauge, .timeline, .badge")).toHaveCount(0);
          if (step.secret) await expect(page.locator("body")).not.toContainText(step.secret);
          await page.keyboard.press("PageDown");
          await expect(course.answer).toContainText(step.secret ?? "Answer");
          await expectToFit(course, step, true);
        }
        await page.keyboard.press("PageDown");
      }
      await expect(page).not.toHaveURL(new RegExp(`lesson=${name}&`));
    });
  }
});

test("every worksheet has its figures and no answers, and every key has its answers", async ({ page }) => {
  test.slow();
  const course = new Course(page);
  await course.open("?course");
  for (const [place, { steps }] of LESSONS.entries()) {
    for (const [sheet, answers] of [
      ["Worksheet", 0],
      ["Answer key", steps.filter((step) => step.sort).length],
    ]) {
      await course.link(sheet).nth(place).click();
      await expect(course.button("Print")).toBeVisible({ timeout: 30_000 });
      await expect(page.locator("h2")).toHaveText(steps.map((step, at) => `${at + 1}. ${step.title}`));
      await expect(page.locator("section > svg")).toHaveCount(steps.filter((step) => step.sort !== "rules").length);
      await expect(course.answer).toHaveCount(answers);
      expect(await page.locator("section").allTextContents()).not.toContainEqual(
        expect.stringMatching(/Press |[Dd]rag/),
      );
      await page.goBack();
    }
  }
});
