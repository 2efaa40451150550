//! A step's figure as the lab shows it, with its caption and its timeline.

use qpuzzle_core::Run;
use qpuzzle_figures::Portrait;
use yew::prelude::*;

use super::bench::use_bench;
use crate::address;
use crate::header::Badges;
use crate::lab::{Clock, Lab, use_clock, use_lab};
use crate::mode::Mode;
use crate::puzzle::{GaugePanel, picture_of};
use crate::solving::use_solving;
use crate::store::StoreHandle;
use crate::timeline::{Timeline, use_player};
use crate::ui::{button, maybe};
use crate::views::OpenView;

#[derive(Properties, PartialEq)]
pub(super) struct LiveFigureProps {
    /// With its step and view.
    pub run: Run,
    pub mode: Mode,
}

#[component]
pub(super) fn LiveFigure(LiveFigureProps { run, mode }: &LiveFigureProps) -> Html {
    let StoreHandle { state, dispatch, latest } = use_bench(run, *mode, Callback::noop());
    let solving = use_solving(&state, &dispatch);
    let player = use_player(&state, &solving, &dispatch);
    let first = use_memo((), |()| state.clone());
    let lab = Lab::new(&state, &solving, &dispatch, &latest);
    let clock = player.clock;
    let is_arriving = lab.outcome.is_none() && lab.job.is_working();
    // A click in a figure may choose other settings or another view, of which the lesson does not speak.
    let has_strayed = state.run() != first.run() || state.view() != first.view();
    let back = has_strayed.then(|| button("Back to the lesson’s figure", lab.opener(run.clone())));
    let in_lab = address::of(&state.linked(), Mode::default()).ok();
    let class = classes!("live", is_arriving.then_some("arriving"));
    html! {
        <ContextProvider<Lab> context={lab}>
            <ContextProvider<Clock> context={clock}>
                <div {class} aria-busy={is_arriving.to_string()}>
                    <OpenView />
                </div>
                <div class="beside small">
                    <SmallPuzzle />
                    <GaugePanel />
                    <Badges />
                    { maybe(back) }
                    <a class="setup" target="_blank" href={in_lab}>{ "Open in the lab" }</a>
                </div>
                <Timeline {player} />
            </ContextProvider<Clock>>
        </ContextProvider<Lab>>
    }
}

#[component]
fn SmallPuzzle() -> Html {
    let lab = use_lab();
    let portrait = Portrait::of(&lab.scene(use_clock(), &[]));
    picture_of(&portrait, &lab.run.puzzle).still()
}
