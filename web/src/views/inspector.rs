//! Zooms the amplitude plot, and says everything about one of its states.

use std::ops::Range;

use qpuzzle_core::Outcome;
use qpuzzle_core::grover::Levels;
use qpuzzle_core::words::{percent, significant};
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
        let levels = report.levels(step);
        let oracle = &report.oracle;
        let value = report.value(levels, state);
        let broken = oracle.broken_rules(state);
        let broken: Vec<&str> =
            broken.iter().map(|&rule| oracle.rules[rule].name.as_str()).collect();
        let mut lines = vec![("Bits", format!("|{}⟩", oracle.bits(state)))];
        lines.extend(match levels {
            Levels::Amplitudes(_) => {
                vec![("Amplitude", significant(value, 5)), ("Probability", percent(value * value))]
            }
            Levels::Probabilities(_) => vec![("Probability", percent(value))],
        });
        lines.push((
            "Rules broken",
            if broken.is_empty() { "none".into() } else { broken.join("; ") },
        ));
        let answer = oracle.answer(state);
        html! {
            <div class="inspector" aria-live="polite">
                { thumbnail(picture::thumbnail(&lab.run.puzzle, &answer, 120.0)) }
                { facts(lines) }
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
