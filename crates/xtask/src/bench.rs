//! Running the benchmarks.

use anyhow::Result;
use qpuzzle_site::shell::{FIX_THE_CODE, command, run};

use crate::browser::with_browser;
use crate::{build, packages};

pub fn measure(names: &[&str]) -> Result<()> {
    packages::install_for_benchmarks()?;
    build::release()?;
    let examples =
        "build --release --locked --target-dir target --package qpuzzle-anneal --examples";
    run(&mut command("cargo", examples), FIX_THE_CODE)?;
    run(with_browser(command(packages::python()?, "-m bench"))?.args(names), FIX_THE_CODE)
}
