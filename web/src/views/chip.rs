//! The chip with its chains, and the two ways in which chain strength fails.

use qpuzzle_core::qubo::ChainSweep;
use qpuzzle_core::words::{count, percent};
use qpuzzle_core::{Outcome, Setting, Settings, Solver};
use qpuzzle_figures::{Pick, chip, picture};
use yew::prelude::*;

use super::parts::{StepProps, draw_from, notes};
use crate::lab::use_lab;
use crate::panels::sliding;
use crate::ui::{Choice, Draw, FigureCard, Select, alert, note};
use crate::worker::requests::SweepChains;
use crate::worker::use_task;

const HOW_TO_READ: &str = "Each line is a qubit, coupled to the lines that it crosses. \
    A variable is an L-shaped chain of them, so that it meets every other variable.";

#[component]
pub fn ChipView(props: &StepProps) -> Html {
    let lab = use_lab();
    let frame = props.step as usize;
    let pointed = use_state_eq(|| None::<usize>);
    let replay =
        lab.outcome.as_deref().and_then(Outcome::replay).filter(|replay| replay.chip.is_some());
    let is_virtual = lab.run.solver() == Solver::VirtualQpu;
    // One sub-problem serves all strengths, so moving the slider does not change the curves.
    let yardstick = lab.run.with([Setting::ChainStrength(Settings::default().chain_strength)]);
    let sweep = use_task(is_virtual.then_some(SweepChains(yardstick)));
    let Some(replay) = replay else { return Html::default() };
    let state = &replay.frames[frame].state;
    let lit = pointed.filter(|&chain| chain < state.window.len());
    let set_pointed = Callback::from(move |chain| pointed.set(chain));
    let on_point = set_pointed.reform(move |pick| {
        if let Some(Pick::Chain(chain)) = pick { Some(chain as usize) } else { lit }
    });
    let drawing = draw_from(&lab, Outcome::replay, (frame, lit), move |sheet, _, replay| {
        replay
            .chip
            .as_ref()
            .map(|layout| chip::draw(sheet, layout, replay, frame, lit))
            .unwrap_or_default()
    });
    let placement =
        draw_from(&lab, Outcome::replay, (frame, lit), move |sheet, puzzle, replay| match lit {
            Some(chain) => picture::choices(
                sheet,
                "What this chain stands for",
                puzzle,
                &replay.variables,
                &replay.frames[frame].state.window[chain..=chain],
            ),
            None => qpuzzle_figures::sampling::board(sheet, puzzle, replay, frame),
        });
    let chain_choice = |(chain, &variable): (usize, &u32)| {
        Choice::numbered(chain, &replay.variables.describe(variable as usize))
    };
    let choices: Vec<_> = state.window.iter().enumerate().map(chain_choice).collect();
    let value = lit.map(|chain| chain.to_string()).unwrap_or_default();
    let on_change = set_pointed.reform(|chain: String| chain.parse().ok());
    let summary = match &state.breaks {
        Some(breaks) => format!(
            "{}, {} broken in the read that was kept and {} over all reads. \
             A majority vote repairs a broken chain.",
            count(state.window.len(), "chain"),
            breaks.chains.len(),
            percent(breaks.share),
        ),
        None => "No sub-problem has been sent yet.".into(),
    };
    let points: Vec<_> = sweep.iter().copied().collect();
    let chosen = lab.run.settings.chain_strength;
    let inputs = (sweep.first().as_ref().map(std::rc::Rc::as_ptr), points.len(), chosen.to_bits());
    let strength = Draw::new(inputs, move |sheet| chip::strength(sheet, &points, chosen));
    let about_strength = format!(
        "{} reads of one sub-problem at each strength. Weak chains break. \
         Strong ones squeeze the puzzle’s own terms into the noise.",
        ChainSweep::READS
    );
    html! {
        <>
            <FigureCard class="half lead" draw={drawing} {on_point}>
                <p class="narration">{ summary }</p>
            </FigureCard>
            <div class="half stack">
                <FigureCard draw={placement}>
                    <Select label="Chain" {value} blank="None" {choices} {on_change} />
                </FigureCard>
                if is_virtual {
                    <FigureCard class="spoiler" draw={strength}>
                        { sliding("chain-strength", "Chain strength", &ChainSweep::STRENGTHS) }
                        { note(&about_strength) }
                        { alert(sweep.failure()) }
                    </FigureCard>
                }
            </div>
            { notes([HOW_TO_READ.into()].into_iter().chain(lab.run.method_notes())) }
        </>
    }
}
