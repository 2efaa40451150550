//! The page's workers: reused while they last, and replaced when they are stopped or crash.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::{Function, Uint8Array};
use qpuzzle_worker::{Envelope, Module};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, MessageEvent, Worker};

use super::message::Message;
use crate::failure::Failure;

/// For each module.
const MAX_IDLE: usize = 4;
/// A dropped lease gets this long to finish unheard, which saves starting a worker for each
/// position of a slider.
const GRACE_MS: u32 = 60;

/// Hears each message, with a reply still as bytes.
pub type Listener = Rc<dyn Fn(Message<&[u8]>)>;

thread_local! {
    static SPAWN: OnceCell<Function> = const { OnceCell::new() };
    static IDLE: RefCell<Vec<Rc<Slot>>> = const { RefCell::new(Vec::new()) };
    /// How many requests someone is waiting for.
    static AWAITED: Cell<usize> = const { Cell::new(0) };
}

/// Gives the pool its way to make a worker for the module that it names.
pub fn install(spawn: Function) {
    SPAWN.with(|cell| drop(cell.set(spawn)));
}

struct Slot {
    worker: Worker,
    module: Module,
    listener: RefCell<Option<Listener>>,
    /// Counts the requests that have ended here.
    turn: Cell<u32>,
    /// Whether it holds too much memory to be kept idle.
    is_spent: Cell<bool>,
    _events: [EventListener; 2],
}

impl Slot {
    fn idle(module: Module) -> Option<Rc<Self>> {
        IDLE.with_borrow_mut(|idle| {
            let latest = idle.iter().rposition(|slot| slot.module == module)?;
            Some(idle.remove(latest))
        })
    }

    fn spawn(module: Module) -> Option<Rc<Self>> {
        let name = JsValue::from_str(match module {
            Module::First => "first",
            Module::Extras => "extras",
        });
        let worker = SPAWN.with(|spawn| spawn.get()?.call1(&JsValue::NULL, &name).ok())?;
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
                module,
                listener: RefCell::new(None),
                turn: Cell::new(0),
                is_spent: Cell::new(false),
            }
        }))
    }

    /// Takes a signal's bytes, or one of the words that boot.js adds.
    fn receive(self: &Rc<Self>, data: JsValue) {
        if data == "spent" {
            return self.is_spent.set(true);
        }
        let bytes = data.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec).unwrap_or_default();
        let message = if data == "not loaded" {
            Message::Failed(Failure::NotLoaded)
        } else {
            Message::read(&bytes)
        };
        let listener = self.listener.borrow().clone();
        if message.is_last() {
            let is_dead = matches!(message, Message::Failed(Failure::Crashed | Failure::NotLoaded));
            self.release(!is_dead);
        }
        if let Some(listener) = listener {
            listener(message);
            announce_if_at_rest();
        }
    }

    fn listen(&self, listener: Listener) {
        self.listener.replace(Some(listener));
        AWAITED.set(AWAITED.get() + 1);
    }

    fn stop_listening(&self) {
        if self.listener.take().is_some() {
            AWAITED.set(AWAITED.get() - 1);
        }
    }

    fn release(self: &Rc<Self>, is_alive: bool) {
        self.stop_listening();
        self.turn.set(self.turn.get() + 1);
        IDLE.with_borrow_mut(|idle| {
            idle.retain(|other| !Rc::ptr_eq(other, self));
            let alike = idle.iter().filter(|other| other.module == self.module).count();
            if is_alive && !self.is_spent.get() && alike < MAX_IDLE {
                idle.push(self.clone());
            } else {
                self.worker.terminate();
            }
        });
    }
}

/// boot.js waits for this before it downloads anything for later.
fn announce_if_at_rest() {
    if AWAITED.get() == 0
        && let Ok(event) = Event::new("workers-at-rest")
    {
        let _ = window().dispatch_event(&event);
    }
}

/// The use of a worker until its last message. Once dropped, its listener hears nothing more.
pub struct Lease {
    slot: Option<Rc<Slot>>,
    turn: u32,
}

impl Lease {
    pub fn new(module: Module, listener: Listener) -> Self {
        let Some(slot) = Slot::idle(module).or_else(|| Slot::spawn(module)) else {
            Timeout::new(0, move || listener(Message::Failed(Failure::Crashed))).forget();
            return Self { slot: None, turn: 0 };
        };
        slot.listen(listener);
        Self { turn: slot.turn.get(), slot: Some(slot) }
    }

    pub fn post(&self, envelope: &Envelope) {
        self.send(&Uint8Array::from(envelope.bytes.as_slice()));
    }

    pub fn send(&self, message: &JsValue) {
        if let Some(slot) = self.held() {
            let _ = slot.worker.post_message(message);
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
        slot.stop_listening();
        let end_if_busy = move || {
            if slot.turn.get() == turn {
                slot.worker.terminate();
            }
        };
        Timeout::new(GRACE_MS, end_if_busy).forget();
    }
}
