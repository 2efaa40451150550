//! One conversation with D-Wave, from the page's side.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::future::TimeoutFuture;
use gloo::utils::window;
use js_sys::Date;
use qpuzzle_core::hardware::{self, Listing, Reply};
use qpuzzle_core::wording::numbers::count;
use qpuzzle_core::{Outcome, Progress, Run};
use wasm_bindgen_futures::spawn_local;
use web_sys::{AbortController, Event};
use yew::Callback;

use super::account::Account;
use super::proxy;
use crate::failure::Failure;
use crate::seed::random_seed;
use crate::worker::requests::{ListMachines, Request, SolveOnHardware};
use crate::worker::{HttpReply, Message, Pending};

/// Dropping it stops it, cancels its jobs and silences its listener.
pub struct Call(Rc<Line>);

struct Line {
    account: Account,
    /// It keeps itself alive until it ends, so that a stopped run can still cancel its jobs.
    open: RefCell<Option<OpenLine>>,
    submissions: Cell<u32>,
    is_stopped: Cell<bool>,
    abort: Option<AbortController>,
}

struct OpenLine {
    pending: Pending,
    /// Leaving would abandon jobs that are being paid for, so the browser asks first.
    _on_leaving: EventListener,
}

impl Call {
    pub fn list_machines(
        account: &Account,
        listener: Callback<Message<Rc<Vec<Listing>>>>,
    ) -> Result<Self, Failure> {
        Self::start(account, ListMachines, listener, |listings| listings)
    }

    /// `keep` gets any outcome that was paid for, even after the call is dropped.
    pub fn solve(
        account: &Account,
        run: &Run,
        listener: Callback<Message<Rc<Outcome>>>,
        keep: Callback<Rc<Outcome>>,
    ) -> Result<Self, Failure> {
        let start = Date::now();
        let request = SolveOnHardware {
            run: run.clone(),
            allowance: account.allowance.clone(),
            nonce: random_seed() << 32 ^ start as u64,
        };
        Self::start(account, request, listener, move |mut outcome| {
            Rc::make_mut(&mut outcome).set_wall_seconds((Date::now() - start) / 1000.0);
            let receipt = outcome.receipt();
            if receipt.is_some_and(|receipt| !receipt.jobs.is_empty() || receipt.failure.is_some())
            {
                keep.emit(outcome.clone());
            }
            outcome
        })
    }

    /// `settle` sees each reply first, whether or not anyone is still listening.
    fn start<R: Request>(
        account: &Account,
        request: R,
        listener: Callback<Message<Rc<R::Reply>>>,
        settle: impl Fn(Rc<R::Reply>) -> Rc<R::Reply> + 'static,
    ) -> Result<Self, Failure> {
        let call = Self(Line::new(account.checked()?));
        let line = call.0.clone();
        let hear = Callback::from(move |message| {
            let message = match message {
                Message::Http(request) => Message::Progress(line.carry(request)),
                Message::Reply(reply) => Message::Reply(settle(reply)),
                other => other,
            };
            if message.is_last() {
                line.open.take();
            }
            if !line.is_stopped.get() {
                listener.emit(message);
            }
        });
        call.0.hold(Pending::start(request, hear));
        Ok(call)
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.0.is_stopped.set(true);
        self.0.abort.as_ref().inspect(|abort| abort.abort());
    }
}

impl Line {
    fn new(account: Account) -> Rc<Self> {
        Rc::new(Self {
            account,
            open: RefCell::new(None),
            submissions: Cell::new(0),
            is_stopped: Cell::new(false),
            abort: AbortController::new().ok(),
        })
    }

    fn hold(&self, pending: Pending) {
        let options = EventListenerOptions::enable_prevent_default();
        let ask = Event::prevent_default;
        let _on_leaving = EventListener::new_with_options(&window(), "beforeunload", options, ask);
        self.open.replace(Some(OpenLine { pending, _on_leaving }));
    }

    /// Sends a request on its way, and says what to show meanwhile.
    fn carry(self: &Rc<Self>, request: hardware::Request) -> Progress {
        if request.is_submission() {
            self.submissions.set(self.submissions.get() + 1);
        }
        spawn_local(self.clone().relay(request));
        let sent = count(self.submissions.get(), "submission");
        let mut progress = Progress::default();
        progress.activity = format!("waiting for D-Wave, {sent} sent");
        progress
    }

    async fn relay(self: Rc<Self>, request: hardware::Request) {
        let due = Date::now() + f64::from(request.delay_ms);
        while Date::now() < due && !(request.can_abandon && self.is_stopped.get()) {
            TimeoutFuture::new(25).await;
        }
        let abort = self.abort.as_ref().filter(|_| request.can_abandon);
        let reply = proxy::send(&self.account, &request, abort.map(AbortController::signal)).await;
        let reply = reply.unwrap_or_else(|_| Reply::Lost("the proxy did not answer".into()));
        if let Some(open) = &*self.open.borrow() {
            let reply = reply.without(&self.account.token);
            open.pending.resume(HttpReply { reply, should_stop: self.is_stopped.get() });
        }
    }
}
