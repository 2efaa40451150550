//! The Grover lab: four views of one timeline, the shots, and the rules.

use qpuzzle_core::grover::{GroverReport, Role};
use qpuzzle_core::words::grouped;
use qpuzzle_core::{Outcome, Schedule, Setting};
use qpuzzle_figures::circuit::{self, Focus};
use qpuzzle_figures::{Pick, Table, grover};
use yew::prelude::*;

use super::inspector::{Inspector, Zoom};
use super::{draw_from, notes};
use crate::app::use_lab;
use crate::ui::timeline::use_tween;
use crate::ui::{FigureView, button, facts, table};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub step: u32,
    pub focus: UseStateHandle<Focus>,
}

#[component]
pub fn GroverLab(&Props { step, ref focus }: &Props) -> Html {
    let (lab, chosen) = (use_lab(), use_state(|| None::<Zoom>));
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
    html! {
        <>
            <FigureView class="full lead" draw={bars} on_pick={inspect.clone()}>
                <p class="narration" aria-live="polite">{ report.narration(step) }</p>
                <Inspector {zoom} {step} {on_zoom} />
            </FigureView>
            if !report.is_textbook() {
                <div class="card full remarks spoiler">for remark in report.remarks() { <p>{ remark }</p> }</div>
            }
            { plane.card("") }
            <FigureView class="spoiler" draw={curve} on_pick={set_k} />
            <FigureView class="third spoiler" draw={draw_from(&lab, Outcome::grover, (), grover::counts)} on_pick={inspect} />
            <div class="full" data-part={circuit::part_at(report, step)}><Circuit focus={focus.clone()} /></div>
            if report.counting.is_some() {
                { draw_from(&lab, |outcome| outcome.grover()?.counting.as_ref(), (), |sheet, _, counting| grover::estimates(sheet, counting)).card("full") }
            }
            if !report.tries.is_empty() { { tries(report) } }
            { notes(report.remarks().into_iter().filter(|_| report.is_textbook()).chain([report.method(), report.oracle.bit_order().into()])) }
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
    html! { <div class="card full"><h3>{ title }</h3>{ table(title, &Table::new(&["Try", "Range of k", "k drawn", "Measured", "Checked"], rows)) }</div> }
}

#[derive(Properties, PartialEq)]
struct CircuitProps {
    focus: UseStateHandle<Focus>,
}

#[component]
fn Circuit(CircuitProps { focus }: &CircuitProps) -> Html {
    let (lab, open, pointed) =
        (use_lab(), use_state(Vec::<usize>::new), use_state_eq(|| None::<Pick>));
    let Some(oracle) =
        lab.outcome.as_deref().and_then(Outcome::grover).map(|report| report.oracle.clone())
    else {
        return Html::default();
    };
    let flip = Callback::from({
        let open = open.clone();
        move |blocks: Vec<usize>| {
            let others = open.iter().copied().filter(|block| !blocks.contains(block));
            let opened =
                blocks.iter().copied().filter(|_| !blocks.iter().all(|block| open.contains(block)));
            open.set(others.chain(opened).collect());
        }
    });
    let on_point = Callback::from({
        let (focus, oracle, pointed) = (focus.setter(), oracle.clone(), pointed.setter());
        move |pick: Option<Pick>| {
            pointed.set(pick);
            focus.set(pick.map(|pick| Focus::on_pick(&oracle, pick)).unwrap_or_default());
        }
    });
    let draw = draw_from(&lab, Outcome::grover, (&*open, &focus.cells, &focus.rules), {
        let (open, focus) = ((*open).clone(), (**focus).clone());
        move |sheet, _, report| circuit::draw(sheet, report, &open, &focus)
    });
    let rule = |(number, rule): (usize, &qpuzzle_core::grover::Rule)| {
        let blocks: Vec<usize> = (0..oracle.blocks.len())
            .filter(
                |&i| matches!(oracle.blocks[i].role, Role::Check(r) | Role::Undo(r) if r == number),
            )
            .collect();
        let (pick, is_open) = (
            blocks.first().map(|&block| Pick::Block(block as u64)),
            blocks.iter().any(|block| open.contains(block)),
        );
        html! {
            <button type="button" class={classes!(focus.rules.contains(&number).then_some("lit"), blocks.is_empty().then_some("left-out"))}
                aria-pressed={is_open.to_string()} onclick={flip.reform(move |_| blocks.clone())}
                onpointerover={on_point.reform(move |_| pick)} onfocus={on_point.reform(move |_| pick)} onblur={on_point.reform(|_| None)}>
                <b>{ number + 1 }</b>{ " " }{ &rule.name }
            </button>
        }
    };
    let hint = match *pointed {
        Some(Pick::Block(block)) => {
            oracle.blocks.get(block as usize).map(|block| circuit::block_name(&oracle, block.role))
        }
        _ => None,
    };
    let all: Vec<usize> = (0..oracle.blocks.len()).collect();
    let label = if all.iter().all(|block| open.contains(block)) {
        "Close all blocks"
    } else {
        "Open all blocks"
    };
    let on_pick =
        flip.reform(
            |pick| if let Pick::Block(block) = pick { vec![block as usize] } else { Vec::new() },
        );
    html! {
        <FigureView {draw} {on_pick} on_point={on_point.clone()}>
            <div class="row spread small">
                <p class="note">{ hint.unwrap_or_else(|| "Click a block or a rule to see its gates. † undoes a check; ± flips the sign.".into()) }</p>
                { button(label, flip.reform(move |_| all.clone())) }
            </div>
            <div class="row small rules" role="group" aria-label="Rules" onmouseleave={on_point.reform(|_| None)}>{ for oracle.rules.iter().enumerate().map(rule) }</div>
        </FigureView>
    }
}

pub fn costs(report: &GroverReport) -> Html {
    let mut quantum = report.cost_lines();
    let classical = quantum.split_off(5);
    let moral = "Grover’s search needs about √N oracle calls where brute force needs about N checks: a square root, not a logarithm. \
                 Backtracking uses the puzzle’s structure, and at these sizes it wins easily.";
    let counting = "A gate counts once, however many controls it has; depth is in layers of such gates. Toffolis are those of the OpenQASM 2 export.";
    html! {
        <>
            <div class="card half"><h3>{ "The quantum circuit" }</h3>{ facts(quantum) }</div>
            <div class="card half"><h3>{ "Classically, on the same puzzle" }</h3>{ facts(classical) }</div>
            { notes([moral.into(), counting.into()]) }
        </>
    }
}
