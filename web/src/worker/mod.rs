//! All solving happens in Web Workers, so the page never waits for it.

mod hook;
pub mod pool;
mod protocol;
pub mod service;

pub use hook::{Replies, use_task, use_tasks};
pub use protocol::{Message, Request};
