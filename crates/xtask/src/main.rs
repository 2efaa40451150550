//! `cargo xtask`: one command for each thing that a developer does.

mod checks;
mod package;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use xtask::shell::{command, root, run};
use xtask::wasm::Tools;

const USAGE: &str = "\
cargo xtask serve [OPTIONS]   build the app and serve it; options go to `qpuzzle serve`
cargo xtask test              run every check and test
cargo xtask build             build the static site into dist/ and the CLI into target/release/
cargo xtask bench [NAME...]   measure qpuzzle against its peers
cargo xtask package           make the release archives in target/package/
Each installs the tools that it lacks into the user's cache folder.";
const FIX_THE_CODE: &str = "See the messages above.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match perform(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("\n{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(arguments: &[String]) -> Result<()> {
    match arguments.split_first().map(|(task, rest)| (task.as_str(), rest)) {
        Some(("serve", options)) => {
            let binary = build(&Tools::installed()?)?;
            run(
                command(binary, "serve --site dist").args(options),
                "If the port is taken, add --port 8081.",
            )
        }
        Some(("build", [])) => build(&Tools::installed()?).map(drop),
        Some(("test", [])) => checks::test(&Tools::installed()?),
        Some(("bench", names)) => checks::bench(&Tools::installed()?, names),
        Some(("package", [])) => package::make(&Tools::installed()?),
        _ => bail!(USAGE),
    }
}

/// Builds the site and the CLI, and returns the CLI's path.
fn build(tools: &Tools) -> Result<PathBuf> {
    build_site(tools)?;
    run(&mut command("cargo", "build --release --locked --target-dir target"), FIX_THE_CODE)?;
    Ok(binary())
}

fn build_site(tools: &Tools) -> Result<()> {
    tools.build_site(&root().join("dist"), &root().join("target/wasm"))
}

fn binary() -> PathBuf {
    root().join(format!("target/release/qpuzzle{}", std::env::consts::EXE_SUFFIX))
}
