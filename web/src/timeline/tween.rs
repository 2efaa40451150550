//! Glides from one step to its neighbour, and jumps to any other.

use gloo::render::{AnimationFrame, request_animation_frame};
use yew::prelude::*;

use crate::ui::wants_less_motion;

const GLIDE_MS: f64 = 420.0;

#[derive(Clone, Copy)]
struct Glide {
    subject: Option<usize>,
    from: u32,
    to: u32,
    began: f64,
    /// Steps that come faster than a glide are jumped to, but the first is in no such hurry.
    is_first: bool,
}

/// The position to draw now. There is no glide to a new `subject`, nor without one.
#[hook]
pub fn use_tween(step: u32, subject: Option<usize>) -> f64 {
    let redraw = use_force_update();
    let glide = use_mut_ref(|| Glide { subject, from: step, to: step, began: 0.0, is_first: true });
    let next_frame = use_mut_ref(|| None::<AnimationFrame>);
    let now = js_sys::Date::now();
    let old = *glide.borrow();
    if old.subject != subject || old.to != step {
        let is_smooth = subject.is_some()
            && old.subject == subject
            && old.to.abs_diff(step) == 1
            && (now - old.began > GLIDE_MS || old.is_first)
            && !wants_less_motion();
        let from = if is_smooth { old.to } else { step };
        glide.replace(Glide {
            subject,
            from,
            to: step,
            began: now,
            is_first: old.subject != subject,
        });
    }
    let Glide { from, to, began, .. } = *glide.borrow();
    let share = ((now - began) / GLIDE_MS).clamp(0.0, 1.0);
    let is_moving = from != to && share < 1.0;
    next_frame.replace(is_moving.then(|| request_animation_frame(move |_| redraw.force_update())));
    let eased = share * share * (3.0 - 2.0 * share);
    f64::from(from) + (f64::from(to) - f64::from(from)) * eased
}
