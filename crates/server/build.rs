//! Chooses the copy of the page that is built into the binary.
//!
//! That is the folder in `QPUZZLE_SITE`, or under `cargo install --git` a fresh build if the wasm
//! tools are there. Otherwise there is none, and `serve` looks for `dist/` when it starts.

use std::path::{Path, PathBuf};

use qpuzzle_site::Tools;

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-env-changed=QPUZZLE_SITE");
    let site = match std::env::var_os("QPUZZLE_SITE") {
        Some(site) => {
            println!("cargo::rerun-if-changed={}", site.display());
            site.into()
        }
        None => own_site()?,
    };
    std::fs::create_dir_all(&site)?;
    println!("cargo::rustc-env=QPUZZLE_BUILT_IN_SITE={}", site.display());
    Ok(())
}

fn own_site() -> anyhow::Result<PathBuf> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let site = out.join("site");
    std::fs::create_dir_all(&site)?;
    // Cargo leaves this file in its own checkouts of git dependencies.
    if qpuzzle_site::shell::root().join(".cargo-ok").exists() {
        build_or_warn(&site, &out.join("wasm"));
    }
    Ok(site)
}

fn build_or_warn(site: &Path, scratch: &Path) {
    let Some(tools) = Tools::present().ok().filter(Tools::is_complete) else {
        println!(
            "cargo::warning=No wasm tools, so the page is left out. \
             `qpuzzle serve` says how to get it."
        );
        return;
    };
    if let Err(error) = tools.build_site(site, scratch) {
        println!("cargo::warning=The page was left out: {error}");
    }
}
