//! A worker's entrance. It never yields while it works: the page stops it by ending it.

use std::rc::Rc;

use js_sys::Function;
use qpuzzle_core::Error;

use super::conversation;
use super::message::Message;
use super::outbox::Port;
use super::requests::Envelope;

pub fn answer(envelope: &[u8], post: Function) {
    let port = Rc::new(Port::new(post));
    let envelope = postcard::from_bytes::<Envelope>(envelope).map_err(Error::new);
    match envelope.and_then(|envelope| envelope.open(&port)) {
        Ok(()) if conversation::is_waiting() => {}
        Ok(()) => port.send(&Message::Done),
        Err(error) => port.send(&Message::Failed(error.into())),
    }
}
