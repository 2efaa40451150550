//! `cargo xtask`: one command for each thing that a developer does.

mod bench;
mod browser;
mod build;
mod checks;
mod dev;
mod package;
mod packages;
mod stamp;

use std::process::ExitCode;

use anyhow::{Result, bail};
use qpuzzle_site::shell::{command, run};

const USAGE: &str = "\
cargo xtask serve [OPTIONS]     build the app and serve it; options go to `qpuzzle serve`
cargo xtask dev [OPTIONS]       serve a quick page that follows each edit; options go to Trunk
cargo xtask test                run every check and test
cargo xtask test --quick        run the checks and tests that take little time
cargo xtask browser [OPTIONS]   run browser tests on the quick page; options go to Playwright
cargo xtask screenshots [NAME]  picture every view, and renew the opening picture and the manual's
cargo xtask build               build the static site into dist/ and the CLI into target/release/
cargo xtask bench [NAME...]     measure qpuzzle against its peers
cargo xtask package             make the release archives in target/package/
Each installs the tools that it lacks into the user's cache folder.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match perform(&words) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("\n{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(words: &[&str]) -> Result<()> {
    match words {
        ["serve", options @ ..] => serve(options),
        ["dev", options @ ..] => dev::serve(options),
        [dev::HOOK] => dev::finish_build(),
        ["test"] => checks::all(),
        ["test", "--quick"] => checks::quick(),
        ["browser", options @ ..] => browser::test_quick_page(options),
        ["screenshots", names @ ..] => browser::take_pictures(names),
        ["build"] => build::release(),
        ["bench", names @ ..] => bench::measure(names),
        ["package"] => package::make(),
        _ => bail!(USAGE),
    }
}

fn serve(options: &[&str]) -> Result<()> {
    build::page_and_cli(build::site, build::server)?;
    let mut server = command(build::quick_binary(), "serve --site dist");
    run(server.args(options), "If the port is taken, add --port 8081.")
}
