//! The QUBO itself: its formula, its weights, its matrix and its variables.

use qpuzzle_core::qubo::{Entry, Overview};
use qpuzzle_core::words::{energy, grouped};
use qpuzzle_core::{Run, Setting, Settings};
use qpuzzle_figures::picture;
use yew::prelude::*;

use super::latest::use_latest;
use super::matrix::Matrix;
use crate::kinds;
use crate::lab::use_lab;
use crate::panels::{WEIGHTS, sliding};
use crate::ui::{Draw, Field, FigureCard, checkbox, facts, note};
use crate::worker::requests::{DescribeModel, ReadEntry};
use crate::worker::use_task;

const ISING_FORMULA: &str = "H = constant + Σ h·s + Σ J·s·s, with spins s = 2q − 1";

#[component]
pub fn QuboView() -> Html {
    let lab = use_lab();
    let Settings { model, weight_a, weight_b, .. } = lab.run.settings;
    let run = Run::new(lab.run.puzzle.clone()).with([
        Setting::Model(model),
        Setting::WeightA(weight_a),
        Setting::WeightB(weight_b),
    ]);
    let is_ising = use_state(|| false);
    let chosen = use_state(|| [0_usize, 1]);
    let overview = use_task(Some(DescribeModel(run.clone())));
    let overview = use_latest(overview.first(), &run);
    let size = overview.as_ref().map_or(0, |overview| overview.variables.count());
    let at = chosen.map(|variable| variable.min(size.saturating_sub(1)));
    let entry = use_task(Some(ReadEntry { run: run.clone(), at }));
    let entry = use_latest(entry.first(), &run);
    let Some(overview) = overview else {
        return html! { <div class="card full">{ note("Building the model…") }</div> };
    };

    let [row, column] = at;
    let choose = Callback::from(move |at| chosen.set(at));
    let set_row = choose.reform(move |row| [row, column]);
    let set_column = choose.reform(move |column| [row, column]);
    let pair = Draw::new((std::sync::Arc::as_ptr(&overview.variables), at), {
        let run = lab.run.clone();
        let variables = overview.variables.clone();
        let title = format!("Entry (q{row}, q{column})");
        let mut both = vec![row as u32, column as u32];
        both.dedup();
        move |sheet| picture::choices(sheet, &title, &run.puzzle, &variables, &both)
    });
    let sources = entry.as_deref().map(|entry| sources(entry, row == column)).unwrap_or_default();
    let kind = kinds::of(&lab.run.puzzle);
    let set_ising = is_ising.setter();
    html! {
        <>
            <div class="card full">
                <div class="row spread">
                    <p class="formula">{ if *is_ising { ISING_FORMULA } else { kind.formula() } }</p>
                    { checkbox("Ising form", *is_ising, (move |on| set_ising.set(on)).into()) }
                </div>
                <div class="pair">
                    { sliding("weight-a", "Weight A", WEIGHTS) }
                    { sliding("weight-b", "Weight B", WEIGHTS) }
                </div>
            </div>
            if size > 0 {
                <Matrix {run} {size} {at} is_ising={*is_ising} on_choose={choose} />
                <FigureCard class="half" draw={pair}>
                    <div class="pair">
                        { Field::number("Row", row, 0..=size - 1, set_row) }
                        { Field::number("Column", column, 0..=size - 1, set_column) }
                    </div>
                    <div class="spoiler" aria-live="polite">{ facts(sources) }</div>
                </FigureCard>
            }
            <div class="card half spoiler">
                <h3>{ "The model" }</h3>
                { totals(&overview, *is_ising) }
            </div>
            { kind.variables_card(&overview.variables) }
        </>
    }
}

/// Where an entry's weight comes from, and what it adds up to.
fn sources(entry: &Entry, is_diagonal: bool) -> Vec<(&str, String)> {
    let ising_name = if is_diagonal { "Ising field h" } else { "Ising coupling J" };
    let parts = entry.sources.iter().map(|(source, weight)| (source.as_str(), energy(*weight)));
    let totals = [("QUBO weight", energy(entry.weight)), (ising_name, energy(entry.ising))];
    parts.chain(totals).collect()
}

fn totals(overview: &Overview, is_ising: bool) -> Html {
    let constant = if is_ising { overview.ising_constant } else { overview.constant };
    let mut lines = vec![
        ("Variables", grouped(overview.variables.count())),
        ("Couplers", grouped(overview.couplers)),
        ("Constant", energy(constant)),
    ];
    if overview.dropped + overview.sealing_pairs > 0 {
        lines.extend([
            ("Placements dropped by the strong model", grouped(overview.dropped)),
            ("Sealing pairs that it charges B for", grouped(overview.sealing_pairs)),
        ]);
    }
    facts(lines)
}
