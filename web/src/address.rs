//! The address bar. Its fragment holds the run; its query holds how the page is shown.

use gloo::events::EventListener;
use gloo::utils::{history, window};
use qpuzzle_core::{Nature, Run, Setting};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;
use yew::prelude::*;

use crate::state::{Action, State};

const FIRST_PRESET: &str = "4x4-2";
/// Changes that follow each other faster than this, as from a slider, are one step of Back.
const ONE_EDIT_MS: f64 = 500.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mode {
    pub is_projected: bool,
    pub is_embedded: bool,
    /// A lesson and its step, from 0.
    pub lesson: Option<[usize; 2]>,
    /// A lesson's worksheet, and whether with its answers.
    pub sheet: Option<bool>,
}

impl Mode {
    pub fn current() -> Self {
        let query =
            UrlSearchParams::new_with_str(&window().location().search().unwrap_or_default()).ok();
        let text = |key: &str| query.as_ref()?.get(key);
        let number = |key: &str| text(key)?.parse::<usize>().ok()?.checked_sub(1);
        Self {
            is_projected: text("projector").is_some(),
            is_embedded: text("embed").is_some(),
            lesson: number("lesson").map(|lesson| [lesson, number("part").unwrap_or(0)]),
            sheet: text("sheet").map(|kind| kind == "key"),
        }
    }

    pub fn query(self) -> String {
        let parts = [
            self.lesson.map(|[lesson, part]| format!("lesson={}&part={}", lesson + 1, part + 1)),
            self.sheet.map(|is_key| format!("sheet={}", if is_key { "key" } else { "questions" })),
            self.is_projected.then(|| "projector".into()),
            self.is_embedded.then(|| "embed".into()),
        ];
        let query = parts.into_iter().flatten().collect::<Vec<String>>().join("&");
        if query.is_empty() { query } else { format!("?{query}") }
    }
}

/// The page's address without query or fragment.
pub fn base() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split(['?', '#']).next().unwrap_or_default().into()
}

pub fn of(state: &State, mode: Mode) -> Result<String, qpuzzle_core::Error> {
    Ok(format!("{}{}#{}", base(), mode.query(), state.linked().to_link()?))
}

pub fn random_seed() -> u64 {
    (js_sys::Math::random() * 1e9) as u64
}

/// What the fragment asks for, if there is one.
fn requested() -> Vec<Action> {
    let fragment = window().location().hash().unwrap_or_default();
    match Run::from_link(&fragment) {
        _ if fragment.is_empty() => Vec::new(),
        Ok(opened) => vec![Action::Open(Box::new(opened.run)), Action::Notice(opened.notice)],
        Err(error) => vec![Action::Notice(Some(error.to_string()))],
    }
}

pub fn first_state() -> State {
    let mut run = Run::preset(FIRST_PRESET).expect("the first preset exists");
    run.apply(Setting::Seed(random_seed()));
    run.apply(Setting::Step((run.solver().nature() == Nature::SimulatedQuantum).then_some(0)));
    let lesson = Mode::current()
        .lesson
        .and_then(|[lesson, part]| crate::lessons::LESSONS.get(lesson)?.parts.get(part));
    let run = lesson.and_then(|part| part.text.run().ok()).unwrap_or(run);
    requested().into_iter().fold(State::new(run), State::after)
}

/// Keeps the address and the state in step, both ways.
#[hook]
pub fn use_address(state: &UseReducerHandle<State>, mode: &UseStateHandle<Mode>) {
    // The run that the address last held, and when it last changed.
    let last = use_mut_ref(|| None::<(Run, f64)>);
    use_effect_with((state.run.clone(), state.step, state.view, **mode), {
        let (state, last) = (state.clone(), last.clone());
        move |(run, .., mode)| {
            let (now, address) =
                (js_sys::Date::now(), of(&state, *mode).unwrap_or_else(|_| base()));
            let mut last = last.borrow_mut();
            let is_new = last.as_ref().is_some_and(|(known, _)| known != &**run);
            let is_same_edit = last
                .as_ref()
                .is_some_and(|(known, at)| now - at < ONE_EDIT_MS && known.puzzle == run.puzzle);
            let _ = if is_new && !is_same_edit {
                history().push_state_with_url(&JsValue::NULL, "", Some(&address))
            } else {
                history().replace_state_with_url(&JsValue::NULL, "", Some(&address))
            };
            *last = Some((
                (**run).clone(),
                if is_new { now } else { last.as_ref().map_or(0.0, |known| known.1) },
            ));
        }
    });
    let (dispatcher, set_mode) = (state.dispatcher(), mode.setter());
    use_effect_with((), move |()| {
        let listener = EventListener::new(&window(), "popstate", move |_| {
            let (mode, actions) = (Mode::current(), requested());
            if let Some(Action::Open(run)) = actions.first() {
                last.replace(Some(((*State::new((**run).clone()).run).clone(), 0.0)));
            }
            actions.into_iter().for_each(|action| dispatcher.dispatch(action));
            set_mode.set(mode);
        });
        move || drop(listener)
    });
}
