//! The main job: started by itself when the run changes, or by Solve.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use qpuzzle_core::{Error, Nature, Outcome, Progress, Run};
use yew::prelude::*;

use crate::remote::{Account, Call};
use crate::state::Action;
use crate::worker::pool::Task;
use crate::worker::{Message, Request};

/// A run that nobody asked for, as from a link, is given up after this long.
const UNASKED_MS: u32 = 5000;

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// Hardware waits for Solve.
    Waiting,
    Working(Option<Progress>),
    Stopped,
    TooLong,
    Failed(Error),
    Done,
}

#[derive(Clone)]
pub struct Solving {
    pub stage: Stage,
    /// For this puzzle and solver. While the stage is `Working`, it may be for earlier settings.
    pub outcome: Option<Rc<Outcome>>,
    pub was_asked: bool,
    pub solve: Callback<()>,
    pub stop: Callback<()>,
}

#[derive(Default)]
struct Attempt {
    run: Option<Rc<Run>>,
    stage: Option<Stage>,
    outcome: Option<Rc<Outcome>>,
    was_asked: bool,
    task: Option<Task>,
    call: Option<Call>,
    timer: Option<Timeout>,
}

#[derive(Clone)]
struct Driver {
    attempt: Rc<RefCell<Attempt>>,
    redraw: UseForceUpdateHandle,
    dispatch: Callback<Action>,
}

impl Driver {
    fn end(&self, stage: Stage) {
        let mut attempt = self.attempt.borrow_mut();
        attempt.outcome = attempt.outcome.take().filter(|_| stage == Stage::Done);
        (attempt.stage, attempt.task, attempt.call, attempt.timer) =
            (Some(stage), None, None, None);
        drop(attempt);
        self.redraw.force_update();
    }

    fn hear(&self, message: Message) {
        match message {
            Message::Outcome(outcome) => {
                self.attempt.borrow_mut().outcome = Some(Rc::new(*outcome))
            }
            Message::End(error) => self.end(error.map_or(Stage::Done, Stage::Failed)),
            Message::Progress(progress) => {
                self.attempt.borrow_mut().stage = Some(Stage::Working(Some(progress)));
                self.redraw.force_update();
            }
            _ => {}
        }
    }

    /// Replaces whatever was running. Only an `account` can start hardware.
    fn start(&self, run: &Rc<Run>, account: Option<&Account>) {
        let (driver, mut attempt) = (self.clone(), self.attempt.borrow_mut());
        if account.is_some() && attempt.timer.take().is_some() {
            // The run that started by itself goes on, now without a time limit.
            attempt.was_asked = true;
            return;
        }
        let is_alike = attempt
            .run
            .as_ref()
            .is_some_and(|old| old.puzzle == run.puzzle && old.solver() == run.solver());
        let outcome = attempt.outcome.take().filter(|_| is_alike);
        *attempt = Attempt {
            run: Some(run.clone()),
            stage: Some(Stage::Working(None)),
            was_asked: account.is_some(),
            ..Attempt::default()
        };
        let listener = Callback::from(move |message| driver.hear(message));
        match (run.solver().nature(), account) {
            (Nature::Hardware, None) => attempt.stage = Some(Stage::Waiting),
            (Nature::Hardware, Some(account)) => {
                let (dispatch, paid_run) = (self.dispatch.clone(), run.clone());
                let keep = Callback::from(move |outcome| {
                    dispatch.emit(Action::Paid(paid_run.clone(), Rc::new(outcome)))
                });
                match account.solve(run, listener, keep) {
                    Ok(call) => attempt.call = Some(call),
                    Err(error) => attempt.stage = Some(Stage::Failed(error)),
                }
            }
            _ => {
                let driver = self.clone();
                attempt.outcome = outcome;
                attempt.task = Some(Task::start(&Request::Solve(vec![(**run).clone()]), listener));
                attempt.timer = account
                    .is_none()
                    .then(|| Timeout::new(UNASKED_MS, move || driver.end(Stage::TooLong)));
            }
        }
    }
}

#[hook]
pub fn use_solving(run: &Rc<Run>, account: &Account, dispatch: &Callback<Action>) -> Solving {
    let driver = Driver {
        attempt: use_mut_ref(Attempt::default),
        redraw: use_force_update(),
        dispatch: dispatch.clone(),
    };
    // Restarting here, not in an effect, leaves no frame in which an old result meets a new puzzle.
    if !driver.attempt.borrow().run.as_ref().is_some_and(|known| Rc::ptr_eq(known, run)) {
        driver.start(run, None);
    }
    let attempt = driver.attempt.borrow();
    let (starter, stopper, run, account) =
        (driver.clone(), driver.clone(), run.clone(), account.clone());
    Solving {
        stage: attempt.stage.clone().unwrap_or(Stage::Waiting),
        outcome: attempt.outcome.clone(),
        was_asked: attempt.was_asked,
        solve: Callback::from(move |()| {
            starter.start(&run, Some(&account));
            starter.redraw.force_update();
        }),
        stop: Callback::from(move |()| stopper.end(Stage::Stopped)),
    }
}
