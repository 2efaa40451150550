//! Moving between the parts of lessons, and setting the lab up for each.

use yew::Callback;

use super::content::{LESSONS, Passage};
use crate::mode::{Bookmark, Mode};
use crate::notice::Notice;
use crate::state::{Action, State};

/// The step that the page is on. An address may name one past the end of its lesson.
pub fn place(state: &State) -> Option<Bookmark> {
    let at = state.mode.lesson?;
    Some(Bookmark { part: at.part.min(LESSONS.get(at.lesson)?.parts.len() - 1), ..at })
}

pub fn is_open(state: &State) -> bool {
    place(state).is_some()
}

/// Whether a clicker is in use, with no lesson's pages to turn.
pub fn is_clicker_free(state: &State) -> bool {
    state.mode.is_projected && !is_open(state)
}

/// Whether a question is open, so that the page should hide what would give it away.
pub fn is_asking(state: &State) -> bool {
    let has_question = |at: Bookmark| LESSONS[at.lesson].parts[at.part].prediction.is_some();
    place(state).is_some_and(|at| has_question(at) && state.revealed != Some(at))
}

pub fn show_in_lab(passage: &Passage, dispatch: &Callback<Action>) {
    dispatch.emit(match passage.run() {
        Ok(run) => Action::Open(Box::new(run)),
        Err(error) => Action::Notify(Some(Notice::Refused(error))),
    });
}

/// With nowhere to go, it leaves the lesson.
pub fn go_to(place: Option<Bookmark>, mode: Mode, dispatch: &Callback<Action>) {
    if let Some(at) = place {
        show_in_lab(&LESSONS[at.lesson].parts[at.part].text, dispatch);
    }
    dispatch.emit(Action::Present(Mode { lesson: place, ..mode }));
}

/// The next part, which may begin the next lesson.
pub fn after(at: Bookmark) -> Option<Bookmark> {
    if at.part + 1 < LESSONS[at.lesson].parts.len() {
        Some(Bookmark { part: at.part + 1, ..at })
    } else {
        (at.lesson + 1 < LESSONS.len()).then(|| Bookmark::start_of(at.lesson + 1))
    }
}

pub fn before(at: Bookmark) -> Option<Bookmark> {
    Some(Bookmark { part: at.part.checked_sub(1)?, ..at })
}
