//! A request in progress, seen from the page.

use std::rc::Rc;

use qpuzzle_worker::extras::HttpReply;
use qpuzzle_worker::{Envelope, Request};
use serde::de::DeserializeOwned;
use yew::Callback;

use super::message::Message;
use super::pool::{Lease, Listener};

/// Once it is dropped, its listener hears nothing more.
pub struct Pending(Lease);

impl Pending {
    pub fn start<R: Request>(request: R, listener: Callback<Message<Rc<R::Reply>>>) -> Self {
        let hear = move |message: Message<&[u8]>| listener.emit(message.decoded(read_reply));
        Self::post(&request.into(), Rc::new(hear))
    }

    pub fn resume(&self, heard: HttpReply) {
        self.0.post(&heard.into());
    }

    pub(super) fn post(envelope: &Envelope, listener: Listener) -> Self {
        let lease = Lease::new(envelope.module, listener);
        lease.post(envelope);
        Self(lease)
    }
}

pub fn read_reply<T: DeserializeOwned>(bytes: &[u8]) -> Option<Rc<T>> {
    postcard::from_bytes(bytes).ok().map(Rc::new)
}
