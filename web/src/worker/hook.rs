//! Lets a component ask workers for something, and never see a reply to an older question.
//!
//! Only a thin shell here knows the request's type, to keep the page small.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use qpuzzle_worker::{Envelope, Request};
use yew::prelude::*;

use super::message::Message;
use super::pending::{Pending, read_reply};
use crate::failure::Failure;

const UNASKED_SECONDS: u32 = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// A link can open any view, so work that nobody pressed a button for has an end.
    Limited,
    /// The number counts the presses, so that work which was stopped can be asked for again.
    Asked(u32),
}

/// What the workers have said so far.
pub struct Replies<T> {
    heard: Heard,
    stop: Callback<MouseEvent>,
    reply: PhantomData<T>,
}

impl<T: 'static> Replies<T> {
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.heard.replies.iter().filter_map(|reply| reply.downcast_ref())
    }

    pub fn shared(&self) -> impl Iterator<Item = Rc<T>> {
        self.heard.replies.iter().filter_map(|reply| reply.clone().downcast().ok())
    }

    pub fn first(&self) -> Option<Rc<T>> {
        self.shared().next()
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.heard.failure.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.heard.is_running()
    }

    pub fn is_stopped(&self) -> bool {
        self.heard.is_stopped
    }

    /// For a Cancel button.
    pub fn stopper(&self) -> Callback<MouseEvent> {
        self.stop.clone()
    }
}

/// Runs the request, if there is one, and again whenever it changes.
#[hook]
pub fn use_request<R>(request: Option<R>) -> Replies<R::Reply>
where
    R: Request,
{
    use_requests(request.into_iter().collect(), Patience::Limited)
}

/// Runs each request in a worker of its own, and again whenever they change.
#[hook]
pub fn use_requests<R>(requests: Vec<R>, patience: Patience) -> Replies<R::Reply>
where
    R: Request,
{
    let envelopes = requests.into_iter().map(Into::into).collect();
    let read: ReadAny = |bytes| Some(read_reply::<R::Reply>(bytes)?);
    let (heard, stop) = use_errand(Order { envelopes, patience }, read);
    Replies { heard, stop, reply: PhantomData }
}

type ReadAny = fn(&[u8]) -> Option<Rc<dyn Any>>;

#[derive(Clone, PartialEq)]
struct Order {
    envelopes: Vec<Envelope>,
    patience: Patience,
}

#[derive(Clone, Default)]
struct Heard {
    replies: Vec<Rc<dyn Any>>,
    failure: Option<Failure>,
    unfinished: usize,
    is_stopped: bool,
}

impl Heard {
    fn is_running(&self) -> bool {
        self.unfinished > 0 && !self.is_stopped
    }
}

/// The work on one order.
struct Errand {
    heard: RefCell<Heard>,
    pending: RefCell<Vec<Pending>>,
    redraw: UseForceUpdateHandle,
}

impl Errand {
    fn start(self: &Rc<Self>, order: &Order, read: ReadAny) {
        let start = |envelope: &Envelope| {
            let errand = self.clone();
            Pending::post(envelope, Rc::new(move |message| errand.hear(message.decoded(read))))
        };
        self.pending.replace(order.envelopes.iter().map(start).collect());
    }

    fn hear(&self, message: Message<Rc<dyn Any>>) {
        let mut heard = self.heard.borrow_mut();
        if message.is_last() {
            heard.unfinished = heard.unfinished.saturating_sub(1);
        }
        match message {
            Message::Progress(_) | Message::Http(_) => return,
            Message::Reply(reply) => heard.replies.push(reply),
            Message::Failed(failure) => heard.failure = heard.failure.take().or(Some(failure)),
            Message::Done => {}
        }
        self.redraw.force_update();
    }

    fn stop(&self) {
        self.heard.borrow_mut().is_stopped = true;
        self.pending.take();
        self.redraw.force_update();
    }

    fn time_out(&self) {
        if self.heard.borrow().is_running() {
            self.heard.borrow_mut().failure = Some(Failure::TimedOut { seconds: UNASKED_SECONDS });
            self.stop();
        }
    }
}

#[hook]
fn use_errand(order: Order, read: ReadAny) -> (Heard, Callback<MouseEvent>) {
    let redraw = use_force_update();
    let errand = use_memo(order.clone(), |order| Errand {
        heard: RefCell::new(Heard { unfinished: order.envelopes.len(), ..Heard::default() }),
        pending: RefCell::default(),
        redraw,
    });
    // The errand is the key, so that one which replaces an equal order's is started too.
    use_effect_with(Rc::as_ptr(&errand), {
        let errand = errand.clone();
        move |_| {
            if errand.heard.borrow().is_running() {
                errand.start(&order, read);
            }
            let late = errand.clone();
            let is_limited = order.patience == Patience::Limited && !order.envelopes.is_empty();
            let limit =
                is_limited.then(|| Timeout::new(1000 * UNASKED_SECONDS, move || late.time_out()));
            move || {
                errand.pending.take();
                drop(limit);
            }
        }
    });
    let heard = errand.heard.borrow().clone();
    (heard, Callback::from(move |_| errand.stop()))
}
