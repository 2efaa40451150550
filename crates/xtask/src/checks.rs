//! The two lists of checks: all of them, and the quick ones.

use std::process::Command;

use anyhow::Result;
use qpuzzle_site::shell::{FIX_THE_CODE, command, run};
use qpuzzle_site::{TARGET, Tools};

use crate::packages::{self, node_tool, python};
use crate::{browser, build};

/// In the titles of two browser tests, which solve a Sudoku and a tiling.
const SMOKE_TESTS: &str = "is typed in";

const LEFT_OUT: &str = "\
The quick checks passed. `cargo xtask test` also runs what they left out:
  - mypy, and Clippy on the page as wasm and on the site's two build tools;
  - the release builds of the page and the CLI, and the page's size budget;
  - the Python tests of the CLI and the server, and the checks against Qiskit and Ocean;
  - the rest of the browser tests, in Chromium and Firefox.";

pub fn all() -> Result<()> {
    build::side_by_side(lint_rust, "the Python and Node packages", packages::install_for_tests)?;
    lint_scripts_and_styles()?;
    lint_slowly()?;
    test_rust()?;
    build::release()?;
    run(&mut command(python()?, "-m pytest -q -n 2 tests/python"), FIX_THE_CODE)?;
    browser::test_release()
}

pub fn quick() -> Result<()> {
    packages::install_for_tests()?;
    lint_scripts_and_styles()?;
    lint_rust()?;
    test_rust()?;
    browser::test_quick_page(&["--grep", SMOKE_TESTS])?;
    eprintln!("\n{LEFT_OUT}");
    Ok(())
}

fn lint_rust() -> Result<()> {
    run_each([
        command("cargo", "fmt --all --check"),
        command("cargo", "fmt --check --manifest-path fuzz/Cargo.toml"),
        clippy(command("cargo", "clippy --workspace --all-targets")),
    ])
}

fn lint_scripts_and_styles() -> Result<()> {
    run_each([
        command(python()?, "-m ruff format --no-cache --check ."),
        command(python()?, "-m ruff check --no-cache ."),
        node_tool("biome ci --config-path tests/biome-settings.json --error-on-warnings"),
        node_tool("tsc -p web"),
        node_tool("tsc -p web/tsconfig.worker.json"),
    ])
}

/// Each profile here is the one that the code is built with, so that macros are compiled once.
fn lint_slowly() -> Result<()> {
    let tools = Tools::installed()?;
    let page = format!("clippy --package qpuzzle-web --target {TARGET} --profile web");
    let build_tools = "clippy --package qpuzzle-site --all-features --profile tool";
    run_each([
        command(python()?, "-m mypy --config-file bench/pyproject.toml"),
        clippy(tools.command("cargo", &page)),
        clippy(tools.command("cargo", build_tools)),
    ])
}

fn test_rust() -> Result<()> {
    run(&mut command("cargo", "test --workspace --locked"), FIX_THE_CODE)
}

fn clippy(mut step: Command) -> Command {
    step.args(["--locked", "--", "-D", "warnings"]);
    step
}

fn run_each(steps: impl IntoIterator<Item = Command>) -> Result<()> {
    steps.into_iter().try_for_each(|mut step| run(&mut step, FIX_THE_CODE))
}
