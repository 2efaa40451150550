//! The circuit over its rules. Each lights the other up, and opens to show its gates.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::oracle::{Oracle, Role};
use qpuzzle_figures::circuit::{Focus, part_at};
use qpuzzle_figures::{Pick, Selection};
use yew::prelude::*;

use crate::lab::{Clock, Lab, use_clock, use_lab};
use crate::stage::{Plot, Stage};
use crate::ui::button;

/// A style sheet marks the part that the timeline is in, so a scrub redraws the circuit only when
/// it comes to another round.
fn start_of_search(lab: &Lab, clock: Clock) -> Clock {
    let rounds = lab.outcome.as_deref().and_then(Outcome::rounds);
    let step = rounds.map_or(0, |rounds| rounds.first_step(rounds.moment(clock.step).round));
    Clock { step, position: step.into(), is_at_end: false }
}

#[component]
pub fn CircuitView() -> Html {
    let lab = use_lab();
    let clock = use_clock();
    let Some(search) = lab.search(clock) else { return Html::default() };
    let oracle = &search.report.oracle;
    let open = lab.selection.open_blocks.clone().unwrap_or_default();
    let flip = lab.selector(|blocks: Vec<usize>, selection| {
        selection.open_blocks =
            Some(flipped(selection.open_blocks.as_deref().unwrap_or_default(), &blocks));
    });
    let on_pick = flip.reform(|pick| match pick {
        Pick::Block(block) => vec![block as usize],
        _ => Vec::new(),
    });
    let on_point = lab.selector({
        let oracle = oracle.clone();
        move |pick: Option<Pick>, selection| {
            selection.focus = pick.map(|pick| Focus::on_pick(&oracle, pick)).unwrap_or_default();
        }
    });
    let rule_button = |rule: usize| {
        let blocks = blocks_of(oracle, rule);
        let pick = blocks.first().map(|&block| Pick::Block(block as u64));
        let is_open = blocks.iter().any(|block| open.contains(block));
        let class = classes!(
            lab.selection.focus.rules.contains(&rule).then_some("lit"),
            blocks.is_empty().then_some("left-out"),
        );
        html! {
            <button
                type="button"
                {class}
                aria-pressed={is_open.to_string()}
                onclick={flip.reform(move |_| blocks.clone())}
                onmouseover={on_point.reform(move |_| pick)}
                onfocus={on_point.reform(move |_| pick)}
                onblur={on_point.reform(|_| None)}
            >
                <b>{ rule + 1 }</b>{ " " }{ &oracle.checks[rule].name }
            </button>
        }
    };
    let all: Vec<usize> = (0..oracle.blocks.len()).collect();
    let label = if are_open(&open, &all) { "Close all blocks" } else { "Open all blocks" };
    let selection = Selection { open_blocks: Some(open.clone()), ..lab.selection.clone() };
    let plot = Plot::new(
        FigureId::Circuit,
        &Lab { selection, ..lab.clone() },
        start_of_search(&lab, clock),
    );
    html! {
        <div class="passing" data-part={part_at(search.report, search.step())}>
            <Stage caption={plot.caption()} draw={plot.into_draw()} {on_pick} on_point={on_point.clone()}>
                { button(label, flip.reform(move |_| all.clone())) }
                <div class="row rules" role="group" aria-label="Rules" onmouseleave={on_point.reform(|_| None)}>
                    { for (0..oracle.checks.len()).map(rule_button) }
                </div>
            </Stage>
        </div>
    }
}

fn blocks_of(oracle: &Oracle, rule: usize) -> Vec<usize> {
    let serves = |role| matches!(role, Role::Check(own) | Role::Undo(own) if own == rule);
    (0..oracle.blocks.len()).filter(|&block| serves(oracle.blocks[block].role)).collect()
}

fn are_open(open: &[usize], blocks: &[usize]) -> bool {
    blocks.iter().all(|block| open.contains(block))
}

/// Opens the blocks, or closes them if all are open.
fn flipped(open: &[usize], blocks: &[usize]) -> Vec<usize> {
    let others = open.iter().filter(|block| !blocks.contains(block));
    let opened = if are_open(open, blocks) { &[] } else { blocks };
    others.chain(opened).copied().collect()
}
