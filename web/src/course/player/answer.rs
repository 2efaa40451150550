//! A question that is settled: its answer, and the reason.

use qpuzzle_course::card::{Asked, Explained, Input};
use qpuzzle_course::progress::Settled;
use yew::prelude::*;

use crate::course::markup::{prose, spelled_answer};
use crate::course::sitting::Sitting;
use crate::ui::{button, fold, maybe, note};

pub(super) fn answered(sitting: &Sitting, question: &Asked, answer: &Explained) -> Html {
    let is_right = sitting.attempt.state == Settled::Right;
    let own = sitting.attempt.answer.clone().filter(|own| !own.trim().is_empty());
    let model = answer.model.clone().unwrap_or_default();
    let input = &question.input;
    let gist = match input {
        Input::Number | Input::Bar { .. } => spelled_answer(input, &model),
        Input::Choice(_) | Input::Rules | Input::Penalty => {
            spelled_answer(input, &sitting.answer_on_show())
        }
        // Pieces and circuits are on the stage.
        Input::Prediction | Input::Pieces | Input::Circuit => Html::default(),
    };
    let more = match input {
        Input::Prediction => own.map(|own| note(&format!("You predicted: {own}"))),
        Input::Number | Input::Bar { .. } if !is_right => {
            own.map(|own| note(&format!("You had {own}.")))
        }
        Input::Circuit if is_right || answer.has_own_stage => {
            Some(fold("The lesson’s own circuit", spelled_answer(input, &model)))
        }
        _ => None,
    };
    let reopen = sitting.changing(|_, attempt| attempt.state = Settled::Open);
    html! {
        <div class={classes!("answer", is_right.then_some("right"))}>
            <div class="gist prose" role="status">
                <strong>{ if is_right { "Right. " } else { "Answer: " } }</strong>{ gist }
            </div>
            { prose("explanation", &answer.text) }
            { maybe(more) }
            <div class="row small setup">{ button("Try it again", reopen) }</div>
        </div>
    }
}
