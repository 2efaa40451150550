//! A small lab of a step's own, so that the lab's views can stand in a lesson.
//!
//! Its state is kept apart from the address and from the student's drafts. It refuses any change
//! that would make it a run on hardware.

use std::cell::RefCell;
use std::rc::Rc;

use qpuzzle_core::Run;
use yew::prelude::*;

use crate::mode::Mode;
use crate::state::{Action, Drafts, State};
use crate::store::StoreHandle;

/// `watch` is told each new state. The bench starts afresh when `run` changes.
#[hook]
pub(super) fn use_bench(run: &Run, mode: Mode, watch: Callback<Rc<State>>) -> StoreHandle {
    let redraw = use_force_update();
    let mode = Mode { is_in_lesson: true, ..mode };
    let state = use_memo((run.clone(), mode), |(run, mode)| {
        let state = State::new(run.clone(), Drafts::default());
        RefCell::new(Rc::new(state.after(Action::Present(*mode), 0.0)))
    });
    let latest = use_callback(Rc::as_ptr(&state), {
        let state = state.clone();
        move |(), _| state.borrow().clone()
    });
    let dispatch = use_callback(Rc::as_ptr(&state), {
        let state = state.clone();
        move |action, _| {
            let next = State::clone(&state.borrow()).after(action, js_sys::Date::now());
            if !next.setup.is_hardware() {
                let next = Rc::new(next);
                state.replace(next.clone());
                redraw.force_update();
                watch.emit(next);
            }
        }
    });
    let state = state.borrow().clone();
    StoreHandle { state, dispatch, latest }
}
