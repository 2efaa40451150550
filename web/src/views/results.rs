//! The verdict, and the choice among the views below it.

use qpuzzle_core::words::count;
use qpuzzle_core::{Detail, Nature, Offer, Outcome, Progress, Run, Solver, Status, View};
use qpuzzle_figures::circuit::Focus;
use qpuzzle_figures::picture;
use yew::prelude::*;

use super::chip::ChipView;
use super::compare::CompareView;
use super::cost::cost_view;
use super::dynamics::DynamicsView;
use super::experiment::ExperimentView;
use super::grover::GroverView;
use super::parts::{notes, tiny_board_button};
use super::qubo::QuboView;
use super::sampling::SamplingView;
use crate::failure::Failure;
use crate::kinds;
use crate::lab::{Lab, use_lab};
use crate::panels::{DwavePanel, SolverChoice};
use crate::remote::Account;
use crate::solving::JobState;
use crate::state::Action;
use crate::ui::{Draw, alert, button, toggle};

#[derive(Properties, PartialEq)]
pub struct ResultsProps {
    pub job: JobState,
    /// Ends a run that started by itself.
    pub cancel: Option<Callback<()>>,
    pub step: u32,
    /// At the timeline’s start, and midway in a lesson, the end is not given away.
    pub withholds_verdict: bool,
    pub view: View,
    pub has_bad_text: bool,
    pub account: UseReducerHandle<Account>,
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

fn status(props: &ResultsProps, run: &Run, outcome: Option<&Outcome>) -> String {
    match (&props.job, outcome) {
        _ if props.has_bad_text => {
            "Waiting: the puzzle text has an error. This is still the puzzle before it.".into()
        }
        (JobState::Working(_), _) => "Working…".into(),
        (JobState::Failed(_), None) => "No result.".into(),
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
        (JobState::Stopped, _) if run.solver().nature() == Nature::Hardware => {
            "Stopped. Any pending jobs are being cancelled.".into()
        }
        (JobState::Stopped, _) => "Stopped.".into(),
        (JobState::TooLong, _) => "Ready: this run takes a while, so it waits for Solve.".into(),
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

/// The puzzle with its answer, for a run that has nothing else to show.
fn plain_answer(lab: &Lab) -> Html {
    let run = lab.run.clone();
    let outcome = lab.outcome.clone();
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

fn content(props: &ResultsProps, lab: &Lab, view: View) -> Html {
    let step = props.step;
    match (view, lab.outcome.as_ref().map(|outcome| &outcome.detail)) {
        (View::Qubo, _) => html! { <QuboView /> },
        (View::Experiment, _) => html! { <ExperimentView /> },
        (View::Compare, _) => html! { <CompareView /> },
        (View::Cost, Some(Detail::Grover(report))) => cost_view(report),
        (View::Chip, Some(Detail::Sampled(_))) => html! { <ChipView {step} /> },
        (_, Some(Detail::Grover(report))) if report.oracle.search_qubits > 0 => {
            html! { <GroverView {step} focus={props.focus.clone()} /> }
        }
        (_, Some(Detail::Sampled(_))) => html! { <SamplingView {step} /> },
        (_, Some(Detail::Dynamics(_))) => html! { <DynamicsView {step} /> },
        (_, None) if props.job == JobState::Working(None) => Html::default(),
        _ => plain_answer(lab),
    }
}

fn progress_row(progress: &Progress, cancel: Option<&Callback<()>>) -> Html {
    let value = (progress.fraction > 0.0).then(|| progress.fraction.to_string());
    html! {
        <div class="row small">
            <progress aria-label="Progress" {value} />
            <span class="note">{ &progress.activity }</span>
            { cancel.map(|cancel| button("Cancel", cancel.reform(|_| ()))) }
        </div>
    }
}

/// What went wrong, and what might be tried next.
fn remedies(lab: &Lab, failure: Option<&Failure>) -> Html {
    let solver = lab.run.solver();
    let outcome = lab.outcome.as_deref();
    let on_hardware = || outcome?.receipt()?.failure.clone();
    let offer = failure.and_then(|failure| failure.refusal()?.offer.as_ref());
    let offer = offer.or_else(|| outcome?.offer.as_ref());
    let is_too_large = failure.is_some() && solver.nature() == Nature::SimulatedQuantum;
    let tiny = kinds::of(&lab.run.puzzle).tiny_preset().filter(|_| is_too_large);
    html! {
        <>
            { alert(failure.map(ToString::to_string).or_else(on_hardware)) }
            if offer.is_some() || tiny.is_some() {
                <div class="row">
                    { offer.map(|offer| offer_button(lab, offer)) }
                    { tiny.map(|preset| tiny_board_button(lab, preset, solver)) }
                </div>
            }
        </>
    }
}

#[component]
pub fn Results(props: &ResultsProps) -> Html {
    let lab = use_lab();
    let solver = lab.run.solver();
    let outcome = lab.outcome.as_deref();
    let views = views_of(solver);
    let view = if views.contains(&props.view) { props.view } else { View::Run };
    let tab = |each: View| {
        toggle(each.label(), each == view, lab.dispatch.reform(move |_| Action::Show(each)))
    };
    let failure = if let JobState::Failed(failure) = &props.job { Some(failure) } else { None };
    let progress =
        if let JobState::Working(progress) = &props.job { progress.as_ref() } else { None };
    let shortcut = outcome.and_then(Outcome::grover).is_some_and(|report| report.uses_shortcut());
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
                    <nav class="segments" aria-label="Views">{ for views.into_iter().map(tab) }</nav>
                </div>
                <p role="status" class="spoiler">{ status(props, &lab.run, outcome) }</p>
                { progress.map(|progress| progress_row(progress, props.cancel.as_ref())) }
                { remedies(&lab, failure) }
            </div>
            if solver.nature() == Nature::Hardware {
                <DwavePanel account={props.account.clone()} />
            }
            <div class="views" aria-busy={progress.is_some().to_string()}>
                { content(props, &lab, view) }
            </div>
        </section>
    }
}
