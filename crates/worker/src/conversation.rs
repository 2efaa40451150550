//! A worker's talk with D-Wave, which pauses while the page carries each HTTP request.

use std::cell::RefCell;

use qpuzzle_core::Error;
use qpuzzle_core::hardware::{self, Next, Session};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::request::Request;
use crate::signal::Signal;

/// The page's answer to a [`Signal::Http`]. It lets the paused request go on.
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
            outbox.port.send(&Signal::Http(request));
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

impl Request for HttpReply {
    /// The replies are those of the paused request, which has kept its own outbox.
    type Reply = ();

    fn perform(self, _: Outbox<()>) -> Result<(), Error> {
        WAITING.take().map_or(Ok(()), |go_on| go_on(self))
    }
}

pub fn is_waiting() -> bool {
    WAITING.with_borrow(Option::is_some)
}
