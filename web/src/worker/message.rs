//! What a worker says while it carries out a request whose replies are `T`.

use qpuzzle_core::{Progress, hardware};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;

/// On the wire this is a `Message<()>`, and a reply's bytes follow it. So the code that carries
/// messages is compiled once, not once for each type of reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message<T> {
    Progress(Progress),
    /// For the page to send to D-Wave, with the token that only the page holds.
    Http(hardware::Request),
    Reply(T),
    Done,
    Failed(Failure),
}

impl<T> Message<T> {
    pub fn is_last(&self) -> bool {
        matches!(self, Self::Done | Self::Failed(_))
    }

    /// A reply that `read` cannot make out counts as a crash.
    pub(super) fn decoded<U>(self, read: impl FnOnce(T) -> Option<U>) -> Message<U> {
        match self {
            Self::Progress(progress) => Message::Progress(progress),
            Self::Http(request) => Message::Http(request),
            Self::Reply(raw) => read(raw).map_or(Message::Failed(Failure::Crashed), Message::Reply),
            Self::Done => Message::Done,
            Self::Failed(failure) => Message::Failed(failure),
        }
    }
}
