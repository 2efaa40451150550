//! The chip with its chains, and the two ways in which chain strength fails.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::sampling::CHAIN_STRENGTH;
use qpuzzle_figures::{Pick, Selection};
use yew::prelude::*;

use super::parts::{StepProps, method_notes, notes};
use super::plot::{Caption, Plot};
use super::sweeping::{Start, use_sweep};
use crate::lab::use_lab;
use crate::panels::control_for;
use crate::ui::{Choice, Select, alert};

const HOW_TO_READ: &str = "Each line is a qubit, coupled to the lines that it crosses. \
    A variable is an L-shaped chain of them, so that it meets every other variable.";

#[component]
pub fn ChipView(&StepProps { step }: &StepProps) -> Html {
    let lab = use_lab();
    let pointed = use_state_eq(|| None::<usize>);
    let strengths = use_sweep(FigureId::ChainStrength, Start::AtOnce);
    let Some(replay) = lab.outcome.as_deref().and_then(Outcome::replay) else {
        return Html::default();
    };
    let window = &replay.frames[step as usize].state.window;
    let chain = pointed.filter(|&chain| chain < window.len());
    let point_at = Callback::from(move |chain| pointed.set(chain));
    let on_point = point_at.reform(move |pick| match pick {
        Some(Pick::Chain(pointed)) => Some(pointed as usize),
        _ => chain,
    });
    let choice = |(chain, &bit): (usize, &u32)| {
        Choice::numbered(chain, &replay.legend.describe(lab.run.puzzle.problem(), bit as usize))
    };
    let choices: Vec<_> = window.iter().enumerate().map(choice).collect();
    let value = chain.map(|chain| chain.to_string()).unwrap_or_default();
    let on_change = point_at.reform(|chain: String| chain.parse().ok());
    let position = f64::from(step);
    let selection = Selection { chain, ..Selection::default() };
    html! {
        <>
            <Plot
                figure={FigureId::Chip}
                class="half lead"
                caption={Caption::Narration}
                {position}
                selection={selection.clone()}
                {on_point}
            />
            <div class="half stack">
                <Plot figure={FigureId::Board} {position} {selection}>
                    <Select label="Chain" {value} blank="None" {choices} {on_change} />
                </Plot>
                <Plot
                    figure={FigureId::ChainStrength}
                    class="spoiler"
                    caption={Caption::Note}
                    points={strengths.points}
                >
                    { control_for(&lab, &CHAIN_STRENGTH.declaration) }
                    { alert(strengths.replies.failure()) }
                </Plot>
            </div>
            { notes([vec![HOW_TO_READ.into()], method_notes(&lab)].concat()) }
        </>
    }
}
