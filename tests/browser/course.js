// The course as a student meets it, and what the built-in lessons' own Markdown says should happen.
import { readFileSync } from "node:fs";
import { expect } from "./lab.js";
import { settled } from "./scenes.js";

const read = (name) => readFileSync(`web/lessons/${name}.md`, "utf8");
const fence = (text, name) => text.match(new RegExp(`\`\`\`${name}\\n([^\`]*)\`\`\``))?.[1];

/** The first few words of a passage that are sure to show as they are written. */
const plainWords = (text) => text.replace(/```[^`]*```/g, "").match(/(?<![\w{$`-])[A-Za-z]+(?: [a-z]+){5}/)?.[0];

function stepOf(markdown) {
  const [open, answer] = markdown.split("### Answer");
  const sort = ["number", "bar", "pieces", "rules", "penalty", "circuit"].find((name) =>
    open.includes(`\`\`\`${name}\n`),
  );
  const choices = [...open.matchAll(/^- \[([ x])\]/gm)].map((match) => match[1]);
  const wanted = fence(open, "(?:number|bar)")?.split("\n")[0].split(" = ").at(-1);
  const secret = answer && plainWords(answer);
  return {
    title: markdown.split("\n")[0],
    sort: answer && (sort ?? "choice"),
    right: wanted ?? (choices.length > 0 ? choices.indexOf("x") : answer && fence(answer, "model")),
    secret: open.includes(secret) ? undefined : secret,
  };
}

export const LESSONS = [...read("index").matchAll(/\((.*)\.md\)/g)].map(([, name]) => ({
  name,
  steps: read(name).split("\n## ").slice(1).map(stepOf),
}));

/** From the next address on, the page can store nothing. */
export const refuseStorage = (page) =>
  page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("refused");
    };
  });

export class Course {
  constructor(page) {
    this.page = page;
    this.title = page.locator(".lesson h1");
    this.answer = page.locator(".answer");
    this.feedback = page.locator(".feedback");
    this.box = page.locator(".asking :is(input, textarea)");
    this.circuit = page.getByLabel("Your oracle in OpenQASM");
    this.stage = page.locator("figure[data-stage]");
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  link = (name) => this.page.getByRole("link", { name, exact: true });

  async open(query, site = process.env.SITE) {
    await this.page.goto(site + query);
    await settled(this.page);
  }

  async press(name) {
    await this.button(name).click();
    await settled(this.page);
  }

  async isAt(title) {
    await expect(this.title).toHaveText(title);
    await settled(this.page);
  }

  /** On a phone, the circuit's text and its drawing take turns. */
  async writeCircuit(text) {
    if (await this.button("Text").isVisible()) await this.button("Text").click();
    await this.circuit.fill(text);
  }

  async check(text) {
    await this.box.fill(text);
    await this.button("Check").click();
  }

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return readFileSync(await file.path(), "utf8");
  }
}
