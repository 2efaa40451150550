//! The one picture of the puzzle, on which both the solver and the user work.

use qpuzzle_core::settings::View;
use qpuzzle_core::solve::oracle::Oracle;
use qpuzzle_core::{Outcome, Puzzle};
use qpuzzle_figures::circuit::Focus;
use qpuzzle_figures::{Portrait, picture};
use yew::prelude::*;

use crate::kinds::{self, Desk, Handiwork, Picture, Present};
use crate::lab::{Clock, Lab, use_clock, use_lab};
use crate::state::Action;
use crate::ui::svg_of;

/// The picture is drawn about this wide or high, and the style sheet scales it.
const SIZE: f64 = 300.0;
/// So that a large board still has its letters, and a tiny one has slim lines.
const UNITS: [f64; 2] = [12.0, 80.0];
/// Room for the lines round the edge, as a share of a square.
const MARGIN: f64 = 0.04;

/// Whether the puzzle needs a phone's whole width.
pub fn is_wide(puzzle: &Puzzle) -> bool {
    let [columns, rows] = picture::shape(puzzle);
    columns > 10.0 && columns > 2.0 * rows
}

pub(super) fn portrait_of(lab: &Lab, clock: Clock) -> Portrait {
    match lab.state.hand_on_show() {
        Some(hand) => Portrait::by_hand(&lab.run, hand),
        None => Portrait::of(&lab.scene(clock, &[])),
    }
}

/// The rules' checks have the same places in every round's oracle.
fn rule_checks(outcome: &Outcome) -> Option<&Oracle> {
    let of_rounds = outcome.rounds().map(|report| &report.blueprint.rules);
    outcome.grover().map(|report| &*report.oracle).or(of_rounds)
}

pub fn desk_of(lab: &Lab) -> Desk {
    let outcome = lab.outcome.clone();
    let on_point = lab.selector(move |cell: Option<usize>, selection| {
        let oracle = outcome.as_deref().and_then(rule_checks);
        let focus = oracle.zip(cell).map(|(oracle, cell)| Focus::on_cells(oracle, &[cell]));
        selection.focus.rules = focus.unwrap_or_default().rules;
    });
    let latest = lab.latest.clone();
    Desk {
        hand: lab.state.work.hand.clone(),
        shows_hand: lab.state.hand_on_show().is_some(),
        on_point,
        on_edit: lab.dispatch.reform(Action::Edit),
        on_show_hand: lab.dispatch.reform(Action::ShowHand),
        on_begin: lab.dispatch.reform(Action::Begin),
        on_show_end: lab.dispatch.reform(|()| Action::Seek(None)),
        uses_qubo: lab.setup.views.contains(&View::Qubo),
        is_puzzle_fixed: false,
        latest: Callback::from(move |()| {
            let state = latest.emit(());
            let work =
                Handiwork { puzzle: state.run().puzzle.clone(), hand: state.work.hand.clone() };
            Present { work, shows_hand: state.shows_hand }
        }),
    }
}

pub fn picture_of(portrait: &Portrait, puzzle: &Puzzle) -> Picture {
    let [columns, rows] = picture::shape(puzzle);
    let unit = (SIZE / columns.max(rows)).clamp(UNITS[0], UNITS[1]);
    let margin = MARGIN * unit;
    let [width, height] = [columns, rows].map(|count| count * unit + 2.0 * margin);
    Picture {
        nodes: svg_of(portrait.draw(puzzle, unit)),
        view_box: format!("-{margin:.1} -{margin:.1} {width:.1} {height:.1}"),
        unit,
        answer: portrait.answer().cloned(),
        summary: portrait.summary(puzzle),
    }
}

#[component]
pub fn PuzzlePanel() -> Html {
    let lab = use_lab();
    let picture = picture_of(&portrait_of(&lab, use_clock()), &lab.run.puzzle);
    let editor = kinds::of(&lab.run.puzzle).editor(picture, desk_of(&lab));
    html! { <section class="puzzle" aria-label="Puzzle">{ editor }</section> }
}
