//! Undo and Redo, and the buttons that pull the drawers out.

use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::lab::use_lab;
use crate::state::{Action, Drawer};
use crate::ui::{icon_button, icons, is_within, tool, use_document_event};

/// These undo their own typing.
const TEXT_FIELDS: &str = "textarea, input:not(.cell, [type=range], [type=checkbox]), dialog";

#[component]
pub fn Toolbar() -> Html {
    let lab = use_lab();
    let dispatch = lab.dispatch.clone();
    let take_shortcut = move |event: &Event| shortcut(event).map(|it| dispatch.emit(it)).is_some();
    use_document_event("keydown", Box::new(take_shortcut));

    let history = &lab.state.history;
    let undo = history.can_undo().then(|| lab.dispatch.reform(|_| Action::Undo));
    let redo = history.can_redo().then(|| lab.dispatch.reform(|_| Action::Redo));
    let handle = |label, icon, drawer| {
        let is_out = lab.state.drawer == Some(drawer);
        let pull = lab.dispatch.reform(move |_| Action::Pull((!is_out).then_some(drawer)));
        tool(label, icon, is_out, pull)
    };
    html! {
        <div class="toolbar" role="group" aria-label="Tools">
            { icon_button("Undo", icons::UNDO, undo) }
            { icon_button("Redo", icons::REDO, redo) }
            { handle("Edit", icons::PENCIL, Drawer::Edit) }
            { handle("Settings", icons::SLIDERS, Drawer::Settings) }
        </div>
    }
}

fn shortcut(event: &Event) -> Option<Action> {
    let press = event.dyn_ref::<KeyboardEvent>()?;
    if !(press.ctrl_key() || press.meta_key()) || is_within(event, TEXT_FIELDS) {
        return None;
    }
    match press.key().to_ascii_lowercase().as_str() {
        "z" if press.shift_key() => Some(Action::Redo),
        "z" => Some(Action::Undo),
        "y" => Some(Action::Redo),
        _ => None,
    }
}
