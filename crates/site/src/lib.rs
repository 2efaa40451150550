//! Builds the static site, for `cargo xtask` and for the server's build script.

mod extras;
mod install;
mod page;
pub mod shell;
mod tools;

pub use extras::hash_extras;
pub use tools::{TARGET, Tools};
