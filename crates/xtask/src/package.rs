//! The release archives: one self-contained binary, and the static site.

use std::env::consts::{ARCH, OS};

use anyhow::Result;
use qpuzzle_site::shell::{FIX_THE_CODE, command, root, run};

use crate::build;
use crate::packages::system_python;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn make() -> Result<()> {
    build::site()?;
    let site = build::site_folder();
    let out = root().join("target/package");
    run(
        command("cargo", "build --release --locked --target-dir target").env("QPUZZLE_SITE", &site),
        FIX_THE_CODE,
    )?;

    let name = format!("qpuzzle-{VERSION}-{OS}-{ARCH}");
    std::fs::create_dir_all(out.join(&name))?;
    let papers = ["README.md", "LICENSE-MIT", "LICENSE-APACHE"].map(|file| root().join(file));
    for file in papers.into_iter().chain([build::binary()]) {
        std::fs::copy(&file, out.join(&name).join(file.file_name().unwrap_or_default()))?;
    }
    run(command("tar", &format!("-czf {name}.tar.gz {name}")).current_dir(&out), "Install tar.")?;

    let files: Vec<_> =
        std::fs::read_dir(&site)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    let zip = out.join(format!("qpuzzle-{VERSION}-site.zip"));
    run(command(system_python()?, "-m zipfile -c").arg(&zip).args(files), FIX_THE_CODE)?;
    println!("{}\n{}", out.join(name + ".tar.gz").display(), zip.display());
    Ok(())
}
