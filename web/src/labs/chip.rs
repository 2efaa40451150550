//! The chip with its chains, and the two ways in which chain strength fails.

use qpuzzle_core::qubo::ChainSweep;
use qpuzzle_core::words::{count, percent};
use qpuzzle_core::{Outcome, Setting, Settings, Solver};
use qpuzzle_figures::{Pick, chip, picture};
use yew::prelude::*;

use super::sampling::Props;
use super::{draw_from, notes};
use crate::app::use_lab;
use crate::ui::{Draw, FigureView, Select, alert, sliding};
use crate::worker::{Message, Request, use_task};

#[component]
pub fn ChipLab(props: &Props) -> Html {
    let (lab, frame, pointed) = (use_lab(), props.step as usize, use_state_eq(|| None::<usize>));
    let replay =
        lab.outcome.as_deref().and_then(Outcome::replay).filter(|replay| replay.chip.is_some());
    let is_virtual = lab.run.solver() == Solver::VirtualQpu;
    // One sub-problem serves all strengths, so moving the slider does not change the curves.
    let yardstick = lab.run.with([Setting::ChainStrength(Settings::default().chain_strength)]);
    let request = use_memo((yardstick, is_virtual), |(run, is_virtual)| {
        is_virtual.then(|| Request::ChainSweep(run.clone()))
    });
    let sweep = use_task((*request).clone());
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
    let chains = state.window.iter().enumerate().map(|(chain, &variable)| {
        [String::new(), chain.to_string(), replay.variables.describe(variable as usize)]
    });
    let options: Vec<_> = [["", "", "None"].map(String::from)].into_iter().chain(chains).collect();
    let summary = state.breaks.as_ref().map_or("No sub-problem has been sent yet.".into(), |breaks| {
        let (chains, broken) = (count(state.window.len(), "chain"), breaks.chains.len());
        format!("{chains}, {broken} broken in the read that was kept and {} over all reads. A majority vote repairs a broken chain.", percent(breaks.share))
    });
    let points: Vec<_> = sweep
        .iter()
        .filter_map(
            |message| if let Message::ChainPoint(point) = message { Some(*point) } else { None },
        )
        .collect();
    let (chosen, inputs) =
        (lab.run.settings.chain_strength, sweep.messages.last().map(std::rc::Rc::as_ptr));
    html! {
        <>
            <FigureView class="half lead" draw={drawing} {on_point}><p class="narration">{ summary }</p></FigureView>
            <div class="half stack">
                <FigureView draw={placement}>
                    <Select label="Chain" value={lit.map(|chain| chain.to_string()).unwrap_or_default()} {options} on_change={set_pointed.reform(|chain: String| chain.parse().ok())} />
                </FigureView>
                if is_virtual {
                    <FigureView class="spoiler" draw={Draw::new((inputs, chosen.to_bits()), move |sheet| chip::strength(sheet, &points, chosen))}>
                        { sliding("chain-strength", "Chain strength", &ChainSweep::STRENGTHS) }
                        <p class="note">{ format!("{} reads of one sub-problem at each strength. Weak chains break. Strong ones squeeze the puzzle’s own terms into the noise.", ChainSweep::READS) }</p>
                        { alert(sweep.error) }
                    </FigureView>
                }
            </div>
            { notes(["Each line is a qubit, coupled to the lines that it crosses. A variable is an L-shaped chain of them, so that it meets every other variable.".into()].into_iter().chain(lab.run.method_notes())) }
        </>
    }
}
