//! Builds the static site, for `cargo xtask` and for the server's build script.

mod install;
mod page;
pub mod shell;
mod tools;

pub use tools::{TARGET, Tools};
