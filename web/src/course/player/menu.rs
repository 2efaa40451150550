//! What can be done with a lesson as a whole.

use gloo::utils::window;
use qpuzzle_course::link;
use qpuzzle_course::progress::Progress;
use yew::prelude::*;

use crate::address;
use crate::course::navigation::use_course;
use crate::course::progress::Notebook;
use crate::course::route::{Origin, Purpose, Route, Visit};
use crate::mode::Mode;
use crate::sharing::Sharing;
use crate::ui::{
    Dialog, Same, alert, button, icons, is_within, maybe, toggle, tool, use_document_event,
    use_keys,
};
use crate::worker::requests::Script;

#[derive(Clone, Copy, PartialEq)]
enum Opened {
    Menu,
    Share,
}

#[derive(Properties, PartialEq)]
pub(super) struct MenuProps {
    pub visit: Visit,
    pub script: Same<Script>,
    pub notebook: Notebook,
    /// Only homework has it.
    pub hand_in: Option<Callback<()>>,
}

/// A lesson that only this device has goes into the link itself.
pub fn share_lesson(visit: &Visit, text: &str) -> Html {
    let origin = match &visit.origin {
        Origin::Device(_) | Origin::New => {
            link::to_link(text).map(|it| Origin::Link(format!("#{it}")))
        }
        origin => Ok(origin.clone()),
    };
    let visit = match origin {
        Ok(origin) => Some(Visit { origin, ..visit.to(Purpose::Study) }),
        Err(error) => return alert(Some(error)),
    };
    let address = |is_embedded| {
        let mode = Mode { is_embedded, ..Mode::default() };
        address::base() + &Route { visit: visit.clone(), mode }.address()
    };
    html! { <Sharing link={address(false)} embedded={address(true)} /> }
}

#[component]
pub(super) fn Menu(MenuProps { visit, script, notebook, hand_in }: &MenuProps) -> Html {
    let navigator = use_course();
    let opened = use_state(|| None::<Opened>);
    let is_open = *opened == Some(Opened::Menu);
    let set_opened = Callback::from({
        let opened = opened.setter();
        move |which| opened.set(which)
    });
    let mode = navigator.route.mode;
    let toggle_projector = navigator.go.reform({
        let visit = Some(visit.clone());
        move |()| Route {
            visit: visit.clone(),
            mode: Mode { is_projected: !mode.is_projected, ..mode },
        }
    });
    use_keys({
        let toggle_projector = toggle_projector.clone();
        let set_opened = set_opened.clone();
        move |key| {
            match key {
                "Escape" if is_open => set_opened.emit(None),
                "Escape" if mode.is_projected => toggle_projector.emit(()),
                _ => return false,
            }
            true
        }
    });
    use_document_event("click", {
        let set_opened = set_opened.clone();
        Box::new(move |event| {
            if is_open && !is_within(event, ".lesson-menu > .tool, .shares") {
                set_opened.emit(None);
            }
            false
        })
    });

    let page =
        |purpose, label: &str| navigator.link(Some(visit.to(purpose)), "button", label.into());
    let start_again = Callback::from({
        let notebook = notebook.clone();
        let navigator = navigator.clone();
        let start = visit.at(0);
        move |_| {
            if window().confirm_with_message("Forget your answers to this lesson?") == Ok(true) {
                notebook.replace(Progress::default());
                navigator.open(Some(start.clone()));
            }
        }
    });
    let share = set_opened.reform(|_| Some(Opened::Share));
    let toggle_menu = set_opened.reform(move |_| (!is_open).then_some(Opened::Menu));
    let items = match &**script {
        Script::Homework(_) => html! {
            <>
                <a class="button" target="_blank" href="./">{ "Open the lab" }</a>
                { page(Purpose::Worksheet, "Worksheet") }
            </>
        },
        Script::Markdown(_) => html! {
            <>
                { navigator.link(None, "button", "All lessons".into()) }
                { toggle("Present", mode.is_projected, toggle_projector.reform(|_| ())) }
                <button type="button" class="shares" onclick={share}>{ "Share" }</button>
                { page(Purpose::Worksheet, "Worksheet") }
                { page(Purpose::Key, "Answer key") }
                { page(Purpose::Edit, "Edit") }
                { button("Start again", start_again) }
            </>
        },
    };
    let sharing = match &**script {
        Script::Markdown(text) if *opened == Some(Opened::Share) => Some(html! {
            <Dialog title="Share this lesson" on_close={set_opened.reform(|()| None)}>
                { share_lesson(visit, text) }
            </Dialog>
        }),
        Script::Markdown(_) | Script::Homework(_) => None,
    };
    html! {
        <div class="lesson-menu small">
            { maybe(hand_in.as_ref().map(|hand_in| button("Hand in", hand_in.reform(|_| ())))) }
            { tool("Menu", icons::MENU, is_open, toggle_menu) }
            if is_open { <div class="popup">{ items }</div> }
            { maybe(sharing) }
        </div>
    }
}
