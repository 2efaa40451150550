//! The top bar: the kinds of puzzle, the lessons, and the ways to share and present.

mod share;

use gloo::timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::kinds::{self, Menu};
use crate::lab::{Lab, use_lab};
use crate::lessons::lesson_list;
use crate::mode::Mode;
use crate::state::{Action, State};
use crate::ui::{Dialog, Same, button, toggle, use_keys};

const TOAST_MS: u32 = 2000;

#[derive(Properties, PartialEq)]
pub struct HeaderProps {
    pub state: Same<State>,
}

#[derive(Clone, Copy, PartialEq)]
enum OpenDialog {
    Lessons,
    Share,
}

#[component]
pub fn Header(HeaderProps { state }: &HeaderProps) -> Html {
    let lab = use_lab();
    let dialog = use_state(|| None::<OpenDialog>);
    let is_copied = use_state(|| false);
    let mode = state.mode;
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

    let set_dialog = Callback::from({
        let dialog = dialog.setter();
        move |which| dialog.set(which)
    });
    let open = |which: OpenDialog| set_dialog.reform(move |_| Some(which));
    let on_close = set_dialog.reform(|()| None);
    let copy = Callback::from({
        let state = state.clone();
        let is_copied = is_copied.setter();
        let set_dialog = set_dialog.clone();
        move |_| spawn_local(copy_or_show(state.clone(), is_copied.clone(), set_dialog.clone()))
    });
    html! {
        <header>
            <h1><img src="icon.svg" alt="" width="26" height="26" />{ "qpuzzle" }</h1>
            <nav class="segments" aria-label="Kind of puzzle">
                { for kinds::menus().map(|menu| kind_tab(&lab, menu)) }
            </nav>
            <div class="actions">
                { button("Lessons", open(OpenDialog::Lessons)) }
                { button("Copy link", copy) }
                { button("Share", open(OpenDialog::Share)) }
                <span class="wide-only">
                    { toggle("Projector", mode.is_projected, toggle_projector.reform(|_| ())) }
                </span>
                <span class="toast" aria-live="polite">{ is_copied.then_some("Link copied") }</span>
            </div>
            if mode.is_embedded {
                <a class="leave" target="_blank" rel="noopener" href={share::link(state).ok()}>
                    { "Open in qpuzzle" }
                </a>
            }
            if *dialog == Some(OpenDialog::Lessons) {
                <Dialog title="Lessons" on_close={on_close.clone()}>
                    { lesson_list(mode, &lab.dispatch, &on_close) }
                </Dialog>
            } else if *dialog == Some(OpenDialog::Share) {
                <Dialog title="Share this run" {on_close}>{ share::ways(state) }</Dialog>
            }
        </header>
    }
}

fn kind_tab(lab: &Lab, menu: &'static Menu) -> Html {
    let is_current = kinds::menu_of(&lab.run.puzzle).is_some_and(|own| own.label == menu.label);
    let lab = lab.clone();
    let choose = move |_| {
        if !is_current {
            lab.choose_preset(menu.preset);
        }
    };
    toggle(menu.label, is_current, choose.into())
}

/// Without HTTPS there is no clipboard, so the link is shown to be copied by hand.
async fn copy_or_show(
    state: Same<State>,
    is_copied: UseStateSetter<bool>,
    set_dialog: Callback<Option<OpenDialog>>,
) {
    if share::copy_link(&state).await.is_none() {
        return set_dialog.emit(Some(OpenDialog::Share));
    }
    is_copied.set(true);
    TimeoutFuture::new(TOAST_MS).await;
    is_copied.set(false);
}
