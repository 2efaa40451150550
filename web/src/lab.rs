//! What every part of the page may read and ask for. The root provides it as a context.

use qpuzzle_core::settings::SEED;
use qpuzzle_core::solve::parameter::Setting;
use qpuzzle_core::{Outcome, Run};
use yew::prelude::*;

use crate::seed::random_seed;
use crate::setup::Setup;
use crate::state::Action;
use crate::ui::Same;

#[derive(Clone, PartialEq)]
pub struct Lab {
    pub run: Same<Run>,
    pub setup: Same<Setup>,
    /// For this puzzle and solver.
    pub outcome: Option<Same<Outcome>>,
    pub dispatch: Callback<Action>,
}

impl Lab {
    /// A callback that changes settings.
    pub fn setter<E>(&self, changes: impl Fn(E) -> Vec<Setting> + 'static) -> Callback<E> {
        self.dispatch.reform(move |event| Action::Set(changes(event)))
    }

    pub fn reseeder(&self) -> Callback<MouseEvent> {
        self.setter(|_| vec![SEED.to(random_seed())])
    }

    /// For a button that opens a run as it is.
    pub fn opener(&self, run: Run) -> Callback<MouseEvent> {
        self.dispatch.reform(move |_| Action::Open(Box::new(run.clone())))
    }

    pub fn choose_preset(&self, name: &str) {
        if let Some(run) = Run::preset(name) {
            self.dispatch.emit(Action::Preset(Box::new(run)));
        }
    }
}

#[hook]
pub fn use_lab() -> Lab {
    use_context::<Lab>().expect("the root provides the lab")
}
