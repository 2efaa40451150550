//! The course: its list of lessons, a lesson or homework being done, its worksheet, and its editor.
//!
//! It is a page of its own, in the second wasm module. It has no solver's controls, no tabs and no
//! way to D-Wave, and its address names a step but never a run.

mod contents;
mod editor;
mod hand_in;
mod kept;
mod library;
mod live_text;
mod markup;
mod navigation;
mod opened;
mod player;
mod progress;
mod route;
mod shelf;
mod sitting;
mod stage;
mod worksheet;

use yew::prelude::*;

use crate::ui::use_projector;
use contents::ContentsPage;
use library::use_library;
use navigation::{Navigator, use_navigator};
use opened::OpenedLesson;

#[component]
pub fn CoursePage() -> Html {
    let navigator = use_navigator();
    let library = use_library();
    use_projector(navigator.route.mode.is_projected);
    let page = match navigator.route.visit.clone() {
        // Another lesson must not inherit the state of this one's parts.
        Some(visit) => {
            html! { <OpenedLesson key={visit.identity()} visit={visit.clone()} {library} /> }
        }
        None => html! { <ContentsPage {library} /> },
    };
    html! { <ContextProvider<Navigator> context={navigator}>{ page }</ContextProvider<Navigator>> }
}
