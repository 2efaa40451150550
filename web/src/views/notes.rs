//! The small print: how a run was made, and what in it is quantum.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::methods::is_split_form;
use qpuzzle_core::wording::notes::{of_dynamics, of_method};
use qpuzzle_core::wording::{credit, grover, remarks, rounds};
use qpuzzle_figures::Caption;
use qpuzzle_figures::kinds::drawing_of;
use yew::prelude::*;

use crate::lab::{use_clock, use_lab};
use crate::puzzle::SolutionCount;
use crate::stage::Stage;

#[component]
pub fn NotesView() -> Html {
    let lab = use_lab();
    let clock = use_clock();
    let method = lab.setup.method;
    let puzzle = &lab.run.puzzle;
    let mut notes = of_method(method, &lab.setup.settled);
    if let Some(report) = lab.outcome.as_deref().and_then(Outcome::search) {
        // The remarks on faults give the final chance.
        notes.extend(match clock.is_at_end {
            true => remarks::all(report),
            false => vec![remarks::of_iterations(report)],
        });
        notes.extend([grover::simulation(report), report.oracle.bit_order(puzzle.problem())]);
    }
    if let Some(report) = lab.outcome.as_deref().and_then(Outcome::rounds) {
        notes.extend(rounds::notes(report));
        notes.push(report.blueprint.rules.bit_order(puzzle.problem()));
    }
    notes.extend(lab.outcome.as_ref().and_then(|outcome| outcome.dynamics()).map(of_dynamics));
    let page = html! {
        <div class="stack notes">
            for note in notes { <p>{ note }</p> }
            <SolutionCount />
        </div>
    };
    let task = drawing_of(puzzle).map(|drawing| drawing.task()).unwrap_or_default();
    let maker = credit::maker(method.nature, is_split_form(method));
    let sentence = format!("{task} The solver is {} ({maker}).", method.label);
    html! { <Stage caption={Caption::new("How this run is made", sentence)} {page} /> }
}
