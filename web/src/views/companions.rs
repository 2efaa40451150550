//! Small figures beside the stage, on the same timeline. Each opens its own tab.

use qpuzzle_core::solve::FigureId;
use qpuzzle_figures::registry::listing;
use yew::prelude::*;

use super::course::has_course;
use crate::lab::{use_clock, use_lab};
use crate::stage::{Drawing, Plot};
use crate::state::Action;

/// Those that can be read when small, in order of merit.
const CANDIDATES: [FigureId; 7] = [
    FigureId::Rounds,
    FigureId::Plane,
    FigureId::SuccessAgainstIterations,
    FigureId::Amplitudes,
    FigureId::Flow,
    FigureId::Likeliest,
    FigureId::Energy,
];
const ROOM_FOR: usize = 2;

#[component]
pub fn Companions() -> Html {
    let lab = use_lab();
    let clock = use_clock();
    if !lab.outcome.as_deref().is_some_and(has_course) {
        return Html::default();
    }
    let companion = |figure: FigureId| {
        let view = listing(figure).view.filter(|&view| view != lab.state.view())?;
        (lab.setup.method.has_figure(figure) && lab.setup.views.contains(&view)).then(|| {
            // The tabs do the same for a keyboard and a screen reader.
            html! {
                <div key={view.label()} onclick={lab.dispatch.reform(move |_| Action::Show(view))}>
                    <span class="note">{ view.label() }</span>
                    <Drawing draw={Plot::new(figure, &lab, clock).into_draw()} />
                </div>
            }
        })
    };
    html! {
        <div class="companions" aria-hidden="true">
            { for CANDIDATES.into_iter().filter_map(companion).take(ROOM_FOR) }
        </div>
    }
}
