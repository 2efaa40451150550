//! Keeps figures from blinking in the moment between an edit and its outcome.

use gloo::timers::callback::Timeout;
use yew::html::ChildrenProps;
use yew::prelude::*;

use crate::lab::{Clock, Lab, use_clock, use_lab};

/// Most runs take less than this.
const HOLD_MS: u32 = 300;

#[derive(Clone)]
struct Moment {
    lab: Lab,
    clock: Clock,
}

/// Its children go on seeing the last lab that had an outcome, for a moment.
#[component]
pub fn Steady(props: &ChildrenProps) -> Html {
    let live = Moment { lab: use_lab(), clock: use_clock() };
    let held = use_mut_ref(|| None::<Moment>);
    let redraw = use_force_update();
    let is_holding = live.lab.outcome.is_none() && live.lab.job.is_working();
    if !is_holding {
        held.replace(live.lab.outcome.is_some().then(|| live.clone()));
    }
    use_effect_with(is_holding, {
        let held = held.clone();
        move |&is_holding| {
            let let_go = move || {
                held.take();
                redraw.force_update();
            };
            let timer = is_holding.then(|| Timeout::new(HOLD_MS, let_go));
            move || drop(timer)
        }
    });
    let Moment { lab, clock } = held.borrow().clone().unwrap_or(live);
    html! {
        <ContextProvider<Lab> context={lab}>
            <ContextProvider<Clock> context={clock}>{ props.children.clone() }</ContextProvider<Clock>>
        </ContextProvider<Lab>>
    }
}
