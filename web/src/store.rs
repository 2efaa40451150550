//! Holds the state, and keeps the address and the stored drafts in step with it.
//!
//! Yew may show a frame and hand the browser a click before that frame's effects have run. So
//! nothing here is an effect: the address changes within the action that changes the state.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use qpuzzle_core::Run;
use qpuzzle_core::settings::SEED;
use yew::prelude::*;

use crate::notice::Notice;
use crate::seed::random_seed;
use crate::state::{Action, State};
use crate::{address, storage};

const FIRST_PRESET: &str = "4x4-2";
/// Changes that follow each other faster than this, as from a slider, are one step of Back.
const ONE_EDIT_MS: f64 = 500.0;
/// Browsers drop changes of the address that come too fast. It is written again after this rest.
const REST_MS: u32 = 400;
/// Safari allows a hundred changes in ten seconds.
const MAX_HURRIED_WRITES: u32 = 20;

struct Store {
    state: RefCell<Rc<State>>,
    /// When the user last changed the run.
    edited_at: Cell<f64>,
    /// How often the address has changed since it last had a rest, and the wait for the next rest.
    hurried_writes: Cell<u32>,
    rest: Cell<Option<Timeout>>,
    redraw: UseForceUpdateHandle,
    _on_navigation: EventListener,
}

impl Store {
    fn open(redraw: UseForceUpdateHandle) -> Rc<Self> {
        let mut state = take_up_address(first_state());
        // The page has shown nothing yet that Undo could go back to.
        state.history = Default::default();
        Rc::new_cyclic(|store: &Weak<Self>| {
            let store = store.clone();
            let follow = move |_: &Event| drop(store.upgrade().inspect(|store| store.follow()));
            Self {
                state: RefCell::new(Rc::new(state)),
                edited_at: Cell::new(0.0),
                hurried_writes: Cell::new(0),
                rest: Cell::new(None),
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

    fn dispatch(self: &Rc<Self>, action: Action) {
        let old = self.state();
        let now = js_sys::Date::now();
        let new = (*old).clone().after(action, now);
        storage::save(&old.drafts, &new.drafts);
        let is_new_run = !Rc::ptr_eq(old.run(), new.run());
        let has_moved = old.step != new.step || old.view() != new.view() || old.mode != new.mode;
        let is_same_puzzle = old.run().puzzle == new.run().puzzle;
        let is_same_edit = if is_same_puzzle {
            now - self.edited_at.get() < ONE_EDIT_MS
        } else {
            new.history.is_amid_stroke()
        };
        if is_new_run {
            self.edited_at.set(now);
        }
        self.show(new);
        if is_new_run && !is_same_edit {
            self.write_address(address::push);
        } else if is_new_run || has_moved {
            self.write_address(address::replace);
        }
    }

    fn write_address(self: &Rc<Self>, write: fn(&str)) {
        let writes = self.hurried_writes.get();
        if writes < MAX_HURRIED_WRITES {
            write(&address_of(&self.state()));
        }
        self.hurried_writes.set(writes + 1);
        let store = self.clone();
        let catch_up = move || {
            if store.hurried_writes.take() > MAX_HURRIED_WRITES {
                address::replace(&address_of(&store.state()));
            }
        };
        self.rest.set(Some(Timeout::new(REST_MS, catch_up)));
    }

    /// Takes up an address that Back, Forward or the user has put in the bar.
    fn follow(&self) {
        let state = take_up_address((*self.state()).clone());
        self.edited_at.set(0.0);
        self.show(state);
    }
}

/// What the page shows when its address names no run.
fn first_state() -> State {
    let run = Run::preset(FIRST_PRESET).expect("the first preset exists");
    State::new(run.with([SEED.to(random_seed())]), storage::load()).rewound()
}

/// Gives the state that the address names, and completes the address from that state.
fn take_up_address(state: State) -> State {
    let now = js_sys::Date::now();
    let state = state.after(Action::Present(address::mode()), now);
    let state = match address::fragment().map(|link| Run::from_link(&link)) {
        Some(Ok(link)) => state.after(Action::Follow(Box::new(link)), now),
        // A refused link stays in the bar, so that it can be mended or tried in a later release.
        Some(Err(error)) => return state.after(Action::Notify(Some(Notice::Refused(error))), now),
        None => state,
    };
    address::replace(&address_of(&state));
    state
}

/// A run that is too large for a link leaves the fragment empty.
fn address_of(state: &State) -> String {
    let without_run = |_| address::base() + &state.mode.query(Vec::new());
    address::of(&state.linked(), state.mode).unwrap_or_else(without_run)
}

pub struct StoreHandle {
    pub state: Rc<State>,
    /// The one way to change the state.
    pub dispatch: Callback<Action>,
    /// The state as it is now, which on a slow device may be several edits ahead of the page.
    pub latest: Callback<(), Rc<State>>,
}

#[hook]
pub fn use_store() -> StoreHandle {
    let redraw = use_force_update();
    let store = use_memo((), |()| Store::open(redraw));
    let latest = use_callback((), {
        let store = store.clone();
        move |(), ()| store.state()
    });
    let state = store.state();
    let dispatch = use_callback((), move |action, ()| store.dispatch(action));
    StoreHandle { state, dispatch, latest }
}
