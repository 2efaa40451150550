//! A sampler's run played back: the board settling beside its energy and temperature.

use qpuzzle_core::hardware::{Receipt, Saved};
use qpuzzle_core::words::count;
use qpuzzle_core::{Outcome, Setting};
use qpuzzle_figures::sampling;
use yew::prelude::*;

use super::{draw_from, notes};
use crate::app::{Lab, use_lab};
use crate::seed::random_seed;
use crate::ui::files::save_text;
use crate::ui::{FigureView, button, facts};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub step: u32,
}

#[component]
pub fn SamplingLab(props: &Props) -> Html {
    let (lab, frame) = (use_lab(), props.step as usize);
    let Some((outcome, replay)) =
        lab.outcome.as_deref().and_then(|outcome| Some((outcome, outcome.replay()?)))
    else {
        return Html::default();
    };
    let state = &replay.frames[frame.min(replay.frames.len() - 1)].state;
    let board = draw_from(&lab, Outcome::replay, frame, move |sheet, puzzle, replay| {
        sampling::board(sheet, puzzle, replay, frame)
    });
    let caption = match (state.window.len(), lab.run.puzzle.as_tiling()) {
        (0, Some(_)) => "A cross marks an overlap, and a ring marks a gap.".into(),
        (size, Some(_)) => {
            format!("Outlined: the cells of a sub-problem of {}.", count(size, "variable"))
        }
        _ => "Shaded cells were blank; orange ones clash.".to_string(),
    };
    let method = lab.run.method_notes();
    html! {
        <>
            <FigureView class="half lead" draw={board}>
                <div class="row spread small">
                    <p class="note">{ caption }</p>
                    if outcome.receipt().is_none() { { button("Another seed", lab.setter(|_| vec![Setting::Seed(random_seed())])) } }
                </div>
            </FigureView>
            { draw_from(&lab, Outcome::replay, frame, move |sheet, _, replay| sampling::energy(sheet, replay, frame)).card("half") }
            if replay.frames[0].state.temperature.is_some() {
                { draw_from(&lab, Outcome::replay, frame, move |sheet, _, replay| sampling::schedule(sheet, replay, frame)).card("full") }
            }
            if !state.replicas.is_empty() {
                { draw_from(&lab, Outcome::replay, frame, move |sheet, puzzle, replay| sampling::replicas(sheet, puzzle, replay, frame)).card("full") }
            }
            { outcome.receipt().map(|receipt| receipt_card(&lab, receipt)) }
            if !method.is_empty() { { notes(method) } }
        </>
    }
}

fn receipt_card(lab: &Lab, receipt: &Receipt) -> Html {
    let (run, saved) = (lab.run.clone(), receipt.clone());
    let save = move |_| {
        Saved::write(&run, &saved)
            .into_iter()
            .for_each(|text| save_text("qpuzzle-result.json", &text))
    };
    html! {
        <div class="card full">
            <div class="row spread small"><h3>{ "What D-Wave did" }</h3>{ button("Save this result", save.into()) }</div>
            { facts(receipt.lines()) }
            <p class="note">{ "A saved result holds no token. Drop it on this page to see it again." }</p>
        </div>
    }
}
