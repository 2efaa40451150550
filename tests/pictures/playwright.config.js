// `cargo xtask screenshots` runs these files as if they were tests, to have the same servers and browser.
import tests from "../playwright.config.js";

export default {
  ...tests,
  testDir: ".",
  testMatch: "*.picture.js",
  outputDir: "../test-results",
  globalSetup: "../browser/servers.js",
  reporter: "dot",
};
