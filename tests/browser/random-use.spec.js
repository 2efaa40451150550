import { Course } from "./course.js";
import { expect, test } from "./lab.js";

/** Runs in the page: presses, points at and changes whatever is there, in an order that the seed picks. */
async function useAtRandom([seed, count]) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const any = (list) => list[below(list.length)];
  const send = (element, ...types) =>
    types.map((type) => element.dispatchEvent(new PointerEvent(type, { bubbles: true })));
  const kinds = ["button", "button", "button", "select", "summary", "input", "[type=range]", "[data-pick]"];
  // These save a file, or leave for another page.
  const spared = /Copy|Save|SVG|PNG|CSV|QASM|script|file|JSON|^Lessons$/;
  for (let action = 0; action < count; action++) {
    const element = any([...document.querySelectorAll(any(kinds))].concat(document.querySelector("h1") ?? []));
    if (element.matches("select")) {
      element.selectedIndex = below(element.length);
      send(element, "change");
    } else if (element.matches("[type=range], .field input:not([type]), .cell")) {
      element.value = element.max ? below(Number(element.max) + 1) : any(["", "0", "1", "2", "3", "40", "-1", "x"]);
      element.dispatchEvent(new InputEvent("input", { bubbles: true }));
      send(element, "change", "pointerover");
    } else if (!spared.test(element.textContent) && element.type !== "file") {
      send(element, "pointerover", "mouseover", "pointerdown", "click");
    }
    await new Promise((resolve) => setTimeout(resolve, any([0, 0, 10, 40, 120])));
  }
}

const STARTS = ["4x4-3", "5x8 --solver virtual-qpu --view chip", "tiny-9 --solver qaoa", "5x8 --view qubo"];

for (const [index, run] of STARTS.entries()) {
  test(`random use from ${run} breaks nothing`, async ({ lab, page }) => {
    await lab.open(run);
    await page.evaluate(useAtRandom, [index + 1, 300]);
    await expect(lab.button("Solve").or(lab.button("Stop"))).toBeAttached();
  });
}

test("random use of a lesson breaks nothing", async ({ page }) => {
  const course = new Course(page);
  await course.open("?lesson=oracle-ladder");
  await page.evaluate(useAtRandom, [1, 150]);
  await expect(course.title).toBeAttached();
});
