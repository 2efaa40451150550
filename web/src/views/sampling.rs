//! A sampler's run played back: the board settling beside its energy and temperature.

use qpuzzle_core::hardware::{Receipt, Saved};
use qpuzzle_core::{Outcome, Setting};
use qpuzzle_figures::sampling;
use yew::prelude::*;

use super::parts::{StepProps, draw_from, notes};
use crate::kinds;
use crate::lab::{Lab, use_lab};
use crate::seed::random_seed;
use crate::ui::files::save_text;
use crate::ui::{FigureCard, button, facts, note};

#[component]
pub fn SamplingView(props: &StepProps) -> Html {
    let lab = use_lab();
    let frame = props.step as usize;
    let Some((outcome, replay)) =
        lab.outcome.as_deref().and_then(|outcome| Some((outcome, outcome.replay()?)))
    else {
        return Html::default();
    };
    let state = &replay.frames[frame.min(replay.frames.len() - 1)].state;
    let board = draw_from(&lab, Outcome::replay, frame, move |sheet, puzzle, replay| {
        sampling::board(sheet, puzzle, replay, frame)
    });
    let energy = draw_from(&lab, Outcome::replay, frame, move |sheet, _, replay| {
        sampling::energy(sheet, replay, frame)
    });
    let schedule = draw_from(&lab, Outcome::replay, frame, move |sheet, _, replay| {
        sampling::schedule(sheet, replay, frame)
    });
    let replicas = draw_from(&lab, Outcome::replay, frame, move |sheet, puzzle, replay| {
        sampling::replicas(sheet, puzzle, replay, frame)
    });
    let reseed = lab.setter(|_| vec![Setting::Seed(random_seed())]);
    let method = lab.run.method_notes();
    html! {
        <>
            <FigureCard class="half lead" draw={board}>
                <div class="row spread small">
                    { note(&kinds::of(&lab.run.puzzle).sample_caption(state.window.len())) }
                    if outcome.receipt().is_none() { { button("Another seed", reseed) } }
                </div>
            </FigureCard>
            { energy.card("half") }
            if replay.frames[0].state.temperature.is_some() { { schedule.card("full") } }
            if !state.replicas.is_empty() { { replicas.card("full") } }
            { outcome.receipt().map(|receipt| receipt_card(&lab, receipt)) }
            if !method.is_empty() { { notes(method) } }
        </>
    }
}

fn receipt_card(lab: &Lab, receipt: &Receipt) -> Html {
    let run = lab.run.clone();
    let saved = receipt.clone();
    let save = move |_| {
        if let Ok(text) = Saved::write(&run, &saved) {
            save_text("qpuzzle-result.json", &text);
        }
    };
    html! {
        <div class="card full">
            <div class="row spread small">
                <h3>{ "What D-Wave did" }</h3>
                { button("Save this result", save.into()) }
            </div>
            { facts(receipt.lines()) }
            { note("A saved result holds no token. Drop it on this page to see it again.") }
        </div>
    }
}
