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
use percent_encoding::percent_decode_str;

pub const MISSING_PAGE: &str = "\
This qpuzzle binary was built without its page. The D-Wave proxy works. To get the page, either
  - run `cargo xtask serve` in a checkout of qpuzzle, which installs the wasm tools, or
  - unzip qpuzzle-VERSION-site.zip from a release and run `qpuzzle serve --site FOLDER`.";

#[derive(rust_embed::Embed)]
#[folder = "$QPUZZLE_BUILT_IN_SITE"]
struct BuiltIn;

/// Each encoding's name, and what it adds to a file's name; the smallest first.
const ENCODINGS: [(&str, &str); 2] = [("br", ".br"), ("gzip", ".gz")];

/// The folders of a site that hold lessons: the built-in ones, and a lecturer's own.
const LESSONS: &str = "lessons";
const COURSE: &str = "course";

/// Gives the file of a course that has this name.
type Course = Box<dyn Fn(&str) -> Option<Vec<u8>> + Send + Sync>;

#[derive(Default)]
pub struct Site {
    files: HashMap<String, Bytes>,
    /// It takes the place of the site's own folder for a course.
    course: Option<Course>,
}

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
            site.add_files(folder, "", "")?;
            for lessons in [LESSONS, COURSE].into_iter().filter(|name| folder.join(name).is_dir()) {
                site.add_files(&folder.join(lessons), &format!("{lessons}/"), ".md")?;
            }
        }
        Ok(site)
    }

    pub fn set_course(&mut self, course: Course) {
        self.course = Some(course);
    }

    /// Adds the files whose names have this ending, each under `prefix` and its name.
    fn add_files(&mut self, folder: &Path, prefix: &str, ending: &str) -> io::Result<()> {
        for entry in std::fs::read_dir(folder)? {
            let entry = entry?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.path().is_file() && name.ends_with(ending) {
                self.add(&name, std::fs::read(entry.path())?)?;
            }
        }
        Ok(())
    }

    fn get(&self, name: &str) -> Option<Bytes> {
        match (&self.course, name.split_once('/')) {
            (Some(course), Some((COURSE, lesson))) => course(lesson).map(Bytes::from),
            _ => self.files.get(name).cloned(),
        }
    }

    fn add(&mut self, name: &str, plain: Vec<u8>) -> io::Result<()> {
        if !ENCODINGS.iter().any(|(_, suffix)| name.ends_with(suffix)) {
            let mut gzip = Vec::new();
            GzEncoder::new(&plain[..], Compression::best()).read_to_end(&mut gzip)?;
            self.files.insert(format!("{name}.gz"), gzip.into());
        }
        self.files.insert(name.into(), plain.into());
        Ok(())
    }

    pub fn has_page(&self) -> bool {
        self.files.contains_key("index.html")
    }

    pub(crate) fn routes(self) -> Router {
        Router::new().fallback(get(file).with_state(Arc::new(self)))
    }
}

async fn file(State(site): State<Arc<Site>>, uri: Uri, headers: HeaderMap) -> Response {
    let path = percent_decode_str(uri.path().trim_start_matches('/')).decode_utf8_lossy();
    let name = if path.is_empty() { "index.html" } else { &path };
    let Some(file) = site.get(name) else {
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
        .find_map(|(encoding, suffix)| Some((encoding, site.get(&format!("{name}{suffix}"))?)));
    // Trunk puts a hash of the contents in a file's name.
    let is_hashed = !name.contains('/')
        && name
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
    let mut response = (headers, encoded.clone().map_or(file, |(_, bytes)| bytes)).into_response();
    response.headers_mut().extend(
        encoded.map(|(encoding, _)| (header::CONTENT_ENCODING, HeaderValue::from_static(encoding))),
    );
    response
}
