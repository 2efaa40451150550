//! All solving happens in Web Workers, so the page never waits for it.
//!
//! [`requests`] says what can be asked and what each request's replies are. The page asks through
//! a hook or a [`Pending`]; a worker answers in [`answer`].

mod conversation;
mod hook;
mod message;
mod outbox;
mod pending;
mod pool;
pub mod requests;
mod service;

pub use conversation::HttpReply;
pub use hook::{Patience, Replies, use_request, use_requests};
pub use message::Message;
pub use pending::Pending;
pub use pool::install;
pub use service::answer;
