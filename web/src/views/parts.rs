//! What several views are made of.

use std::hash::Hash;

use qpuzzle_core::{Outcome, Puzzle, Run, Setting, Solver};
use qpuzzle_figures::{Figure, Sheet};
use yew::prelude::*;

use crate::lab::Lab;
use crate::state::Action;
use crate::ui::{Draw, button};

#[derive(Properties, PartialEq)]
pub struct StepProps {
    pub step: u32,
}

pub fn notes(notes: impl IntoIterator<Item = String>) -> Html {
    html! { <div class="card full notes spoiler">for note in notes { <p>{ note }</p> }</div> }
}

pub fn tiny_board_button(lab: &Lab, preset: &str, solver: Solver) -> Html {
    let Some(run) = Run::preset(preset) else { return Html::default() };
    let run = run.with([Setting::Solver(Some(solver))]);
    button("Try a tiny board", lab.dispatch.reform(move |_| Action::Preset(Box::new(run.clone()))))
}

/// Draws from the lab's puzzle and the part of its outcome that `part` finds.
pub fn draw_from<T: ?Sized + 'static>(
    lab: &Lab,
    part: fn(&Outcome) -> Option<&T>,
    inputs: impl Hash,
    draw: impl Fn(Sheet, &Puzzle, &T) -> Figure + 'static,
) -> Draw {
    let run = lab.run.clone();
    let outcome = lab.outcome.clone();
    Draw::new((outcome.as_ref().map(|outcome| outcome.id()), inputs), move |sheet| {
        let part = outcome.as_deref().and_then(part);
        part.map(|part| draw(sheet, &run.puzzle, part)).unwrap_or_default()
    })
}
