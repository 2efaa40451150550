// The page as a user meets it. Any panic, script error, policy violation or outside request fails a test.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test as base, chromium, expect } from "@playwright/test";
import { BINARY } from "./servers.js";

// The benchmarks take Playwright from here, where it is installed.
export { chromium, expect };
export const LAPTOP_AND_PHONE = [
  { width: 1366, height: 700 },
  { width: 390, height: 664 },
];
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const cli = (...args) => execFileSync(BINARY, args, { encoding: "utf8" }).trim();

/** The link to a run, from the command line's arguments. */
export const linkTo = (run, site = process.env.SITE) => cli("link", ...run.split(" "), "--seed", "1", "--base", site);

/** Moves one finger through points of the screen. */
export async function swipe(page, ...points) {
  const device = await page.context().newCDPSession(page);
  const send = (type, touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (const [place, point] of points.entries()) await send(place === 0 ? "touchStart" : "touchMove", [point]);
  // A finger that lifts at speed is a fling, and the next tap would only stop that.
  await page.waitForTimeout(100);
  await send("touchEnd", []);
}

/** The rows of a figure's data, as the command line gives them. No cell may hold a comma. */
export function dataOf(run, figure) {
  const lines = cli("export", linkTo(run), "--format", "csv", "--figure", figure).split(/\r?\n/);
  return lines.slice(1).map((line) => line.split(","));
}

/** Runs in the page. Workers hear nothing until `releaseWorkers` is called, as if their work were slow. */
export function holdWorkers() {
  const { postMessage } = Worker.prototype;
  const held = [];
  Worker.prototype.postMessage = function (...message) {
    held.push(() => postMessage.apply(this, message));
  };
  window.releaseWorkers = () => {
    Worker.prototype.postMessage = postMessage;
    for (const send of held.splice(0)) send();
  };
}

export class Lab {
  constructor(page) {
    this.page = page;
    this.status = page.getByRole("status");
    this.alert = page.getByRole("alert");
    this.badge = page.locator(".badge").first();
    this.text = page.getByLabel("Puzzle text");
    this.stage = page.locator("figure[data-stage]");
    this.narration = page.locator(".narration");
    this.gauge = page.locator(".gauge b");
    this.step = page.getByRole("slider", { name: "Step" });
  }

  async open(run, query = "") {
    await this.page.goto("about:blank");
    await this.page.goto(run ? linkTo(run, process.env.SITE + query) : process.env.SITE + query);
    await this.started();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** Waits until the real page has replaced the opening picture. */
  async started() {
    await expect(this.page.locator(".opening, .loading")).toHaveCount(0);
    await expect(this.page.locator(".timeline")).toBeVisible();
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (name) => this.page.getByLabel(name, { exact: true });
  list = (name) => this.page.getByRole("combobox", { name, exact: true });
  tab = (name) => this.page.getByRole("tab", { name, exact: true });
  drawing = (title) => this.stage.getByRole("img", { name: title });
  press = (name) => this.button(name).click();
  show = (name) => this.tab(name).click();
  choose = (name, value) => this.list(name).selectOption(value);
  unfold = (name) => this.page.locator("summary", { hasText: name }).click();
  says = (words) => expect(this.page.locator("main")).toContainText(words);
  releaseWorkers = () => this.page.evaluate(() => window.releaseWorkers());

  /** Opens a drawer or a menu, unless it is open. */
  async expand(name) {
    if ((await this.button(name).getAttribute("aria-expanded")) === "false") await this.press(name);
    await expect(this.button(name)).toHaveAttribute("aria-expanded", "true");
  }

  async openSettings(...folds) {
    await this.expand("Settings");
    for (const fold of folds) await this.unfold(fold);
  }

  async enter(name, value) {
    await this.field(name).fill(value);
    await this.field(name).press("Enter");
  }

  async write(text) {
    await this.expand("Edit");
    await this.text.fill(text);
  }

  async hasText(text) {
    await this.expand("Edit");
    await expect(this.text).toHaveValue(text);
  }

  paste = (text) =>
    this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);

  async solve(verdict = /^Solved/) {
    await this.press("Solve");
    await expect(this.status).toHaveText(verdict);
  }

  /** A Sudoku's clues on one line, with a dot for each blank. */
  clues = () => this.page.locator(".cell").evaluateAll((all) => all.map((cell) => cell.value || ".").join(""));

  /** The digits that a Sudoku shows in its blanks, once they are certain. */
  filling = () =>
    this.page.locator(".cell").evaluateAll((all) => all.map((cell) => (cell.value ? "" : cell.placeholder)).join(""));

  /** The cells under each piece that is drawn on a board of so many columns, such as "r1c1 r1c2". */
  pieces = (columns) =>
    this.page.locator(".board").evaluate((board, columns) => {
      const { width, height } = board.querySelector(".square").getBBox();
      const unit = width / columns;
      const count = columns * Math.round(height / unit);
      const cells = Array.from({ length: count }, (_, at) => [Math.floor(at / columns) + 1, (at % columns) + 1]);
      const cellsUnder = (piece) =>
        cells
          .filter(([row, column]) => piece.isPointInFill(new DOMPoint((column - 0.5) * unit, (row - 0.5) * unit)))
          .map(([row, column]) => `r${row}c${column}`);
      return [...board.querySelectorAll(".piece")].map((piece) => cellsUnder(piece).join(" ")).sort();
    }, columns);

  /** Where the middle of a board's cell is on the screen. Rows and columns count from 1. */
  async middleOf([row, column], columns) {
    const { x, y, width } = await this.page.locator(".board .square").boundingBox();
    return { x: x + ((column - 0.5) * width) / columns, y: y + ((row - 0.5) * width) / columns };
  }

  /** Drags the mouse through points of the screen. */
  async drag(from, ...onward) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    for (const { x, y } of onward) await this.page.mouse.move(x, y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** The rows of the table behind the figure on the stage, which the table then replaces. */
  async rows() {
    await this.expand("Table and saving");
    if ((await this.button("Table").getAttribute("aria-pressed")) === "false") await this.press("Table");
    const table = this.stage.getByRole("group", { name: "as a table" });
    await expect(table).toBeVisible();
    return table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((c) => c.textContent)));
  }

  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFile(await file.path());
  }

  /** Saves the figure on the stage as SVG, PNG or CSV. */
  async save(type) {
    await this.expand("Table and saving");
    return this.download(this.button(type));
  }

  async openFile(buffer) {
    await this.expand("Edit");
    await this.page.locator("input[type=file]").setInputFiles({ name: "file", mimeType: "text/plain", buffer });
  }
}

/** What the console says of a panic in the page or a worker, or of a blocked resource. */
export const FAULT = /panicked|A worker crashed|Content.Security/;

/** Adds to `faults` whatever goes wrong in any tab of a browser context. */
export function watchForFaults(context, faults) {
  context.on("weberror", (report) => faults.push(report.error().stack));
  context.on("console", (message) => FAULT.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => /^http(?!:\/\/127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()));
}

export const test = base.extend({
  faults: [
    async ({ context }, use) => {
      const faults = [];
      watchForFaults(context, faults);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  lab: ({ page }, use) => use(new Lab(page)),
});
