//! Building the site and the CLI, as they are shipped or quickly.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::Result;
use qpuzzle_site::Tools;
use qpuzzle_site::shell::{FIX_THE_CODE, announce, command, root, run};

pub fn site_folder() -> PathBuf {
    root().join("dist")
}

pub fn quick_site_folder() -> PathBuf {
    root().join("target/quick-site")
}

pub fn binary() -> PathBuf {
    root().join(format!("target/release/qpuzzle{EXE_SUFFIX}"))
}

pub fn quick_binary() -> PathBuf {
    root().join(format!("target/debug/qpuzzle{EXE_SUFFIX}"))
}

/// Builds the site and the CLI as they are shipped.
pub fn release() -> Result<()> {
    side_by_side(site, cli)
}

pub fn site() -> Result<()> {
    Tools::installed()?.build_site(&site_folder(), &root().join("target/wasm"))
}

pub fn quick_site() -> Result<()> {
    run(&mut Tools::installed()?.quick_trunk("build", &quick_site_folder())?, FIX_THE_CODE)
}

fn cli() -> Result<()> {
    announce("Compiling the optimised command line, beside the page", "3 minutes");
    run(&mut command("cargo", "build --release --quiet --locked --target-dir target"), FIX_THE_CODE)
}

pub fn quick_cli() -> Result<()> {
    announce("Compiling the command line and its server, beside the page", "2 minutes");
    // With the features of the whole workspace, it shares its libraries with the Rust tests.
    let build = "build --workspace --bin qpuzzle --quiet --locked --target-dir target";
    run(&mut command("cargo", build), FIX_THE_CODE)
}

/// Does two things at once, since downloads and the end of a build leave cores idle.
pub fn side_by_side(
    first: impl FnOnce() -> Result<()>,
    second: impl FnOnce() -> Result<()> + Send,
) -> Result<()> {
    std::thread::scope(|scope| {
        let thread = scope.spawn(second);
        let outcome = first();
        outcome.and(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
