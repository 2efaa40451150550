//! The Python and Node packages that the tests and benchmarks need.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use qpuzzle_site::shell::{CHECK_THE_NETWORK, announce, cache, command, root, run};

use crate::stamp::{fingerprint, unless_current};

pub fn install_for_tests() -> Result<()> {
    install_python_packages()?;
    install_node_packages("tests", "the browser drivers, axe-core and the JavaScript linters")
}

pub fn install_for_benchmarks() -> Result<()> {
    install_for_tests()?;
    unless_installed("bench/requirements.txt", &python_folder()?.join("installed-peers"), || {
        announce("Installing QuTiP, Qulacs and MQT DDSIM", "half a minute");
        // The tests' list is a constraint, so that no peer moves a version that they rely on.
        let install = "-m pip install -q -r bench/requirements.txt -c tests/requirements.txt";
        run(&mut command(python()?, install), CHECK_THE_NETWORK)
    })?;
    install_node_packages("bench", "qsharp-lang")
}

pub fn system_python() -> Result<PathBuf> {
    which::which("python3").or(which::which("python")).context("Install Python 3.11 or later.")
}

/// The interpreter of the virtual environment that holds Qiskit and Ocean.
pub fn python() -> Result<PathBuf> {
    let program = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
    Ok(python_folder()?.join(program))
}

/// A program from tests/package.json. Like any command, it runs in the workspace's root.
pub fn node_tool(line: &str) -> Command {
    command("npx", &format!("--prefix tests --no-install {line}"))
}

fn python_folder() -> Result<PathBuf> {
    Ok(cache()?.join("python"))
}

fn install_python_packages() -> Result<()> {
    let folder = python_folder()?;
    unless_installed("tests/requirements.txt", &folder.join("installed"), || {
        announce("Installing Qiskit, Ocean, the other tools and the Python linters", "two minutes");
        let mut create = command(system_python()?, "-m venv");
        run(create.arg(&folder), "On Debian and Ubuntu, install python3-venv.")?;
        let install = "-m pip install -q -r tests/requirements.txt";
        run(&mut command(python()?, install), CHECK_THE_NETWORK)
    })
}

fn install_node_packages(folder: &str, what: &str) -> Result<()> {
    let stamp = root().join(folder).join("node_modules/.installed");
    unless_installed(&format!("{folder}/package-lock.json"), &stamp, || {
        announce(&format!("Installing {what} into {folder}/node_modules"), "15 seconds");
        run(
            command("npm", "ci --no-audit --no-fund").current_dir(root().join(folder)),
            "Install Node 20 or later, and check the network.",
        )
    })
}

/// Runs `install` unless it has already succeeded for the present contents of `list`.
fn unless_installed(list: &str, stamp: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    unless_current(stamp, || fingerprint(&[list]), install)
}
