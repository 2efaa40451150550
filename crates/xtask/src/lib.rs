//! Finding the WebAssembly tools and building the page, for `cargo xtask` and for `cargo install`.

pub mod shell;
pub mod wasm;
