//! Naming the second module's files by their contents, which Trunk does only for the first.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use anyhow::{Context, Result, ensure};

const STEM: &str = "qpuzzle-extras";
/// The bindings and the module.
const ENDINGS: [&str; 2] = [".js", "_bg.wasm"];

/// Renames the files in a site that Trunk has just built, and in its `index.html`. A page then
/// never gets the module of another version, from a host or from any cache.
pub fn hash_extras(site: &Path) -> Result<()> {
    let page = site.join("index.html");
    let mut html = fs::read_to_string(&page)?;
    for ending in ENDINGS {
        let plain = format!("{STEM}{ending}");
        ensure!(html.contains(&plain), "index.html does not name {plain}.");
        let path = site.join(&plain);
        let contents = fs::read(&path).with_context(|| format!("Trunk did not make {plain}."))?;
        let hashed = format!("{STEM}-{:016x}{ending}", hash_of(&contents));
        fs::rename(path, site.join(&hashed))?;
        html = html.replace(&plain, &hashed);
    }
    Ok(fs::write(page, html)?)
}

fn hash_of(contents: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(contents);
    hasher.finish()
}
