//! The qpuzzle page and its first worker. One module serves as both, and `extras.rs` is the second.

mod address;
mod app;
mod failure;
mod header;
mod kinds;
mod lab;
mod lessons;
mod linking;
mod mode;
mod notice;
mod panels;
mod puzzle;
mod remote;
mod seed;
mod setup;
mod solving;
mod stage;
mod state;
mod storage;
mod store;
mod timeline;
mod ui;
mod views;
mod worker;

use wasm_bindgen::prelude::wasm_bindgen;

/// Starts the page. `spawn_worker` makes a worker that passes its messages to [`work`].
#[wasm_bindgen]
pub fn start_page(root: web_sys::Element, spawn_worker: js_sys::Function) {
    worker::install(spawn_worker);
    yew::Renderer::<app::App>::with_root(root).render();
}

/// Carries out one request in a worker, passing each signal to `post`.
#[wasm_bindgen]
pub fn work(request: &[u8], post: js_sys::Function) {
    qpuzzle_worker::answer_first(request, post);
}
