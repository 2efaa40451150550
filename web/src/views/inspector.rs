//! Zooms the amplitude plot, and says everything about one of its states.

use std::ops::Range;

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::report::grover::{GroverReport, Heights};
use qpuzzle_core::wording::Line;
use qpuzzle_core::wording::numbers::{percent, significant};
use qpuzzle_figures::picture;
use yew::prelude::*;

use crate::lab::use_lab;
use crate::ui::{button, facts, icon_button, icons, thumbnail};

const FEWEST_STATES: u64 = 16;
const ZOOM_FACTOR: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Zoom {
    pub states: u64,
    /// How many of them are in view: those around the selected one.
    pub span: u64,
    pub selected: Option<u64>,
}

impl Zoom {
    pub fn whole(states: u64) -> Self {
        Self { states, span: states, selected: None }
    }

    pub fn window(self) -> Range<u64> {
        let start = self.selected.unwrap_or(0) / self.span * self.span;
        start..start + self.span
    }
}

#[derive(Properties, PartialEq)]
pub struct InspectorProps {
    pub zoom: Zoom,
    pub step: u32,
    pub on_zoom: Callback<Zoom>,
}

#[component]
pub fn Inspector(&InspectorProps { zoom, step, ref on_zoom }: &InspectorProps) -> Html {
    let lab = use_lab();
    let Some(report) = lab.outcome.as_deref().and_then(Outcome::grover) else {
        return Html::default();
    };
    let go = |new: Zoom| (new != zoom).then(|| on_zoom.reform(move |_| new));
    let select = |state: u64| go(Zoom { selected: Some(state % zoom.states), ..zoom });
    let later = report.solutions.iter().find(|&&state| Some(state) > zoom.selected);
    let next_solution = later.or(report.solutions.first()).copied();
    let centre = zoom.selected.or(next_solution).or(Some(0));
    let details = zoom.selected.map(|state| {
        let answer = lab.run.puzzle.answer(&report.oracle.code.filling(state));
        html! {
            <div class="inspector" aria-live="polite">
                { thumbnail(picture::thumbnail(&lab.run.puzzle, &answer, 120.0)) }
                { facts(describe(report, step, state)) }
            </div>
        }
    });
    let previous = select(zoom.selected.unwrap_or(0) + zoom.states - 1);
    let next = select(zoom.selected.map_or(0, |state| state + 1));
    let closer =
        Zoom { span: (zoom.span / ZOOM_FACTOR).max(FEWEST_STATES), selected: centre, ..zoom };
    let wider = Zoom { span: (zoom.span * ZOOM_FACTOR).min(zoom.states), ..zoom };
    html! {
        <>
            <div class="row small setup" role="group" aria-label="Inspect the bars">
                <span class="note">{ "Inspect" }</span>
                { icon_button("Previous state", icons::BACK, previous) }
                { icon_button("Next state", icons::FORWARD, next) }
                if let Some(state) = next_solution {
                    { button("A solution", select(state).unwrap_or_default()) }
                }
                if zoom.states > FEWEST_STATES {
                    { icon_button("Zoom in", icons::PLUS, go(closer)) }
                    { icon_button("Zoom out", icons::MINUS, go(wider)) }
                }
                if zoom.selected.is_some() {
                    { button("Done", on_zoom.reform(move |_| Zoom::whole(zoom.states))) }
                }
            </div>
            { details }
        </>
    }
}

fn describe(report: &GroverReport, step: u32, state: u64) -> Vec<Line> {
    let oracle = &report.oracle;
    let heights = report.heights(step);
    let value = report.value(heights, state);
    let mut lines = vec![Line::new("Bits", format!("|{}⟩", oracle.code.bits(state)))];
    let probability = match heights {
        Heights::Amplitudes(_) => {
            lines.push(Line::new("Amplitude", significant(value, 5)));
            value * value
        }
        Heights::Probabilities(_) => value,
    };
    let failed = oracle.failed_checks(state);
    let broken: Vec<&str> = failed.iter().map(|&rule| oracle.checks[rule].name.as_str()).collect();
    let broken = if broken.is_empty() { "none".into() } else { broken.join("; ") };
    lines.extend([
        Line::new("Probability", percent(probability)),
        Line::new("Rules broken", broken),
    ]);
    lines
}
