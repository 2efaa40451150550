// The page as a user meets it. Any panic, script error, policy violation or outside request fails a test.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test as base, chromium, expect } from "@playwright/test";
import { BINARY } from "./servers.js";

// The benchmarks take Playwright from here, where it is installed.
export { chromium, expect };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const cli = (...args) => execFileSync(BINARY, args, { encoding: "utf8" }).trim();

/** The link to a run, from the command line's arguments. */
export const linkTo = (run, site = process.env.SITE) => cli("link", ...run.split(" "), "--seed", "1", "--base", site);

export class Lab {
  constructor(page) {
    this.page = page;
    this.status = page.getByRole("status");
    this.alert = page.getByRole("alert");
    this.badge = page.locator(".badge");
    this.text = page.getByLabel("Puzzle text");
    this.narration = page.locator(".narration");
  }

  async open(run, query = "") {
    await this.page.goto("about:blank");
    await this.page.goto(run ? linkTo(run, process.env.SITE + query) : process.env.SITE + query);
    // Not the status line, which a lesson hides while its question is open.
    await expect(this.page.locator(".timeline")).toBeVisible();
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (name) => this.page.getByLabel(name, { exact: true });
  figure = (name) => this.page.getByRole("figure", { name });
  press = (name) => this.button(name).click();
  unfold = (name) => this.page.locator("summary", { hasText: name }).click();
  says = (words) => expect(this.page.locator("main")).toContainText(words);

  async enter(name, value) {
    await this.field(name).fill(value);
    await this.field(name).press("Enter");
  }

  async solve(verdict = /^Solved/) {
    await this.press("Solve");
    await expect(this.status).toHaveText(verdict);
  }

  /** The rows of a figure's table. */
  async rows(name) {
    const figure = this.figure(name);
    if (!(await figure.getByRole("table").count())) {
      await figure.getByRole("button", { name: "Table and saving" }).click();
      await figure.getByRole("button", { name: "Table", exact: true }).click();
    }
    await expect(figure.getByRole("table")).toBeVisible();
    return figure
      .locator("tbody tr")
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((c) => c.textContent)));
  }

  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFile(await file.path());
  }

  async openFile(buffer) {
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
