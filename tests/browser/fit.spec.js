// The puzzle, the figure, its sentence and the timeline share one screen, whatever is on the stage.
import { expect, test } from "./lab.js";
import { settled } from "./scenes.js";

const SCREENS = [
  { width: 390, height: 664 },
  { width: 1366, height: 700 },
  { width: 1024, height: 768 },
  { width: 1280, height: 720 },
];
const PROJECTORS = [
  { width: 1280, height: 720 },
  { width: 1024, height: 768 },
];

/** A figure is drawn again for a new size, and may then ask a worker for more of itself. */
const MAX_REDRAWS = 4;

/** Runs in the page, and says what does not fit. */
function misfits() {
  const LEAST = { picture: [70, 40], content: [240, 120] };
  const SLACK = 1.5;
  const found = [];
  const find = (selector) => document.querySelector(selector);
  const boxOf = (element) => element.getBoundingClientRect();
  const excess = (box, frame) =>
    Math.max(frame.left - box.left, frame.top - box.top, box.right - frame.right, box.bottom - frame.bottom);

  const stage = find("figure[data-stage]");
  const parts = {
    picture: find(".puzzle .picture"),
    narration: find(".narration"),
    // A table, a form or a refusal may stand in for the drawing.
    content: stage.querySelector(".content > *"),
    controls: stage.querySelector(".controls"),
    timeline: find(".timeline"),
  };
  for (const name of ["picture", "narration", "content", "timeline"]) {
    if (!parts[name]?.checkVisibility()) found.push(`the ${name} is missing`);
  }
  const shown = Object.entries(parts).filter(([_, part]) => part?.checkVisibility() && boxOf(part).height > 0);

  for (const [name, part] of [...shown, ["stage", stage]]) {
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let outer = part.parentElement; outer; outer = outer.parentElement) {
      const { overflow, display } = getComputedStyle(outer);
      if (outer === stage || (overflow !== "visible" && display !== "contents")) frames.push(boxOf(outer));
    }
    const cut = Math.max(...frames.map((frame) => excess(boxOf(part), frame)));
    if (cut > SLACK) found.push(`the ${name} sticks out by ${Math.round(cut)} px`);
    const { width, height } = boxOf(part);
    const [leastWidth, leastHeight] = LEAST[name] ?? [0, 0];
    if (width < leastWidth || height < leastHeight) {
      found.push(`the ${name} is only ${Math.round(width)}x${Math.round(height)}`);
    }
  }

  for (const [place, [name, part]] of shown.entries()) {
    for (const [otherName, other] of shown.slice(0, place)) {
      const [a, b] = [part, other].map(boxOf);
      const shared = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
      if (shared > SLACK) found.push(`the ${name} overlaps the ${otherName}`);
    }
  }

  // A label that is cut short may no longer say what is classical.
  for (const badge of document.querySelectorAll(".badge")) {
    const isCut = boxOf(badge).right > Math.min(innerWidth, boxOf(badge.closest(".method") ?? badge).right) + SLACK;
    if (badge.checkVisibility() && isCut) found.push(`the label “${badge.textContent}” is cut`);
  }

  if (parts.narration.scrollHeight > parts.narration.clientHeight + SLACK) found.push("the narration is clipped");
  const drawing = stage.querySelector(".drawing");
  const drawn = drawing?.querySelector("svg, canvas");
  if (drawing && !drawn) found.push("nothing is drawn");
  if (drawn) {
    const [box, frame] = [drawn, drawing].map(boxOf);
    // A circuit is as long as it is, and scrolls sideways.
    const isLong = Boolean(drawn.querySelector(".wire"));
    const cut = Math.max(box.height - frame.height, isLong ? 0 : box.width - frame.width);
    if (cut > SLACK) found.push(`the drawing is clipped by ${Math.round(cut)} px`);
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) found.push("the page scrolls");
  return found;
}

async function misfitsAt(page, size) {
  await page.setViewportSize(size);
  for (let redraw = 1; ; redraw++) {
    await settled(page);
    const found = await page.evaluate(misfits);
    if (found.length === 0 || redraw === MAX_REDRAWS) return found;
  }
}

/** Tries what is on the stage at every size, and reports all that is wrong rather than the first. */
async function expectToFit(lab, subject) {
  const found = [];
  for (const [sizes, kind] of [
    [SCREENS, "screen"],
    [PROJECTORS, "projector"],
  ]) {
    await expect(lab.page).toHaveURL((url) => url.searchParams.has("projector") === (kind === "projector"));
    for (const size of sizes) {
      const each = await misfitsAt(lab.page, size);
      found.push(...each.map((misfit) => `${subject}, ${size.width}x${size.height} ${kind}: ${misfit}`));
    }
    await lab.button("Present").dispatchEvent("click");
  }
  expect.soft(found).toEqual([]);
}

for (const puzzle of ["4x4-2", "tiny-8", "5x8"]) {
  test(`${puzzle} fits with every solver, at the start and at the end`, async ({ lab, page }) => {
    test.slow();
    await lab.open(`${puzzle} --step 0`);
    const options = lab.list("Solver").locator("option");
    const solvers = await options.evaluateAll((all) => all.map((option) => option.value));
    expect(solvers.length).toBeGreaterThanOrEqual(12);
    for (const solver of solvers) {
      await lab.choose("Solver", solver);
      await settled(page);
      await expectToFit(lab, `${solver} at the start`);
      // A refused run and one on hardware have no end to go to.
      if (!(await lab.status.textContent()).includes("play the run")) continue;
      await lab.solve(/^(Solved|Not found)/);
      await expectToFit(lab, `${solver} at the end`);
    }
  });
}

for (const solver of ["adiabatic", "grover"]) {
  test(`a board in patches fits with ${solver}, while a state evolves and at the end`, async ({ lab }) => {
    await lab.open(`5x8 --solver ${solver} --split region --step 3`);
    await lab.says(/Patch 1/);
    await expectToFit(lab, "the first patch");
    await lab.solve();
    await expectToFit(lab, "the end");
  });
}
