//! The tabs, and the view that each puts on the stage.

use qpuzzle_core::settings::View;
use qpuzzle_figures::registry::figure_in;
use web_sys::Element;
use yew::prelude::*;

use super::amplitudes::AmplitudesView;
use super::chip::ChipView;
use super::circuit::CircuitView;
use super::compare::CompareView;
use super::cost::cost_view;
use super::course::has_empty_stage;
use super::dwave::dwave_view;
use super::experiment::ExperimentView;
use super::figures::FigureView;
use super::notes::NotesView;
use super::oracle::OracleView;
use super::qubo::QuboView;
use super::tries::TriesView;
use super::waiting::waiting_view;
use super::workshop::WorkshopView;
use crate::lab::{Lab, use_lab};
use crate::stage::Steady;
use crate::state::Action;
use crate::ui::focus_on;

#[component]
pub fn Tabs() -> Html {
    let lab = use_lab();
    let strip = use_node_ref();
    let view = lab.state.view();
    use_effect_with((view, lab.setup.method.id), {
        let strip = strip.clone();
        move |_| centre_on_open_tab(&strip).unwrap_or_default()
    });
    html! {
        <section class="theatre" aria-label="Stage">
            <div ref={strip} class="tabs" role="tablist" aria-label="Views">
                { for (0..lab.setup.views.len()).map(|place| tab(&lab, place)) }
            </div>
            <div role="tabpanel" aria-label={view.label()} aria-busy={lab.job.is_working().to_string()}>
                <Steady><OpenView /></Steady>
            </div>
        </section>
    }
}

/// The tabs are one stop of the Tab key, and the arrow keys move among them.
fn tab(lab: &Lab, place: usize) -> Html {
    let view = lab.setup.views[place];
    let is_open = view == lab.state.view();
    let onkeydown = {
        let lab = lab.clone();
        move |event: KeyboardEvent| {
            let views = &lab.setup.views;
            let to = match event.key().as_str() {
                "ArrowRight" => (place + 1) % views.len(),
                "ArrowLeft" => (place + views.len() - 1) % views.len(),
                "Home" => 0,
                "End" => views.len() - 1,
                _ => return,
            };
            event.prevent_default();
            lab.dispatch.emit(Action::Show(views[to]));
            focus_on(&format!(".tabs > :nth-child({})", to + 1));
        }
    };
    html! {
        <button
            type="button"
            role="tab"
            aria-selected={is_open.to_string()}
            tabindex={if is_open { "0" } else { "-1" }}
            onclick={lab.dispatch.reform(move |_| Action::Show(view))}
            {onkeydown}
        >
            { view.label() }
        </button>
    }
}

/// Scrolls the strip alone, so that the page stays where it is.
fn centre_on_open_tab(strip: &NodeRef) -> Option<()> {
    let strip = strip.cast::<Element>()?;
    let tab = strip.query_selector("[aria-selected=true]").ok()??;
    let [of_tab, of_strip] = [&tab, &strip].map(|element| {
        let area = element.get_bounding_client_rect();
        area.x() + area.width() / 2.0
    });
    strip.set_scroll_left(strip.scroll_left() + (of_tab - of_strip) as i32);
    Some(())
}

#[component]
pub fn OpenView() -> Html {
    let lab = use_lab();
    if has_empty_stage(&lab) {
        return waiting_view(&lab);
    }
    match lab.state.view() {
        View::Amplitudes => html! { <AmplitudesView /> },
        View::Circuit => html! { <CircuitView /> },
        View::Oracle => html! { <OracleView /> },
        View::YourOracle => html! { <WorkshopView /> },
        View::Tries => html! { <TriesView /> },
        View::Chip => html! { <ChipView /> },
        View::Qubo => html! { <QuboView /> },
        View::Experiment => html! { <ExperimentView /> },
        View::Compare => html! { <CompareView /> },
        View::Cost => lab.outcome.as_deref().map(cost_view).unwrap_or_default(),
        View::Account => dwave_view(&lab),
        View::Notes => html! { <NotesView /> },
        view => match figure_in(view, lab.setup.method) {
            Some(figure) => html! { <FigureView key={view.label()} {figure} /> },
            None => html! { <NotesView /> },
        },
    }
}
