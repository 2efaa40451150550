//! As much of the `wasm-bindgen` command as Trunk uses, on the same library.
//!
//! The makers' package also holds a test runner with an HTTP server and a TLS client, and so takes
//! minutes to compile.

use anyhow::{Context, Result, bail, ensure};
use lexopt::Arg::{Long, Value};
use lexopt::ValueExt;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut bindgen = Bindgen::new();
    // The library's defaults differ from the command's.
    bindgen.typescript(true).omit_default_module_path(false);
    let mut folder = None;
    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("version") => {
                println!("wasm-bindgen {}", wasm_bindgen_shared::version());
                return Ok(());
            }
            Long("target") => {
                ensure!(arguments.value()? == "web", "Only --target=web is supported.");
                bindgen.web(true)?;
            }
            Long("out-dir") => folder = Some(arguments.value()?),
            Long("out-name") => {
                bindgen.out_name(&arguments.value()?.string()?);
            }
            Long("no-typescript") => {
                bindgen.typescript(false);
            }
            Value(module) => {
                bindgen.input_path(module);
            }
            other => bail!("{}. Add it to {}.", other.unexpected(), file!()),
        }
    }
    bindgen.generate(folder.context("--out-dir is missing.")?)
}
