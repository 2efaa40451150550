// Homework from the student's link to the lecturer's marks. Each answer is worked out here, by formula.
import { readFileSync, writeFileSync } from "node:fs";
import { Course, refuseStorage } from "./course.js";
import { test as base, cli, expect, Lab } from "./lab.js";

const test = base.extend({
  course: ({ page }, use) => use(new Course(page)),
  assign: ({ page: _ }, use, info) =>
    use((sheet) => {
      const [roster, folder] = [info.outputPath("class.csv"), info.outputPath(sheet)];
      writeFileSync(roster, "id\nZoë-007\n");
      cli("assign", roster, "--sheet", sheet, "--secret", "owl", "--out", folder, "--base", process.env.SITE);
      return {
        link: readFileSync(`${folder}/links.csv`, "utf8").trim().split(",").at(-1),
        mark: (handIn) => {
          writeFileSync(info.outputPath("hand-in.json"), handIn);
          return cli("mark", folder, info.outputPath("hand-in.json")).split("\n")[1];
        },
      };
    }),
});

const quoted = async (page) => (await page.locator(".fact").allTextContents()).map((it) => Number(it.replace(",", "")));
const code = (page) => page.locator(".telling code").allTextContents();
const angle = (marked, states) => Math.asin(Math.sqrt(marked / states));

/** Flips the sign of each of some strings of bits. */
function oracleFor(strings) {
  const qubits = [...strings[0]].map((_, place) => `q[${place}]`);
  const marking = (bits) => {
    const flips = qubits.filter((_, place) => bits[place] === "0").map((qubit) => `x ${qubit};`);
    return [...flips, `ctrl(${qubits.length - 1}) @ z ${qubits.join(", ")};`, ...flips].join("\n");
  };
  return [`qubit[${qubits.length}] q;`, ...strings.map(marking)].join("\n");
}

const allStrings = (bits) => Array.from({ length: 2 ** bits }, (_, state) => state.toString(2).padStart(bits, "0"));
const bitOf = (bits, name) => Number(bits["abcde".indexOf(name.toLowerCase())]);

async function saveHandIn(course) {
  await course.button("Hand in").first().click();
  return course.download("Save hand-in");
}

async function next(course) {
  const title = await course.title.textContent();
  await course.button("Next").click();
  await expect(course.title).not.toHaveText(title);
  await course.isAt(/./);
}

test("the Grover sheet's answers are the textbook's", async ({ course, page, assign }) => {
  const { link, mark } = assign("grover");
  await course.open("", link);
  await expect(page.locator(".telling")).toContainText("for Zoë-007. You can compute any answer with the lab");
  for (const formula of [
    ([states, marked]) => ((states - 2 * marked) / states ** 1.5).toPrecision(4),
    ([states, marked]) => ((states - 4 * marked) / states ** 1.5).toPrecision(4),
    ([marked, states]) => ((angle(marked, states) * 180) / Math.PI).toFixed(2),
    ([states, marked, k]) => `${(100 * Math.sin((2 * k + 1) * angle(marked, states)) ** 2).toFixed(1)}%`,
    ([marked, states]) => String(Math.floor(Math.PI / 4 / angle(marked, states))),
  ]) {
    await course.box.fill(formula(await quoted(page)));
    await next(course);
  }
  await course.writeCircuit(oracleFor((await code(page)).slice(1)));
  await next(course);
  const literals = (await code(page)).slice(-3).flatMap((rule) => rule.split(/ x?or /));
  const keepsRules = (bits) => {
    const [x, y, z, w, v] = literals.map(
      (literal) => bitOf(bits, literal.at(-1)) !== Number(literal.startsWith("not")),
    );
    return (x || y) && z !== w && v;
  };
  await course.writeCircuit(oracleFor(allStrings(5).filter(keepsRules)));
  await page.reload();
  expect(mark(await saveHandIn(course))).toMatch(/^Zoë-007,marked,7,7,/);
});

/** Does what the annealing sheet's last question says, in the tab that its link opens. */
async function annealInTheLab(course) {
  const [puzzle] = await code(course.page);
  await expect(course.page.locator(".telling")).toContainText(/type [\d.]+ as the anneal time/);
  const [, time] = (await course.page.locator(".telling").textContent()).match(/type ([\d.]+) as/);
  const [tab] = await Promise.all([course.page.waitForEvent("popup"), course.link("the lab").click()]);
  const lab = new Lab(tab);
  await lab.started();
  await lab.write(puzzle);
  await expect(lab.page.locator("main")).toContainText("a*b");
  await lab.choose("Solver", "adiabatic");
  await lab.openSettings("More settings");
  await lab.enter("Anneal time T, as a number", time);
  await lab.solve(new RegExp(`T = ${time}\\.`));
  return lab.gauge.textContent();
}

test("the annealing sheet's sums are those of its text, and its experiment can be done", async ({
  course,
  page,
  assign,
}) => {
  const { link, mark } = assign("annealing");
  await course.open("", link);
  const terms = [...(await code(page))[0].replaceAll(" ", "").matchAll(/([+-]?\d+)([a-d*]+)/g)].map(
    ([, weight, names]) => ({
      weight: Number(weight),
      names: names.split("*"),
    }),
  );
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const energy = (bits) =>
    sum(terms.map(({ weight, names }) => (names.every((name) => bitOf(bits, name)) ? weight : 0)));
  const told = (pattern) =>
    page
      .locator(".telling")
      .textContent()
      .then((text) => [...text.matchAll(pattern)]);
  const heaviestCut = (edges) =>
    Math.max(
      ...allStrings(5).map((bits) => sum(edges.map(([, a, b, weight]) => (bitOf(bits, a) ^ bitOf(bits, b)) * weight))),
    );
  for (const answer of [
    async () => energy((await told(/[a-d] = ([01])/g)).map((match) => match[1])),
    async () => Math.min(...allStrings(4).map(energy)),
    async () =>
      sum(terms.filter(({ names }) => names.includes("a")).map(({ weight, names }) => weight / 2 ** names.length)),
    async () => `(${(await code(page))[0].replace("=", "-")})^2`,
    async () => heaviestCut(await told(/([A-E])-([A-E]) (\d+)/g)),
    undefined,
    async () => {
      const [wide, time, narrow] = (await told(/ of (\d+(?:\.\d+)?)/g)).map((match) => match[1]);
      return (time * (wide / narrow) ** 2).toPrecision(3);
    },
  ]) {
    if (answer) await course.box.fill(String(await answer()));
    await next(course);
  }
  await course.box.fill(await annealInTheLab(course));
  expect(mark(await saveHandIn(course))).toMatch(/^Zoë-007,marked,7,8,1,1,1,1,1,0,1,1,Q6: No answer./);
});

test("an assignment's page offers no key, and takes up a saved hand-in", async ({ course, page, assign }) => {
  const { link } = assign("grover");
  await course.open("", link);
  await course.box.fill("0.5");
  await course.box.press("Enter");
  await course.press("Menu");
  await expect(page.getByText(/^(Check|Hint|Show me|Edit|Answer key)$/)).toHaveCount(0);
  // A second tab answers the last question, and the first tab's hand-in holds that too.
  const other = new Course(await page.context().newPage());
  await other.open("", link.replace("?homework", "?homework&part=7"));
  await other.writeCircuit("qubit[5] q; z q[0];");
  await other.page.close();
  const handIn = await saveHandIn(course);

  await course.open("", link.replace("?homework", "?homework&sheet=key"));
  await expect(page.locator("section")).toHaveCount(7);
  await expect(course.answer).toHaveCount(0);

  await page.evaluate(() => localStorage.clear());
  await course.open("", link.replace("?homework", "?homework&part=7"));
  await expect(course.circuit).toHaveValue(/scratch;\n$/);
  await course.button("Hand in").first().click();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "h.json", mimeType: "text/plain", buffer: Buffer.from(handIn) });
  await expect(course.circuit).toHaveValue("qubit[5] q; z q[0];");
  await course.open("", link);
  await expect(course.box).toHaveValue("0.5");

  await page.goto(link.slice(0, -3));
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
});

test("where storage is refused, the page says so and keeps the answers for the tab", async ({
  course,
  page,
  assign,
}) => {
  await refuseStorage(page);
  await course.open("", assign("annealing").link);
  await course.box.fill("0.5");
  await expect(page.locator(".warning")).toContainText("not storing your answers");
  await course.button("Step 8: An anneal of your own").click();
  await Promise.all([page.waitForEvent("popup"), course.link("the lab").click()]);
  await page.getByRole("button", { name: /^Step 1:/ }).click();
  await course.press("Menu");
  await course.link("Worksheet").click();
  await course.link("Do it on screen").click();
  await expect(course.box).toHaveValue("0.5");
});
