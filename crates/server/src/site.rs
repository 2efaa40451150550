//! The page's files, held in memory and compressed once.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::read::GzEncoder;

pub const MISSING_PAGE: &str = "\
This qpuzzle binary was built without its page. The D-Wave proxy works. To get the page, either
  - run `cargo xtask serve` in a checkout of qpuzzle, which installs the wasm tools, or
  - unzip qpuzzle-VERSION-site.zip from a release and run `qpuzzle serve --site FOLDER`.";

#[derive(rust_embed::Embed)]
#[folder = "$QPUZZLE_BUILT_IN_SITE"]
struct BuiltIn;

/// Each encoding's name, and what it adds to a file's name; the smallest first.
const ENCODINGS: [(&str, &str); 2] = [("br", ".br"), ("gzip", ".gz")];

#[derive(Default)]
pub struct Site(HashMap<String, Bytes>);

impl Site {
    /// The files of `folder`; else those built in; else a `dist` folder above this program.
    pub fn load(folder: Option<&Path>) -> io::Result<Self> {
        let mut site = Self::default();
        if folder.is_none() {
            for name in BuiltIn::iter() {
                site.add(
                    &name,
                    BuiltIn::get(&name).map(|file| file.data.to_vec()).unwrap_or_default(),
                )?;
            }
        }
        let program = std::env::current_exe().unwrap_or_default();
        let is_ours = |dist: &std::path::PathBuf| {
            dist.join("index.html").exists() && dist.with_file_name("Trunk.toml").exists()
        };
        let nearby = program.ancestors().map(|above| above.join("dist")).find(is_ours);
        if let Some(folder) = folder.or(nearby.as_deref()).filter(|_| !site.has_page()) {
            for entry in std::fs::read_dir(folder)? {
                let entry = entry?;
                if entry.path().is_file() {
                    site.add(&entry.file_name().to_string_lossy(), std::fs::read(entry.path())?)?;
                }
            }
        }
        Ok(site)
    }

    fn add(&mut self, name: &str, plain: Vec<u8>) -> io::Result<()> {
        if !ENCODINGS.iter().any(|(_, suffix)| name.ends_with(suffix)) {
            let mut gzip = Vec::new();
            GzEncoder::new(&plain[..], Compression::best()).read_to_end(&mut gzip)?;
            self.0.insert(format!("{name}.gz"), gzip.into());
        }
        self.0.insert(name.into(), plain.into());
        Ok(())
    }

    pub fn has_page(&self) -> bool {
        self.0.contains_key("index.html")
    }

    pub(crate) fn routes(self) -> Router {
        Router::new().fallback(get(file).with_state(Arc::new(self)))
    }
}

async fn file(State(site): State<Arc<Site>>, uri: Uri, headers: HeaderMap) -> Response {
    let name = Some(uri.path().trim_start_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let Some(file) = site.0.get(name) else {
        return (StatusCode::NOT_FOUND, if site.has_page() { "Not found." } else { MISSING_PAGE })
            .into_response();
    };
    let accepted = headers
        .get(header::ACCEPT_ENCODING)
        .and_then(|value| value.to_str().ok())
        .unwrap_or_default();
    let encoded = ENCODINGS
        .into_iter()
        .filter(|(encoding, _)| accepted.split(',').any(|entry| entry.trim() == *encoding))
        .find_map(|(encoding, suffix)| Some((encoding, site.0.get(&format!("{name}{suffix}"))?)));
    // Trunk puts a hash of the contents in a file's name.
    let is_hashed = name
        .split(['-', '_', '.'])
        .any(|part| part.len() >= 12 && part.bytes().all(|b| b.is_ascii_hexdigit()));
    let headers = [
        (
            header::CONTENT_TYPE,
            mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream"),
        ),
        (header::CACHE_CONTROL, if is_hashed { "max-age=31536000, immutable" } else { "no-cache" }),
        (header::VARY, "accept-encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let mut response = (headers, encoded.map_or(file, |(_, bytes)| bytes).clone()).into_response();
    response.headers_mut().extend(
        encoded.map(|(encoding, _)| (header::CONTENT_ENCODING, HeaderValue::from_static(encoding))),
    );
    response
}
