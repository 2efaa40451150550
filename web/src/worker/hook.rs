//! Lets a component ask workers for something, and never see an answer to an older question.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use qpuzzle_core::Error;
use yew::prelude::*;

use super::pool::Task;
use super::{Message, Request};

/// A link can open any view, so work that nobody pressed a button for has an end.
const UNASKED_SECONDS: u32 = 30;

/// What the workers have said so far.
#[derive(Clone, Default)]
pub struct Replies {
    pub messages: Vec<Rc<Message>>,
    pub error: Option<Error>,
    running: usize,
    is_stopped: bool,
    tasks: Rc<RefCell<Vec<Task>>>,
}

impl Replies {
    pub fn is_running(&self) -> bool {
        self.running > 0 && !self.is_stopped
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    fn stop(&mut self) {
        self.is_stopped = true;
        self.tasks.take();
    }

    pub fn iter(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter().map(Rc::as_ref)
    }

    pub fn first(&self) -> Option<&Message> {
        self.iter().next()
    }
}

/// Runs each request in a worker of its own, again whenever they change. The callback stops them.
#[hook]
pub fn use_tasks(requests: Vec<Request>, is_asked: bool) -> (Replies, Callback<()>) {
    let redraw = use_force_update();
    let shared = use_memo((requests.clone(), is_asked), |(requests, _)| {
        RefCell::new(Replies { running: requests.len(), ..Replies::default() })
    });
    use_effect_with((requests, is_asked), {
        let (shared, redraw) = (shared.clone(), redraw.clone());
        move |(requests, _)| {
            let tasks = shared.borrow().tasks.clone();
            let (late, redraw_late) = (shared.clone(), redraw.clone());
            let limit = (!is_asked && !requests.is_empty()).then(|| {
                Timeout::new(1000 * UNASKED_SECONDS, move || {
                    if late.borrow().is_running() {
                        late.borrow_mut().error = Some(Error::new(format!(
                            "This was stopped after {UNASKED_SECONDS} seconds."
                        )));
                        late.borrow_mut().stop();
                        redraw_late.force_update();
                    }
                })
            });
            let listener = Callback::from(move |message| {
                let mut replies = shared.borrow_mut();
                match message {
                    Message::Progress(_) => return,
                    Message::End(error) => {
                        (replies.running, replies.error) =
                            (replies.running - 1, replies.error.take().or(error))
                    }
                    other => replies.messages.push(Rc::new(other)),
                }
                drop(replies);
                redraw.force_update();
            });
            tasks.replace(
                requests.iter().map(|request| Task::start(request, listener.clone())).collect(),
            );
            move || drop((tasks.take(), limit))
        }
    });
    let replies = shared.borrow().clone();
    let stop = Callback::from(move |()| {
        shared.borrow_mut().stop();
        redraw.force_update();
    });
    (replies, stop)
}

#[hook]
pub fn use_task(request: Option<Request>) -> Replies {
    use_tasks(request.into_iter().collect(), false).0
}
