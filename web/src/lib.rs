//! The qpuzzle page, which is either the lab or the course. Each of the wasm modules in `modules`
//! starts one of them, so the linker leaves the course out of the lab's download.

mod address;
mod app;
mod course;
mod failure;
mod header;
mod kinds;
mod lab;
mod linking;
mod mode;
mod notice;
mod panels;
mod puzzle;
mod remote;
mod seed;
mod setup;
mod sharing;
mod solving;
mod stage;
mod state;
mod storage;
mod store;
mod timeline;
mod ui;
mod views;
mod worker;

pub fn start_lab(root: web_sys::Element, spawn_worker: js_sys::Function) {
    worker::install(spawn_worker);
    yew::Renderer::<app::App>::with_root(root).render();
}

pub fn start_course(root: web_sys::Element, spawn_worker: js_sys::Function) {
    worker::install(spawn_worker);
    yew::Renderer::<course::CoursePage>::with_root(root).render();
}
