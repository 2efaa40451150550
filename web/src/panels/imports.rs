//! The ways in besides typing: pasting, dropping and opening a file.

use js_sys::Uint8Array;
use qpuzzle_core::input;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, File};
use yew::prelude::*;

use crate::notice::Notice;
use crate::state::Action;
use crate::ui::{is_within, use_document_event};

/// Room for a saved D-Wave result; puzzle text has a lower limit of its own.
const MAX_FILE_MEGABYTES: u32 = 8;
/// Text that is pasted or dropped here is meant for the field, and may be a token.
const FIELDS: &str = "textarea, input:not(.cell), dialog";

/// Takes a puzzle that is pasted or dropped anywhere on the page.
#[hook]
pub fn use_imports(dispatch: &Callback<Action>) {
    let taking = |take: fn(&Event, &Callback<Action>) -> Option<()>| {
        let dispatch = dispatch.clone();
        Box::new(move |event: &Event| take(event, &dispatch).is_some())
    };
    use_document_event("dragover", Box::new(|_| true));
    use_document_event("drop", taking(take_drop));
    use_document_event("paste", taking(take_paste));
}

fn take_drop(event: &Event, dispatch: &Callback<Action>) -> Option<()> {
    let dropped = event.dyn_ref::<DragEvent>()?.data_transfer()?;
    match dropped.files().and_then(|files| files.get(0)) {
        Some(file) => open_file(file, dispatch.clone()),
        None => {
            let text = dropped.get_data("text").ok()?;
            if text.is_empty() || is_within(event, FIELDS) {
                return None;
            }
            dispatch.emit(Action::Text(text));
        }
    }
    Some(())
}

fn take_paste(event: &Event, dispatch: &Callback<Action>) -> Option<()> {
    let text = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?.get_data("text").ok()?;
    let is_for_field = is_within(event, FIELDS) || text.trim().chars().count() < 2;
    (!is_for_field).then(|| dispatch.emit(Action::Text(text)))
}

pub fn open_file(file: File, dispatch: Callback<Action>) {
    spawn_local(async move {
        dispatch.emit(match read(&file).await {
            Ok(text) => Action::Text(text),
            Err(notice) => Action::Notify(Some(notice)),
        });
    });
}

async fn read(file: &File) -> Result<String, Notice> {
    if file.size() > f64::from(MAX_FILE_MEGABYTES) * 1e6 {
        return Err(Notice::FileTooLarge { megabytes: MAX_FILE_MEGABYTES });
    }
    let bytes = JsFuture::from(file.array_buffer()).await.map_err(|_| Notice::FileUnreadable)?;
    Ok(input::decode(&Uint8Array::new(&bytes).to_vec()))
}
