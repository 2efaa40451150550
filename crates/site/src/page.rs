//! The two builds of the site: the one that is shipped, and a quick one.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::shell::{CHECK_THE_NETWORK, FIX_THE_CODE, announce, run};
use crate::{Tools, hash_extras};

impl Tools {
    /// Builds the shipped site into `site`, with Cargo's files in `scratch`.
    pub fn build_site(&self, site: &Path, scratch: &Path) -> Result<()> {
        announce("Compiling the page, then shrinking it with LTO and wasm-opt", "3 minutes");
        // An offline Trunk keeps Cargo offline too.
        run(&mut self.command("cargo", "fetch --locked --quiet"), CHECK_THE_NETWORK)?;
        // Trunk downloads wasm-opt unless it is there already.
        let offline = if self.has("wasm-opt") { "--offline" } else { "" };
        let mut build = self.command("trunk", &format!("build --release {offline} --dist"));
        build.arg(site).env("CARGO_TARGET_DIR", scratch);
        run(&mut build, "If wasm-opt could not be downloaded, install binaryen.")?;
        hash_extras(site)?;

        announce("Compressing the page with Brotli", "half a minute");
        let mut compress = self.command(
            "cargo",
            "run --quiet --package qpuzzle-site --bin precompress --features precompress \
             --profile tool --locked --",
        );
        run(compress.arg(site).env("CARGO_TARGET_DIR", scratch), FIX_THE_CODE)
    }

    pub fn build_quick_site(&self, site: &Path) -> Result<()> {
        run(&mut self.quick_trunk("build", site), FIX_THE_CODE)?;
        hash_extras(site)
    }

    /// A Trunk command, such as `build` or `serve`, that puts the quick site into `site`.
    /// [`hash_extras`] must follow each of its builds.
    pub fn quick_trunk(&self, action: &str, site: &Path) -> Command {
        announce("Compiling the quick page", "2 minutes");
        let mut trunk = self.command("trunk", &format!("{action} --skip-version-check --dist"));
        trunk.arg(site);
        trunk
    }
}
