//! Chooses the copy of the page that is built into the binary.
//!
//! That is the folder in `QPUZZLE_SITE`, or under `cargo install --git` a fresh build if the wasm
//! tools are there. Otherwise there is none, and `serve` looks for `dist/` when it starts.

use std::path::PathBuf;

use xtask::wasm::Tools;

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-env-changed=QPUZZLE_SITE");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let site = match std::env::var_os("QPUZZLE_SITE") {
        Some(site) => {
            println!("cargo::rerun-if-changed={}", site.display());
            site.into()
        }
        None => out.join("site"),
    };
    std::fs::create_dir_all(&site)?;
    // Cargo leaves this file in its own checkouts of git dependencies.
    if site.starts_with(&out) && xtask::shell::root().join(".cargo-ok").exists() {
        let tools = Tools::present().ok().filter(Tools::is_complete);
        match tools.map(|tools| tools.build_site(&site, &out.join("wasm"))) {
            Some(Ok(())) => {}
            Some(Err(error)) => println!("cargo::warning=The page was left out: {error}"),
            None => println!(
                "cargo::warning=No wasm tools, so the page is left out. `qpuzzle serve` says how to get it."
            ),
        }
    }
    println!("cargo::rustc-env=QPUZZLE_BUILT_IN_SITE={}", site.display());
    Ok(())
}
