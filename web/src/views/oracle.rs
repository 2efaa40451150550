//! One filling on its way through the oracle, gate by gate.

use qpuzzle_core::Error;
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::report::grover::GroverReport;
use qpuzzle_figures::Pick;
use yew::prelude::*;

use super::amplitudes::solution_after;
use crate::lab::{Lab, use_clock, use_lab};
use crate::stage::{Plot, Stage};
use crate::ui::{EntryError, Field, button, icon_button, icons, slider, use_keys};

#[component]
pub fn OracleView() -> Html {
    let lab = use_lab();
    let clock = use_clock();
    let plot = Plot::new(FigureId::Trace, &lab, clock);
    let report = lab.search(clock).map(|search| search.report);
    let gates = report.map_or(0, |report| report.oracle.stops().len());
    let step_by = lab.selector(move |by: isize, selection| {
        let done = selection.gate.unwrap_or(0).min(gates);
        selection.gate = Some(done.saturating_add_signed(by).min(gates));
    });
    let owns_clicker = lab.state.mode.is_clicker_free();
    use_keys({
        let step_by = step_by.clone();
        move |key| {
            step_by.emit(match key {
                "PageDown" if owns_clicker => 1,
                "PageUp" if owns_clicker => -1,
                _ => return false,
            });
            true
        }
    });
    let Some(report) = report else { return Html::default() };
    let on_pick = lab.selector(|pick, selection| {
        if let Pick::Gate(gate) = pick {
            selection.gate = Some(gate as usize + 1);
        }
    });
    html! {
        <Stage caption={plot.caption()} draw={plot.into_draw()} {on_pick}>
            { filling_choice(&lab, report) }
            { gate_stepper(&lab, gates, &step_by) }
        </Stage>
    }
}

fn filling_choice(lab: &Lab, report: &GroverReport) -> Html {
    let code = report.oracle.code.clone();
    let value = code.label(lab.selection.state.unwrap_or(0));
    let choose = lab.selector(|state: u64, selection| selection.state = Some(state));
    let solution = solution_after(report, lab.selection.state);
    let show_solution = solution.map(|state| button("A solution", choose.reform(move |_| state)));
    let on_enter = move |label: String| {
        let advice = || format!("Give one digit for each open place, such as {}.", code.label(0));
        let state = code.state_labelled(&label);
        choose.emit(state.ok_or_else(|| EntryError::Refused(Error::new(advice())))?);
        Ok(())
    };
    html! { <div class="row filling"><Field label="Filling" {value} {on_enter} />{ show_solution }</div> }
}

fn gate_stepper(lab: &Lab, gates: usize, step_by: &Callback<isize>) -> Html {
    let done = lab.selection.gate.unwrap_or(0).min(gates);
    let offer = |by: isize, is_possible: bool| is_possible.then(|| step_by.reform(move |_| by));
    let on_move = lab.selector(|done: u32, selection| selection.gate = Some(done as usize));
    html! {
        <div class="row stepper">
            { icon_button("Previous gate", icons::BACK, offer(-1, done > 0)) }
            { icon_button("Next gate", icons::FORWARD, offer(1, done < gates)) }
            { slider("Gate", format!("{done} of {gates}"), done as u32, gates as u32, on_move) }
        </div>
    }
}
