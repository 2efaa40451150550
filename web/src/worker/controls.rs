//! The buttons that start and stop an errand.

use yew::prelude::*;

use super::errand::Phase;
use super::hook::Control;
use crate::ui::{alert, button, inviting_button};

/// Whatever stopped the work, there is a button that starts it again. `done` is a share, if known.
pub fn errand_controls(control: &Control, start_label: &str, done: Option<f64>) -> Html {
    let Control { phase, failure, start, stop } = control.clone();
    html! {
        <>
            { match phase {
                Phase::NotStarted => inviting_button(start_label, start),
                Phase::Running => button("Cancel", stop),
                Phase::Stopped => inviting_button("Start again", start),
                Phase::Done => Html::default(),
            } }
            if phase == Phase::Running {
                <progress aria-label="Work done" value={done.map(|share| share.to_string())} />
            }
            { alert(failure) }
        </>
    }
}

/// For work that starts by itself and needs no attention, unless it has stopped short.
pub fn restart_controls(control: &Control) -> Option<Html> {
    let controls = || html! { <div class="row small">{ errand_controls(control, "", None) }</div> };
    (control.phase == Phase::Stopped).then(controls)
}
