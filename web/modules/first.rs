//! The first wasm module: the lab, and the work that a run asks for as soon as it opens.

use wasm_bindgen::prelude::wasm_bindgen;

/// Starts the lab. `spawn_worker` makes a worker that passes its messages to a module's `work`.
#[wasm_bindgen]
pub fn start_page(root: web_sys::Element, spawn_worker: js_sys::Function) {
    qpuzzle_web::start_lab(root, spawn_worker);
}

/// Carries out one request in a worker, passing each signal to `post`.
#[wasm_bindgen]
pub fn work(request: &[u8], post: js_sys::Function) {
    qpuzzle_worker::answer_first(request, post);
}

/// A package has only one library, so each module is a program, with nothing to do at its start.
fn main() {}
