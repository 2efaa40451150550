//! The main job: started by itself when the run changes, or by Solve.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use qpuzzle_core::solve::Method;
use qpuzzle_core::{Outcome, Progress, Run};
use yew::prelude::*;

use crate::failure::Failure;
use crate::remote::{Account, Call};
use crate::setup::Setup;
use crate::state::{Action, Paid, State};
use crate::worker::{Message, Pending, requests};

/// A run that nobody asked for, as from a link, is given up after this long.
const UNASKED_MS: u32 = 5000;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum JobState {
    /// Hardware waits for Solve.
    #[default]
    Waiting,
    Working(Option<Progress>),
    Stopped,
    TooLong,
    Failed(Failure),
    Done,
}

impl JobState {
    pub fn is_working(&self) -> bool {
        matches!(self, Self::Working(_))
    }
}

#[derive(Clone)]
pub struct Solving {
    pub job: JobState,
    /// For this puzzle and solver. While the job is working, it may be for earlier settings.
    pub outcome: Option<Rc<Outcome>>,
    pub was_asked: bool,
    pub solve: Callback<()>,
    pub stop: Callback<()>,
}

#[derive(Default)]
struct Attempt {
    run: Option<Rc<Run>>,
    method: Option<&'static Method>,
    job: JobState,
    outcome: Option<Rc<Outcome>>,
    was_asked: bool,
    pending: Option<Pending>,
    call: Option<Call>,
    time_limit: Option<Timeout>,
}

#[derive(Clone)]
struct Driver {
    attempt: Rc<RefCell<Attempt>>,
    redraw: UseForceUpdateHandle,
    dispatch: Callback<Action>,
}

impl Driver {
    fn end(&self, job: JobState) {
        self.attempt.replace_with(|old| Attempt {
            run: old.run.take(),
            method: old.method,
            outcome: old.outcome.take().filter(|_| job == JobState::Done),
            job,
            was_asked: old.was_asked,
            ..Attempt::default()
        });
        self.redraw.force_update();
    }

    fn hear(&self, message: Message<Rc<Outcome>>) {
        match message {
            Message::Progress(progress) => {
                self.attempt.borrow_mut().job = JobState::Working(Some(progress));
                self.redraw.force_update();
            }
            Message::Reply(outcome) => self.attempt.borrow_mut().outcome = Some(outcome),
            Message::Done => self.end(JobState::Done),
            Message::Failed(failure) => self.end(JobState::Failed(failure)),
            Message::Http(_) => {}
        }
    }

    /// Replaces whatever was running. Only Solve gives an `account`, which hardware needs.
    fn start(&self, run: &Rc<Run>, setup: &Rc<Setup>, account: Option<&Account>) {
        let was_asked = account.is_some();
        let mut attempt = self.attempt.borrow_mut();
        if was_asked && attempt.time_limit.take().is_some() {
            // The run that started by itself goes on, now without a time limit.
            attempt.was_asked = true;
            return;
        }
        let is_alike = attempt.method == Some(setup.method)
            && attempt.run.as_ref().is_some_and(|old| old.puzzle == run.puzzle);
        let earlier = attempt.outcome.take().filter(|_| is_alike);
        *attempt = Attempt {
            run: Some(run.clone()),
            method: Some(setup.method),
            job: JobState::Working(None),
            was_asked,
            ..Attempt::default()
        };
        let driver = self.clone();
        let listener = Callback::from(move |message| driver.hear(message));
        if !setup.is_hardware() {
            let driver = self.clone();
            let give_up = move || driver.end(JobState::TooLong);
            let request = requests::Solve((**run).clone());
            attempt.outcome = earlier;
            attempt.pending = Some(Pending::start(request, listener));
            attempt.time_limit = (!was_asked).then(|| Timeout::new(UNASKED_MS, give_up));
        } else if let Some(account) = account {
            let paid_run = run.clone();
            let setup = setup.clone();
            let keep = move |outcome| {
                Action::Keep(Paid { run: paid_run.clone(), setup: setup.clone(), outcome })
            };
            match Call::solve(account, run, listener, self.dispatch.reform(keep)) {
                Ok(call) => attempt.call = Some(call),
                Err(failure) => attempt.job = JobState::Failed(failure),
            }
        } else {
            attempt.job = JobState::Waiting;
        }
    }
}

#[hook]
pub fn use_solving(state: &State, account: &Account, dispatch: &Callback<Action>) -> Solving {
    let driver = Driver {
        attempt: use_mut_ref(Attempt::default),
        redraw: use_force_update(),
        dispatch: dispatch.clone(),
    };
    let run = &state.run;
    // Restarting here, not in an effect, leaves no frame in which an old result meets a new puzzle.
    if !driver.attempt.borrow().run.as_ref().is_some_and(|known| Rc::ptr_eq(known, run)) {
        driver.start(run, &state.setup, None);
    }
    let solve = Callback::from({
        let driver = driver.clone();
        let run = run.clone();
        let setup = state.setup.clone();
        let account = account.clone();
        move |()| {
            driver.start(&run, &setup, Some(&account));
            driver.redraw.force_update();
        }
    });
    let stop = Callback::from({
        let driver = driver.clone();
        move |()| driver.end(JobState::Stopped)
    });
    let attempt = driver.attempt.borrow();
    let mut outcome = attempt.outcome.clone();
    if state.setup.is_hardware() && !attempt.job.is_working() {
        outcome = outcome.or_else(|| state.paid_outcome());
    }
    Solving { job: attempt.job.clone(), outcome, was_asked: attempt.was_asked, solve, stop }
}
