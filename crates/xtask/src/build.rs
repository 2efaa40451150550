//! Building the site and the CLI, as they are shipped or quickly.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::Result;
use qpuzzle_site::Tools;
use qpuzzle_site::shell::{FIX_THE_CODE, announce, command, root, run};

use crate::stamp::{fingerprint, unless_current};

/// With the features of the whole workspace, it shares its libraries with the Rust tests.
const QUICK_CLI: &str = "build --workspace --bin qpuzzle --quiet --locked --target-dir target";

const SITE: &str = "dist";
/// Everything in the workspace that the site is built from.
const SITE_SOURCES: [&str; 7] =
    [".cargo", "Cargo.lock", "Cargo.toml", "Trunk.toml", "crates", "index.html", "web"];

pub fn site_folder() -> PathBuf {
    root().join(SITE)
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
    page_and_cli(site, cli)
}

/// Trunk would run wasm-opt again even if nothing had changed, which with Brotli takes over a minute.
pub fn site() -> Result<()> {
    let tools = Tools::installed()?;
    let scratch = Tools::target_folder();
    // These are read first, so that an edit during the build calls for another.
    let sources = fingerprint(&SITE_SOURCES)?;
    let versions = tools.versions();
    let overrides = build_variables();
    let state = || Ok(format!("{versions}\n{overrides}\n{sources}\n{}", fingerprint(&[SITE])?));
    unless_current(&scratch.join("site-stamp"), state, || {
        tools.build_site(&site_folder(), &scratch)
    })
}

/// The variables of the environment that override Cargo's profiles or Trunk's settings.
fn build_variables() -> String {
    let all =
        std::env::vars_os().map(|(name, value)| format!("{}={}", name.display(), value.display()));
    let is_override = |it: &String| it.starts_with("CARGO_PROFILE_") || it.starts_with("TRUNK_");
    all.filter(is_override).collect::<Vec<_>>().join("\n")
}

pub fn quick_site() -> Result<()> {
    Tools::installed()?.build_quick_site(&quick_site_folder())
}

fn cli() -> Result<()> {
    announce("Compiling the optimised command line, beside the page", "3 minutes");
    run(&mut command("cargo", "build --release --quiet --locked --target-dir target"), FIX_THE_CODE)
}

pub fn quick_cli() -> Result<()> {
    announce("Compiling the command line, beside the page", "2 minutes");
    run(&mut command("cargo", QUICK_CLI), FIX_THE_CODE)
}

/// The quick CLI with unoptimised solvers, which serving never calls.
pub fn server() -> Result<()> {
    announce("Compiling the server, beside the page", "2 minutes");
    run(command("cargo", QUICK_CLI).env("CARGO_PROFILE_DEV_OPT_LEVEL", "0"), FIX_THE_CODE)
}

pub fn page_and_cli(page: fn() -> Result<()>, cli: fn() -> Result<()>) -> Result<()> {
    side_by_side(page, "the command line to compile", cli)
}

/// Does two things at once, since downloads and the end of a build leave cores idle.
pub fn side_by_side(
    first: impl FnOnce() -> Result<()>,
    second_name: &str,
    second: impl FnOnce() -> Result<()> + Send,
) -> Result<()> {
    std::thread::scope(|scope| {
        let thread = scope.spawn(second);
        let outcome = first();
        if !thread.is_finished() {
            eprintln!("\n==> Waiting for {second_name}");
        }
        outcome.and(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
