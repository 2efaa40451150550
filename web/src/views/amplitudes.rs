//! The bars of a search. One can be picked, zoomed in on, and seen on the puzzle.

use qpuzzle_core::settings::View;
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::report::grover::{GroverReport, Heights};
use qpuzzle_core::wording::numbers::{count, percent, signed};
use qpuzzle_figures::{Caption, Pick, Selection};
use yew::prelude::*;

use crate::lab::{Lab, use_clock, use_lab};
use crate::stage::{Plot, Stage};
use crate::state::Action;
use crate::ui::{button, icon_button, icons, maybe};

const FEWEST_STATES: u64 = 16;
const ZOOM_FACTOR: u64 = 4;

#[component]
pub fn AmplitudesView() -> Html {
    let lab = use_lab();
    let clock = use_clock();
    let Some(search) = lab.search(clock) else { return Html::default() };
    let report = search.report;
    let has_own_bars = report.unlisted == 0;
    let states = report.states();
    let plot = Plot::new(FigureId::Amplitudes, &lab, clock);
    let caption = match lab.selection.state.filter(|_| has_own_bars) {
        Some(state) => describe(report, search.step(), state),
        None => plot.caption(),
    };
    let on_pick = lab.selector(move |pick, selection| {
        if let Pick::State(state) = pick {
            look_at(selection, state, span_of(selection, states));
        }
    });
    let inspector =
        (has_own_bars || lab.selection.state.is_some()).then(|| inspector(&lab, report));
    html! { <Stage {caption} draw={plot.into_draw()} {on_pick}>{ inspector }</Stage> }
}

/// How many states are in view.
fn span_of(selection: &Selection, states: u64) -> u64 {
    selection.window.as_ref().map_or(states, |window| window.end - window.start)
}

fn look_at(selection: &mut Selection, state: u64, span: u64) {
    let start = state / span * span;
    selection.state = Some(state);
    selection.window = Some(start..start + span);
}

/// The solution after a state, going round to the first.
pub fn solution_after(report: &GroverReport, state: Option<u64>) -> Option<u64> {
    let later = report.solutions.iter().find(|&&solution| Some(solution) > state);
    later.or(report.solutions.first()).copied()
}

fn inspector(lab: &Lab, report: &GroverReport) -> Html {
    let states = report.states();
    let span = span_of(&lab.selection, states);
    let go_to = |to: u64| lab.selector(move |_, it| look_at(it, to, span_of(it, states)));
    let step_by = |by: u64| {
        Some(lab.selector(move |_, it| {
            look_at(it, (it.state.unwrap_or(0) + by) % states, span_of(it, states));
        }))
    };
    let zoom_to = |new: u64| {
        (new != span).then(|| lab.selector(move |_, it| look_at(it, it.state.unwrap_or(0), new)))
    };
    let tracer = if report.own.is_some() { View::YourOracle } else { View::Oracle };
    let is_inspecting = lab.selection.state.is_some();
    let done = lab.selector(|_, it| *it = Selection { shot: it.shot, ..Selection::default() });
    html! {
        <div class={classes!("row", "setup", (!is_inspecting).then_some("optional"))}>
            if is_inspecting { { button("Done", done) } } else { { button("Inspect a bar", go_to(0)) } }
            if is_inspecting {
                { icon_button("Previous state", icons::BACK, step_by(states - 1)) }
                { icon_button("Next state", icons::FORWARD, step_by(1)) }
                if states > FEWEST_STATES {
                    { icon_button("Zoom in", icons::PLUS, zoom_to((span / ZOOM_FACTOR).max(FEWEST_STATES))) }
                    { icon_button("Zoom out", icons::MINUS, zoom_to((span * ZOOM_FACTOR).min(states))) }
                }
                { maybe(solution_after(report, lab.selection.state).map(|it| button("A solution", go_to(it)))) }
                { button("Follow it", lab.dispatch.reform(move |_| Action::Show(tracer))) }
            }
        </div>
    }
}

fn describe(report: &GroverReport, step: u32, state: u64) -> Caption {
    let oracle = report.rules();
    let heights = report.heights(step);
    let value = report.value(heights, state);
    let size = match heights {
        Heights::Amplitudes(_) => {
            format!("amplitude {}, so a chance of {}", signed(value, 5), percent(value * value))
        }
        Heights::Probabilities(_) => format!("a chance of {}", percent(value)),
    };
    let failed = oracle.failed_checks(state);
    let rules = match failed.split_first() {
        None => "It keeps every rule.".into(),
        Some((&first, [])) => format!("It breaks the rule “{}”.", oracle.checks[first].name),
        Some((&first, more)) => {
            format!(
                "It breaks “{}” and {}.",
                oracle.checks[first].name,
                count(more.len(), "other rule")
            )
        }
    };
    let label = oracle.code.label(state);
    let sentence =
        format!("The answer {label}, stored as |{}⟩, has {size}. {rules}", oracle.code.bits(state));
    Caption::new("The puzzle shows the bar that you picked", sentence)
}
