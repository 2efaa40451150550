//! The release archives: one self-contained binary, and the static site.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result};
use xtask::shell::{command, root, run};
use xtask::wasm::Tools;

use crate::{FIX_THE_CODE, binary, build_site};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn make(tools: &Tools) -> Result<()> {
    build_site(tools)?;
    let (site, out) = (root().join("dist"), root().join("target/package"));
    run(
        command("cargo", "build --release --locked --target-dir target").env("QPUZZLE_SITE", &site),
        FIX_THE_CODE,
    )?;

    let name = format!("qpuzzle-{VERSION}-{OS}-{ARCH}");
    std::fs::create_dir_all(out.join(&name))?;
    let papers = ["README.md", "LICENSE-MIT", "LICENSE-APACHE"].map(|file| root().join(file));
    for file in papers.into_iter().chain([binary()]) {
        std::fs::copy(&file, out.join(&name).join(file.file_name().unwrap_or_default()))?;
    }
    run(command("tar", &format!("-czf {name}.tar.gz {name}")).current_dir(&out), "Install tar.")?;

    let python = which::which("python3")
        .or(which::which("python"))
        .context("Install Python, which writes the zip.")?;
    let files: Vec<_> =
        std::fs::read_dir(&site)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    let zip = out.join(format!("qpuzzle-{VERSION}-site.zip"));
    run(command(python, "-m zipfile -c").arg(&zip).args(files), FIX_THE_CODE)?;
    println!("{}\n{}", out.join(name + ".tar.gz").display(), zip.display());
    Ok(())
}
