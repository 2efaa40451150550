//! Running other programs, with advice when they fail.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail};

pub const FIX_THE_CODE: &str = "See the messages above.";
pub const CHECK_THE_NETWORK: &str = "Check the network and try again.";

/// A command that takes this long has its time printed.
const NOTABLE_SECONDS: u64 = 5;

/// The workspace's folder.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .map(Path::to_path_buf)
        .unwrap_or_default()
}

/// Where installed tools are kept.
pub fn cache() -> Result<PathBuf> {
    let chosen = std::env::var_os("QPUZZLE_CACHE").map(PathBuf::from);
    chosen
        .or(dirs::cache_dir().map(|cache| cache.join("qpuzzle")))
        .context("No cache folder was found. Set QPUZZLE_CACHE to one.")
}

/// A command that runs in the workspace's root.
pub fn command(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    // On Windows, `npm` is a script that only a search of PATH finds.
    let mut command =
        Command::new(which::which(&program).unwrap_or_else(|_| program.as_ref().into()));
    command.args(arguments.split_whitespace()).current_dir(root());
    // Cargo sets these for xtask itself. Passed on, they make build scripts run again.
    let own = std::env::vars_os()
        .map(|(name, _)| name)
        .filter(|name| name.to_string_lossy().starts_with("CARGO_PKG_"));
    for name in own.chain(["CARGO_MANIFEST_DIR".into()]) {
        command.env_remove(name);
    }
    command
}

/// Says what the user is about to wait for, and how long that takes when nothing is built yet.
pub fn announce(stage: &str, wait: &str) {
    eprintln!("\n==> {stage}\n    The first time, this takes about {wait} on two cores.");
}

pub fn run(command: &mut Command, advice: &str) -> Result<()> {
    let words =
        [command.get_program()].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy);
    let line = words.collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let start = Instant::now();
    let status = command.status();
    let seconds = start.elapsed().as_secs();
    if seconds >= NOTABLE_SECONDS {
        eprintln!("`{line}` took {seconds} s.");
    }
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => bail!("`{line}` failed. {advice}"),
        Err(error) => bail!("`{line}` could not start ({error}). {advice}"),
    }
}

/// What a command prints, if it runs and succeeds.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}
