//! The page's workers: reused while they last, and replaced when they are stopped or crash.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::{Function, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};

use super::message::Message;
use crate::failure::Failure;

const MAX_IDLE: usize = 4;
/// A dropped lease gets this long to finish unheard, which saves starting a worker for each
/// position of a slider.
const GRACE_MS: u32 = 60;

/// Hears each message, with a reply still as bytes.
pub type Listener = Rc<dyn Fn(Message<&[u8]>)>;

thread_local! {
    static SPAWN: OnceCell<Function> = const { OnceCell::new() };
    static IDLE: RefCell<Vec<Rc<Slot>>> = const { RefCell::new(Vec::new()) };
}

/// Gives the pool its way to make a worker.
pub fn install(spawn: Function) {
    SPAWN.with(|cell| drop(cell.set(spawn)));
}

struct Slot {
    worker: Worker,
    listener: RefCell<Option<Listener>>,
    /// Counts the requests that have ended here.
    turn: Cell<u32>,
    /// Whether it holds too much memory to be kept idle.
    is_spent: Cell<bool>,
    _events: [EventListener; 2],
}

impl Slot {
    fn spawn() -> Option<Rc<Self>> {
        let worker = SPAWN.with(|spawn| spawn.get()?.call0(&JsValue::NULL).ok())?;
        let worker: Worker = worker.unchecked_into();
        Some(Rc::new_cyclic(|slot: &Weak<Self>| {
            let listen = |name: &'static str| {
                let slot = slot.clone();
                EventListener::new(&worker, name, move |event| {
                    let data = event.dyn_ref::<MessageEvent>().map(MessageEvent::data);
                    slot.upgrade().inspect(|slot| slot.receive(data.unwrap_or_default()));
                })
            };
            Self {
                _events: [listen("message"), listen("error")],
                worker,
                listener: RefCell::new(None),
                turn: Cell::new(0),
                is_spent: Cell::new(false),
            }
        }))
    }

    /// Anything but a message that can be read means that the worker is dead.
    fn receive(self: &Rc<Self>, data: JsValue) {
        if data == "spent" {
            return self.is_spent.set(true);
        }
        let bytes = data.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec).unwrap_or_default();
        let message = match postcard::take_from_bytes::<Message<()>>(&bytes) {
            Ok((message, reply)) => message.decoded(|()| Some(reply)),
            Err(_) => Message::Failed(Failure::Crashed),
        };
        let listener = self.listener.borrow().clone();
        if message.is_last() {
            self.release(!matches!(message, Message::Failed(Failure::Crashed)));
        }
        if let Some(listener) = listener {
            listener(message);
        }
    }

    fn release(self: &Rc<Self>, is_alive: bool) {
        self.listener.take();
        self.turn.set(self.turn.get() + 1);
        IDLE.with_borrow_mut(|idle| {
            idle.retain(|other| !Rc::ptr_eq(other, self));
            if is_alive && !self.is_spent.get() && idle.len() < MAX_IDLE {
                idle.push(self.clone());
            } else {
                self.worker.terminate();
            }
        });
    }
}

/// The use of a worker until its last message. Once dropped, its listener hears nothing more.
pub struct Lease {
    slot: Option<Rc<Slot>>,
    turn: u32,
}

impl Lease {
    pub fn new(listener: Listener) -> Self {
        let Some(slot) = IDLE.with_borrow_mut(Vec::pop).or_else(Slot::spawn) else {
            Timeout::new(0, move || listener(Message::Failed(Failure::Crashed))).forget();
            return Self { slot: None, turn: 0 };
        };
        slot.listener.replace(Some(listener));
        Self { turn: slot.turn.get(), slot: Some(slot) }
    }

    pub fn post(&self, envelope: &[u8]) {
        if let Some(slot) = self.held() {
            let _ = slot.worker.post_message(&Uint8Array::from(envelope));
        }
    }

    fn held(&self) -> Option<&Rc<Slot>> {
        self.slot.as_ref().filter(|slot| slot.turn.get() == self.turn)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some(slot) = self.held().cloned() else { return };
        let turn = self.turn;
        slot.listener.take();
        let end_if_busy = move || {
            if slot.turn.get() == turn {
                slot.worker.terminate();
            }
        };
        Timeout::new(GRACE_MS, end_if_busy).forget();
    }
}
