//! The chip with its chains. The puzzle shows what a chain stands for.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::FigureId;
use qpuzzle_figures::{Pick, Selection};
use yew::prelude::*;

use crate::lab::{Lab, use_clock, use_lab};
use crate::stage::{Plot, Stage};
use crate::ui::{Choice, Select};

#[component]
pub fn ChipView() -> Html {
    let lab = use_lab();
    let clock = use_clock();
    let pointed = use_state_eq(|| None::<usize>);
    let replay = lab.outcome.as_deref().and_then(Outcome::replay);
    let frame = replay.and_then(|replay| replay.frames.get(clock.step as usize));
    let window = frame.map_or(&[][..], |frame| &frame.state.window);
    let chain = pointed.filter(|&chain| chain < window.len());
    // Each sub-problem gives the chain another variable.
    let part = replay.zip(chain).map(|(replay, chain)| replay.legend.filling(&[window[chain]]));
    use_effect_with(part.unwrap_or_default(), {
        let show = lab.selector(|part, selection| selection.part = part);
        move |part| show.emit(part.clone())
    });
    let Some(replay) = replay else { return Html::default() };

    let point_at = Callback::from(move |chain| pointed.set(chain));
    let on_point = point_at.reform(|pick| match pick {
        Some(Pick::Chain(pointed)) => Some(pointed as usize),
        _ => None,
    });
    let choice = |(chain, &bit): (usize, &u32)| {
        Choice::numbered(chain, &replay.legend.describe(lab.run.puzzle.problem(), bit as usize))
    };
    let choices: Vec<_> = window.iter().enumerate().map(choice).collect();
    let value = chain.map(|chain| chain.to_string()).unwrap_or_default();
    let on_change = point_at.reform(|chain: String| chain.parse().ok());
    let selection = Selection { chain, ..Selection::default() };
    let plot = Plot::new(FigureId::Chip, &Lab { selection, ..lab.clone() }, clock);
    html! {
        <Stage caption={plot.caption()} draw={plot.into_draw()} {on_point}>
            <Select label="Chain" {value} blank="None" {choices} {on_change} />
        </Stage>
    }
}
