//! The second wasm module, which runs only in workers and is fetched when it is first needed.
//!
//! It is in the page's package so that Cargo compiles the libraries that they share only once.

use wasm_bindgen::prelude::wasm_bindgen;

/// Carries out one request in a worker, passing each signal to `post`.
#[wasm_bindgen]
pub fn work(request: &[u8], post: js_sys::Function) {
    qpuzzle_worker::answer_extras(request, post);
}

/// A package has only one library, so this module is a program, with nothing to do at its start.
fn main() {}
