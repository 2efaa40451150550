//! The bar along the bottom.

use yew::prelude::*;

use super::player::Player;
use crate::ui::{icon_button, icons, slider, use_keys};

#[derive(Properties, PartialEq)]
pub struct TimelineProps {
    pub player: Player,
    /// Whether Page Up and Page Down, which a clicker sends, move the timeline.
    pub owns_clicker: bool,
    pub is_projected: bool,
}

#[component]
pub fn Timeline(props: &TimelineProps) -> Html {
    let &TimelineProps { ref player, owns_clicker, is_projected } = props;
    let &Player { step, last, .. } = player;
    let earlier = step.saturating_sub(1);
    let later = step + 1;
    use_keys({
        let player = player.clone();
        move |key| {
            match key {
                "ArrowRight" => player.seek.emit(later),
                "ArrowLeft" => player.seek.emit(earlier),
                "PageDown" if owns_clicker => player.seek.emit(later),
                "PageUp" if owns_clicker => player.seek.emit(earlier),
                "." | "b" if is_projected => player.play_or_pause.emit(()),
                _ => return false,
            }
            true
        }
    });
    let seek = |to: u32| (to != step && to <= last).then(|| player.seek.reform(move |_| to));
    let play_or_pause = (last > 0).then(|| player.play_or_pause.reform(|_| ()));
    html! {
        <footer class="timeline">
            <button type="button" class="primary" onclick={player.solve_or_stop.reform(|_| ())}>
                { if player.is_working { "Stop" } else { "Solve" } }
            </button>
            <div class="row" role="group" aria-label="Timeline">
                { icon_button("Step back", icons::BACK, seek(earlier)) }
                if player.is_playing {
                    { icon_button("Pause", icons::PAUSE, play_or_pause) }
                } else {
                    { icon_button("Play", icons::PLAY, play_or_pause) }
                }
                { icon_button("Step forward", icons::FORWARD, seek(later)) }
            </div>
            { slider("Step", player.step_name.clone(), step, last, player.seek.clone()) }
        </footer>
    }
}
