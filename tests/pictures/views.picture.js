// Every view at three sizes, light and dark.
import { test } from "../browser/lab.js";
import { openScene, SCENES } from "../browser/scenes.js";

const DEVICES = {
  phone: { viewport: { width: 390, height: 664 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  laptop: { viewport: { width: 1366, height: 700 } },
  projector: { viewport: { width: 1280, height: 720 } },
};

for (const [size, device] of Object.entries(DEVICES)) {
  test.describe(size, () => {
    test.use(device);

    for (const scene of SCENES) {
      test(scene.name, async ({ page }) => {
        await openScene(page, scene, { isProjected: size === "projector" });
        for (const colorScheme of ["light", "dark"]) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({ path: `target/screenshots/${size}-${colorScheme}/${scene.name}.png` });
        }
      });
    }
  });
}
