//! Grover’s search: four figures on one timeline, the shots, and the rules.

use qpuzzle_core::grover::GroverReport;
use qpuzzle_core::words::grouped;
use qpuzzle_core::{Outcome, Schedule, Setting};
use qpuzzle_figures::circuit::{self, Focus};
use qpuzzle_figures::{Pick, Table, grover};
use yew::prelude::*;

use super::circuit::CircuitCard;
use super::inspector::{Inspector, Zoom};
use super::parts::{draw_from, notes};
use crate::lab::use_lab;
use crate::ui::use_tween;
use crate::ui::{FigureCard, table};

#[derive(Properties, PartialEq)]
pub struct GroverViewProps {
    pub step: u32,
    pub focus: UseStateHandle<Focus>,
}

#[component]
pub fn GroverView(&GroverViewProps { step, ref focus }: &GroverViewProps) -> Html {
    let lab = use_lab();
    let chosen = use_state(|| None::<Zoom>);
    let position = use_tween(step, lab.outcome.as_ref().map_or(0, |outcome| outcome.id()));
    let Some(report) = lab.outcome.as_deref().and_then(Outcome::grover) else {
        return Html::default();
    };
    let zoom = chosen
        .filter(|zoom| zoom.states == report.states())
        .unwrap_or(Zoom::whole(report.states()));
    let on_zoom = Callback::from(move |zoom| chosen.set(Some(zoom)));
    let inspect = on_zoom.reform(move |pick| {
        if let Pick::State(state) = pick { Zoom { selected: Some(state), ..zoom } } else { zoom }
    });
    let set_k = lab.setter(|pick| match pick {
        Pick::Iterations(k) => {
            vec![Setting::Iterations(Some(k as u32)), Setting::Schedule(Schedule::Known)]
        }
        _ => Vec::new(),
    });
    let bars = draw_from(
        &lab,
        Outcome::grover,
        (position.to_bits(), zoom),
        move |sheet, puzzle, report| {
            grover::amplitudes(sheet, puzzle, report, position, zoom.window(), zoom.selected)
        },
    );
    let plane = draw_from(&lab, Outcome::grover, position.to_bits(), move |sheet, _, report| {
        grover::plane(sheet, report, position)
    });
    let curve = draw_from(&lab, Outcome::grover, step / 2, move |sheet, _, report| {
        grover::success(sheet, report, step)
    });
    let counts = draw_from(&lab, Outcome::grover, (), grover::counts);
    let estimates = draw_from(
        &lab,
        |outcome| outcome.grover()?.counting.as_ref(),
        (),
        |sheet, _, counting| grover::estimates(sheet, counting),
    );
    let mut small_print = if report.is_textbook() { report.remarks() } else { Vec::new() };
    small_print.extend([report.method(), report.oracle.bit_order().into()]);
    html! {
        <>
            <FigureCard class="full lead" draw={bars} on_pick={inspect.clone()}>
                <p class="narration" aria-live="polite">{ report.narration(step) }</p>
                <Inspector {zoom} {step} {on_zoom} />
            </FigureCard>
            if !report.is_textbook() {
                <div class="card full remarks spoiler">
                    for remark in report.remarks() { <p>{ remark }</p> }
                </div>
            }
            { plane.card("") }
            <FigureCard class="spoiler" draw={curve} on_pick={set_k} />
            <FigureCard class="third spoiler" draw={counts} on_pick={inspect} />
            <div class="full" data-part={circuit::part_at(report, step)}>
                <CircuitCard focus={focus.clone()} />
            </div>
            if report.counting.is_some() { { estimates.card("full") } }
            if !report.tries.is_empty() { { tries(report) } }
            { notes(small_print) }
        </>
    }
}

fn tries(report: &GroverReport) -> Html {
    let rows = (1..).zip(&report.tries).map(|(number, each): (u32, _)| {
        let verdict = if each.is_valid { "a solution" } else { "wrong" };
        vec![
            number.to_string(),
            format!("0 to {}", grouped(each.bound - 1)),
            grouped(each.iterations),
            report.oracle.label(each.state),
            verdict.into(),
        ]
    });
    let title = "Tries of the random schedule";
    let rows = Table::new(&["Try", "Range of k", "k drawn", "Measured", "Checked"], rows);
    html! { <div class="card full"><h3>{ title }</h3>{ table(title, &rows) }</div> }
}
