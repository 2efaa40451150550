// A lecturer's own lessons: written in the page, shared, or served from a folder.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Course, refuseStorage } from "./course.js";
import { test as base, expect } from "./lab.js";
import { BINARY, SITE_FOLDER, start } from "./servers.js";
import { staticHost } from "./static-host.js";

const test = base.extend({ course: ({ page }, use) => use(new Course(page)) });

/** The manual's first example. */
const LESSON = readFileSync("docs/writing-lessons.md", "utf8").split(/````(?:markdown)?\n/)[1];

const source = (page) => page.getByLabel("The lesson’s Markdown");
const openFile = (page, buffer) =>
  page.locator("input[type=file]").setInputFiles({ name: "mine.md", mimeType: "text/markdown", buffer });

async function finish(course) {
  await course.isAt("The oracle");
  // Seven amplitudes of 1/√8 and one of −1/√8.
  await course.check(String(6 / 8 / Math.sqrt(8)));
  await expect(course.answer).toContainText("Right.");
}

test("the editor previews, names faults by line, keeps its text and shares it", async ({ course, page, browser }) => {
  await course.open("?course");
  await course.link("Write a lesson").click();
  await source(page).fill(LESSON.replace("states = 8", "states = 9"));
  await expect(page.locator(".flaws li")).toHaveText(/^Line 12“states” is 8, not 9/);
  await expect(page.locator(".telling")).toContainText("There are 8 states");
  await course.button("Line 12").click();
  expect(await source(page).evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd))).toMatch(
    /^There are/,
  );

  await source(page).fill(LESSON);
  await page.reload();
  await expect(source(page)).toHaveValue(LESSON);
  await expect(page.locator(".flaws")).toHaveText("Every step runs, and every number is right.");
  expect(await course.download("Save file")).toBe(LESSON);

  await course.press("Share");
  const student = new Course(await browser.newPage());
  await student.open("", await page.getByLabel("Link", { exact: true }).inputValue());
  await finish(student);
  await student.page.close();
});

test("two linked lessons with one title keep their answers apart", async ({ course, page }) => {
  const links = [];
  for (const text of [LESSON, LESSON.replace("What is the mean", "Find the mean")]) {
    await course.open("?lesson=new&edit");
    await source(page).fill(text);
    await course.press("Share");
    links.push(await page.getByLabel("Link", { exact: true }).inputValue());
  }
  for (const [place, link] of links.entries()) {
    await page.goto("about:blank");
    await course.open("", link);
    await expect(course.box).toHaveValue("");
    await course.box.fill(`${place}`);
  }
  await page.goto("about:blank");
  await course.open("", links[0]);
  await expect(course.box).toHaveValue("0");
});

test("the lessons are still listed if reading them fails", async ({ course, page }) => {
  await course.open("?course");
  await openFile(page, Buffer.from(LESSON));
  await course.isAt("The oracle");
  await page.addInitScript(() => {
    Worker.prototype.postMessage = function () {
      setTimeout(() => this.dispatchEvent(new ErrorEvent("error")));
    };
  });
  await course.open("?course");
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(course.link("qaoa")).toBeVisible();
  await expect(course.button("Delete")).toBeVisible();
});

test("an edit makes a copy, and a second copy does not replace the first", async ({ course, page }) => {
  for (const title of ["First copy", "Second copy"]) {
    await course.open("?lesson=qaoa&edit");
    await expect(source(page)).toHaveValue(/^# QAOA on Max-Cut/);
    await source(page).fill(LESSON.replace("One marked state", title));
  }
  // Nor does a tab that is behind replace what another has written.
  const other = await page.context().newPage();
  await other.goto(page.url());
  await source(other).fill(LESSON.replace("One marked state", "Other tab"));
  await source(page).press("x");
  await course.link("Lessons").click();
  for (const title of ["First copy", "Second copy", "Other tab", "QAOA on Max-Cut"])
    await expect(course.link(title)).toBeVisible();
});

test("a file that Notepad saved in UTF-16 opens, and a picture is refused", async ({ course, lab, page }) => {
  await course.open("?course");
  await openFile(page, readFileSync("web/public/touch-icon.png"));
  await expect(lab.alert).toContainText("not plain text");
  await openFile(page, Buffer.from(`\ufeff${LESSON.replaceAll("\n", "\r\n")}`, "utf16le"));
  await finish(course);
});

test("where storage is full, the page says that a lesson will not be kept", async ({ course, page }) => {
  await refuseStorage(page);
  await course.open("?course");
  await openFile(page, Buffer.from(LESSON));
  await expect(page.locator(".warning")).toContainText("not storing the lesson");
  await course.press("Menu");
  await course.link("Edit").click();
  await expect(page.locator(".warning")).toContainText("Press “Save file”");
  expect(await course.download("Save file")).toBe(LESSON);
});

test("a hostile lesson runs nothing, fetches nothing and cannot reach D-Wave", async ({ course, lab, page }) => {
  const hostile = `# <b>T</b>\n## <i>S</i>\n\`\`\`lab\ntiny-3 solver=dwave\n\`\`\`
<script>window.hit = 1</script>\n\n<img src="bait" onerror="window.hit = 1">\n\n![cat](bait) [go](javascript:window.hit=1)`;
  await course.open("?course");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await openFile(page, Buffer.from(hostile));
  await course.isAt("<i>S</i>");
  await expect(page.locator(".telling")).toContainText("<script>window.hit = 1</script>");
  await expect(lab.alert).toContainText("cannot run on D-Wave");
  await expect(page.locator(".lesson :is(script, img, a, i)")).toHaveCount(0);
  expect(await page.evaluate(() => window.hit)).toBeUndefined();
  expect(requests.filter((address) => /bait|api\//.test(address))).toEqual([]);
});

test("a lesson of the first release plays through", async ({ course, page }) => {
  await course.open("?course");
  await openFile(page, readFileSync("tests/formats/lessons-1/5-annealing.md"));
  for (let step = 1; step <= 7; step++) {
    await page.getByLabel("Your prediction").fill(`guess ${step}`);
    await course.press("Show me");
    await expect(course.answer).toContainText(`You predicted: guess ${step}`);
    await expect(course.stage).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.locator(".onward").click();
    await expect(course.answer).toHaveCount(0);
  }
  await expect(page.locator(".badge")).toHaveText("7 of 7 answered");
});

test("serve --course lists a folder, and an edit shows on reloading", async ({ course, page }, info) => {
  const folder = info.outputPath("course");
  mkdirSync(folder);
  writeFileSync(`${folder}/week 1.md`, LESSON);
  writeFileSync(`${folder}/key.csv`, "secret");
  const options = ["--port", "0", "--site", SITE_FOLDER, "--dwave-endpoint", process.env.STAND_IN];
  const server = await start(BINARY, ["serve", "--course", folder, ...options]);
  try {
    await course.open("?course", server.address);
    await expect(page.locator("h2").first()).toHaveText("Your course");
    await course.link("One marked state").click();
    await finish(course);
    writeFileSync(`${folder}/week 1.md`, LESSON.replace("## The oracle", "## Renamed"));
    await page.reload();
    await course.isAt("Renamed");
    for (const path of ["key.csv", "..%2Fcourse%2Fweek%201.md"]) {
      expect((await page.request.get(`${server.address}course/${path}`)).status()).toBe(404);
    }
  } finally {
    server.stop();
  }
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a course beside a static site is fresh online, and stored for offline", async ({ course, page }) => {
    const host = await staticHost();
    host.files.set("course/index.md", "# Spring term\n\n- [First](first.md)\n");
    host.files.set("course/first.md", LESSON.replace("## The oracle", "## Draft"));
    await page.goto(host.address);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.files.set("course/first.md", LESSON);
    await course.open("?lesson=course/first", host.address);
    await course.isAt("The oracle");
    host.stop();
    await course.open("?course", host.address);
    await expect(page.locator("h2").first()).toHaveText("Spring term");
    await course.link("One marked state").click();
    await finish(course);
  });
});
