//! Lets a component ask workers for something, and never see an answer to an older question.

use std::cell::RefCell;
use std::rc::Rc;

use qpuzzle_core::Error;
use yew::prelude::*;

use super::pool::Task;
use super::{Message, Request};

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

    pub fn iter(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter().map(Rc::as_ref)
    }

    pub fn first(&self) -> Option<&Message> {
        self.iter().next()
    }
}

/// Runs each request in a worker of its own, again whenever they change. The callback stops them.
#[hook]
pub fn use_tasks(requests: Vec<Request>) -> (Replies, Callback<()>) {
    let redraw = use_force_update();
    let shared = use_memo(requests.clone(), |requests| {
        RefCell::new(Replies { running: requests.len(), ..Replies::default() })
    });
    use_effect_with(requests, {
        let (shared, redraw) = (shared.clone(), redraw.clone());
        move |requests| {
            let tasks = shared.borrow().tasks.clone();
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
            move || drop(tasks.take())
        }
    });
    let replies = shared.borrow().clone();
    let stop = Callback::from(move |()| {
        shared.borrow_mut().is_stopped = true;
        shared.borrow().tasks.take();
        redraw.force_update();
    });
    (replies, stop)
}

#[hook]
pub fn use_task(request: Option<Request>) -> Replies {
    use_tasks(request.into_iter().collect()).0
}
