import { writeFile } from "node:fs/promises";
import { test } from "../browser/lab.js";
import { OPENING_FILE, openingPicture } from "../browser/opening.js";

test("opening", async ({ page }) => {
  await writeFile(OPENING_FILE, await openingPicture(page));
});
