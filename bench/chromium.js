// Takes one measurement of the built page, through its own controls: node chromium.js NAME '[arguments]'.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium, cli, expect, Lab } from "../tests/browser/lab.js";
import { BINARY, SITE_FOLDER, start } from "../tests/browser/servers.js";
import { spendButton } from "../tests/browser/stand-in.js";

const PATIENT = { timeout: 600_000 };
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const servers = [];

async function serve(endpoint = "http://127.0.0.1:9/") {
  servers.push(await start(BINARY, ["serve", "--port", "0", "--site", SITE_FOLDER, "--dwave-endpoint", endpoint]));
  return servers.at(-1).address;
}

/** Runs in the page, and notes when it deals with its workers after a click or a new link. */
function watchWorkers(workers) {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: workers });
  const times = {};
  window.times = times;
  for (const type of ["click", "popstate"]) {
    addEventListener(type, (event) => Object.assign(times, { act: event.timeStamp, ended: 0 }), true);
  }
  window.Worker = class extends Worker {
    postMessage(message) {
      this.onmessage = () => Object.assign(this.times ?? {}, { answered: performance.now() });
      // Only the first request after an act is the one that was asked for.
      this.times = times.act && times.asked !== times.act ? times : undefined;
      times.asked = times.act;
      super.postMessage(message);
    }
    terminate() {
      super.terminate();
      times.ended = performance.now();
    }
  };
}

/** Opens a run with a fresh seed, and lets the work that it starts by itself end. */
async function open(run, { workers = 2, endpoint, reducedMotion = "reduce" } = {}) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 800 }, reducedMotion });
  await page.addInitScript(watchWorkers, workers);
  const site = await serve(endpoint);
  const lab = new Lab(page);
  lab.newLink = () => cli("link", ...run.split(" "), "--base", site);
  lab.reseed = async () => {
    await page.goto(lab.newLink());
    await expect(lab.status).toHaveText(/^(Solved|Not found|Ready|The picture)/, PATIENT);
    await expect(page.getByText("counting…")).toHaveCount(0, PATIENT);
  };
  await lab.reseed();
  await page.waitForTimeout(3000);
  return lab;
}

function gzippedSize(names) {
  const files = readdirSync(SITE_FOLDER).filter((name) => names.includes(name));
  return files.reduce((sum, name) => sum + gzipSync(readFileSync(`${SITE_FOLDER}/${name}`)).length, 0);
}

const since = (lab, moment) => lab.page.evaluate((name) => (window.times[name] - window.times.act) / 1000, moment);

async function repeated(count, measure) {
  const results = [];
  while (results.length < count) results.push(await measure());
  return results;
}

const measures = {
  /** From opening a link with a new seed to the worker's answer, with the circuit or model built anew. */
  async solves(run, count) {
    const lab = await open(run);
    return repeated(count, async () => {
      await lab.page.waitForTimeout(count > 20 ? 50 : 1500);
      await lab.reseed();
      await expect(lab.status).toHaveText(/^Solved/);
      return since(lab, "answered");
    });
  },

  /** The same for one cooling of a graph that is too large for a link, and is given on standard input. */
  async coolings(sweeps, count) {
    const lab = await open("5x8");
    await lab.openFile(readFileSync(0));
    await lab.says("Max-Cut");
    await lab.choose("Solver", "sa");
    await lab.openSettings("More settings");
    await lab.enter("Sweeps of one cooling", String(sweeps));
    await lab.solve();
    return repeated(count, async () => {
      await lab.page.waitForTimeout(1500);
      await lab.press("Another seed");
      await lab.page.waitForTimeout(1500);
      await expect(lab.status).toHaveText(/^Solved/);
      return since(lab, "answered");
    });
  },

  /** Batches of 100 runs, as the page's own CSV reports them, after some that are not timed. */
  async experiment(run, batches, workers, warmUps = 0) {
    const lab = await open(`${run} --view experiment`, { workers });
    const results = await repeated(warmUps + batches, async () => {
      await lab.reseed();
      const began = performance.now();
      await lab.press("Run these settings 100 times");
      await lab.page.getByText("100% of 100 runs were valid").waitFor(PATIENT);
      const wall = (performance.now() - began) / 1000;
      const csv = String(await lab.download(lab.button("Save as CSV"))).trim();
      const [header, ...rows] = csv.split("\n").map((line) => line.split(","));
      const column = header.indexOf("seconds");
      return { wall, seconds: rows.reduce((sum, row) => sum + Number(row[column]), 0) };
    });
    const timed = results.slice(warmUps);
    const mean = (key) => timed.reduce((sum, result) => sum + result[key], 0) / batches;
    return { wall: mean("wall"), perSolution: mean("seconds") / 100 };
  },

  /** A first visit on a slow device, and what it has fetched by the time that it can solve. */
  async load(count) {
    const site = await serve();
    return repeated(count, async () => {
      const page = await browser.newPage({ viewport: { width: 1366, height: 700 }, serviceWorkers: "block" });
      const device = await page.context().newCDPSession(page);
      const network = { offline: false, latency: 20, downloadThroughput: 1.25e6, uploadThroughput: 1.25e6 };
      await device.send("Network.enable");
      await device.send("Network.emulateNetworkConditions", network);
      await device.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      await page.addInitScript(() => {
        window.ready = new Promise((resolve) => addEventListener("page-ready", () => resolve(performance.now())));
      });
      // The new tab's own start, and then the driver's scripts, must not share the slowed thread.
      await page.waitForTimeout(500);
      await page.goto(site, { waitUntil: "commit" });
      await page.waitForTimeout(2000);
      const { painted, ready, names } = await page.evaluate(async () => {
        const ready = await window.ready;
        const [paint] = performance.getEntriesByName("first-contentful-paint");
        const fetched = performance.getEntriesByType("resource").filter(({ startTime }) => startTime < ready);
        return { painted: paint.startTime, ready, names: fetched.map(({ name }) => name.split("/").at(-1)) };
      });
      await page.close();
      return { picture: painted / 1000, ready: ready / 1000, bytes: gzippedSize(["index.html", ...names]) };
    });
  },

  /** From a key that completes a correct oracle, given on standard input, to the frame with its verdict. */
  async typing(run, count) {
    const lab = await open(`${run} --view your-oracle`);
    const oracle = readFileSync(0, "utf8").trimEnd();
    const field = lab.page.locator(".circuit-text textarea");
    return repeated(count, async () => {
      await field.fill(oracle.slice(0, -1));
      await lab.page.locator(".workshop[data-verdict=unreadable]").waitFor();
      await lab.page.waitForTimeout(500);
      await lab.page.evaluate(() => {
        const workshop = document.querySelector(".workshop");
        window.checked = new Promise((resolve) => {
          const onKey = ({ timeStamp }) => {
            const drawn = () => setTimeout(() => resolve((performance.now() - timeStamp) / 1000));
            const onChange = () => workshop.dataset.verdict === "correct" && requestAnimationFrame(drawn);
            new MutationObserver(onChange).observe(workshop, { attributeFilter: ["data-verdict"] });
          };
          addEventListener("keydown", onKey, { once: true, capture: true });
        });
      });
      await lab.page.keyboard.press(";");
      return lab.page.evaluate(() => window.checked);
    });
  },

  /** Frames a second, with the slider moved in every one. */
  async scrub(run) {
    const lab = await open(run, { reducedMotion: "no-preference" });
    return lab.step.evaluate(async (slider) => {
      const [frames, began] = [300, await new Promise(requestAnimationFrame)];
      let now = began;
      for (let frame = 0; frame < frames; frame++) {
        slider.value = (frame * Math.ceil(slider.max / 100)) % slider.max;
        slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
        now = await new Promise(requestAnimationFrame);
      }
      return (1000 * frames) / (now - began);
    });
  },

  /** Browsers report only tasks of 50 ms or more, so this is 0 if there is none. */
  async longestTask(run) {
    const lab = await open(run);
    await lab.page.evaluate(() => {
      window.tasks = [0];
      const note = (list) => window.tasks.push(...list.getEntries().map((task) => task.duration / 1000));
      new PerformanceObserver(note).observe({ type: "longtask" });
    });
    await lab.page.goto(lab.newLink());
    await lab.press("Solve");
    await lab.page.waitForTimeout(6000);
    return lab.page.evaluate(() => Math.max(...window.tasks));
  },

  async stop(count) {
    const lab = await open("4x4-12 --full-state --iterations 20000");
    return repeated(count, async () => {
      await lab.press("Solve");
      await lab.page.waitForTimeout(700);
      await lab.press("Stop");
      await expect(lab.status).toHaveText("Stopped.");
      await lab.page.waitForFunction(() => window.times.ended);
      return since(lab, "ended");
    });
  },

  /** The resident size of the tab's process, workers included. It reads /proc, so it needs Linux. */
  async memory(runs, samples) {
    const lab = await open("5x8");
    const [system, tab] = [await browser.newBrowserCDPSession(), await lab.page.context().newCDPSession(lab.page)];
    return repeated(samples, async () => {
      await lab.button("Another seed").evaluate(async (button, runs) => {
        for (let run = 0; run < runs; run++) {
          button.click();
          do await new Promise(requestAnimationFrame);
          while (!document.querySelector("[role=status]").textContent.startsWith("Solved"));
        }
      }, runs);
      await tab.send("HeapProfiler.collectGarbage");
      const { processInfo } = await system.send("SystemInfo.getProcessInfo");
      const resident = ({ id }) => 1024 * readFileSync(`/proc/${id}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1];
      return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(resident));
    });
  },

  /** From the chip's description arriving to the first jobs leaving. */
  async embedding(python, count) {
    servers.push(await start(python, ["-m", "stand_in"], { cwd: "tests" }));
    const lab = await open("5x8 --solver dwave", { endpoint: servers[0].address });
    await lab.field("D-Wave token").fill("secret-429");
    return repeated(count, async () => {
      await lab.page.evaluate(() => performance.clearResourceTimings());
      await spendButton(lab.page).click();
      await expect(lab.alert).toContainText("too many requests", PATIENT);
      return lab.page.evaluate(() => {
        const entry = (end) => performance.getEntriesByType("resource").find(({ name }) => name.endsWith(end));
        return (entry("problems/").startTime - entry("Zephyr_stand_in").responseEnd) / 1000;
      });
    });
  },
};

try {
  console.log(JSON.stringify(await measures[process.argv[2]](...JSON.parse(process.argv[3]))));
} finally {
  for (const server of servers) server.stop();
  await browser.close();
}
