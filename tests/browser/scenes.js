// Every view of the page, for the screenshots and for the accessibility test.
import { readFileSync } from "node:fs";
import { cli, expect, linkTo } from "./lab.js";
import { spendButton, tokenFor } from "./stand-in.js";

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {string} run As on the command line. Without one, the page opens as on a first visit.
 * @property {string} [query]
 * @property {string} [fragment] Of an address that holds no run.
 * @property {string[]} [presses] The buttons to press, in order.
 * @property {(page: import("@playwright/test").Page) => Promise<unknown>} [act]
 */

/** @returns {Scene[]} */
const tabs = (family, run, views) =>
  views.split(" ").map((view) => ({ name: `${family}-${view}`, run: `${run} --view ${view}` }));

/** @returns {Scene} */
const lessonScene = (name, address, presses, act) => ({
  name: `lesson-${name}`,
  run: "",
  query: `?lesson=${address}`,
  presses,
  act,
});

const HOMEWORK = readFileSync("tests/formats/homework-1/grover/links.csv", "utf8").match(/#\S+/)[0];

const answering = (text) => async (page) => {
  await page.locator(".asking input").fill(text);
  await page.keyboard.press("Enter");
  await expect(page.locator(".feedback")).toBeVisible();
};

const slide = (name, stop) => (page) => page.getByRole("slider", { name }).fill(stop);
const spend = (fault) => async (page) => {
  await page.getByLabel("D-Wave token").fill(tokenFor(fault));
  await spendButton(page).click();
  await expect(page.getByRole("list", { name: "Past runs" })).toBeAttached();
};
const pick = (what) => (page) => page.locator(`[data-stage] [data-pick="${what}"]`).click();

async function typeAMatrix(page) {
  // A projector hides the list.
  await page.locator("select[aria-label=Puzzle]").selectOption("Type a QUBO’s matrix", { force: true });
  await expect(page.getByRole("switch")).toHaveCount(3);
}

const HEADER = 'OPENQASM 3.0;\ninclude "stdgates.inc";\n';
const CORRECT = `${HEADER}qubit[3] q;\nx q[1];\nh q[2];\nccx q[0], q[1], q[2];\nh q[2];\nx q[1];\n`;
const DIRTY = `${HEADER}qubit[4] q;
qubit[3] s;
cx q[0], s[0];
cx q[1], s[0];
cx q[0], s[1];
cx q[2], s[1];
cx q[1], s[2];
cx q[3], s[2];
ctrl(2) @ z s[0], s[1], s[2];
`;

/** Opens a file with this circuit, and then presses some buttons. */
const withCircuit =
  (text, ...presses) =>
  async (page) => {
    await page.getByRole("tab", { name: "Your oracle" }).click();
    const file = { name: "oracle.qasm", mimeType: "text/plain", buffer: Buffer.from(text) };
    await page.locator(".workshop input[type=file]").setInputFiles(file);
    await expect(page.locator(".circuit-text textarea")).toHaveValue(text);
    await settled(page);
    await press(page, presses);
  };

/** A phone keeps some buttons in its menu, and a projector leaves some out. */
async function press(page, names) {
  for (const name of names) {
    await page.getByRole("button", { name, exact: true, includeHidden: true }).dispatchEvent("click");
  }
}

/** @type {Scene[]} */
export const SCENES = [
  { name: "first-visit", run: "" },
  { name: "grover-oracle-step", run: "4x4-2 --step 1" },
  ...tabs("grover", "4x4-2 --step 2", "amplitudes rotation circuit"),
  ...tabs("grover", "4x4-2", "chance shots cost compare notes"),
  { name: "grover-measured", run: "4x4-2" },
  { name: "grover-picked", run: "4x4-3 --step 2", act: pick("state:5") },
  { name: "grover-trace", run: "4x4-2 --step 1 --view oracle", presses: Array(4).fill("Next gate") },
  { name: "grover-thousands", run: "4x4-6 --step 16" },
  { name: "grover-9x9", run: "9x9-late --step 40" },
  { name: "grover-counting", run: "2x2 --schedule counting --view counting" },
  { name: "grover-tries", run: "9x9-late --schedule bbht --view tries" },
  { name: "grover-dirty", run: "paper-circuit" },
  ...[0, 9, 10, 13, 16].map((step) => ({ name: `patch-${step}`, run: `5x8-quantum --step ${step}` })),
  ...tabs("patch", "5x8-quantum", "patch energy notes"),
  { name: "patch-grover", run: "6x10 --solver grover --split region --max-steps 20 --step 13" },
  { name: "patch-qbsolv", run: "9x9 --solver qaoa --split qbsolv --no-whole-tabu --max-steps 5 --step 4" },
  { name: "patch-offered", run: "5x8 --solver adiabatic" },
  { name: "grover-bits", run: "marked-3 --step 2" },
  { name: "grover-rounds", run: "knapsack --solver grover" },
  { name: "grover-rounds-playing", run: "max-cut --solver grover --step 7" },
  ...tabs("grover-round", "knapsack --solver grover --step 7", "amplitudes circuit oracle"),
  { name: "own-template", run: "4x4-2 --view your-oracle --step 0" },
  { name: "own-dirty", run: "2x2", act: withCircuit(DIRTY) },
  { name: "own-stepping", run: "2x2", act: withCircuit(DIRTY, "Previous gate", "Previous gate", "CCX") },
  { name: "own-forgotten", run: "4x4-2", act: withCircuit(cli("export", "4x4-2", "--format=oracle", "--skip-rule=1")) },
  { name: "own-correct", run: "marked-3", act: withCircuit(CORRECT) },
  { name: "own-text", run: "marked-3", act: withCircuit(CORRECT, "Text") },
  { name: "own-misspelt", run: "marked-3", act: withCircuit(CORRECT.replace("ccx", "ccxx")) },
  {
    name: "own-search",
    run: "marked-3",
    act: withCircuit(cli("export", "marked-3", "--format=qasm3", "--iterations=1")),
  },
  ...tabs("own-run", "2x2 --oracle yours --oracle-text=qubit[4]q;cz()q[0],q[1];", "amplitudes chance circuit"),
  { name: "duality", run: "2x2 --solver duality --step 2" },
  { name: "anneal-start", run: "tiny-12 --step 0" },
  ...tabs("anneal", "tiny-8 --step 22", "levels states chance choices"),
  ...tabs("anneal", "tiny-8", "time shots"),
  ...tabs("qaoa", "tiny-8 --solver qaoa", "states landscape optimiser depth"),
  { name: "tiling-start", run: "5x8 --step 0" },
  { name: "tiling-solved", run: "5x8" },
  { name: "tiling-by-hand", run: "tiny-3 --solver tabu --step 0", presses: [/^Lay O4/, /^Lay O4/, /^Lay O4/] },
  { name: "tiling-wide", run: "3x20 --solver exact" },
  ...tabs("cooling", "5x8 --solver sa --step 30", "energy schedule"),
  ...tabs("cooling", "5x8 --solver sqa --step 30", "replicas"),
  ...tabs("chip", "5x8 --solver virtual-qpu --step 2", "chip strength"),
  { name: "chip-weak", run: "5x8 --solver virtual-qpu --view chip", act: slide("Chain strength", "5") },
  { name: "chip-weak-curve", run: "5x8 --solver virtual-qpu --view strength", act: slide("Chain strength", "6") },
  { name: "chip-names", run: "australia --solver virtual-qpu --view chip", act: pick("chain:4") },
  { name: "chip-start", run: "5x8 --solver virtual-qpu --view chip --step 0" },
  { name: "chip-picked", run: "5x8 --solver virtual-qpu --chip chimera --view chip", act: pick("chain:7") },
  {
    name: "chip-qubits",
    run: "tiny-20 --solver virtual-qpu --chain-strength 0.25 --view chip",
    act: slide("Zoom", "3"),
  },
  { name: "chip-whole", run: "4x4-10 --solver virtual-qpu --chip pegasus --view chip", act: slide("Zoom", "0") },
  { name: "qubo-small", run: "tiny-8 --view qubo", act: pick("entry:1") },
  { name: "qubo-large", run: "5x8 --view qubo" },
  { name: "logic-likely", run: "3-sat --step 2" },
  { name: "logic-board", run: "queens" },
  {
    name: "logic-by-hand",
    run: "lights-out --step 0",
    act: (page) => page.getByRole("switch", { name: "b2" }).click(),
  },
  { name: "logic-objective", run: "knapsack" },
  ...tabs("logic", "knapsack", "qubo compare"),
  ...tabs("logic", "queens", "circuit"),
  { name: "graph-likely", run: "triangle --step 2" },
  { name: "graph-map", run: "australia" },
  { name: "graph-cut", run: "max-cut" },
  ...tabs("graph", "australia", "circuit shots"),
  { name: "graph-sampled", run: "australia --solver sa --step 1" },
  { name: "graph-selected", run: "max-cut --step 0", act: (page) => page.locator(".canvas .node").nth(1).click() },
  { name: "graph-of-sudoku", run: "4x4-6", presses: ["Edit", "Show as a graph"] },
  { name: "graph-blank", run: "triangle", presses: ["New drawing"] },
  { name: "model", run: "qubo", act: typeAMatrix },
  { name: "experiment", run: "5x8 --view experiment", presses: ["Run these settings 100 times"] },
  { name: "weights", run: "5x8 --view weights", presses: ["Work out the curve"] },
  { name: "dwave", run: "5x8 --solver dwave" },
  { name: "dwave-paid", run: "tiny-8 --solver dwave --view account", act: spend("none") },
  { name: "dwave-interrupted", run: "tiny-8 --solver dwave", act: spend("truncated") },
  { name: "refusal", run: "5x8 --solver adiabatic" },
  { name: "impossible", run: "11.............." },
  { name: "edit-sudoku", run: "9x9-late --step 0", presses: ["Edit"] },
  { name: "edit-tiling", run: "5x8 --step 0", presses: ["Edit"] },
  { name: "settings", run: "4x4-2", presses: ["Settings"] },
  { name: "share", run: "2x2", presses: ["Share"] },
  { name: "lessons", run: "", query: "?course" },
  lessonScene("bar", "marked-state&part=back-to-four-switches", ["Hint"], answering("0.25")),
  lessonScene("choice", "marked-state&part=2"),
  lessonScene("answer", "annealing&part=half-the-gap", ["Show me"]),
  lessonScene("circuit", "oracle-ladder&part=7", ["Check"]),
  lessonScene("penalty", "penalties&part=2", [], answering("a + b")),
  lessonScene("pieces", "tiling-to-qubo", ["Lay L4, 1 left"]),
  lessonScene("menu", "qaoa", ["Menu"]),
  lessonScene("editor", "new&edit"),
  lessonScene("worksheet", "marked-state&sheet=questions"),
  lessonScene("key", "tiling-to-qubo&sheet=key"),
  { name: "homework", run: "", query: "?homework", fragment: HOMEWORK },
  { name: "hand-in", run: "", query: "?homework", fragment: HOMEWORK, presses: ["Hand in"] },
];

/** Waits until no worker has anything more to add. */
export async function settled(page) {
  await expect(page.locator(".opening, .loading")).toHaveCount(0);
  await expect(page.locator("progress, [aria-busy=true]").or(page.getByText("counting…"))).toHaveCount(0);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
}

/** @param {Scene} scene */
export async function openScene(
  page,
  { run, query = "", fragment = "", presses = [], act },
  { isProjected = false } = {},
) {
  const site = process.env.SITE + query + (isProjected ? `${query ? "&" : "?"}projector` : "");
  await page.goto(run ? linkTo(run, site) : site + fragment);
  await settled(page);
  await press(page, presses);
  await act?.(page);
  await settled(page);
}
