//! The tools that build the page: Rust's wasm target, Trunk and wasm-bindgen.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{cache, command, output, root, run};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge has a wasm target only for its own compiler of the same version.
const CONDA_PACKAGES: &str =
    "rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 trunk=0.21 binaryen";
const CONDA_FOLDER: &str = "wasm-toolchain";

pub struct Tools {
    /// Searched before the user's PATH.
    folders: Vec<PathBuf>,
    bindgen_version: String,
}

impl Tools {
    /// The tools on PATH and in the cache, whether or not they are complete.
    pub fn present() -> Result<Self> {
        let lock = std::fs::read_to_string(root().join("Cargo.lock"))?.replace('\r', "");
        let entry = lock
            .split("name = \"wasm-bindgen\"\nversion = \"")
            .nth(1)
            .and_then(|rest| rest.split('"').next());
        let bindgen_version = entry.context("Cargo.lock does not list wasm-bindgen.")?.to_owned();
        let folders = vec![
            cache()?.join(format!("wasm-bindgen-{bindgen_version}/bin")),
            cache()?.join("trunk/bin"),
        ];
        let mut tools = Self { folders, bindgen_version };
        if !(tools.has_target() && tools.has("trunk")) {
            let conda = cache()?.join(CONDA_FOLDER);
            tools.folders.extend([conda.join("bin"), conda.join("Library/bin")]);
        }
        Ok(tools)
    }

    /// Installs whatever is missing.
    pub fn installed() -> Result<Self> {
        let (tools, cache) = (Self::present()?, cache()?);
        if !(tools.has_target() && tools.has("trunk")) && which::which("micromamba").is_ok() {
            eprintln!(
                "Installing Rust's wasm target, Trunk and wasm-opt from conda-forge into {}",
                cache.display()
            );
            let mut create =
                command("micromamba", &format!("create -y -q -c conda-forge {CONDA_PACKAGES} -p"));
            run(
                create.arg(cache.join(CONDA_FOLDER)),
                "Check the network, or take micromamba off PATH to use rustup.",
            )?;
        }
        if !tools.has_target() {
            eprintln!("Installing Rust's wasm target with rustup");
            let advice = "Install rustup (https://rustup.rs) or micromamba, check the network, and try again.";
            run(&mut command("rustup", &format!("target add {TARGET}")), advice)?;
        }
        let install = |name: &str, what: &str, folder: &str| {
            eprintln!(
                "Installing {name} into {}. This takes a few minutes, once.",
                cache.display()
            );
            let advice = format!(
                "Check the network and that a C compiler is installed, or put {name} on PATH yourself."
            );
            run(
                command("cargo", &format!("install {what} --root")).arg(cache.join(folder)),
                &advice,
            )
        };
        if !tools.has("trunk") {
            install("Trunk", "trunk@0.21.14 --locked", "trunk")?;
        }
        if !tools.has_bindgen() {
            let version = &tools.bindgen_version;
            let what = format!("wasm-bindgen-cli@{version} --bin wasm-bindgen");
            install(&format!("wasm-bindgen {version}"), &what, &format!("wasm-bindgen-{version}"))?;
        }
        ensure!(
            tools.is_complete(),
            "The wasm tools still do not work. Delete {} and try again.",
            cache.display()
        );
        Ok(tools)
    }

    pub fn is_complete(&self) -> bool {
        self.has_target() && self.has("trunk") && self.has_bindgen()
    }

    /// A command that sees these tools first.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let own = std::env::var_os("PATH").unwrap_or_default();
        let path =
            std::env::join_paths(self.folders.iter().cloned().chain(std::env::split_paths(&own)))
                .unwrap_or(own);
        let mut command = command(
            which::which_in(program, Some(&path), root()).unwrap_or_else(|_| program.into()),
            arguments,
        );
        // This compiler may differ from the native one, so it gets its own folder, and none of the
        // settings that a calling Cargo has made for the native build.
        command.env("PATH", path).env("CARGO_TARGET_DIR", root().join("target/wasm"));
        for name in [
            "CARGO",
            "RUSTC",
            "RUSTFLAGS",
            "CARGO_ENCODED_RUSTFLAGS",
            "RUSTC_WORKSPACE_WRAPPER",
            "LD_LIBRARY_PATH",
            "NO_COLOR",
        ] {
            command.env_remove(name);
        }
        command
    }

    fn has(&self, program: &str) -> bool {
        output(&mut self.command(program, "--version")).is_some()
    }

    fn has_target(&self) -> bool {
        let folder =
            output(&mut self.command("rustc", &format!("--print target-libdir --target {TARGET}")));
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    }

    fn has_bindgen(&self) -> bool {
        output(&mut self.command("wasm-bindgen", "--version"))
            .is_some_and(|line| line.split(' ').any(|word| word == self.bindgen_version))
    }

    /// Builds the static site into `site`, with Cargo's files in `scratch`.
    pub fn build_site(&self, site: &Path, scratch: &Path) -> Result<()> {
        run(&mut self.command("cargo", "fetch --locked --quiet"), "Check the network.")?;
        // Trunk downloads wasm-opt unless it is there already.
        let offline = if self.has("wasm-opt") { "--offline" } else { "" };
        let mut build = self.command("trunk", &format!("build --release {offline} --dist"));
        run(
            build.arg(site).env("CARGO_TARGET_DIR", scratch),
            "If wasm-opt could not be downloaded, install binaryen.",
        )?;
        add_brotli_copies(site)
    }
}

/// The best Brotli takes seconds, so it is done here and not each time a server starts.
fn add_brotli_copies(site: &Path) -> Result<()> {
    for entry in std::fs::read_dir(site)?.collect::<Result<Vec<_>, _>>()? {
        if entry.path().is_file() {
            let mut copy = File::create(site.join(format!("{}.br", entry.file_name().display())))?;
            std::io::copy(
                &mut brotli::CompressorReader::new(File::open(entry.path())?, 4096, 11, 22),
                &mut copy,
            )?;
        }
    }
    Ok(())
}
