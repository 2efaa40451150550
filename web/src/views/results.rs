//! The verdict’s card, and the choice among the views below it.

use qpuzzle_core::settings::View;
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::report::Detail;
use qpuzzle_figures::circuit::Focus;
use yew::prelude::*;

use super::chip::ChipView;
use super::compare::CompareView;
use super::cost::cost_view;
use super::dynamics::DynamicsView;
use super::experiment::ExperimentView;
use super::grover::GroverView;
use super::parts::{method_notes, notes};
use super::plot::Plot;
use super::qubo::QuboView;
use super::sampling::{SamplingView, receipt_card};
use super::verdict::{BAD_TEXT, badges, progress_row, remedies, status};
use crate::lab::{Lab, use_lab};
use crate::panels::{DwavePanel, SolverChoice};
use crate::remote::Account;
use crate::solving::JobState;
use crate::state::Action;
use crate::ui::toggle;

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

#[component]
pub fn Results(props: &ResultsProps) -> Html {
    let lab = use_lab();
    let views = &lab.setup.views;
    let view = if views.contains(&props.view) { props.view } else { View::Run };
    let tab = |&each: &View| {
        toggle(each.label(), each == view, lab.dispatch.reform(move |_| Action::Show(each)))
    };
    let job = &props.job;
    let failure = if let JobState::Failed(failure) = job { Some(failure) } else { None };
    let progress = if let JobState::Working(progress) = job { progress.as_ref() } else { None };
    let paused_at = props.withholds_verdict.then_some(props.step);
    let status = if props.has_bad_text {
        BAD_TEXT.into()
    } else {
        status(&lab, job, paused_at, &props.account.allowance)
    };
    let tone = lab.outcome.as_ref().filter(|_| paused_at.is_none()).map(|it| it.status.key());
    html! {
        <section class="results" aria-label="Results">
            <div id="results" class={classes!("card", "verdict", tone)}>
                <div class="row spread">
                    <div class="row"><SolverChoice />{ badges(&lab, props.withholds_verdict) }</div>
                    <nav class="segments" aria-label="Views">{ for views.iter().map(tab) }</nav>
                </div>
                <p role="status" class="spoiler">{ status }</p>
                { progress.map(|progress| progress_row(progress, props.cancel.as_ref())) }
                { remedies(&lab, failure) }
            </div>
            if lab.setup.is_hardware() { <DwavePanel account={props.account.clone()} /> }
            <div class="views" aria-busy={progress.is_some().to_string()}>
                { content(props, &lab, view) }
            </div>
        </section>
    }
}

/// A tab that needs what the outcome lacks falls back on the run itself.
fn content(props: &ResultsProps, lab: &Lab, view: View) -> Html {
    let outcome = lab.outcome.as_deref();
    let has_chip = outcome.and_then(|it| it.replay()).is_some_and(|replay| replay.chip.is_some());
    match view {
        View::Qubo => html! { <QuboView /> },
        View::Experiment => html! { <ExperimentView /> },
        View::Compare => html! { <CompareView /> },
        View::Chip if has_chip => html! { <ChipView step={props.step} /> },
        View::Cost => match outcome.and_then(|it| it.grover()) {
            Some(report) => cost_view(report),
            None => run_view(props, lab),
        },
        View::Run | View::Chip => run_view(props, lab),
    }
}

/// Methods that work alike share a report, and so a view.
fn run_view(props: &ResultsProps, lab: &Lab) -> Html {
    let step = props.step;
    match lab.outcome.as_ref().map(|outcome| &outcome.detail) {
        None if props.job == JobState::Working(None) => Html::default(),
        Some(Detail::Grover(report)) if report.oracle.search_qubits > 0 => {
            html! { <GroverView {step} focus={props.focus.clone()} /> }
        }
        Some(Detail::Sampled(report)) if report.replay.is_some() => {
            html! { <SamplingView {step} /> }
        }
        Some(Detail::Dynamics(_)) => html! { <DynamicsView {step} /> },
        Some(Detail::None | Detail::Exact { .. } | Detail::Grover(_) | Detail::Sampled(_))
        | None => {
            html! {
                <>
                    <Plot figure={FigureId::Answer} class="full" />
                    { receipt_card(lab) }
                    { notes(method_notes(lab)) }
                </>
            }
        }
    }
}
