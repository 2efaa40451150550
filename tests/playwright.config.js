import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "browser",
  outputDir: "test-results",
  globalSetup: "./browser/servers.js",
  // The quick page is not built for size.
  grepInvert: process.env.QPUZZLE_TEST_SITE ? /KB is transferred/ : undefined,
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    // Storing the site takes a tenth of a test's time, so only the tests of offline use do it.
    serviceWorkers: "block",
    reducedMotion: "reduce",
    viewport: { width: 1366, height: 800 },
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
});
