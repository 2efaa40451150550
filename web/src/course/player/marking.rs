//! Has a worker judge the answer that the student asks to have checked.

use qpuzzle_course::judge::{Feedback, Grade};
use qpuzzle_course::progress::Settled;
use yew::prelude::*;

use super::PlayerProps;
use crate::course::sitting::Sitting;
use crate::failure::Failure;
use crate::ui::Same;
use crate::worker::requests::{Given, JudgeAnswer};
use crate::worker::use_request;

/// The verdict on the answer that was last checked on this step, and the way to check another.
#[derive(Clone, PartialEq)]
pub(super) struct Marking {
    pub feedback: Option<Same<Feedback>>,
    pub failure: Option<Failure>,
    pub check: Callback<Sitting>,
}

#[hook]
pub(super) fn use_marking(player: &PlayerProps) -> Marking {
    let checked = use_state(|| None::<Given>);
    use_effect_with(player.step, {
        let checked = checked.setter();
        move |_| checked.set(None)
    });
    let given = (*checked).clone().filter(|given| given.step == player.step);
    let replies = use_request(given.clone().map(JudgeAnswer));
    let feedback = replies.first().map(Same);
    use_effect_with(feedback.clone(), {
        let PlayerProps { notebook, outline, .. } = player.clone();
        let checked = checked.setter();
        move |feedback| {
            let is_right = feedback.as_ref().is_some_and(|feedback| feedback.grade == Grade::Right);
            if let Some(Given { step, answer, .. }) = given.filter(|_| is_right) {
                let Some(entry) = outline.steps.get(step) else { return };
                notebook.change(entry, |attempt| {
                    attempt.answer = Some(answer);
                    attempt.state = Settled::Right;
                });
                checked.set(None);
            }
        }
    });
    let check = Callback::from(move |sitting: Sitting| {
        checked.set(Some(sitting.given(sitting.latest_answer())));
    });
    let feedback = feedback.filter(|feedback| feedback.grade != Grade::Right);
    Marking { feedback, failure: replies.failure().cloned(), check }
}
