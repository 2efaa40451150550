//! Installing the tools that are missing.

use std::env::consts::EXE_SUFFIX;

use anyhow::{Result, ensure};

use crate::shell::{CHECK_THE_NETWORK, announce, cache, command, run};
use crate::{TARGET, Tools};

/// conda-forge has a wasm target only for its own compiler of the same version. binaryen is pinned
/// because its wasm-opt decides the page's size, which has a budget.
const CONDA_PACKAGES: &str =
    "rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 trunk=0.21 binaryen=121";

impl Tools {
    /// The tools, after installing whatever is missing.
    pub fn installed() -> Result<Self> {
        let tools = Self::present()?;
        if !tools.has_target_and_trunk() && which::which("micromamba").is_ok() {
            tools.install_from_conda()?;
        }
        if !tools.has_target() {
            install_target()?;
        }
        if !tools.has("trunk") {
            tools.install_trunk()?;
        }
        if !tools.has_bindgen() {
            tools.install_bindgen()?;
        }
        ensure!(
            tools.is_complete(),
            "The wasm tools still do not work. Delete {} and try again.",
            cache()?.display()
        );
        Ok(tools)
    }

    fn install_from_conda(&self) -> Result<()> {
        announce("Downloading Rust's wasm target, Trunk and wasm-opt", "half a minute");
        let create = format!("create -y -q -c conda-forge {CONDA_PACKAGES} -p");
        run(
            command("micromamba", &create).arg(&self.homes.conda),
            "Check the network, or take micromamba off PATH to use rustup.",
        )
    }

    fn install_trunk(&self) -> Result<()> {
        announce("Compiling Trunk, which micromamba would download instead", "4 minutes");
        // Trunk mostly waits for other programs, so optimising it would only make this slower.
        let mut install = command("cargo", "install trunk@0.21.14 --locked --debug --root");
        install.arg(&self.homes.trunk).env("CARGO_PROFILE_DEV_DEBUG", "false");
        run(
            &mut install,
            "Check the network and that a C compiler is installed, or put Trunk on PATH yourself.",
        )
    }

    fn install_bindgen(&self) -> Result<()> {
        announce("Compiling wasm-bindgen", "a minute");
        let build = "build --package qpuzzle-site --bin bindgen --features bindgen \
                     --profile tool --locked";
        run(&mut self.command("cargo", build), CHECK_THE_NETWORK)?;
        // It gets its name only here, since rustc takes a crate of that name for an old library.
        let built = Self::target_folder().join(format!("tool/bindgen{EXE_SUFFIX}"));
        let folder = self.homes.bindgen.join("bin");
        std::fs::create_dir_all(&folder)?;
        std::fs::copy(built, folder.join(format!("wasm-bindgen{EXE_SUFFIX}")))?;
        Ok(())
    }
}

fn install_target() -> Result<()> {
    announce("Downloading Rust's wasm target with rustup", "10 seconds");
    run(
        &mut command("rustup", &format!("target add {TARGET}")),
        "Install rustup (https://rustup.rs) or micromamba, check the network, and try again.",
    )
}
