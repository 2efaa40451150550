// A step shows only what has happened by then.
import { cli, expect, holdWorkers, linkTo, test } from "./lab.js";

/** Runs in the page. At each change it notes the step, and whatever on show belongs to a run's end. */
function watchSteps() {
  window.seen = [];
  const textOf = (selector) => document.querySelector(selector)?.textContent ?? "";
  const note = () => {
    const signs = {
      verdict: textOf("[role=status]").startsWith("Solved"),
      shot: textOf(".shot") !== "" || textOf("[data-stage]").includes("measured"),
      grid: document.querySelector(".cell[placeholder]") !== null,
      tiling: textOf(".gauge").includes("a tiling"),
    };
    const step = document.querySelector("[aria-label=Step]").getAttribute("aria-valuetext");
    window.seen.push({ step, signs: Object.keys(signs).filter((name) => signs[name]) });
  };
  const changes = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver(note).observe(document.body, changes);
}

const framesSeen = (page) => page.evaluate(() => window.seen);
const stepsOf = (frames) => frames.map(({ step }) => step).filter((step, at, all) => step && step !== all[at - 1]);

test.describe(() => {
  test.use({ reducedMotion: "no-preference" });

  for (const [run, last, signs] of [
    ["2x2", "Measure", ["verdict", "shot", "grid"]],
    ["tiny-3", "Measure", ["verdict", "shot"]],
    ["5x8", "Result", ["verdict", "tiling"]],
  ]) {
    test(`${run} does not flash its end when Solve is pressed, early or late`, async ({ lab, page }) => {
      await page.addInitScript(holdWorkers);
      await lab.open(`${run} --step 0`);
      await page.evaluate(watchSteps);
      await lab.press("Solve");
      await lab.releaseWorkers();
      await expect(lab.status).toHaveText(/^Solved/);
      await expect(page).toHaveURL(linkTo(run));

      await lab.step.fill("0");
      await expect(page).toHaveURL(linkTo(`${run} --step 0`));
      await lab.solve();
      await expect.poll(() => page.evaluate(() => window.seen.at(-1))).toEqual({ step: last, signs });

      const frames = await framesSeen(page);
      expect(frames.filter((frame) => frame.step !== last && frame.signs.length > 0)).toEqual([]);
      const steps = stepsOf(frames);
      const play = steps.slice(0, steps.indexOf(last) + 1);
      expect(play.length).toBeGreaterThan(4);
      expect(steps).toEqual([...play, ...play]);
    });
  }

  test("a bar glides to its new height, and leaves an outline behind", async ({ lab }) => {
    await lab.open("4x4-2 --step 1");
    const bar = lab.stage.locator(".bar.accent");
    await bar.evaluate(watchShapes);
    await lab.press("Step forward");
    await expect.poll(() => bar.evaluate(() => window.shapes.size)).toBeGreaterThan(1);
    await expect(lab.stage.locator(".ghost")).toHaveCount(16);
    // Fifteen bars stand at 1/4 and one at −1/4, so their mean is 7/32.
    await expect(lab.stage).toContainText("the mean, 0.2188");
  });
});

/** Runs in the page, and collects the shapes that the solution's bar takes from now on. */
function watchShapes() {
  window.shapes = new Set();
  const note = () => window.shapes.add(document.querySelector("[data-stage] .bar.accent").getBBox().height);
  new MutationObserver(note).observe(document.querySelector("[data-stage] svg.figure"), {
    subtree: true,
    attributes: true,
  });
}

test("with reduced motion no bar glides, and Solve goes straight to the end", async ({ lab, page }) => {
  await lab.open("4x4-2 --step 1");
  await lab.stage.locator(".bar.accent").evaluate(watchShapes);
  await lab.press("Step forward");
  await expect(page).toHaveURL(linkTo("4x4-2 --step 2"));
  expect(await page.evaluate(() => window.shapes.size)).toBe(1);
  await page.evaluate(watchSteps);
  await lab.solve();
  expect(stepsOf(await framesSeen(page)).filter((step) => step !== "Diffuser 1 of 3")).toEqual(["Measure"]);
});

test("one step before the end there is no shot, verdict or tiling", async ({ lab, page }) => {
  await lab.open("4x4-2 --step 6 --view shots");
  await expect(lab.status).toHaveText(/^Paused/);
  await expect(lab.narration).toContainText("has not reached the measurement");
  await expect(lab.stage.locator(".bar.accent")).toHaveCount(0);
  await expect(lab.button("Measure again")).toBeHidden();
  expect(await lab.filling()).toBe("");
  await lab.press("Step forward");
  await expect(lab.status).toHaveText(cli("solve", linkTo("4x4-2")).split("\n")[0]);
  await expect(lab.stage.locator(".bar.accent")).not.toHaveCount(0);

  await lab.choose("Puzzle", "5x8");
  await lab.choose("Solver", "exact");
  await expect(lab.status).toHaveText(/^Ready/);
  await expect(page.locator(".board .piece")).toHaveCount(0);
  await lab.press("Step forward");
  await expect(page.locator(".board .piece")).toHaveCount(10);
});

test("each digit of a blank is drawn as large as it is likely", async ({ lab, page }) => {
  await lab.open("4x4-2 --step 0");
  const marks = page.locator(".puzzle text.filled").filter({ hasText: /\d/ });
  for (const k of [0, 1, 2]) {
    const success = Math.sin((2 * k + 1) * Math.asin(1 / 4)) ** 2;
    const ofOther = (1 - success) / 15;
    await expect(marks).toHaveText([..."12341234"]);
    await lab.step.fill(String(2 * k));
    await expect(lab.gauge).toHaveText(`${Number((100 * success).toFixed(2))}%`);
    // The solution is 1, 2. Each digit of a blank stands in four of the sixteen answers.
    const expected = [..."12341234"].map((_, at) => (at === 0 || at === 5 ? success + 3 * ofOther : 4 * ofOther));
    const areas = await marks.evaluateAll((all) =>
      all.map((it) => Number.parseFloat(it.getAttribute("font-size")) ** 2),
    );
    const ofBlank = areas.reduce((sum, area) => sum + area) / 2;
    expect(areas.map((area) => area / ofBlank)).toEqual(expected.map((share) => expect.closeTo(share, 2)));
  }
});

test("in an anneal the pieces fade in by their probability", async ({ lab, page }) => {
  await lab.open("tiny-3 --step 0");
  const opacities = () =>
    page.locator(".board g[opacity]").evaluateAll((all) => all.map((it) => Number(it.getAttribute("opacity"))));
  await expect.poll(opacities).toEqual([0.5, 0.5, 0.5]);
  await lab.step.fill(String((await lab.step.getAttribute("max")) - 1));
  // Only the outer two placements tile the board.
  await expect.poll(opacities).toEqual([1, 0, 1].map((chance) => expect.closeTo(chance, 1)));
});

test("a shot that only misses the best objective is not said to break a rule", async ({ lab, page }) => {
  // So short an anneal is a guess, and only 2 of the 64 cuts are best.
  await lab.open("max-cut --solver adiabatic --anneal-time 0.1");
  await expect(page.locator(".shot")).toHaveText("Shot 1 of 1,024 is not a best answer.");
});

test("Measure again collapses the grid to each of the run's shots in turn", async ({ lab, page }) => {
  const run = "2x2 --iterations 1 --shots 12";
  const passed = Number(cli("solve", linkTo(run)).match(/(\d+) of 12 shots/)[1]);
  expect(passed).toBeLessThan(12);
  await lab.open(run);
  let solutions = 0;
  for (let shot = 1; shot <= 12; shot++) {
    if (shot > 1) await lab.press("Measure again");
    await expect(page.locator(".shot")).toContainText(`Shot ${shot} of 12`);
    const filling = await lab.filling();
    expect(filling).toMatch(/^[12]{4}$/);
    const isSolution = ["1221", "2112"].includes(filling);
    await expect(page.locator(".shot")).toContainText(isSolution ? "is a solution" : "breaks a rule");
    solutions += Number(isSolution);
  }
  expect(solutions).toBe(passed);
});

test("the notes give a faulty circuit's final chance only at the end", async ({ lab }) => {
  await lab.open("paper-circuit --step 0 --view notes");
  await lab.says("Bits run left to right");
  await expect(lab.stage).not.toContainText("55.15%");
  await lab.solve();
  await expect(lab.stage).toContainText("55.15%");
});

test("the energy's axis does not tell how long the run will take", async ({ lab }) => {
  const axes = [];
  for (const run of ["5x8 --solver tabu", "5x8 --solver tabu --max-steps 50"]) {
    await lab.open(`${run} --step 0`);
    axes.push(await lab.drawing("Energy over the run").textContent());
  }
  expect(axes[0]).toBe(axes[1]);
});
