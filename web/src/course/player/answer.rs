//! A question that is settled: its answer, and the reason.

use qpuzzle_course::card::{Asked, Explained, Input};
use qpuzzle_course::progress::Settled;
use yew::prelude::*;

use crate::course::markup::{inline, prose};
use crate::course::sitting::Sitting;
use crate::ui::{button, fold, maybe, note};

pub(super) fn answered(sitting: &Sitting, question: &Asked, answer: &Explained) -> Html {
    let is_right = sitting.attempt.state == Settled::Right;
    let own = sitting.attempt.answer.clone().filter(|own| !own.trim().is_empty());
    let model = answer.model.clone().unwrap_or_default();
    let code = |text: &str| html! { <pre>{ text.trim() }</pre> };
    let (gist, more) = match &question.input {
        Input::Prediction => {
            (Html::default(), own.map(|own| note(&format!("You predicted: {own}"))))
        }
        Input::Number | Input::Bar { .. } => {
            let guess = own.filter(|_| !is_right).map(|own| note(&format!("You had {own}.")));
            (model.replace('-', "−").into(), guess)
        }
        Input::Choice(labels) => {
            let place =
                sitting.answer_on_show().parse::<usize>().ok().and_then(|it| it.checked_sub(1));
            (maybe(place.and_then(|place| labels.get(place)).map(|label| inline(label))), None)
        }
        Input::Pieces => (Html::default(), None),
        Input::Rules | Input::Penalty => (code(&sitting.answer_on_show()), None),
        Input::Circuit => {
            let is_on_stage = !is_right && !answer.has_own_stage;
            (
                Html::default(),
                (!is_on_stage).then(|| fold("The lesson’s own circuit", code(&model))),
            )
        }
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
