//! How a worker speaks to the page.

use std::cell::Cell;
use std::marker::PhantomData;
use std::rc::Rc;

use js_sys::{Date, Function, Uint8Array};
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::signal::Signal;

const UPDATE_INTERVAL_MS: f64 = 100.0;

pub struct Port {
    post: Function,
    last_update: Cell<f64>,
}

impl Port {
    pub fn new(post: Function) -> Self {
        Self { post, last_update: Cell::new(Date::now()) }
    }

    pub fn send(&self, signal: &Signal) {
        self.post(&encoded(signal));
    }

    /// Whether the page has gone long enough without news. Asking starts the next wait.
    pub fn is_update_due(&self) -> bool {
        let now = Date::now();
        let is_due = now - self.last_update.get() >= UPDATE_INTERVAL_MS;
        if is_due {
            self.last_update.set(now);
        }
        is_due
    }

    fn post(&self, bytes: &[u8]) {
        let _ = self.post.call1(&JsValue::NULL, &Uint8Array::from(bytes));
    }
}

/// A port that takes only the replies of one request.
pub struct Outbox<T> {
    pub port: Rc<Port>,
    reply: PhantomData<T>,
}

impl<T: Serialize> Outbox<T> {
    pub fn new(port: &Rc<Port>) -> Self {
        Self { port: port.clone(), reply: PhantomData }
    }

    pub fn reply(&self, reply: &T) {
        self.port.post(&[encoded(&Signal::Reply), encoded(reply)].concat());
    }
}

pub fn encoded<T: Serialize>(value: &T) -> Vec<u8> {
    postcard::to_allocvec(value).expect("every message has a wire form")
}
