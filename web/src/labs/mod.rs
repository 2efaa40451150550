//! The right side of the page: the verdict, and the views of what the algorithm did.

mod chip;
mod compare;
mod dynamics;
mod experiment;
mod grover;
mod inspector;
mod matrix;
mod qubo;
mod sampling;

use qpuzzle_core::words::count;
use qpuzzle_core::{Detail, Nature, Offer, Outcome, Run, Solver, Status, View};
use qpuzzle_figures::circuit::Focus;
use qpuzzle_figures::picture;
use yew::prelude::*;

use crate::app::{Lab, use_lab};
use crate::panels::{DwavePanel, SolverChoice};
use crate::remote::Account;
use crate::solving::Stage;
use crate::state::Action;
use crate::ui::{Draw, alert, button, toggle};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub stage: Stage,
    /// Ends a run that started by itself.
    pub cancel: Option<Callback<()>>,
    pub step: u32,
    /// At the timeline’s start, and midway in a lesson, the end is not given away.
    pub withholds_verdict: bool,
    pub view: View,
    pub has_bad_text: bool,
    pub account: UseStateHandle<Account>,
    pub focus: UseStateHandle<Focus>,
}

fn views_of(solver: Solver) -> Vec<View> {
    let offered = [
        (true, View::Run),
        (solver.uses_oracle(), View::Cost),
        (solver.uses_chip(), View::Chip),
        (solver.uses_qubo(), View::Qubo),
        (solver.is_local_sampler(), View::Experiment),
        (true, View::Compare),
    ];
    offered.into_iter().filter(|entry| entry.0).map(|entry| entry.1).collect()
}

fn status(props: &Props, run: &Run, outcome: Option<&Outcome>) -> String {
    match (&props.stage, outcome) {
        _ if props.has_bad_text => {
            "Waiting: the puzzle text has an error. This is still the puzzle before it.".into()
        }
        (Stage::Working(_), _) => "Working…".into(),
        (Stage::Failed(_), None) => "No result.".into(),
        (_, Some(outcome)) if props.withholds_verdict && outcome.status != Status::Impossible => {
            match &outcome.detail {
                _ if props.step > 0 => "Paused. Press Solve to play the whole run.".into(),
                Detail::Grover(report) => format!(
                    "Ready: {} in superposition. Press Solve and watch them.",
                    count(report.states(), "filling")
                ),
                _ => "Ready. Press Solve to play the run.".into(),
            }
        }
        (_, Some(outcome)) => outcome.verdict(),
        (Stage::Stopped, _) if run.solver().nature() == Nature::Hardware => {
            "Stopped. Any pending jobs are being cancelled.".into()
        }
        (Stage::Stopped, _) => "Stopped.".into(),
        (Stage::TooLong, _) => "Ready: this run takes a while, so it waits for Solve.".into(),
        _ => format!(
            "Ready: nothing is sent until you press Solve. {}",
            props.account.allowance.estimate(run)
        ),
    }
}

fn offer_button(lab: &Lab, offer: &Offer) -> Html {
    let changes = offer.changes.clone();
    button(&offer.label, lab.setter(move |_| changes.clone()))
}

/// Opens the largest of the tiny boards that is quick, with this solver.
fn smaller_board(lab: &Lab, solver: Solver) -> Html {
    let Some(run) = Run::preset("tiny-8") else { return Html::default() };
    let run = run.with([qpuzzle_core::Setting::Solver(Some(solver))]);
    button("Try a tiny board", lab.dispatch.reform(move |_| Action::Preset(Box::new(run.clone()))))
}

pub fn notes(notes: impl IntoIterator<Item = String>) -> Html {
    html! { <div class="card full notes spoiler">for note in notes { <p>{ note }</p> }</div> }
}

/// The puzzle with its answer, for a run that has nothing else to show.
fn plain_answer(lab: &Lab) -> Html {
    let (run, outcome) = (lab.run.clone(), lab.outcome.clone());
    let draw = Draw::new((run.id(), outcome.as_ref().map(|outcome| outcome.id())), move |sheet| {
        let answer = outcome.as_ref().and_then(|outcome| outcome.answer.as_ref());
        picture::figure(
            sheet,
            if answer.is_some() { "Answer" } else { "The puzzle" },
            &run.puzzle,
            answer,
            &[],
        )
    });
    let method = lab.run.method_notes();
    html! { <>{ draw.card("full") }if !method.is_empty() { { notes(method) } }</> }
}

#[component]
pub fn Results(props: &Props) -> Html {
    let lab = use_lab();
    let (solver, step, outcome) = (lab.run.solver(), props.step, lab.outcome.as_deref());
    let views = views_of(solver);
    let view = if views.contains(&props.view) { props.view } else { View::Run };
    let content = match (view, outcome.map(|outcome| &outcome.detail)) {
        (View::Qubo, _) => html! { <qubo::QuboLab /> },
        (View::Experiment, _) => html! { <experiment::Experiment /> },
        (View::Compare, _) => html! { <compare::Compare /> },
        (View::Cost, Some(Detail::Grover(report))) => grover::costs(report),
        (View::Chip, Some(Detail::Sampled(_))) => html! { <chip::ChipLab {step} /> },
        (_, Some(Detail::Grover(report))) if report.oracle.search_qubits > 0 => {
            html! { <grover::GroverLab {step} focus={props.focus.clone()} /> }
        }
        (_, Some(Detail::Sampled(_))) => html! { <sampling::SamplingLab {step} /> },
        (_, Some(Detail::Dynamics(_))) => html! { <dynamics::DynamicsLab {step} /> },
        (_, None) if props.stage == Stage::Working(None) => Html::default(),
        _ => plain_answer(&lab),
    };
    let error = if let Stage::Failed(error) = &props.stage { Some(error) } else { None };
    let offer = error
        .and_then(|error| error.offer.as_ref())
        .or(outcome.and_then(|outcome| outcome.offer.as_ref()));
    let is_too_large = error.is_some()
        && solver.nature() == Nature::SimulatedQuantum
        && lab.run.puzzle.as_tiling().is_some();
    let shortcut = matches!(outcome.map(|outcome| &outcome.detail), Some(Detail::Grover(report)) if report.uses_shortcut());
    let tone = outcome.filter(|_| !props.withholds_verdict).map(|outcome| outcome.status.key());
    html! {
        <section class="results" aria-label="Results">
            <div id="results" class={classes!("card", "verdict", tone)}>
                <div class="row spread">
                    <div class="row">
                        <SolverChoice />
                        <span class="badge">{ solver.nature().label() }</span>
                        if shortcut { <span class="badge">{ "two-amplitude shortcut" }</span> }
                    </div>
                    <nav class="segments" aria-label="Views">
                        for each in views { { toggle(each.label(), each == view, lab.dispatch.reform(move |_| Action::Show(each))) } }
                    </nav>
                </div>
                <p role="status" class="spoiler">{ status(props, &lab.run, outcome) }</p>
                if let Stage::Working(Some(progress)) = &props.stage {
                    <div class="row small">
                        <progress aria-label="Progress" value={(progress.fraction > 0.0).then(|| progress.fraction.to_string())} />
                        <span class="note">{ &progress.activity }</span>
                        { props.cancel.as_ref().map(|cancel| button("Cancel", cancel.reform(|_| ()))) }
                    </div>
                }
                { alert(error.map(ToString::to_string).or(outcome.and_then(|outcome| outcome.receipt()?.failure.clone()))) }
                if offer.is_some() || is_too_large {
                    <div class="row">
                        { offer.map(|offer| offer_button(&lab, offer)) }
                        if is_too_large { { smaller_board(&lab, solver) } }
                    </div>
                }
            </div>
            if solver.nature() == Nature::Hardware {
                <DwavePanel account={props.account.clone()} />
            }
            <div class="views" aria-busy={matches!(props.stage, Stage::Working(Some(_))).to_string()}>{ content }</div>
        </section>
    }
}

/// Draws from the lab's puzzle and the part of its outcome that `part` finds.
pub fn draw_from<T: ?Sized + 'static>(
    lab: &Lab,
    part: fn(&Outcome) -> Option<&T>,
    inputs: impl std::hash::Hash,
    draw: impl Fn(qpuzzle_figures::Sheet, &qpuzzle_core::Puzzle, &T) -> qpuzzle_figures::Figure
    + 'static,
) -> Draw {
    let (run, outcome) = (lab.run.clone(), lab.outcome.clone());
    Draw::new((outcome.as_ref().map(|outcome| outcome.id()), inputs), move |sheet| {
        outcome
            .as_deref()
            .and_then(part)
            .map(|part| draw(sheet, &run.puzzle, part))
            .unwrap_or_default()
    })
}
