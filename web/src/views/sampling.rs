//! A sampler's run played back: the board settling beside its energy and temperature.

use qpuzzle_core::solve::FigureId;
use qpuzzle_core::{Outcome, saved, wording};
use yew::prelude::*;

use super::parts::{StepProps, method_notes, notes};
use super::plot::{Caption, Plot};
use crate::lab::{Lab, use_lab};
use crate::ui::files::save_text;
use crate::ui::{button, facts, note};

#[component]
pub fn SamplingView(&StepProps { step }: &StepProps) -> Html {
    let lab = use_lab();
    let position = f64::from(step);
    let caption = Caption::Note;
    let receipt = lab.outcome.as_deref().and_then(Outcome::receipt);
    let aside = html! { if receipt.is_none() { { button("Another seed", lab.reseeder()) } } };
    html! {
        <>
            <Plot figure={FigureId::Board} class="half lead" {caption} {position} {aside} />
            <Plot figure={FigureId::Energy} class="half" {position} />
            <Plot figure={FigureId::Schedule} class="full" {position} />
            <Plot figure={FigureId::Replicas} class="full" {position} />
            { receipt_card(&lab) }
            { notes(method_notes(&lab)) }
        </>
    }
}

/// Nothing, unless D-Wave was asked.
pub fn receipt_card(lab: &Lab) -> Option<Html> {
    let receipt = lab.outcome.as_ref()?.receipt()?;
    let run = lab.run.clone();
    let kept = receipt.clone();
    let save = move |_| {
        if let Ok(text) = saved::write(&run, &kept) {
            save_text("qpuzzle-result.json", &text);
        }
    };
    Some(html! {
        <div class="card full">
            <div class="row spread small">
                <h3>{ "What D-Wave did" }</h3>
                { button("Save this result", save.into()) }
            </div>
            { facts(wording::hardware::receipt(receipt)) }
            { note("A saved result holds no token. Drop it on this page to see it again.") }
        </div>
    })
}
