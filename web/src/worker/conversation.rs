//! A worker's talk with D-Wave, which pauses while the page carries each HTTP request.

use std::cell::RefCell;

use qpuzzle_core::Error;
use qpuzzle_core::hardware::{self, Next, Session};
use serde::{Deserialize, Serialize};

use super::message::Message;
use super::outbox::Outbox;

/// The page's answer to a [`Message::Http`].
#[derive(Serialize, Deserialize)]
pub struct HttpReply {
    pub reply: hardware::Reply,
    /// Whether the user has pressed Stop meanwhile.
    pub should_stop: bool,
}

type Continuation = Box<dyn FnOnce(HttpReply) -> Result<(), Error>>;

thread_local! {
    static WAITING: RefCell<Option<Continuation>> = const { RefCell::new(None) };
}

/// Takes the session as far as it can go without the page.
pub fn advance<T: Serialize + 'static>(
    mut session: Session<Result<T, Error>>,
    outbox: Outbox<T>,
) -> Result<(), Error> {
    let lost = || Error::new("The conversation with D-Wave lost its place.");
    match session.resume().ok_or_else(lost)? {
        Next::Done(result) => outbox.reply(&result?),
        Next::Send(request) => {
            outbox.port.send(&Message::Http(request));
            WAITING.set(Some(Box::new(move |heard| {
                session.supply(heard.reply);
                if heard.should_stop {
                    session.stop();
                }
                advance(session, outbox)
            })));
        }
    }
    Ok(())
}

pub fn resume(heard: HttpReply) -> Result<(), Error> {
    WAITING.take().map_or(Ok(()), |go_on| go_on(heard))
}

pub fn is_waiting() -> bool {
    WAITING.with_borrow(Option::is_some)
}
