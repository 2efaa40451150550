//! Moves along the timeline: by hand, by Play, or after Solve.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gloo::utils::document;
use yew::prelude::*;

use super::steps::{last_step, step_name};
use crate::solving::{JobState, Solving};
use crate::state::{Action, State};
use crate::ui::{is_narrow_screen, wants_less_motion};

const PLAY_MS: u32 = 7000;
const SLOWEST_STEP_MS: u32 = 750;
const FASTEST_STEP_MS: u32 = 33;
/// After Solve, a sampler’s run is shown in about this many frames. Play shows it slowly.
const RECAP_FRAMES: u32 = 24;
/// Browsers limit how often the address may change, so a scrub is written there when it rests.
const SETTLE_MS: u32 = 150;

#[derive(Clone, PartialEq)]
pub struct Player {
    pub step: u32,
    pub last: u32,
    pub step_name: String,
    pub is_playing: bool,
    pub is_working: bool,
    pub seek: Callback<u32>,
    pub play_or_pause: Callback<()>,
    pub solve_or_stop: Callback<()>,
}

/// A step that is shown but not yet in the address.
#[derive(Clone, Copy, PartialEq)]
struct Playhead {
    step: u32,
    motion: Motion,
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Still,
    Playing,
    Recap,
}

struct Pace {
    stride: u32,
    wait_ms: u32,
}

impl Pace {
    fn of(motion: Motion, last: u32, is_quantum: bool) -> Self {
        let wait_ms = (PLAY_MS / last.max(1)).clamp(FASTEST_STEP_MS, SLOWEST_STEP_MS);
        if motion == Motion::Recap {
            Self { stride: last.div_ceil(RECAP_FRAMES), wait_ms: FASTEST_STEP_MS }
        } else if is_quantum && last > 60 {
            // A long search skips its oracle steps, whose flicker would hide the growth.
            let stride = (last * wait_ms).div_ceil(PLAY_MS).next_multiple_of(2);
            Self { stride, wait_ms: 2 * wait_ms }
        } else {
            Self { stride: 1, wait_ms }
        }
    }
}

#[hook]
pub fn use_player(state: &State, solving: &Solving, dispatch: &Callback<Action>) -> Player {
    let head = use_mut_ref(|| None::<Playhead>);
    let redraw = use_force_update();
    let outcome = solving.outcome.as_deref();
    let last = outcome.map_or(0, last_step);
    let is_quantum = state.setup.is_simulated_quantum();
    // Any other change of the run or its step takes the timeline over.
    use_memo((Rc::as_ptr(&state.run), state.step), |_| head.take());
    use_memo(solving.job == JobState::Done, |&is_done| {
        if is_done && solving.was_asked && last > 0 && !wants_less_motion() {
            let motion = if is_quantum { Motion::Playing } else { Motion::Recap };
            head.replace(Some(Playhead { step: 0, motion }));
        }
    });
    let playhead = *head.borrow();
    let is_moving = playhead.is_some_and(|head| head.motion != Motion::Still);
    let step = playhead.map(|head| head.step).or(state.step).unwrap_or(last).min(last);
    let put = Callback::from(move |new: Option<Playhead>| {
        head.replace(new);
        redraw.force_update();
    });

    use_effect_with((playhead, last), {
        let put = put.clone();
        let dispatch = dispatch.clone();
        move |_| {
            let timer = playhead.map(|Playhead { step, motion }| {
                if is_moving && step < last {
                    let Pace { stride, wait_ms } = Pace::of(motion, last, is_quantum);
                    let step = (step / stride * stride + stride).min(last);
                    Timeout::new(wait_ms, move || put.emit(Some(Playhead { step, motion })))
                } else {
                    Timeout::new(SETTLE_MS, move || {
                        dispatch.emit(Action::Seek((step < last).then_some(step)));
                        put.emit(None);
                    })
                }
            });
            move || drop(timer)
        }
    });

    // A run that starts by itself leaves the button alone, lest Solve become Stop under a click.
    let is_working = solving.was_asked && solving.job.is_working();
    let toggled = if is_moving {
        Playhead { step, motion: Motion::Still }
    } else {
        Playhead { step: if step == last { 0 } else { step }, motion: Motion::Playing }
    };
    let rest_at = move |step: u32| Some(Playhead { step: step.min(last), motion: Motion::Still });
    Player {
        step,
        last,
        step_name: outcome.and_then(|outcome| step_name(outcome, step)).unwrap_or_default(),
        is_playing: is_moving && step < last,
        is_working,
        seek: put.reform(rest_at),
        play_or_pause: put.reform(move |()| Some(toggled)),
        solve_or_stop: if is_working {
            solving.stop.clone()
        } else {
            solve(state, solving, dispatch)
        },
    }
}

/// Solves and shows the result, or else shows the text that is in the way.
fn solve(state: &State, solving: &Solving, dispatch: &Callback<Action>) -> Callback<()> {
    if state.has_bad_text() {
        return Callback::from(|()| scroll_to("puzzle-text"));
    }
    let solve = solving.solve.clone();
    let dispatch = dispatch.clone();
    Callback::from(move |()| {
        dispatch.emit(Action::Seek(None));
        solve.emit(());
        if is_narrow_screen() {
            scroll_to("results");
        }
    })
}

fn scroll_to(id: &str) {
    if let Some(element) = document().get_element_by_id(id) {
        element.scroll_into_view();
    }
}
