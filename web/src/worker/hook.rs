//! Lets a component ask workers for something, and never see a reply to an older question.
//!
//! Only a thin shell here knows the request's type, to keep the page small.

use std::marker::PhantomData;
use std::rc::Rc;

use qpuzzle_worker::{Envelope, Request};
use yew::prelude::*;

use super::errand::{Errand, Heard, Phase, ReadAny};
use super::pending::read_reply;
use super::shelf;
use crate::failure::Failure;

/// When work begins, if no button has asked for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    AtOnce,
    WhenAsked,
}

/// How some work stands, and the ways to change that.
#[derive(Clone, PartialEq)]
pub struct Control {
    pub phase: Phase,
    pub failure: Option<Failure>,
    /// Starts it, or starts it again, with no time limit.
    pub start: Callback<MouseEvent>,
    pub stop: Callback<MouseEvent>,
}

/// What the workers have said so far.
pub struct Replies<T> {
    pub control: Control,
    heard: Heard,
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
        self.control.failure.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.control.phase == Phase::Running
    }
}

/// Runs the request, if there is one, and again whenever it changes.
#[hook]
pub fn use_request<R>(request: Option<R>) -> Replies<R::Reply>
where
    R: Request,
{
    let order = Order::of(request.into_iter().collect(), Start::AtOnce, false);
    let (heard, control) = use_errand(order);
    Replies { heard, control, reply: PhantomData }
}

/// Work whose results are kept when its component goes. Each request has a worker of its own.
#[hook]
pub fn use_study<R>(requests: Vec<R>, start: Start) -> Replies<R::Reply>
where
    R: Request,
{
    let (heard, control) = use_errand(Order::of(requests, start, true));
    Replies { heard, control, reply: PhantomData }
}

/// Starts a study that a component is about to show.
pub fn start_study<R: Request>(requests: Vec<R>) {
    let Order { envelopes, read, .. } = Order::of(requests, Start::WhenAsked, true);
    shelf::start(&shelf::fetch(envelopes, read));
}

struct Order {
    envelopes: Vec<Envelope>,
    read: ReadAny,
    start: Start,
    is_study: bool,
}

impl Order {
    fn of<R: Request>(requests: Vec<R>, start: Start, is_study: bool) -> Self {
        let envelopes = requests.into_iter().map(Request::envelope).collect();
        Self { envelopes, read: |bytes| Some(read_reply::<R::Reply>(bytes)?), start, is_study }
    }
}

#[hook]
fn use_errand(order: Order) -> (Heard, Control) {
    let Order { envelopes, read, start, is_study } = order;
    let starts_itself = start == Start::AtOnce && !envelopes.is_empty();
    let redraw = use_force_update();
    let errand = use_memo(envelopes, |envelopes| {
        let make = if is_study { shelf::fetch } else { Errand::new };
        make(envelopes.clone(), read)
    });
    let errand: Rc<Errand> = (*errand).clone();
    errand.watcher.replace(Some(redraw));
    use_effect_with((Rc::as_ptr(&errand), starts_itself), {
        let errand = errand.clone();
        move |_| {
            if starts_itself && errand.phase() == Phase::NotStarted {
                errand.start(false);
            }
            move || {
                if !(is_study && errand.heard.borrow().was_asked) {
                    errand.abandon();
                }
            }
        }
    });
    let heard = errand.heard.borrow().clone();
    let is_about_to_start = starts_itself && heard.phase == Phase::NotStarted;
    let control = Control {
        phase: if is_about_to_start { Phase::Running } else { heard.phase },
        failure: heard.failure.clone(),
        start: Callback::from({
            let errand = errand.clone();
            move |_| if is_study { shelf::start(&errand) } else { errand.start(true) }
        }),
        stop: Callback::from(move |_| errand.stop()),
    };
    (heard, control)
}
