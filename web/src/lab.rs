//! What every part of the page may read and ask for. The root provides it as two contexts: the lab,
//! and the clock, which changes with each frame.

use std::rc::Rc;

use qpuzzle_core::settings::SEED;
use qpuzzle_core::solve::parameter::Setting;
use qpuzzle_core::solve::report::grover::GroverReport;
use qpuzzle_core::sweep::Point;
use qpuzzle_core::{Outcome, Run};
use qpuzzle_figures::{Scene, Search, Selection};
use yew::prelude::*;

use crate::seed::random_seed;
use crate::setup::Setup;
use crate::solving::{JobState, Solving};
use crate::state::{Action, State};
use crate::ui::Same;

#[derive(Clone, PartialEq)]
pub struct Lab {
    pub state: Same<State>,
    pub run: Same<Run>,
    pub setup: Same<Setup>,
    pub selection: Selection,
    pub job: JobState,
    /// For this puzzle and solver.
    pub outcome: Option<Same<Outcome>>,
    pub dispatch: Callback<Action>,
    pub latest: Callback<(), Rc<State>>,
}

/// Where the timeline stands.
#[derive(Clone, Copy, PartialEq)]
pub struct Clock {
    pub step: u32,
    /// It lies between two steps while a figure glides to `step`.
    pub position: f64,
    pub is_at_end: bool,
}

impl Clock {
    /// For words and numbers, which change at once.
    pub fn at_rest(self) -> Self {
        Self { position: self.step.into(), ..self }
    }
}

impl Lab {
    pub fn new(
        state: &Rc<State>,
        solving: &Solving,
        dispatch: &Callback<Action>,
        latest: &Callback<(), Rc<State>>,
    ) -> Self {
        Self {
            state: Same(state.clone()),
            run: Same(state.run().clone()),
            setup: Same(state.setup.clone()),
            selection: state.selection(),
            job: solving.job.clone(),
            outcome: solving.outcome.clone().map(Same),
            dispatch: dispatch.clone(),
            latest: latest.clone(),
        }
    }

    pub fn scene<'a>(&'a self, clock: Clock, points: &'a [&'a Point]) -> Scene<'a> {
        Scene {
            run: &self.run,
            outcome: self.outcome.as_deref(),
            position: clock.position,
            hides_future: !clock.is_at_end,
            selection: &self.selection,
            points,
        }
    }

    pub fn grover(&self) -> Option<&GroverReport> {
        self.outcome.as_deref()?.grover()
    }

    /// The run's one search, or that of the round which the timeline is in.
    pub fn search(&self, clock: Clock) -> Option<Search<'_>> {
        self.scene(clock.at_rest(), &[]).search()
    }

    /// A callback that changes settings.
    pub fn setter<E>(&self, changes: impl Fn(E) -> Vec<Setting> + 'static) -> Callback<E> {
        self.dispatch.reform(move |event| Action::Set(changes(event)))
    }

    /// Whether the outcome on show is of earlier settings, while that of the present ones is made.
    pub fn is_outdated(&self) -> bool {
        self.job.is_working() && self.outcome.is_some()
    }

    /// A callback that changes the selection as it then is, so that quick presses all count. What is
    /// picked in the figure of an earlier run is ignored, since the present one may have no such thing.
    pub fn selector<E>(&self, change: impl Fn(E, &mut Selection) + 'static) -> Callback<E> {
        let Self { run, dispatch, latest, .. } = self.clone();
        let is_outdated = self.is_outdated();
        Callback::from(move |event| {
            let state = latest.emit(());
            if is_outdated || !Rc::ptr_eq(&run.0, state.run()) {
                return;
            }
            let before = state.selection();
            let mut selection = before.clone();
            change(event, &mut selection);
            if selection != before {
                dispatch.emit(Action::Select(selection));
            }
        })
    }

    pub fn reseeder(&self) -> Callback<MouseEvent> {
        self.setter(|_| vec![SEED.to(random_seed())])
    }

    /// For a button that opens a run as it is.
    pub fn opener(&self, run: Run) -> Callback<MouseEvent> {
        self.dispatch.reform(move |_| Action::Open(Box::new(run.clone())))
    }
}

#[hook]
pub fn use_lab() -> Lab {
    use_context::<Lab>().expect("the root provides the lab")
}

#[hook]
pub fn use_clock() -> Clock {
    use_context::<Clock>().expect("the root provides the clock")
}
