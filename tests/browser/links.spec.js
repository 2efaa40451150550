import { cli, expect, Lab, linkTo, test } from "./lab.js";
import { staticHost } from "./static-host.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

for (const text of ["..343.1221.343..", "board: 5x8\npieces: tetrominoes x2"]) {
  test(`a copied link replays ${text.slice(0, 10)} in another tab`, async ({ lab, page, context }) => {
    await lab.open();
    await lab.write(text);
    await expect(lab.status).toHaveText(/^Ready/);
    const atStart = page.url();
    await lab.solve();
    const verdict = await lab.status.innerText();
    await expect(page).not.toHaveURL(atStart);
    await lab.press("Share");
    await lab.press("Copy link");
    await expect(page.getByText("Link copied")).toBeVisible();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    expect(new URL(link).hash.length).toBeLessThanOrEqual(60);
    const other = new Lab(await context.newPage());
    await other.page.goto(`${link.replace("#", "?utm_source=chat#")}).`);
    await expect(other.status).toHaveText(verdict);
  });
}

for (const [run, view, figure] of [
  ["4x4-4", "shots", "counts"],
  ["4x4-2 --gate-noise 0.01", "shots", "counts"],
  ["4x4-empty --schedule bbht", "shots", "counts"],
  ["5x8", "energy", "energy"],
  ["5x8 --weight-a 0.37137", "energy", "energy"],
  ["5x8 --solver sa", "energy", "energy"],
  ["5x8 --solver sqa", "energy", "energy"],
  ["5x8 --split qbsolv", "energy", "energy"],
  ["5x8 --solver virtual-qpu", "energy", "energy"],
  ["3x20", "energy", "energy"],
  ["tiny-9", "shots", "counts"],
  ["tiny-9 --solver qaoa", "shots", "counts"],
]) {
  test(`${run} is the same natively and in wasm`, async ({ lab }) => {
    await lab.open(`${run} --view ${view}`);
    await lab.solve(/^(Solved|Not found)/);
    const saved = String(await lab.save("CSV")).trim();
    expect(saved).toBe(cli("export", linkTo(run), "--format", "csv", "--figure", figure));
  });
}

test("a damaged link gives a notice and a working page", async ({ lab, page }) => {
  await page.goto(linkTo("5x8").slice(0, -1));
  await expect(lab.alert).toContainText("damaged");
  await lab.solve();
});

test("a damaged link stays in the address bar, where it can be mended", async ({ lab, page }) => {
  const damaged = linkTo("5x8").slice(0, -1);
  await page.goto(damaged);
  await expect(lab.alert).toContainText("damaged");
  expect(page.url()).toBe(damaged);

  await lab.open("2x2");
  await page.goto(damaged);
  await expect(lab.alert).toContainText("damaged");
  expect(page.url()).toBe(damaged);
});

test("Back and Forward walk through the runs", async ({ lab, page }) => {
  await lab.open("2x2");
  await lab.choose("Puzzle", "5x8");
  await lab.solve(/energy 0/);
  await page.goBack();
  await expect(lab.status).toContainText("94.53%");
  await page.goForward();
  await lab.hasText(/5x8/);
});

test("sharing shows a QR code and says that a phone cannot reach this address", async ({ lab, page }) => {
  await lab.open("2x2");
  await lab.press("Share");
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await expect(page.getByRole("dialog")).toContainText("a phone cannot open it");
  const host = await staticHost();
  host.files.set("notes.html", await lab.field("For a course page").inputValue());
  await page.goto(`${host.address}notes.html`);
  host.stop();
  const frame = page.frameLocator("iframe");
  await expect(frame.getByRole("status")).toContainText("94.53%");
  await expect(frame.getByRole("button", { name: "Lessons" })).toBeHidden();
});
