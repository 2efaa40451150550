//! Asks a worker for the step's card, and keeps the last one on show for the moment that takes.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use qpuzzle_course::Card;
use yew::prelude::*;

use super::PlayerProps;
use crate::failure::Failure;
use crate::worker::requests::{Script, ShowCard};
use crate::worker::use_request;

/// After this, a card's words are shown without its numbers.
const PATIENCE_MS: u32 = 250;

#[derive(Clone)]
pub(super) struct Shown {
    pub step: usize,
    pub card: Rc<Card>,
    /// Whether it is the card that is wanted now.
    pub is_current: bool,
}

#[hook]
pub(super) fn use_shown(props: &PlayerProps) -> (Option<Shown>, Option<Failure>) {
    let step = props.step;
    let is_answered = props.is_answered(step);
    let replies =
        use_request(Some(ShowCard { script: Script::clone(&props.script), step, is_answered }));
    let wanted = (props.script.clone(), step, is_answered);
    let overdue = use_state_eq(|| None);
    use_effect_with(wanted.clone(), {
        let overdue = overdue.setter();
        move |wanted| {
            overdue.set(None);
            let wanted = wanted.clone();
            let timer = Timeout::new(PATIENCE_MS, move || overdue.set(Some(wanted)));
            move || drop(timer)
        }
    });
    let kept = use_mut_ref(|| None::<Shown>);
    let is_overdue = overdue.as_ref() == Some(&wanted) || replies.failure().is_some();
    let fresh = replies.shared().last().filter(|card| !card.is_draft || is_overdue);
    let shown = match fresh {
        Some(card) => Some(Shown { step, card, is_current: true }),
        None if is_overdue => None,
        None => kept.borrow().clone().map(|shown| Shown { is_current: false, ..shown }),
    };
    kept.replace(shown.clone());
    (shown, replies.failure().cloned())
}
