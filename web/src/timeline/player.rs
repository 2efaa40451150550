//! Moves along the timeline: by hand, by Play, or after Solve.

use std::cell::Cell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::pace::{Pace, Tempo};
use super::steps::timeline_end;
use super::tween::use_tween;
use crate::lab::Clock;
use crate::solving::Solving;
use crate::state::{Action, State};
use crate::ui::wants_less_motion;

/// Browsers limit how often the address may change, so a scrub is written there when it rests.
const SETTLE_MS: u32 = 150;

#[derive(Clone, PartialEq)]
pub struct Player {
    pub clock: Clock,
    pub last: u32,
    pub is_playing: bool,
    pub is_working: bool,
    pub steer: Callback<Steer>,
    pub solve_or_stop: Callback<()>,
}

#[derive(Clone, Copy)]
pub enum Steer {
    To(u32),
    By(i32),
    PlayOrPause,
}

/// A step that is shown but not yet in the address.
#[derive(Clone, Copy, PartialEq)]
struct Playhead {
    step: u32,
    /// There is none while it stands still.
    tempo: Option<Tempo>,
}

impl Playhead {
    fn steered(self, steer: Steer, last: u32) -> Self {
        let still = |step: u32| Self { step: step.min(last), tempo: None };
        match steer {
            Steer::To(step) => still(step),
            Steer::By(steps) => still(self.step.saturating_add_signed(steps)),
            Steer::PlayOrPause if self.tempo.is_some() => still(self.step),
            Steer::PlayOrPause => {
                let step = if self.step == last { 0 } else { self.step };
                Self { step, tempo: Some(Tempo::Leisurely) }
            }
        }
    }
}

#[hook]
pub fn use_player(state: &State, solving: &Solving, dispatch: &Callback<Action>) -> Player {
    let head = use_memo((), |()| Cell::new(None::<Playhead>));
    let redraw = use_force_update();
    let outcome = solving.outcome.clone();
    let last = outcome.as_deref().map_or(0, timeline_end);
    // Any other change of the run or its step takes the timeline over.
    use_memo((Rc::as_ptr(state.run()), state.step), |_| head.take());
    use_memo(solving.answered, |&answered| {
        if answered > 0 {
            let step = if wants_less_motion() { last } else { 0 };
            head.set(Some(Playhead { step, tempo: Some(Tempo::Brisk) }));
        }
    });
    let playhead = head.get();
    let resting = Playhead { step: state.step.unwrap_or(last).min(last), tempo: None };
    let step = playhead.unwrap_or(resting).step.min(last);
    let tempo = playhead.and_then(|head| head.tempo).filter(|_| step < last);
    let put = Callback::from({
        let head = head.clone();
        move |new: Option<Playhead>| {
            head.set(new);
            redraw.force_update();
        }
    });

    use_effect_with((playhead, last), {
        let put = put.clone();
        let dispatch = dispatch.clone();
        let outcome = outcome.clone();
        move |_| {
            // With no outcome there is no timeline, and a link's step must stay as it is.
            let timer = playhead.and(outcome).map(|outcome| match tempo {
                Some(tempo) => {
                    let Pace { next: step, wait_ms } = Pace::of(tempo, &outcome, step, last);
                    let next = Playhead { step, tempo: (step < last).then_some(tempo) };
                    Timeout::new(wait_ms, move || put.emit(Some(next)))
                }
                None => Timeout::new(SETTLE_MS, move || {
                    dispatch.emit(Action::Seek((step < last).then_some(step)));
                    put.emit(None);
                }),
            });
            move || drop(timer)
        }
    });

    let steer = Callback::from({
        let dispatch = dispatch.clone();
        let shows_hand = state.shows_hand;
        move |steer: Steer| {
            if last == 0 {
                return;
            }
            if shows_hand {
                dispatch.emit(Action::ShowHand(false));
            }
            put.emit(Some(head.get().unwrap_or(resting).steered(steer, last)));
        }
    });
    // Only a search has figures that can be drawn between two steps.
    let search = outcome.as_ref().filter(|it| it.grover().is_some() || it.rounds().is_some());
    let position = use_tween(step, search.map(|outcome| Rc::as_ptr(outcome) as usize));
    // A run that starts by itself leaves the button alone, lest Solve become Stop under a click.
    let is_working = solving.was_asked && solving.job.is_working();
    let solve = dispatch.reform(|()| Action::Solve);
    Player {
        clock: Clock { step, position, is_at_end: step == last },
        last,
        is_playing: tempo.is_some(),
        is_working,
        steer,
        solve_or_stop: if is_working { solving.stop.clone() } else { solve },
    }
}
