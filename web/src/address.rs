//! The address bar. Its fragment holds the run; its query holds how the page is shown.

use gloo::utils::{history, window};
use qpuzzle_core::{Error, Run};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use crate::linking::without_circuit;
use crate::mode::Mode;

/// The value of a key in the address's query.
pub fn query_value(key: &str) -> Option<String> {
    let search = window().location().search().ok()?;
    UrlSearchParams::new_with_str(&search).ok()?.get(key)
}

pub fn mode() -> Mode {
    Mode::from_query(&query_value)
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
    Ok(format!("{}{}#{link}", base(), mode.query(Vec::new())))
}

/// Shows `address` as a new step of Back.
pub fn push(address: &str) {
    let _ = history().push_state_with_url(&JsValue::NULL, "", Some(address));
}

pub fn replace(address: &str) {
    let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(address));
}
