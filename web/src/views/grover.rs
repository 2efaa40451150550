//! A search with an oracle: four figures on one timeline, the shots, and the rules.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::amplify::{ITERATIONS, SCHEDULE};
use qpuzzle_core::solve::report::grover::{GroverReport, Try};
use qpuzzle_core::wording::grover::simulation;
use qpuzzle_core::wording::numbers::grouped;
use qpuzzle_core::wording::remarks;
use qpuzzle_figures::circuit::{Focus, part_at};
use qpuzzle_figures::{Pick, Selection, Table};
use yew::prelude::*;

use super::circuit::CircuitCard;
use super::inspector::{Inspector, Zoom};
use super::parts::notes;
use super::plot::{Caption, Plot};
use crate::lab::{Lab, use_lab};
use crate::ui::{Same, table, use_tween};

#[derive(Properties, PartialEq)]
pub struct GroverViewProps {
    pub step: u32,
    pub focus: UseStateHandle<Focus>,
}

#[component]
pub fn GroverView(&GroverViewProps { step, ref focus }: &GroverViewProps) -> Html {
    let lab = use_lab();
    let chosen = use_state(|| None::<Zoom>);
    let position = use_tween(step, lab.outcome.as_ref().map_or(0, Same::id));
    let Some(report) = lab.outcome.as_deref().and_then(Outcome::grover) else {
        return Html::default();
    };
    let states = report.states();
    let zoom = chosen.filter(|zoom| zoom.states == states).unwrap_or(Zoom::whole(states));
    let on_zoom = Callback::from(move |zoom| chosen.set(Some(zoom)));
    let inspect = on_zoom.reform(move |pick| match pick {
        Pick::State(state) => Zoom { selected: Some(state), ..zoom },
        _ => zoom,
    });
    let selection =
        Selection { window: Some(zoom.window()), state: zoom.selected, ..Selection::default() };
    let is_textbook = remarks::is_textbook(report);
    let mut small_print = if is_textbook { remarks::all(report) } else { Vec::new() };
    small_print.extend([simulation(report), report.oracle.bit_order(lab.run.puzzle.problem())]);
    html! {
        <>
            <Plot
                figure={FigureId::Amplitudes}
                class="full lead"
                caption={Caption::LiveNarration}
                {position}
                narrated_step={step}
                {selection}
                on_pick={inspect.clone()}
            >
                <Inspector {zoom} {step} {on_zoom} />
            </Plot>
            if !is_textbook {
                <div class="card full remarks spoiler">
                    for remark in remarks::all(report) { <p>{ remark }</p> }
                </div>
            }
            <Plot figure={FigureId::Plane} {position} />
            <Plot
                figure={FigureId::SuccessAgainstIterations}
                class="spoiler"
                position={f64::from(step - step % 2)}
                on_pick={iteration_picker(&lab)}
            />
            <Plot figure={FigureId::OracleShots} class="third spoiler" on_pick={inspect} />
            <div class="full" data-part={part_at(report, step)}>
                <CircuitCard focus={focus.clone()} />
            </div>
            if report.counting().is_some() { <Plot figure={FigureId::Estimates} class="full" /> }
            if !report.tries().is_empty() { { tries(report) } }
            { notes(small_print) }
        </>
    }
}

/// A click on the curve chooses k, in place of whatever schedule chose it.
fn iteration_picker(lab: &Lab) -> Option<Callback<Pick>> {
    lab.setup.offer_of(&SCHEDULE.declaration)?;
    Some(lab.setter(|pick| match pick {
        Pick::Iterations(k) => vec![ITERATIONS.to(Some(k as u32)), SCHEDULE.unset()],
        _ => Vec::new(),
    }))
}

fn tries(report: &GroverReport) -> Html {
    let row = |(number, each): (u32, &Try)| {
        vec![
            number.to_string(),
            format!("0 to {}", grouped(each.bound - 1)),
            grouped(each.iterations),
            report.oracle.code.label(each.state),
            if each.is_valid { "a solution" } else { "wrong" }.into(),
        ]
    };
    let title = "Tries of the random schedule";
    let columns = ["Try", "Range of k", "k drawn", "Measured", "Checked"];
    let rows = Table::new(&columns, (1..).zip(report.tries()).map(row));
    html! { <div class="card full"><h3>{ title }</h3>{ table(title, &rows) }</div> }
}
