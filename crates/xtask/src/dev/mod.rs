//! `cargo xtask dev`: Trunk watches, builds and serves, and a hook makes the page follow it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use qpuzzle_site::shell::{root, run};
use qpuzzle_site::{Tools, hash_extras};

/// The task that Trunk calls after each build.
pub const HOOK: &str = "finish-dev-build";

const WATCHED: [&str; 4] = ["crates", "web", "index.html", "Cargo.toml"];

/// Not the port of `qpuzzle serve`, so that the shipped page's service worker is not in the way.
const SERVER_SETTINGS: &str = "[serve]\nport = 8090\nno_spa = true\nno_autoreload = true";

pub fn serve(options: &[&str]) -> Result<()> {
    let folder = root().join("target/dev");
    std::fs::create_dir_all(&folder)?;
    let settings = folder.join("Trunk.toml");
    std::fs::write(&settings, trunk_settings()?)?;

    let mut trunk = Tools::installed()?.quick_trunk("serve", &folder.join("site"));
    trunk.arg(root().join("index.html")).arg("--config").arg(settings);
    for path in WATCHED {
        trunk.arg("--watch").arg(root().join(path));
    }
    run(trunk.args(options), "If the port is taken, add --port 8091.")
}

/// The settings of every build, with a server and the hook.
fn trunk_settings() -> Result<String> {
    let common = std::fs::read_to_string(root().join("Trunk.toml"))?;
    let xtask = std::env::current_exe()?;
    Ok(format!(
        "{common}\n{SERVER_SETTINGS}\n\n\
         [[hooks]]\nstage = \"post_build\"\ncommand = {xtask:?}\ncommand_arguments = [{HOOK:?}]\n"
    ))
}

pub fn finish_build() -> Result<()> {
    let staged = std::env::var_os("TRUNK_STAGING_DIR").context("Only Trunk calls this task.")?;
    let site = PathBuf::from(staged);
    hash_extras(&site)?;
    add_reloading(&site)
}

/// Adds a script that reloads the page, and keeps the service worker from storing it.
fn add_reloading(site: &Path) -> Result<()> {
    std::fs::write(site.join("reload.js"), include_str!("reload.js"))?;
    std::fs::write(site.join("offline.js"), "// `cargo xtask dev` stores nothing.\n")?;
    let page = site.join("index.html");
    let html = std::fs::read_to_string(&page)?;
    let head_end = r#"<script type="module" src="reload.js"></script></head>"#;
    Ok(std::fs::write(page, html.replacen("</head>", head_end, 1))?)
}
