//! The drawer that is out. The stage stays in use beside it.

use gloo::utils::document;
use yew::prelude::*;

use super::settings::Settings;
use super::text::TextPanel;
use crate::kinds;
use crate::lab::use_lab;
use crate::puzzle::{SolutionCount, desk_of};
use crate::state::{Action, Drawer};
use crate::ui::{focus_on, icon_button, icons};

#[component]
pub fn Drawers() -> Html {
    let lab = use_lab();
    // The focus follows a press on the toolbar. A drawer that an error has opened puts it on the error.
    use_effect_with(lab.state.drawer, |_| {
        if let Ok(Some(_)) = document().query_selector(".toolbar [aria-expanded=true]:focus") {
            focus_on(".drawer");
        }
    });
    let Some(drawer) = lab.state.drawer else { return Html::default() };
    let (title, content) = match drawer {
        Drawer::Edit => {
            let workshop = kinds::of(&lab.run.puzzle).workshop(desk_of(&lab));
            (
                "Edit the puzzle",
                html! { <><div class="stack">{ workshop }</div><TextPanel /><SolutionCount /></> },
            )
        }
        Drawer::Settings => ("Solver settings", html! { <Settings /> }),
    };
    let close = lab.dispatch.reform(|()| {
        focus_on(".toolbar [aria-expanded=true]");
        Action::Pull(None)
    });
    let onkeydown = {
        let close = close.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" && !event.default_prevented() {
                event.prevent_default();
                close.emit(());
            }
        }
    };
    html! {
        <section class="drawer" aria-label={title} tabindex="-1" {onkeydown}>
            <div class="row spread small">
                <h2>{ title }</h2>
                { icon_button("Close", icons::CLOSE, Some(close.reform(|_| ()))) }
            </div>
            <div class="stack">{ content }</div>
        </section>
    }
}
