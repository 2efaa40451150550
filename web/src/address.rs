//! The address bar. Its fragment holds the run; its query holds how the page is shown.

use gloo::utils::{history, window};
use qpuzzle_core::{Error, Run};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use crate::linking::without_circuit;
use crate::mode::Mode;

pub fn mode() -> Mode {
    let search = window().location().search().unwrap_or_default();
    let query = UrlSearchParams::new_with_str(&search).ok();
    Mode::from_query(&|key| query.as_ref()?.get(key))
}

pub fn fragment() -> Option<String> {
    window().location().hash().ok().filter(|fragment| !fragment.is_empty())
}

/// The page's address without query or fragment.
pub fn base() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split(['?', '#']).next().unwrap_or_default().into()
}

/// A circuit that is too long for it is left out.
pub fn of(run: &Run, mode: Mode) -> Result<String, Error> {
    let link = run.to_link().or_else(|_| without_circuit(run).to_link())?;
    Ok(format!("{}{}#{link}", base(), mode.query()))
}

/// Shows `address` as a new step of Back.
pub fn push(address: &str) {
    let _ = history().push_state_with_url(&JsValue::NULL, "", Some(address));
}

pub fn replace(address: &str) {
    let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(address));
}
