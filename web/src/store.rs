//! Holds the state, and keeps the address in step with it, both ways.
//!
//! Yew may show a frame and hand the browser a click before that frame's effects have run. So
//! nothing here is an effect: the address changes within the action that changes the state.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use gloo::events::EventListener;
use gloo::utils::window;
use qpuzzle_core::Run;
use qpuzzle_core::settings::SEED;
use yew::prelude::*;

use crate::address;
use crate::lessons::LESSONS;
use crate::mode::Mode;
use crate::notice::Notice;
use crate::seed::random_seed;
use crate::state::{Action, State};

const FIRST_PRESET: &str = "4x4-2";
/// Changes that follow each other faster than this, as from a slider, are one step of Back.
const ONE_EDIT_MS: f64 = 500.0;

struct Store {
    state: RefCell<Rc<State>>,
    /// When the user last changed the run.
    edited_at: Cell<f64>,
    redraw: UseForceUpdateHandle,
    _on_navigation: EventListener,
}

impl Store {
    fn open(redraw: UseForceUpdateHandle) -> Rc<Self> {
        let state = take_up_address(first_state(address::mode()));
        Rc::new_cyclic(|store: &Weak<Self>| {
            let store = store.clone();
            let follow = move |_: &Event| drop(store.upgrade().inspect(|store| store.follow()));
            Self {
                state: RefCell::new(Rc::new(state)),
                edited_at: Cell::new(0.0),
                redraw,
                _on_navigation: EventListener::new(&window(), "popstate", follow),
            }
        })
    }

    fn state(&self) -> Rc<State> {
        self.state.borrow().clone()
    }

    fn show(&self, state: State) {
        self.state.replace(Rc::new(state));
        self.redraw.force_update();
    }

    fn dispatch(&self, action: Action) {
        let old = self.state();
        let new = (*old).clone().after(action);
        let is_new_run = !Rc::ptr_eq(&old.run, &new.run);
        let now = js_sys::Date::now();
        let is_same_edit =
            now - self.edited_at.get() < ONE_EDIT_MS && old.run.puzzle == new.run.puzzle;
        if is_new_run && !is_same_edit {
            address::push(&address_of(&new));
        } else if is_new_run || old.step != new.step || old.view != new.view || old.mode != new.mode
        {
            address::replace(&address_of(&new));
        }
        if is_new_run {
            self.edited_at.set(now);
        }
        self.show(new);
    }

    /// Takes up an address that Back, Forward or the user has put in the bar.
    fn follow(&self) {
        let state = take_up_address((*self.state()).clone());
        self.edited_at.set(0.0);
        self.show(state);
    }
}

/// What the page shows when its address names no run.
fn first_state(mode: Mode) -> State {
    let part = mode.lesson.and_then(|at| LESSONS.get(at.lesson)?.parts.get(at.part));
    match part.and_then(|part| part.text.run().ok()) {
        Some(run) => State::new(run),
        None => {
            let run = Run::preset(FIRST_PRESET).expect("the first preset exists");
            State::new(run.with([SEED.to(random_seed())])).rewound()
        }
    }
}

/// Gives the state that the address names, and completes the address from that state.
fn take_up_address(state: State) -> State {
    let state = state.after(Action::Present(address::mode()));
    let state = match address::fragment().map(|link| Run::from_link(&link)) {
        Some(Ok(link)) => state.after(Action::Follow(Box::new(link))),
        // A refused link stays in the bar, so that it can be mended or tried in a later release.
        Some(Err(error)) => return state.after(Action::Notify(Some(Notice::Refused(error)))),
        None => state,
    };
    address::replace(&address_of(&state));
    state
}

/// A run that is too large for a link leaves the fragment empty.
fn address_of(state: &State) -> String {
    let without_run = |_| address::base() + &state.mode.query();
    address::of(&state.linked(), state.mode).unwrap_or_else(without_run)
}

/// The state, and the one way to change it.
#[hook]
pub fn use_store() -> (Rc<State>, Callback<Action>) {
    let redraw = use_force_update();
    let store = use_memo((), |()| Store::open(redraw));
    let state = store.state();
    (state, use_callback((), move |action, ()| store.dispatch(action)))
}
