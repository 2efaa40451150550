//! The lessons that are kept on this device: those written here, and those opened from files.
//!
//! Each is its Markdown, in the browser's storage. Where that is refused, it lasts as long as the tab.

use std::cell::RefCell;
use std::collections::BTreeMap;

use qpuzzle_course::lesson::{MAX_BYTES, name_of};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::Callback;

use super::library::text_of;
use crate::storage::storage;

const PREFIX: &str = "qpuzzle-lesson-";

thread_local! {
    static UNSTORED: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn names() -> Vec<String> {
    let mut names: Vec<String> = UNSTORED.with_borrow(|all| all.keys().cloned().collect());
    if let Some(storage) = storage() {
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|place| storage.key(place).ok()?);
        names.extend(keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned())));
    }
    names.sort();
    names.dedup();
    names
}

pub fn text(name: &str) -> Option<String> {
    let stored = || storage()?.get_item(&format!("{PREFIX}{name}")).ok()?;
    UNSTORED.with_borrow(|all| all.get(name).cloned()).or_else(stored)
}

/// Returns whether the text will outlast the tab.
pub fn keep(name: &str, text: &str) -> bool {
    let is_stored =
        storage().is_some_and(|it| it.set_item(&format!("{PREFIX}{name}"), text).is_ok());
    UNSTORED.with_borrow_mut(|all| match is_stored {
        true => all.remove(name),
        false => all.insert(name.into(), text.into()),
    });
    is_stored
}

pub fn remove(name: &str) {
    UNSTORED.with_borrow_mut(|all| all.remove(name));
    storage().and_then(|storage| storage.remove_item(&format!("{PREFIX}{name}")).ok());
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
    let name = free_name(file.name().trim_end_matches(".md"), &text);
    keep(&name, &text);
    Ok(name)
}
