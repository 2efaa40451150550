//! Keeps figures from blinking in the moment between an edit and its outcome.

use gloo::timers::callback::Timeout;
use yew::html::ChildrenProps;
use yew::prelude::*;

use crate::lab::{Clock, Lab, use_clock, use_lab};

/// Most runs take less than this.
const HOLD_MS: u32 = 300;

/// Its children go on seeing the last lab that had an outcome, for a moment.
#[component]
pub fn Steady(props: &ChildrenProps) -> Html {
    let live = (use_lab(), use_clock());
    let held = use_mut_ref(|| None::<(Lab, Clock)>);
    let redraw = use_force_update();
    let is_waiting = live.0.outcome.is_none() && live.0.job.is_working();
    if !is_waiting {
        held.replace(live.0.outcome.is_some().then(|| live.clone()));
    }
    use_effect_with(is_waiting, {
        let held = held.clone();
        move |&is_waiting| {
            let let_go = move || {
                held.take();
                redraw.force_update();
            };
            let timer = is_waiting.then(|| Timeout::new(HOLD_MS, let_go));
            move || drop(timer)
        }
    });
    let (lab, clock) = held.borrow().clone().unwrap_or(live);
    html! {
        <ContextProvider<Lab> context={lab}>
            <ContextProvider<Clock> context={clock}>{ props.children.clone() }</ContextProvider<Clock>>
        </ContextProvider<Lab>>
    }
}
