//! The bar along the bottom.

use qpuzzle_core::settings::View;
use yew::prelude::*;

use super::player::{Player, Steer};
use super::steps::{chip_names, step_name};
use crate::lab::use_lab;
use crate::ui::{icon_button, icons, slider, use_keys};

#[derive(Properties, PartialEq)]
pub struct TimelineProps {
    pub player: Player,
}

#[component]
pub fn Timeline(TimelineProps { player }: &TimelineProps) -> Html {
    let lab = use_lab();
    let is_projected = lab.state.mode.is_projected;
    // A clicker sends Page Up and Page Down. A lesson takes them first, and then the Oracle tab.
    let owns_clicker = lab.state.mode.is_clicker_free() && lab.state.view() != View::Oracle;
    let steer = player.steer.clone();
    use_keys(move |key| {
        steer.emit(match key {
            "ArrowRight" => Steer::By(1),
            "ArrowLeft" => Steer::By(-1),
            "PageDown" if owns_clicker => Steer::By(1),
            "PageUp" if owns_clicker => Steer::By(-1),
            "." | "b" if is_projected => Steer::PlayOrPause,
            _ => return false,
        });
        true
    });

    let &Player { last, is_playing, .. } = player;
    let step = player.clock.step;
    let outcome = lab.outcome.as_deref();
    let name = outcome.map(|outcome| step_name(outcome, step)).unwrap_or_default();
    let chips = outcome.map(chip_names).unwrap_or_default();
    let offer = |is_possible: bool, steer| is_possible.then(|| player.steer.reform(move |_| steer));
    let (play_label, play_icon) =
        if is_playing { ("Pause", icons::PAUSE) } else { ("Play", icons::PLAY) };
    html! {
        <section class="timeline" aria-label="Timeline">
            <button type="button" class="primary" onclick={player.solve_or_stop.reform(|_| ())}>
                { if player.is_working { "Stop" } else { "Solve" } }
            </button>
            { icon_button("Step back", icons::BACK, offer(step > 0, Steer::By(-1))) }
            { icon_button(play_label, play_icon, offer(last > 0, Steer::PlayOrPause)) }
            { icon_button("Step forward", icons::FORWARD, offer(step < last, Steer::By(1))) }
            <div class={classes!("track", (!chips.is_empty()).then_some("with-chips"))}>
                { slider("Step", name, step, last, player.steer.reform(Steer::To)) }
                // The slider does the same for a keyboard and a screen reader.
                <div class="chips" aria-hidden="true">
                    { for (0..).zip(chips).map(|(place, name)| chip(player, place, name)) }
                </div>
            </div>
        </section>
    }
}

fn chip(player: &Player, place: u32, name: String) -> Html {
    let step = player.clock.step;
    let class = classes!((place < step).then_some("past"), (place == step).then_some("now"));
    html! { <span {class} onclick={player.steer.reform(move |_| Steer::To(place))}>{ name }</span> }
}
