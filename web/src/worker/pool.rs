//! The page's side: a few reusable workers, ended and replaced when they are stopped or crash.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::{Function, Uint8Array};
use qpuzzle_core::Error;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use super::{Message, Request};

const MAX_IDLE: usize = 4;
/// A dropped task gets this long to finish unheard, which saves starting a worker for each
/// position of a slider.
const GRACE_MS: u32 = 60;
const CRASHED: &str = "The solver’s worker crashed, perhaps for lack of memory, and has been replaced. \
                       Press Solve to try again, or choose a smaller puzzle.";

thread_local! {
    static SPAWN: OnceCell<Function> = const { OnceCell::new() };
    static IDLE: RefCell<Vec<Rc<Slot>>> = const { RefCell::new(Vec::new()) };
}

pub fn install(spawn: Function) {
    SPAWN.with(|cell| drop(cell.set(spawn)));
}

struct Slot {
    worker: Worker,
    listener: RefCell<Option<Callback<Message>>>,
    /// Counts the tasks that have ended here.
    turn: Cell<u32>,
    /// Whether it holds too much memory to be kept idle.
    is_spent: Cell<bool>,
    _events: [EventListener; 2],
}

impl Slot {
    fn spawn() -> Option<Rc<Self>> {
        let worker: Worker =
            SPAWN.with(|spawn| spawn.get()?.call0(&JsValue::NULL).ok())?.unchecked_into();
        Some(Rc::new_cyclic(|slot: &Weak<Self>| {
            let listen = |kind: &'static str| {
                let slot = slot.clone();
                EventListener::new(&worker, kind, move |event| {
                    let data = event.dyn_ref::<MessageEvent>().map(MessageEvent::data);
                    slot.upgrade().inspect(|slot| slot.receive(data));
                })
            };
            let _events = [listen("message"), listen("error")];
            Self {
                worker,
                listener: RefCell::new(None),
                turn: Cell::new(0),
                is_spent: Cell::new(false),
                _events,
            }
        }))
    }

    /// Anything but a message that can be read means that the worker is dead.
    fn receive(self: &Rc<Self>, data: Option<JsValue>) {
        if data.as_ref().is_some_and(|data| data == "spent") {
            return self.is_spent.set(true);
        }
        let bytes =
            data.and_then(|data| data.dyn_into::<Uint8Array>().ok()).map(|bytes| bytes.to_vec());
        let message: Option<Message> = bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok());
        let listener = self.listener.borrow().clone();
        if matches!(message, None | Some(Message::End(_))) {
            self.listener.take();
            self.turn.set(self.turn.get() + 1);
            IDLE.with_borrow_mut(|idle| {
                idle.retain(|other| !Rc::ptr_eq(other, self));
                if message.is_some() && !self.is_spent.get() && idle.len() < MAX_IDLE {
                    idle.push(self.clone());
                } else {
                    self.worker.terminate();
                }
            });
        }
        listener.inspect(|listener| listener.emit(message.unwrap_or_else(crashed)));
    }
}

fn crashed() -> Message {
    Message::End(Some(Error::new(CRASHED)))
}

/// A request in progress. Once it is dropped, its listener hears nothing more.
pub struct Task(Option<(Rc<Slot>, u32)>);

impl Task {
    pub fn start(request: &Request, listener: Callback<Message>) -> Self {
        let Some(slot) = IDLE.with_borrow_mut(Vec::pop).or_else(Slot::spawn) else {
            Timeout::new(0, move || listener.emit(crashed())).forget();
            return Self(None);
        };
        slot.listener.replace(Some(listener));
        let turn = slot.turn.get();
        let task = Self(Some((slot, turn)));
        task.send(request);
        task
    }

    fn slot(&self) -> Option<&Rc<Slot>> {
        self.0.as_ref().filter(|(slot, turn)| slot.turn.get() == *turn).map(|(slot, _)| slot)
    }

    pub fn send(&self, request: &Request) {
        if let (Some(slot), Ok(bytes)) = (self.slot(), postcard::to_allocvec(request)) {
            let _ = slot.worker.post_message(&Uint8Array::from(&bytes[..]));
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        if let Some(slot) = self.slot().cloned() {
            slot.listener.take();
            let turn = slot.turn.get();
            wasm_bindgen_futures::spawn_local(async move {
                gloo::timers::future::TimeoutFuture::new(GRACE_MS).await;
                if slot.turn.get() == turn {
                    slot.worker.terminate();
                }
            });
        }
    }
}
