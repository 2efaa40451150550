//! Finding the tools that build the page: Rust's wasm target, Trunk and wasm-bindgen.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{cache, command, output, root};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// What a calling Cargo sets for the native build, and what Trunk cannot parse.
const WITHHELD_VARIABLES: [&str; 7] = [
    "CARGO",
    "RUSTC",
    "RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTC_WORKSPACE_WRAPPER",
    "LD_LIBRARY_PATH",
    "NO_COLOR",
];

pub struct Tools {
    /// Searched before the user's PATH.
    folders: Vec<PathBuf>,
    pub(crate) homes: Homes,
    pub(crate) bindgen_version: String,
}

/// The folder in the cache that each tool is installed into.
pub(crate) struct Homes {
    pub bindgen: PathBuf,
    pub trunk: PathBuf,
    pub conda: PathBuf,
}

impl Tools {
    /// The tools on PATH and in the cache, whether or not they are complete.
    pub fn present() -> Result<Self> {
        let bindgen_version = locked_bindgen_version()?;
        let cache = cache()?;
        let homes = Homes {
            bindgen: cache.join(format!("wasm-bindgen-{bindgen_version}")),
            trunk: cache.join("trunk"),
            conda: cache.join("wasm-toolchain"),
        };
        let folders = vec![homes.bindgen.join("bin"), homes.trunk.join("bin")];
        let mut tools = Self { folders, homes, bindgen_version };
        if !tools.has_target_and_trunk() {
            let conda = &tools.homes.conda;
            tools.folders.extend([conda.join("bin"), conda.join("Library/bin")]);
        }
        Ok(tools)
    }

    pub fn is_complete(&self) -> bool {
        self.has_target_and_trunk() && self.has_bindgen()
    }

    /// Cargo's folder for these tools, whose compiler may differ from the native one.
    pub fn target_folder() -> PathBuf {
        root().join("target/wasm")
    }

    /// A command that sees these tools first.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let own = std::env::var_os("PATH").unwrap_or_default();
        let folders = self.folders.iter().cloned().chain(std::env::split_paths(&own));
        let path = std::env::join_paths(folders).unwrap_or(own);
        let found = which::which_in(program, Some(&path), root());
        let mut command = command(found.unwrap_or_else(|_| program.into()), arguments);
        command.env("PATH", path).env("CARGO_TARGET_DIR", Self::target_folder());
        for name in WITHHELD_VARIABLES {
            command.env_remove(name);
        }
        command
    }

    /// What the compiler, Trunk and wasm-opt each say that they are.
    pub fn versions(&self) -> String {
        let version = |program| output(&mut self.command(program, "--version")).unwrap_or_default();
        ["rustc", "trunk", "wasm-opt"].map(version).join("\n")
    }

    pub(crate) fn has(&self, program: &str) -> bool {
        output(&mut self.command(program, "--version")).is_some()
    }

    pub(crate) fn has_target(&self) -> bool {
        let question = format!("--print target-libdir --target {TARGET}");
        let folder = output(&mut self.command("rustc", &question));
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    }

    pub(crate) fn has_target_and_trunk(&self) -> bool {
        self.has_target() && self.has("trunk")
    }

    pub(crate) fn has_bindgen(&self) -> bool {
        output(&mut self.command("wasm-bindgen", "--version"))
            .is_some_and(|line| line.split(' ').any(|word| word == self.bindgen_version))
    }
}

fn locked_bindgen_version() -> Result<String> {
    let lock = std::fs::read_to_string(root().join("Cargo.lock"))?.replace('\r', "");
    let entry = lock.split("name = \"wasm-bindgen\"\nversion = \"").nth(1);
    let version = entry.and_then(|rest| rest.split('"').next());
    Ok(version.context("Cargo.lock does not list wasm-bindgen.")?.to_owned())
}
