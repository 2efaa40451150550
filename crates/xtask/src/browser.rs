//! Running the browser tests, and taking pictures of the page.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use qpuzzle_site::shell::{FIX_THE_CODE, run};

use crate::build;
use crate::packages::{self, node_tool};

/// tests/browser/servers.js reads these two.
const BINARY_VARIABLE: &str = "QPUZZLE_TEST_BINARY";
const SITE_VARIABLE: &str = "QPUZZLE_TEST_SITE";

/// The folders that hold Playwright's two configurations.
const TESTS: &str = "tests";
const PICTURES: &str = "tests/pictures";

/// Tests the site and the CLI that `build::release` has made.
pub fn test_release() -> Result<()> {
    run(playwright(TESTS)?.env_remove(BINARY_VARIABLE).env_remove(SITE_VARIABLE), FIX_THE_CODE)
}

pub fn test_quick_page(options: &[&str]) -> Result<()> {
    run(on_quick_page(TESTS)?.args(options), FIX_THE_CODE)
}

/// With names, it takes only the pictures whose size or name holds them all.
pub fn take_pictures(names: &[&str]) -> Result<()> {
    let filter: String = names.iter().map(|name| format!("(?=.*{name})")).collect();
    run(on_quick_page(PICTURES)?.arg(format!("--grep=^{filter}")), FIX_THE_CODE)?;
    eprintln!("The screenshots are in target/screenshots.");
    Ok(())
}

/// Builds the quick page for Playwright to drive. A CLI is built too, unless the user names one.
fn on_quick_page(configuration: &str) -> Result<Command> {
    packages::install_for_tests()?;
    let mut step = playwright(configuration)?;
    if std::env::var_os(BINARY_VARIABLE).is_some() {
        build::quick_site()?;
    } else {
        build::page_and_cli(build::quick_site, build::quick_cli)?;
        step.env(BINARY_VARIABLE, build::quick_binary());
    }
    step.env(SITE_VARIABLE, build::quick_site_folder());
    Ok(step)
}

fn playwright(configuration: &str) -> Result<Command> {
    with_browser(node_tool(&format!("playwright test --config {configuration}")))
}

/// Tells a command which Python and which Chromium to use.
pub fn with_browser(mut step: Command) -> Result<Command> {
    // The full browser builds its toolbar for every test, which about doubles their time.
    let names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
    let chosen = std::env::var_os("CHROMIUM").map(PathBuf::from);
    if let Some(browser) = chosen.or_else(|| names.iter().find_map(|name| which::which(name).ok()))
    {
        step.env("CHROMIUM", browser);
    } else {
        eprintln!("No Chromium is on PATH. Installing Playwright's own into its cache folder");
        run(
            &mut node_tool("playwright install chromium"),
            "Install Chromium, or set CHROMIUM to its path.",
        )?;
    }
    step.env("QPUZZLE_PYTHON", packages::python()?);
    Ok(step)
}
