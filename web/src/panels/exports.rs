//! Saves the run's circuit or model for other tools.

use qpuzzle_core::{Format, FormatNames};
use yew::prelude::*;

use crate::lab::use_lab;
use crate::ui::files::save_text;
use crate::ui::{alert, button, note};
use crate::worker::requests::Export;
use crate::worker::{Patience, use_requests};

const ABOUT_FIGURES: &str =
    "Each figure saves itself as SVG, PNG or CSV from the arrow in its corner.";

struct Wanted {
    request: Export,
    file_name: &'static str,
}

#[component]
pub fn Exports() -> Html {
    let lab = use_lab();
    let wanted = use_state(|| None::<Wanted>);
    let requests = wanted.iter().map(|wanted| wanted.request.clone()).collect();
    let made = use_requests(requests, Patience::Asked(0));
    let text = made.first();
    use_effect_with(text.is_some(), {
        let wanted = wanted.clone();
        move |_| {
            if let (Some(text), Some(Wanted { file_name, .. })) = (text, &*wanted) {
                save_text(file_name, &text);
                wanted.set(None);
            }
        }
    });
    let offer = |FormatNames { format, title, file: file_name, .. }| {
        let wanted = wanted.setter();
        let run = lab.run.clone();
        let ask = move |_| {
            wanted.set(Some(Wanted { request: Export { run: (*run).clone(), format }, file_name }))
        };
        format.suits(lab.setup.method).then(|| button(title, ask.into()))
    };
    html! {
        <>
            <div class="row small">{ for Format::ALL.into_iter().filter_map(offer) }</div>
            { note(if made.is_running() { "Preparing the file…" } else { ABOUT_FIGURES }) }
            { alert(made.failure()) }
        </>
    }
}
