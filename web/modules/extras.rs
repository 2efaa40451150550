//! The second wasm module: the course, and all other work. It is fetched when it is first needed.

use wasm_bindgen::prelude::wasm_bindgen;

/// Starts the course, in place of the lab.
#[wasm_bindgen]
pub fn start_page(root: web_sys::Element, spawn_worker: js_sys::Function) {
    qpuzzle_web::start_course(root, spawn_worker);
}

/// Carries out one request in a worker, passing each signal to `post`.
#[wasm_bindgen]
pub fn work(request: &[u8], post: js_sys::Function) {
    qpuzzle_worker::answer_extras(request, post);
}

fn main() {}
