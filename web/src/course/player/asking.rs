//! Under a question: the place for the answer, the hints so far, the verdict, and at last the answer.

use qpuzzle_course::card::{Asked, Input};
use qpuzzle_course::judge::{Feedback, Grade};
use qpuzzle_course::number::Typed;
use qpuzzle_course::prose::Markup;
use yew::prelude::*;

use super::answer::answered;
use super::marking::Marking;
use crate::course::live_text::LiveText;
use crate::course::markup::{inline, prose};
use crate::course::sitting::Sitting;
use crate::ui::{alert, button, maybe, note};

const NOT_A_NUMBER: &str = "This cannot be read as a number, such as 0.25 or 25%.";

#[derive(Properties, PartialEq)]
pub(super) struct AskingProps {
    pub sitting: Sitting,
    pub marking: Marking,
}

#[component]
pub(super) fn Asking(AskingProps { sitting, marking }: &AskingProps) -> Html {
    let Some(question) = &sitting.card.question else { return html! { <div class="asking" /> } };
    let hints = question.hints.iter().take(sitting.attempt.hints).map(|hint| prose("hint", hint));
    let content = match &sitting.card.answer {
        Some(answer) => answered(sitting, question, answer),
        None => html! {
            <>
                <div key={sitting.step} class="stack">{ input(sitting, question, marking) }</div>
                <div class="stack" aria-live="polite">{ for hints }</div>
                <div role="status">{ maybe(marking.feedback.as_deref().map(verdict)) }</div>
                { alert(marking.failure.as_ref()) }
            </>
        },
    };
    html! { <div class="asking">{ content }</div> }
}

/// With `on_enter` it is one line.
fn text_box(sitting: &Sitting, label: &'static str, on_enter: Option<Callback<()>>) -> Html {
    let latest = Callback::from({
        let sitting = sitting.clone();
        move |()| sitting.latest_answer()
    });
    let on_type = sitting.writer();
    html! { <LiveText {label} text={sitting.answer()} {latest} {on_type} {on_enter} /> }
}

fn input(sitting: &Sitting, question: &Asked, marking: &Marking) -> Html {
    let on_enter = match question.input == Input::Prediction || sitting.is_homework() {
        true => Callback::noop(),
        false => {
            let sitting = sitting.clone();
            marking.check.reform(move |()| sitting.clone())
        }
    };
    let line = |label| text_box(sitting, label, Some(on_enter));
    match &question.input {
        Input::Prediction => line("Your prediction"),
        Input::Number => {
            // Homework has no Check, which would otherwise say this.
            let text =
                Some(sitting.answer()).filter(|text| sitting.is_homework() && !text.is_empty());
            let is_unreadable = text.is_some_and(|text| Typed::likeliest(&text).is_none());
            html! { <>{ line("Your answer") } if is_unreadable { { note(NOT_A_NUMBER) } }</> }
        }
        Input::Bar { .. } => line("Drag the bar to your guess, or type a number"),
        Input::Choice(labels) => choices(sitting, labels),
        Input::Penalty => line("Your penalty, with * for times and ^2 for a square"),
        Input::Rules => text_box(sitting, "Your rules, one on each line", None),
        Input::Pieces => {
            note("Drag the pieces onto the board. The buttons under it turn and flip the last one.")
        }
        Input::Circuit => {
            let start_again = confirmed(sitting.changing(|_, attempt| attempt.answer = None));
            html! {
                <div class="row small">
                    { note("Type your gates, or choose one and tap a wire.") }
                    if sitting.attempt.answer.is_some() { { button("Start again", start_again) } }
                </div>
            }
        }
    }
}

fn confirmed(start_again: Callback<()>) -> Callback<MouseEvent> {
    Callback::from(move |_| {
        let question = "Replace your circuit with the one that the exercise starts from?";
        if gloo::utils::window().confirm_with_message(question) == Ok(true) {
            start_again.emit(());
        }
    })
}

fn choices(sitting: &Sitting, labels: &[Vec<Markup>]) -> Html {
    let chosen = sitting.answer();
    let choice = |(number, label): (usize, &Vec<Markup>)| {
        let onchange = sitting.writer().reform(move |_| number.to_string());
        let checked = chosen == number.to_string();
        html! {
            <label class="choice">
                <input type="radio" name="choice" {checked} {onchange} />
                <span class="prose">{ inline(label) }</span>
            </label>
        }
    };
    html! {
        <div class="choices" role="radiogroup" aria-label="Your answer">
            { for (1..).zip(labels).map(choice) }
        </div>
    }
}

fn verdict(feedback: &Feedback) -> Html {
    html! {
        <div class="feedback">
            if feedback.grade == Grade::Wrong { <strong>{ "Not yet." }</strong> }
            { prose("reason", &feedback.reason) }
        </div>
    }
}
