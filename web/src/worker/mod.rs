//! All solving happens in Web Workers, so the page never waits for it.
//!
//! [`requests`] says what can be asked and what each request's replies are. The page asks through
//! a hook or a [`Task`]; a worker answers in [`answer`].

mod conversation;
mod hook;
mod message;
mod outbox;
mod pool;
pub mod requests;
mod service;
mod task;

pub use conversation::HttpReply;
pub use hook::{Patience, Replies, use_task, use_tasks};
pub use message::Message;
pub use pool::install;
pub use service::answer;
pub use task::Task;
