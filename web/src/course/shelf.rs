//! The lessons that are kept on this device: those written here, and those opened from files.

use qpuzzle_course::homework::HandIn;
use qpuzzle_course::lesson::{MAX_BYTES, name_of};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::Callback;

use super::kept;
use super::library::text_of;
use super::route::Origin;

const HAND_IN: &str = "This is a homework hand-in, not a lesson. To go on with it, open your \
    homework’s link, press “Hand in”, and open the file there.";
const PREFIX: &str = "qpuzzle-lesson-";

fn key_of(name: &str) -> String {
    format!("{PREFIX}{name}")
}

pub fn names() -> Vec<String> {
    kept::keys().iter().filter_map(|key| Some(key.strip_prefix(PREFIX)?.into())).collect()
}

pub fn text(name: &str) -> Option<String> {
    kept::get(&key_of(name))
}

pub fn keep(name: &str, text: &str) {
    kept::set(&key_of(name), text);
}

/// Whether a lesson of this device will be lost with the tab, since the browser refused to store it.
pub fn is_unstored(origin: &Origin) -> bool {
    matches!(origin, Origin::Device(name) if kept::is_unstored(&key_of(name)))
}

pub fn remove(name: &str) {
    kept::remove(&key_of(name));
}

/// A name like `wish` under which this text would replace no other.
pub fn free_name(wish: &str, new_text: &str) -> String {
    let stem = Some(name_of(wish)).filter(|stem| !stem.is_empty()).unwrap_or("lesson".into());
    let mut names = [stem.clone()].into_iter().chain((2..).map(|count| format!("{stem}-{count}")));
    names.find(|name| text(name).is_none_or(|kept| kept == new_text)).unwrap_or(stem)
}

/// Keeps a file's lesson, and tells its name or why it was refused.
pub fn open_file(file: File, tell: Callback<Result<String, String>>) {
    spawn_local(async move { tell.emit(keep_file(file).await) });
}

async fn keep_file(file: File) -> Result<String, String> {
    // In UTF-16 a letter takes two bytes.
    if file.size() > 2.0 * MAX_BYTES as f64 {
        return Err(format!(
            "This file is too large. A lesson has a limit of {} KB.",
            MAX_BYTES >> 10
        ));
    }
    let text = text_of(file.array_buffer()).await.filter(|text| !text.contains('\0'));
    let text =
        text.ok_or("This file is not plain text. A lesson is a Markdown file, ending in .md.")?;
    if HandIn::read(text.as_bytes()).is_ok() {
        return Err(HAND_IN.into());
    }
    let name = free_name(file.name().trim_end_matches(".md"), &text);
    keep(&name, &text);
    Ok(name)
}
