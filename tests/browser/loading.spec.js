// What is downloaded and when, and what works without the network.
import { gzipSync } from "node:zlib";
import { test as base, expect, linkTo } from "./lab.js";
import { staticHost } from "./static-host.js";

const BUDGET_BYTES = 800_000;

const test = base.extend({
  host: async ({ page: _ }, use) => {
    const host = await staticHost();
    await use(host);
    host.stop();
  },
});

test.use({ serviceWorkers: "allow" });

const isExtra = (name) => name.startsWith("qpuzzle-extras");

/** Runs in the page, and notes when it first shows a solution. */
function watchForSolution() {
  window.solvedAt = new Promise((resolve) => {
    const isSolved = () =>
      [...document.querySelectorAll("[role=status]")].some((status) => status.textContent.startsWith("Solved"));
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(() => isSolved() && resolve(Date.now())).observe(document, changes);
  });
}

/** Opens a run, and gives the names of the files that the page and all its workers had fetched when it was solved. */
async function fetchedToSolve(page, host, run) {
  await page.addInitScript(watchForSolution);
  await page.goto(linkTo(run, host.address));
  const solvedAt = await page.evaluate(() => window.solvedAt);
  const names = host.requests.filter(({ time }) => time < solvedAt).map(({ name }) => name);
  // Each file counts once, since a real host lets the browser reuse it.
  return [...new Set(names)].filter((name) => host.files.has(name));
}

/** Compare is answered by the second module, and a link starts it. */
const compare = (page, host, puzzle) => page.goto(linkTo(`${puzzle} --view compare`, host.address));
const expectComparison = (page) => expect(page.getByRole("rowheader", { name: /Grover/ }).first()).toBeVisible();
const expectNotLoaded = (lab) => expect(lab.alert).toContainText("could not be downloaded. Check the connection");

/** As over plain HTTP. */
const withoutServiceWorker = (page) => page.addInitScript(() => delete Navigator.prototype.serviceWorker);
const stored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("at most 800 KB is transferred with gzip until the first solve is shown", async ({ page, host }) => {
  const names = await fetchedToSolve(page, host, "5x8");
  expect(names).toContainEqual(expect.stringMatching(/\.wasm$/));
  const total = names.reduce((sum, name) => sum + gzipSync(host.files.get(name)).length, 0);
  console.log(`${total} bytes of ${BUDGET_BYTES}`);
  expect(total).toBeLessThanOrEqual(BUDGET_BYTES);
});

for (const run of ["5x8", "4x4-2", "5x8 --view qubo"]) {
  test(`${run} is solved before the second module is fetched`, async ({ page, host }) => {
    const names = await fetchedToSolve(page, host, run);
    expect(names.filter(isExtra)).toEqual([]);
  });
}

test("the second module works offline without having been used", async ({ page, host }) => {
  await page.goto(host.address);
  await stored(page);
  host.stop();
  await page.reload();
  await compare(page, host, "2x2");
  await expectComparison(page);
});

test("a new release is stored after its own first solve, with its own second module", async ({ page, host }) => {
  await page.goto(host.address);
  await stored(page);
  await page.goto("about:blank");
  // The first visit may have asked its service worker to look for a new release once more.
  await expect.poll(() => Date.now() - host.requests.at(-1).time).toBeGreaterThan(1000);
  const old = [...host.files.keys()].find((name) => isExtra(name) && name.endsWith(".wasm"));
  expect(old).toMatch(/-[0-9a-f]{16}_bg/);
  const renewed = "qpuzzle-extras-new_bg.wasm";
  host.files.set(renewed, host.files.get(old));
  host.files.set("index.html", String(host.files.get("index.html")).replace(old, renewed));
  host.requests.length = 0;

  expect(await fetchedToSolve(page, host, "5x8")).not.toContain(renewed);
  const storedPage = () => page.evaluate(async () => (await caches.match("./")).text());
  await expect.poll(storedPage).toContain(renewed);
  host.stop();
  await compare(page, host, "2x2");
  await expectComparison(page);
});

for (const [part, ending] of [
  ["code", ".wasm"],
  ["bindings", ".js"],
]) {
  test(`a failed fetch of the second module's ${part} is reported, and tried again`, async ({ lab, page, host }) => {
    const [name, contents] = [...host.files].find(([name]) => isExtra(name) && name.endsWith(ending));
    host.files.delete(name);
    await compare(page, host, "2x2");
    await expectNotLoaded(lab);
    host.files.set(name, contents);
    await compare(page, host, "2x2-half");
    await expectComparison(page);
  });
}

test("the sizes of the exports can be asked for again after a failure", async ({ lab, page, host }) => {
  const [name, contents] = [...host.files].find(([name]) => isExtra(name) && name.endsWith(".wasm"));
  host.files.delete(name);
  await fetchedToSolve(page, host, "2x2");
  await lab.openSettings("Export");
  await expectNotLoaded(lab);
  await expect(lab.button("OpenQASM 2")).toBeHidden();
  host.files.set(name, contents);
  await lab.press("Start again");
  await expect(lab.button("OpenQASM 2")).toBeVisible();
});

test("losing the network before the site is stored is not reported as a crash", async ({ lab, page, host }) => {
  await withoutServiceWorker(page);
  await fetchedToSolve(page, host, "5x8");
  host.stop();
  await compare(page, host, "2x2");
  await expectNotLoaded(lab);
});

test("without a service worker, an open tab of qpuzzle serve outlives the network", async ({ lab, page, context }) => {
  await withoutServiceWorker(page);
  const downloaded = page.waitForEvent("requestfinished", (request) => /extras.*\.wasm$/.test(request.url()));
  await lab.open("2x2");
  await downloaded;
  await context.setOffline(true);
  await page.goto(linkTo("2x2 --view compare"));
  await expectComparison(page);
});

test("iOS and the manifest are given a PNG icon of the size that they expect", async ({ page, host }) => {
  await page.goto(host.address);
  const name = await page.locator("link[rel=apple-touch-icon]").getAttribute("href");
  const png = host.files.get(name);
  // The header's width, height and colour type. Type 2 has no transparency, which iOS would fill with black.
  expect([png.readUInt32BE(16), png.readUInt32BE(20), png[25]]).toEqual([180, 180, 2]);
  const { icons } = JSON.parse(host.files.get("manifest.json"));
  expect(icons).toContainEqual({ src: name, sizes: "180x180", type: "image/png" });
});
