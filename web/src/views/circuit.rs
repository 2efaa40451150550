//! The circuit beside its rules. Each lights the other up, and opens to show its gates.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::oracle::{Oracle, Role};
use qpuzzle_figures::circuit::{self, Focus};
use qpuzzle_figures::{Pick, Selection};
use yew::prelude::*;

use super::plot::Plot;
use crate::lab::use_lab;
use crate::ui::{button, note};

const HINT: &str = "Click a block or a rule to see its gates. † undoes a check; ± flips the sign.";

#[derive(Properties, PartialEq)]
pub struct CircuitCardProps {
    pub focus: UseStateHandle<Focus>,
}

#[component]
pub fn CircuitCard(CircuitCardProps { focus }: &CircuitCardProps) -> Html {
    let lab = use_lab();
    let open = use_state(Vec::<usize>::new);
    let pointed = use_state_eq(|| None::<Pick>);
    let Some(report) = lab.outcome.as_deref().and_then(Outcome::grover) else {
        return Html::default();
    };
    let oracle = &report.oracle;
    let flip = Callback::from({
        let open = open.clone();
        move |blocks: Vec<usize>| open.set(flipped(&open, &blocks))
    });
    let on_pick = flip.reform(|pick| match pick {
        Pick::Block(block) => vec![block as usize],
        _ => Vec::new(),
    });
    let on_point = Callback::from({
        let focus = focus.setter();
        let pointed = pointed.setter();
        let oracle = oracle.clone();
        move |pick: Option<Pick>| {
            pointed.set(pick);
            focus.set(pick.map(|pick| Focus::on_pick(&oracle, pick)).unwrap_or_default());
        }
    });
    let selection = Selection {
        open_blocks: Some((*open).clone()),
        focus: (**focus).clone(),
        ..Selection::default()
    };
    let rule_button = |rule: usize| {
        let blocks = blocks_of(oracle, rule);
        let pick = blocks.first().map(|&block| Pick::Block(block as u64));
        let is_open = blocks.iter().any(|block| open.contains(block));
        let class = classes!(
            focus.rules.contains(&rule).then_some("lit"),
            blocks.is_empty().then_some("left-out"),
        );
        html! {
            <button
                type="button"
                {class}
                aria-pressed={is_open.to_string()}
                onclick={flip.reform(move |_| blocks.clone())}
                onpointerover={on_point.reform(move |_| pick)}
                onfocus={on_point.reform(move |_| pick)}
                onblur={on_point.reform(|_| None)}
            >
                <b>{ rule + 1 }</b>{ " " }{ &oracle.checks[rule].name }
            </button>
        }
    };
    let pointed_block = match *pointed {
        Some(Pick::Block(block)) => oracle.blocks.get(block as usize),
        _ => None,
    };
    let hint = pointed_block.map_or(HINT.into(), |block| circuit::block_name(oracle, block.role));
    let all: Vec<usize> = (0..oracle.blocks.len()).collect();
    let label = if are_open(&open, &all) { "Close all blocks" } else { "Open all blocks" };
    let onmouseleave = on_point.reform(|_| None);
    html! {
        <Plot figure={FigureId::Circuit} {selection} {on_pick} on_point={on_point.clone()}>
            <div class="row spread small">
                { note(&hint) }
                { button(label, flip.reform(move |_| all.clone())) }
            </div>
            <div class="row small rules" role="group" aria-label="Rules" {onmouseleave}>
                { for (0..oracle.checks.len()).map(rule_button) }
            </div>
        </Plot>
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
