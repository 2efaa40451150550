//! The bar along the bottom: Solve, and the one timeline that drives every view.

use std::rc::Rc;

use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use qpuzzle_core::dynamics::Method;
use qpuzzle_core::words::{count, grouped};
use qpuzzle_core::{Detail, Nature, Outcome};
use yew::prelude::*;

use super::{icon_button, media_matches, slider, use_keys, wants_less_motion};
use crate::solving::{Solving, Stage};
use crate::state::{Action, State};

const PLAY_MS: u32 = 7000;
const SLOWEST_STEP_MS: u32 = 750;
const FASTEST_STEP_MS: u32 = 33;
/// After Solve, a sampler’s run is shown in about this many frames. Play shows it slowly.
const RECAP_FRAMES: u32 = 24;
const TWEEN_MS: f64 = 420.0;
/// Browsers limit how often the address may change, so a scrub is written there when it rests.
const SETTLE_MS: u32 = 150;

#[derive(Clone, PartialEq)]
pub struct Player {
    pub step: u32,
    pub last: u32,
    name: String,
    is_playing: bool,
    is_working: bool,
    seek: Callback<u32>,
    play: Callback<()>,
    solve_or_stop: Callback<()>,
}

fn last_step(outcome: &Outcome) -> u32 {
    match &outcome.detail {
        Detail::Grover(report) if report.oracle.search_qubits > 0 => report.last_step(),
        Detail::Sampled(report) => {
            report.replay.as_ref().map_or(0, |replay| replay.frames.len() as u32 - 1)
        }
        Detail::Dynamics(report) => report.moments.len() as u32 - 1,
        _ => 0,
    }
}

fn step_name(outcome: &Outcome, step: u32) -> Option<String> {
    Some(match &outcome.detail {
        Detail::Grover(report) => report.step_name(step),
        Detail::Sampled(_) if step == last_step(outcome) => "Best found".into(),
        Detail::Sampled(report) => {
            let replay = report.replay.as_ref()?;
            format!(
                "After {} of {}",
                grouped(replay.frames[step as usize].step),
                count(report.steps, &replay.step_name)
            )
        }
        Detail::Dynamics(report) => match report.method {
            Method::Anneal { .. } => format!("s = {:.3}", report.moments[step as usize].position),
            Method::Qaoa(_) => format!("After {}", count(step, "layer")),
        },
        _ => return None,
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Still,
    Playing,
    Recap,
}

/// A step that is shown but not yet in the address.
type Playhead = Option<(u32, Motion)>;

/// How many steps to go at a time, and the milliseconds between.
fn pace(motion: Motion, last: u32, is_quantum: bool) -> (u32, u32) {
    let wait = (PLAY_MS / last.max(1)).clamp(FASTEST_STEP_MS, SLOWEST_STEP_MS);
    match motion {
        Motion::Recap => (last.div_ceil(RECAP_FRAMES), FASTEST_STEP_MS),
        // A long search skips its oracle steps, whose flicker would hide the growth.
        _ if is_quantum && last > 60 => {
            ((last * wait).div_ceil(PLAY_MS).next_multiple_of(2), 2 * wait)
        }
        _ => (1, wait),
    }
}

#[hook]
pub fn use_player(state: &State, solving: &Solving, dispatch: &Callback<Action>) -> Player {
    let (head, redraw) = (use_mut_ref(|| None as Playhead), use_force_update());
    let last = solving.outcome.as_deref().map_or(0, last_step);
    // Any other change of the run or its step takes the timeline over.
    use_memo((Rc::as_ptr(&state.run), state.step), |_| head.take());
    let is_quantum = state.run.solver().nature() == Nature::SimulatedQuantum;
    use_memo(solving.stage == Stage::Done, |&is_done| {
        if is_done && solving.was_asked && last > 0 && !wants_less_motion() {
            head.replace(Some((0, if is_quantum { Motion::Playing } else { Motion::Recap })));
        }
    });
    let playhead = *head.borrow();
    let is_playing = playhead.is_some_and(|(_, motion)| motion != Motion::Still);
    let step = playhead.map(|(step, _)| step).or(state.step).unwrap_or(last).min(last);
    let put = Callback::from(move |new: Playhead| {
        head.replace(new);
        redraw.force_update();
    });

    use_effect_with((playhead, last), {
        let (put, dispatch) = (put.clone(), dispatch.clone());
        move |&(playhead, last)| {
            let timer =
                playhead.map(|(step, motion)| match motion != Motion::Still && step < last {
                    true => {
                        let (stride, wait) = pace(motion, last, is_quantum);
                        Timeout::new(wait, move || {
                            put.emit(Some(((step / stride * stride + stride).min(last), motion)))
                        })
                    }
                    false => Timeout::new(SETTLE_MS, move || {
                        dispatch.emit(Action::Seek(Some(step).filter(|&step| step < last)));
                        put.emit(None);
                    }),
                });
            move || drop(timer)
        }
    });

    // A run that starts by itself leaves the button alone, or Solve would turn into Stop under a click.
    let is_working = solving.was_asked && matches!(solving.stage, Stage::Working(_));
    let solve_or_stop = if is_working {
        solving.stop.clone()
    } else {
        let (solve, dispatch, has_bad_text) =
            (solving.solve.clone(), dispatch.clone(), state.draft_error.is_some());
        Callback::from(move |()| {
            let look_at = |id: &str| {
                document()
                    .get_element_by_id(id)
                    .into_iter()
                    .for_each(|element| element.scroll_into_view())
            };
            if has_bad_text {
                return look_at("puzzle-text");
            }
            dispatch.emit(Action::Seek(None));
            solve.emit(());
            if media_matches("(max-width: 860px)") {
                look_at("results");
            }
        })
    };
    Player {
        step,
        last,
        name: solving
            .outcome
            .as_ref()
            .and_then(|outcome| step_name(outcome, step))
            .unwrap_or_default(),
        is_playing: is_playing && step < last,
        is_working,
        seek: put.reform(move |step: u32| Some((step.min(last), Motion::Still))),
        play: put.reform(move |()| {
            Some(if is_playing {
                (step, Motion::Still)
            } else {
                (if step == last { 0 } else { step }, Motion::Playing)
            })
        }),
        solve_or_stop,
    }
}

/// Glides from one step to its neighbour, and jumps to any other.
#[hook]
pub fn use_tween(step: u32, subject: usize) -> f64 {
    let redraw = use_force_update();
    let (glide, frame) =
        (use_mut_ref(|| (subject, step, step, 0.0)), use_mut_ref(|| None::<AnimationFrame>));
    let now = js_sys::Date::now();
    let (known, _, target, began) = *glide.borrow();
    if (known, target) != (subject, step) {
        let glides = known == subject
            && target.abs_diff(step) == 1
            && now - began > TWEEN_MS
            && !wants_less_motion();
        glide.replace((subject, if glides { target } else { step }, step, now));
    }
    let (_, from, to, began) = *glide.borrow();
    let share = ((now - began) / TWEEN_MS).clamp(0.0, 1.0);
    frame.replace(
        (from != to && share < 1.0)
            .then(|| request_animation_frame(move |_| redraw.force_update())),
    );
    f64::from(from) + (f64::from(to) - f64::from(from)) * share * share * (3.0 - 2.0 * share)
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub player: Player,
    /// Whether Page Up and Page Down, which a clicker sends, move the timeline.
    pub owns_clicker: bool,
    pub is_projected: bool,
}

#[component]
pub fn Timeline(&Props { ref player, owns_clicker, is_projected }: &Props) -> Html {
    let (step, last) = (player.step, player.last);
    use_keys({
        let player = player.clone();
        move |key| {
            match key {
                "ArrowRight" => player.seek.emit(step + 1),
                "ArrowLeft" => player.seek.emit(step.saturating_sub(1)),
                "PageDown" if owns_clicker => player.seek.emit(step + 1),
                "PageUp" if owns_clicker => player.seek.emit(step.saturating_sub(1)),
                "." | "b" if is_projected => player.play.emit(()),
                _ => return false,
            }
            true
        }
    });
    let seek = |to: u32, is_possible: bool| is_possible.then(|| player.seek.reform(move |_| to));
    let play = (last > 0).then(|| player.play.reform(|_| ()));
    html! {
        <footer class="timeline">
            <button type="button" class="primary" onclick={player.solve_or_stop.reform(|_| ())}>{ if player.is_working { "Stop" } else { "Solve" } }</button>
            <div class="row" role="group" aria-label="Timeline">
                { icon_button("Step back", "M15 6l-6 6 6 6", seek(step.saturating_sub(1), step > 0)) }
                if player.is_playing { { icon_button("Pause", "M9 6v12M15 6v12", play) } } else { { icon_button("Play", "M8 5.5v13l10-6.5z", play) } }
                { icon_button("Step forward", "M9 6l6 6-6 6", seek(step + 1, step < last)) }
            </div>
            { slider("Step", player.name.clone(), step, last, player.seek.clone()) }
        </footer>
    }
}
