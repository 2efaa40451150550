import { expect, holdWorkers, LAPTOP_AND_PHONE, Lab, test, watchForFaults } from "./lab.js";

const SLOW = "4x4-12 --full-state --iterations 20000";

async function startSlowRun(lab) {
  await lab.press("Solve");
  await expect(lab.field("Progress")).toBeVisible();
}

/** Notes every status that is shown together with each puzzle text. */
const watch = (page) =>
  page.evaluate(() => {
    window.seen = [];
    const note = () => [document.querySelector("textarea").value, document.querySelector("[role=status]").textContent];
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(() => window.seen.push(note())).observe(document.body, changes);
  });

test("editing while a job runs never shows a result for another puzzle", async ({ lab, page }) => {
  await lab.open("5x8 --solver sqa");
  await lab.expand("Edit");
  await watch(page);
  const impossible = "board: 4x5\npieces: tetrominoes";
  for (const pause of [0, 5, 20, 60, 150, 400]) {
    await lab.text.fill("board: 4x10\npieces: tetrominoes x2");
    await page.waitForTimeout(pause);
    await lab.text.fill(impossible);
    await expect(lab.status).toHaveText(/^Impossible/);
  }
  const seen = await page.evaluate(() => window.seen);
  expect(seen.length).toBeGreaterThan(10);
  expect(seen.filter(([text, status]) => text === impossible && /^Solved/.test(status))).toEqual([]);
});

test("rapid Solve and Stop leaves a working page and no worker at work", async ({ lab, page }) => {
  await lab.open(SLOW);
  await startSlowRun(lab);
  for (let click = 0; click < 21; click++) await page.locator(".primary").click();
  await expect(lab.status).toHaveText("Stopped.");
  await expect.poll(() => page.workers().length).toBe(0);
  await lab.choose("Puzzle", "2x2");
  await lab.solve(/94\.53%/);
});

test("Back in mid-run shows the earlier puzzle with its own result", async ({ lab, page }) => {
  await lab.open("2x2");
  await lab.choose("Puzzle", "tiny-20");
  await expect(lab.field("Progress")).toBeVisible();
  await page.goBack();
  await expect(lab.status).toContainText("94.53%");
  await expect(lab.field("Progress")).toBeHidden();
});

/** Runs in the page: lists its workers, and keeps each waiting for the lock that shows it to be alive. */
function listWorkers(lockDelay) {
  window.workers = [];
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.workers.push(this);
      this.addEventListener("message", ({ data }) => {
        this.isAnnounced ||= data === "alive";
      });
    }
    postMessage(message) {
      if (message.lock) navigator.locks.request(message.lock, () => new Promise((free) => setTimeout(free, lockDelay)));
      super.postMessage(message);
    }
  };
}

for (const [device, lockDelay] of [
  ["an idle", 0],
  ["a busy", 3000],
]) {
  test(`a killed worker is reported and replaced on ${device} device`, async ({ lab, page }) => {
    await page.addInitScript(listWorkers, lockDelay);
    await lab.open(SLOW);
    await startSlowRun(lab);
    // The page cannot watch a worker that has not yet said that it is alive.
    await page.waitForFunction(() => window.workers.every((worker) => worker.isAnnounced));
    await page.evaluate(() => window.workers.map((worker) => worker.terminate()));
    await expect(lab.alert).toContainText("crashed");
    await lab.choose("Puzzle", "2x2");
    await lab.solve(/94\.53%/);
  });
}

test("a worker that traps is reported to the user and in the console", async ({ lab, page, faults }) => {
  await lab.open("2x2");
  await expect(lab.status).toContainText("94.53%");
  await lab.expand("Edit");
  await lab.says("2 solutions");
  await lab.openSettings("More settings");
  const sabotage = () => {
    Date.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(sabotage)));
  await lab.press("New seed");
  await expect(lab.alert).toContainText("crashed");
  expect(faults.splice(0)).toEqual([expect.stringContaining("A worker crashed: RuntimeError: unreachable")]);
});

test("a device short of memory gets a message and a smaller option", async ({ playwright, launchOptions, faults }) => {
  const args = ["--js-flags=--wasm-max-mem-pages=1024"];
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  const lab = new Lab(await browser.newPage());
  watchForFaults(lab.page.context(), faults);
  await lab.open(SLOW);
  await expect(lab.alert).toContainText("could not spare 128 MB");
  await lab.press("Use the two-amplitude shortcut");
  await expect(lab.status).toHaveText(/^Solved/);
  await browser.close();
});

test("a browser without WebAssembly is told so", async ({ lab, page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(process.env.SITE);
  await expect(lab.alert).toContainText("lacks WebAssembly");
});

test("a link to a long comparison stops by itself", async ({ lab, page }) => {
  await page.clock.install();
  await lab.open("tiny-20 --anneal-time 1000 --view compare");
  await expect(lab.field("Work done")).toBeVisible();
  await page.clock.fastForward(31_000);
  await expect(lab.alert).toContainText("stopped after 30 seconds");
  await expect(lab.button("Start again")).toBeVisible();
});

test("cancelled work can be started again", async ({ lab, page }) => {
  await lab.open("tiny-3");
  await expect(lab.status).toHaveText(/^Solved/);
  for (const [view, result] of [
    ["Time", lab.drawing("Success against anneal time")],
    ["QUBO", lab.drawing("The matrix")],
    ["Compare", page.getByRole("rowheader", { name: "Random guessing" })],
  ]) {
    await page.evaluate(holdWorkers);
    await lab.show(view);
    await lab.press("Cancel");
    await lab.releaseWorkers();
    await lab.press("Start again");
    await expect(result).toBeVisible();
    await expect(lab.button("Cancel").or(lab.button("Start again"))).toHaveCount(0);
  }
});

test("a refusal and its way out are in sight on a laptop and on a phone", async ({ lab, page }) => {
  for (const size of LAPTOP_AND_PHONE) {
    await page.setViewportSize(size);
    await lab.open("5x8");
    await lab.choose("Solver", "adiabatic");
    await expect(lab.alert).toContainText("429 qubits");
    await expect(lab.alert).toBeInViewport({ ratio: 1 });
    await expect(lab.button("Try a tiny puzzle")).toBeInViewport({ ratio: 1 });

    await lab.choose("Solver", "exact");
    await lab.paste("board: 2x4\npieces: L4 x2\nxyz");
    await expect(lab.alert).toContainText("Line 3");
    await expect(lab.alert).toBeInViewport({ ratio: 1 });
    await lab.press("Undo");
  }
});

test("a bar of the outgoing run cannot be picked in the incoming one", async ({ lab, page }) => {
  await lab.open("4x4-2");
  await lab.openSettings("More settings");
  await expect(lab.status).toHaveText(/^Solved/);
  await page.evaluate(holdWorkers);
  await lab.press("New seed");
  await lab.press("Inspect a bar");
  await lab.releaseWorkers();
  await expect(lab.status).toHaveText(/^Solved/);
  await expect(lab.button("Inspect a bar")).toBeVisible();
});
