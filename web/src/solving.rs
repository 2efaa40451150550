//! The main job: started by itself when the run changes, by Solve, or by a button that calls D-Wave.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use qpuzzle_core::hardware::{Chore, Price};
use qpuzzle_core::solve::Method;
use qpuzzle_core::solve::amplify::{ORACLE_TEXT, has_own_oracle};
use qpuzzle_core::solve::report::receipt::Receipt;
use qpuzzle_core::{Outcome, Progress, Run};
use yew::prelude::*;

use crate::failure::Failure;
use crate::kinds;
use crate::remote::{Call, Commission};
use crate::setup::Setup;
use crate::state::{Action, Paid, State};
use crate::worker::{Message, Pending, requests, use_request};

/// A run that nobody asked for, as from a link, is given up after this long.
const UNASKED_MS: u32 = 5000;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum JobState {
    /// Hardware waits for the button that spends.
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
    /// Counts the presses of Solve that have got their outcome, and are to be played.
    pub answered: u32,
    pub stop: Callback<()>,
    pub call_dwave: Callback<Commission>,
    pub price: Option<Price>,
}

impl Solving {
    /// For a view that needs no outcome.
    pub fn idle() -> Self {
        Self {
            job: JobState::Waiting,
            outcome: None,
            was_asked: false,
            answered: 0,
            stop: Callback::noop(),
            call_dwave: Callback::noop(),
            price: None,
        }
    }
}

#[derive(Default)]
struct Attempt {
    run: Option<Rc<Run>>,
    method: Option<&'static Method>,
    job: JobState,
    outcome: Option<Rc<Outcome>>,
    /// Held back until the job is done, so that no frame shows its end before it is played.
    reply: Option<Rc<Outcome>>,
    was_asked: bool,
    /// Whether its outcome is to be played. One that a link was waiting for opens at the link's step.
    is_to_play: bool,
    under_way: UnderWay,
    /// What a machine has asked for one job of this run.
    price: Option<Price>,
}

/// Dropping it stops the work.
#[derive(Default)]
enum UnderWay {
    #[default]
    Idle,
    Local {
        _request: Pending,
        time_limit: Option<Timeout>,
    },
    Remote {
        _call: Call,
    },
}

/// The presses of Solve so far.
#[derive(Default)]
struct Presses {
    heard: u32,
    answered: u32,
}

#[derive(Clone)]
struct Driver {
    attempt: Rc<RefCell<Attempt>>,
    presses: Rc<RefCell<Presses>>,
    redraw: UseForceUpdateHandle,
    dispatch: Callback<Action>,
}

impl Driver {
    fn end(&self, job: JobState) {
        if job == JobState::Done && self.attempt.borrow().is_to_play {
            self.presses.borrow_mut().answered += 1;
        }
        self.attempt.replace_with(|old| Attempt {
            run: old.run.take(),
            method: old.method,
            outcome: old.reply.take().filter(|_| job == JobState::Done),
            job,
            was_asked: old.was_asked,
            price: old.price.take(),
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
            Message::Reply(outcome) => self.attempt.borrow_mut().reply = Some(outcome),
            Message::Done => self.end(JobState::Done),
            Message::Failed(failure) => self.end(JobState::Failed(failure)),
            Message::Chore(Chore::ShowPrice(price)) => {
                self.attempt.borrow_mut().price = Some(price)
            }
            Message::Chore(_) => {}
        }
    }

    /// Follows a change of the run. Hardware waits, and other work has a time limit.
    fn start_unasked(&self, run: &Rc<Run>, setup: &Setup) {
        self.reset(run, setup);
        if !setup.is_hardware() {
            let driver = self.clone();
            let give_up = move || driver.end(JobState::TooLong);
            self.work_locally(run, Some(Timeout::new(UNASKED_MS, give_up)));
        }
    }

    /// Answers the Solve button. An outcome that is there is only played again, and nothing is spent.
    fn solve(&self, state: &State) {
        let State { setup, step, .. } = state;
        let job = self.attempt.borrow().job.clone();
        if setup.is_hardware() && job.is_working() {
            return;
        }
        if job == JobState::Done || (setup.is_hardware() && state.paid_outcome().is_some()) {
            self.presses.borrow_mut().answered += 1;
            return;
        }
        if setup.is_hardware() {
            self.attempt.borrow_mut().job = JobState::Failed(Failure::NotPaidFor);
            return;
        }
        if !self.lift_time_limit() {
            self.reset(state.run(), setup);
            self.work_locally(state.run(), None);
        }
        let mut attempt = self.attempt.borrow_mut();
        attempt.was_asked = true;
        attempt.is_to_play = step.is_none_or(|step| step == 0);
    }

    /// Lets a run that started by itself go on, and says whether there was one.
    fn lift_time_limit(&self) -> bool {
        match &mut self.attempt.borrow_mut().under_way {
            UnderWay::Local { time_limit, .. } => time_limit.take().is_some(),
            UnderWay::Idle | UnderWay::Remote { .. } => false,
        }
    }

    /// Stops all work. A local outcome for the same puzzle and solver stays until the next comes.
    fn reset(&self, run: &Rc<Run>, setup: &Setup) {
        self.attempt.replace_with(|old| {
            let is_alike = old.method == Some(setup.method)
                && old
                    .run
                    .as_ref()
                    .is_some_and(|old| kinds::is_same_problem(&old.puzzle, &run.puzzle));
            Attempt {
                run: Some(run.clone()),
                method: Some(setup.method),
                outcome: old.outcome.take().filter(|_| is_alike && !setup.is_hardware()),
                ..Attempt::default()
            }
        });
    }

    fn work_locally(&self, run: &Run, time_limit: Option<Timeout>) {
        let _request = Pending::start(requests::Solve(run.clone()), self.listener());
        self.begin(UnderWay::Local { _request, time_limit });
    }

    /// A press that was meant for an earlier run, or that comes twice, does nothing.
    fn call_dwave(&self, commission: Commission) {
        let run = commission.run.clone();
        let mut attempt = self.attempt.borrow_mut();
        let is_present = attempt.run.as_ref().is_some_and(|present| Rc::ptr_eq(present, &run));
        if !is_present || attempt.job.is_working() {
            return;
        }
        attempt.outcome = None;
        attempt.was_asked = true;
        attempt.is_to_play = true;
        drop(attempt);

        let dispatch = self.dispatch.clone();
        let keep = Callback::from(move |outcome: Rc<Outcome>| {
            if outcome.receipt().is_some_and(Receipt::has_jobs) {
                let setup = Rc::new(Setup::of(&run));
                dispatch.emit(Action::Keep(Paid { run: run.clone(), setup, outcome }));
            }
        });
        let dispatch = self.dispatch.clone();
        let listener = self.listener().reform(move |message| {
            // A worker that crashes gives no outcome, but leaves its journal.
            if matches!(message, Message::Failed(_)) {
                dispatch.emit(Action::Relist);
            }
            message
        });
        self.begin(UnderWay::Remote { _call: Call::perform(commission, listener, keep) });
        self.dispatch.emit(Action::ShowHand(false));
        self.redraw.force_update();
    }

    fn begin(&self, under_way: UnderWay) {
        let mut attempt = self.attempt.borrow_mut();
        attempt.job = JobState::Working(None);
        attempt.under_way = under_way;
    }

    fn listener(&self) -> Callback<Message<Rc<Outcome>>> {
        let driver = self.clone();
        Callback::from(move |message| driver.hear(message))
    }
}

/// Typing a circuit that is not being run need not solve the puzzle again.
fn differs_only_in_idle_circuit(known: &Run, run: &Run) -> bool {
    let bare = |run: &Run| run.with([ORACLE_TEXT.unset()]).settings;
    !has_own_oracle(&run.task()) && known.puzzle == run.puzzle && bare(known) == bare(run)
}

/// Brings back what the browser has kept of a run on D-Wave, as after a reload.
#[hook]
fn use_recall(state: &State, dispatch: &Callback<Action>) {
    let is_wanted = state.setup.is_hardware() && state.paid_outcome().is_none();
    let revision = state.paid.revision;
    let recall = || requests::RecallResult { run: Run::clone(state.run()), revision };
    let recalled = use_request(is_wanted.then(recall));
    let outcome = recalled.first().and_then(|outcome| Option::clone(&outcome));
    let paid = outcome.map(|outcome| Paid {
        run: state.run().clone(),
        setup: state.setup.clone(),
        outcome: Rc::new(outcome),
    });
    let dispatch = dispatch.clone();
    use_effect(move || paid.into_iter().for_each(|paid| dispatch.emit(Action::Keep(paid))));
}

#[hook]
pub fn use_solving(state: &State, dispatch: &Callback<Action>) -> Solving {
    let driver = Driver {
        attempt: use_mut_ref(Attempt::default),
        presses: use_mut_ref(Presses::default),
        redraw: use_force_update(),
        dispatch: dispatch.clone(),
    };
    let run = state.run();
    // Restarting here, not in an effect, leaves no frame in which an old result meets a new puzzle.
    let known = driver.attempt.borrow().run.clone();
    match known {
        Some(known) if Rc::ptr_eq(&known, run) => {}
        Some(known) if differs_only_in_idle_circuit(&known, run) => {
            driver.attempt.borrow_mut().run = Some(run.clone());
        }
        _ => driver.start_unasked(run, &state.setup),
    }
    let heard = std::mem::replace(&mut driver.presses.borrow_mut().heard, state.solves);
    if heard != state.solves {
        driver.solve(state);
    }
    let stop = use_callback((), {
        let driver = driver.clone();
        move |(), ()| driver.end(JobState::Stopped)
    });
    let call_dwave = use_callback((), {
        let driver = driver.clone();
        move |commission, ()| driver.call_dwave(commission)
    });
    use_recall(state, dispatch);
    let attempt = driver.attempt.borrow();
    let mut outcome = attempt.outcome.clone();
    if state.setup.is_hardware() && !attempt.job.is_working() {
        // A paid result may have been opened or deleted since this attempt, so the state decides.
        outcome.take_if(|outcome| outcome.receipt().is_some_and(Receipt::has_jobs));
        outcome = state.paid_outcome().or(outcome);
    }
    let job = match &attempt.job {
        // Solve was pressed while the result was being recalled.
        JobState::Failed(Failure::NotPaidFor) if outcome.is_some() => JobState::Waiting,
        job => job.clone(),
    };
    let answered = driver.presses.borrow().answered;
    Solving {
        job,
        outcome,
        was_asked: attempt.was_asked,
        answered,
        stop,
        call_dwave,
        price: attempt.price.clone(),
    }
}
