//! The tests and benchmarks, and the Python and Node packages that they need.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xtask::shell::{cache, command, root, run};
use xtask::wasm::{TARGET, Tools};

use crate::{FIX_THE_CODE, build};

const NETWORK: &str = "Check the network and try again.";

const BROWSER_TOOLS: &str = "the browser drivers, axe-core and the JavaScript linters";

pub fn test(tools: &Tools) -> Result<()> {
    let python = python()?;
    node_packages("tests", BROWSER_TOOLS)?;
    let steps = [
        command("cargo", "fmt --all --check"),
        command("cargo", "fmt --check --manifest-path fuzz/Cargo.toml"),
        command("cargo", "clippy --workspace --all-targets --locked -- -D warnings"),
        tools.command(
            "cargo",
            &format!("clippy --package qpuzzle-web --target {TARGET} --locked -- -D warnings"),
        ),
        command(&python, "-m ruff format --no-cache --check ."),
        command(&python, "-m ruff check --no-cache ."),
        command(&python, "-m mypy --config-file bench/pyproject.toml"),
        command(
            "npx",
            "--prefix tests --no-install biome ci --config-path tests/biome-settings.json --error-on-warnings",
        ),
        command("npx", "--prefix tests --no-install tsc -p web"),
        command("npx", "--prefix tests --no-install tsc -p web/tsconfig.worker.json"),
        command("cargo", "test --workspace --locked"),
    ];
    steps.into_iter().try_for_each(|mut step| run(&mut step, FIX_THE_CODE))?;
    build(tools)?;
    run(&mut command(&python, "-m pytest -q tests/python"), FIX_THE_CODE)?;
    run(
        &mut with_browser(
            command("npx", "--prefix tests --no-install playwright test -c tests"),
            &python,
        )?,
        FIX_THE_CODE,
    )
}

pub fn bench(tools: &Tools, names: &[String]) -> Result<()> {
    let python = python()?;
    node_packages("tests", BROWSER_TOOLS)?;
    node_packages("bench", "qsharp-lang")?;
    build(tools)?;
    run(
        &mut command(
            "cargo",
            "build --release --locked --target-dir target --package qpuzzle-anneal --examples",
        ),
        FIX_THE_CODE,
    )?;
    run(with_browser(command(&python, "-m bench"), &python)?.args(names), FIX_THE_CODE)
}

/// Runs `install` unless it has already succeeded for the present contents of `list`.
fn unless_current(list: &str, stamp: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    std::fs::read(root().join(list))?.hash(&mut hasher);
    let fingerprint = hasher.finish().to_string();
    if std::fs::read_to_string(stamp).is_ok_and(|done| done == fingerprint) {
        return Ok(());
    }
    install()?;
    Ok(std::fs::write(stamp, fingerprint)?)
}

/// The interpreter of a virtual environment that holds Qiskit and Ocean.
fn python() -> Result<PathBuf> {
    let folder = cache()?.join("python");
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    unless_current("tests/requirements.txt", &folder.join("installed"), || {
        eprintln!("Installing Qiskit, Ocean and the Python linters into {}", folder.display());
        let system = which::which("python3")
            .or(which::which("python"))
            .context("Install Python 3.11 or later.")?;
        run(
            command(system, "-m venv").arg(&folder),
            "On Debian and Ubuntu, install python3-venv.",
        )?;
        run(&mut command(&python, "-m pip install -q -r tests/requirements.txt"), NETWORK)
    })?;
    Ok(python)
}

fn node_packages(folder: &str, what: &str) -> Result<()> {
    let modules = root().join(folder).join("node_modules");
    unless_current(&format!("{folder}/package-lock.json"), &modules.join(".installed"), || {
        eprintln!("Installing {what} into {}", modules.display());
        run(
            command("npm", "ci --no-audit --no-fund").current_dir(root().join(folder)),
            "Install Node 20 or later, and check the network.",
        )
    })
}

/// Tells a command which Python and which Chromium to use.
fn with_browser(mut step: Command, python: &Path) -> Result<Command> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let chosen = std::env::var_os("CHROMIUM").map(PathBuf::from);
    if let Some(browser) = chosen.or_else(|| names.iter().find_map(|name| which::which(name).ok()))
    {
        step.env("CHROMIUM", browser);
    } else {
        eprintln!("No Chromium is on PATH. Installing Playwright's own into its cache folder");
        run(
            &mut command("npx", "--prefix tests --no-install playwright install chromium"),
            "Install Chromium, or set CHROMIUM to its path.",
        )?;
    }
    step.env("QPUZZLE_PYTHON", python);
    Ok(step)
}
