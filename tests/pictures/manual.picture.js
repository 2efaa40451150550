// The manual's pictures, in docs/pictures.
import { writeFile } from "node:fs/promises";
import { cli, test } from "../browser/lab.js";
import { openScene, SCENES } from "../browser/scenes.js";

/** Each figure's puzzle and flags. */
const FIGURES = {
  "anneal-levels": ["tiny-8", "--figure levels --solver adiabatic"],
  "chip-chains": ["tiny-12", "--figure chip --solver virtual-qpu --chip chimera"],
  "grover-amplitudes": ["4x4-2", "--figure amplitudes --step 2"],
  "grover-chance": ["4x4-2", "--figure success"],
  "grover-rounds": ["knapsack", "--figure rounds --solver grover"],
  "oracle-two-rules": ["rule: a xor b; rule: b and c", "--figure circuit"],
  "patch-qubits": ["5x8-quantum", "--figure patch --step 5"],
  "problems-colouring": ["edges: A-B, B-C, C-A, C-D; colours: 3; given: A = 1", "--figure answer"],
  "puzzle-text-ring": ["###\n#.#\n###\npieces: L4 x2", "--figure answer"],
  "tiling-penalties": ["5x8", "--figure board --solver tabu --step 10"],
};

const scene = (name) => SCENES.find((each) => each.name === name);
const SCREENS = {
  page: { run: "4x4-2 --step 2" },
  lesson: scene("lesson-bar"),
  editor: scene("lesson-editor"),
};

test.use({ viewport: { width: 1200, height: 600 } });

test("manual", async ({ page }) => {
  for (const [name, [puzzle, flags]] of Object.entries(FIGURES)) {
    const svg = cli("export", puzzle, "--format", "svg", "--seed", "1", ...flags.split(" "));
    await writeFile(`docs/pictures/${name}.svg`, `${svg}\n`);
  }
  for (const [name, screen] of Object.entries(SCREENS)) {
    await openScene(page, screen);
    await page.screenshot({ path: `docs/pictures/${name}.png` });
  }
});
