//! The QUBO itself: its formula, its weights, its matrix and its variables.

use qpuzzle_core::Run;
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::model::{MODEL, Overview, WEIGHT_A, WEIGHT_B};
use qpuzzle_core::wording::numbers::{energy, grouped};
use qpuzzle_core::wording::{self, Line};
use qpuzzle_figures::Selection;
use yew::prelude::*;

use super::latest::use_latest;
use super::matrix::Matrix;
use super::plot::Plot;
use crate::kinds;
use crate::lab::use_lab;
use crate::panels::control_for;
use crate::ui::{Field, checkbox, facts, note};
use crate::worker::requests::{DescribeModel, ReadEntry};
use crate::worker::use_request;

const ISING_FORMULA: &str = "H = constant + Σ h·s + Σ J·s·s, with spins s = 2q − 1";

#[component]
pub fn QuboView() -> Html {
    let lab = use_lab();
    // No other setting changes the model.
    let run = Run::new(lab.run.puzzle.clone()).with([
        MODEL.to(lab.run.get(&MODEL)),
        WEIGHT_A.to(lab.run.get(&WEIGHT_A)),
        WEIGHT_B.to(lab.run.get(&WEIGHT_B)),
    ]);
    let is_ising = use_state(|| false);
    let chosen = use_state(|| [0_usize, 1]);
    let described = use_request(Some(DescribeModel(run.clone())));
    let overview = use_latest(described.first(), &run);
    let size = overview.as_ref().map_or(0, |overview| overview.legend.count());
    let at = chosen.map(|variable| variable.min(size.saturating_sub(1)));
    let entry = use_request(Some(ReadEntry { run: run.clone(), at }));
    let entry = use_latest(entry.first(), &run);
    let Some(overview) = overview else {
        let excuse = described.failure().map_or("Building the model…".into(), ToString::to_string);
        return html! { <div class="card full">{ note(&excuse) }</div> };
    };

    let [row, column] = at;
    let choose = Callback::from(move |at| chosen.set(at));
    let set_row = choose.reform(move |row| [row, column]);
    let set_column = choose.reform(move |column| [row, column]);
    let selection = Selection { entry: Some(at), ..Selection::default() };
    let legend = overview.legend.clone();
    let sources = entry.as_deref().map(wording::model::entry).unwrap_or_default();
    let formula = if *is_ising { ISING_FORMULA } else { run.puzzle.problem().energy_formula() };
    let set_ising = is_ising.setter();
    html! {
        <>
            <div class="card full">
                <div class="row spread">
                    <p class="formula">{ formula }</p>
                    { checkbox("Ising form", *is_ising, (move |on| set_ising.set(on)).into()) }
                </div>
                <div class="pair">
                    { control_for(&lab, &WEIGHT_A.declaration) }
                    { control_for(&lab, &WEIGHT_B.declaration) }
                </div>
            </div>
            if size > 0 {
                <Matrix {run} {size} {at} is_ising={*is_ising} on_choose={choose} />
                <Plot figure={FigureId::Entry} class="half" {selection} {legend}>
                    <div class="pair">
                        { Field::number("Row", row, 0..=size - 1, set_row) }
                        { Field::number("Column", column, 0..=size - 1, set_column) }
                    </div>
                    <div class="spoiler" aria-live="polite">{ facts(sources) }</div>
                </Plot>
            }
            <div class="card half spoiler">
                <h3>{ "The model" }</h3>
                { totals(&overview, *is_ising) }
            </div>
            { kinds::of(&lab.run.puzzle).variables_card(&overview.legend) }
        </>
    }
}

fn totals(overview: &Overview, is_ising: bool) -> Html {
    let constant = if is_ising { overview.ising_constant } else { overview.constant };
    let mut lines = vec![
        Line::new("Variables", grouped(overview.legend.count())),
        Line::new("Couplers", grouped(overview.couplers)),
        Line::new("Constant", energy(constant)),
    ];
    if overview.dropped + overview.charged_pairs > 0 {
        lines.extend([
            Line::new("Placements dropped by the strong model", grouped(overview.dropped)),
            Line::new("Sealing pairs that it charges B for", grouped(overview.charged_pairs)),
        ]);
    }
    facts(lines)
}
