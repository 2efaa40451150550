//! The top bar: the puzzle and its solver, and the ways to the lessons, to share and to present.

mod choices;
mod share;

use gloo::utils::window;
use yew::prelude::*;

use crate::lab::use_lab;
use crate::mode::Mode;
use crate::state::Action;
use crate::ui::{Dialog, button, icons, toggle, tool, use_keys};
pub use choices::Badges;
use choices::{PuzzleChoice, SolverChoice};
use share::Share;

#[derive(Clone, Copy, PartialEq)]
enum Opened {
    /// On a phone, the buttons of the bar.
    Menu,
    Share,
}

#[component]
pub fn Header() -> Html {
    let lab = use_lab();
    let opened = use_state(|| None::<Opened>);
    let mode = lab.state.mode;
    let toggled = Mode { is_projected: !mode.is_projected, ..mode };
    let toggle_projector = lab.dispatch.reform(move |()| Action::Present(toggled));
    use_keys({
        let toggle_projector = toggle_projector.clone();
        move |key| {
            let leaves = key == "Escape" && mode.is_projected;
            if leaves {
                toggle_projector.emit(());
            }
            leaves
        }
    });

    let set_opened = Callback::from({
        let opened = opened.setter();
        move |which| opened.set(which)
    });
    let open = |which: Option<Opened>| set_opened.reform(move |_| which);
    let on_close = set_opened.reform(|()| None);
    let has_menu = *opened == Some(Opened::Menu);
    html! {
        <header>
            <div class="brand">
                <h1>
                    <img src="icon.svg" alt="qpuzzle" width="26" height="26" />
                    <span aria-hidden="true">{ "qpuzzle" }</span>
                </h1>
                <PuzzleChoice />
            </div>
            <div class="method">
                <span class="by" aria-hidden="true">{ "solved by" }</span>
                <SolverChoice />
                <Badges />
            </div>
            <div class="actions">
                if mode.is_embedded {
                    <a target="_blank" rel="noopener" href={share::link(&lab.state).ok()}>
                        { "Open in qpuzzle" }
                    </a>
                } else {
                    { tool("Menu", icons::MENU, has_menu, open((!has_menu).then_some(Opened::Menu))) }
                    <div class="menu">
                        { button("Lessons", Callback::from(open_course)) }
                        { button("Share", open(Some(Opened::Share))) }
                        { toggle("Present", mode.is_projected, toggle_projector.reform(|_| ())) }
                    </div>
                }
            </div>
            if *opened == Some(Opened::Share) {
                <Dialog title="Share this run" {on_close}><Share /></Dialog>
            }
        </header>
    }
}

/// The course is a page of its own. Back returns to this run, since the address holds it.
fn open_course(_: MouseEvent) {
    let _ = window().location().assign("?course");
}
