//! A request in progress, seen from the page.

use std::rc::Rc;

use serde::de::DeserializeOwned;
use yew::Callback;

use super::conversation::HttpReply;
use super::message::Message;
use super::outbox::encoded;
use super::pool::{Lease, Listener};
use super::requests::{Envelope, Request};

/// Once it is dropped, its listener hears nothing more.
pub struct Pending(Lease);

impl Pending {
    pub fn start<R: Request>(request: R, listener: Callback<Message<Rc<R::Reply>>>) -> Self {
        let hear = move |message: Message<&[u8]>| listener.emit(message.decoded(read_reply));
        Self::post(&sealed(request), Rc::new(hear))
    }

    pub fn resume(&self, heard: HttpReply) {
        self.0.post(&encoded(&Envelope::Resume(heard)));
    }

    pub(super) fn post(envelope: &[u8], listener: Listener) -> Self {
        let lease = Lease::new(listener);
        lease.post(envelope);
        Self(lease)
    }
}

pub fn sealed(request: impl Request) -> Vec<u8> {
    encoded::<Envelope>(&request.into())
}

pub fn read_reply<T: DeserializeOwned>(bytes: &[u8]) -> Option<Rc<T>> {
    postcard::from_bytes(bytes).ok().map(Rc::new)
}
