//! Under a question: the place for the answer, the hints so far, the verdict, and at last the answer.

use qpuzzle_course::card::{Asked, Explained, Input};
use qpuzzle_course::judge::{Feedback, Grade};
use qpuzzle_course::number::Typed;
use qpuzzle_course::progress::Settled;
use qpuzzle_course::prose::Markup;
use yew::prelude::*;

use super::{PlayerProps, Sitting};
use crate::course::live_text::LiveText;
use crate::course::markup::{inline, prose};
use crate::failure::Failure;
use crate::ui::{Same, alert, button, fold, maybe, note};
use crate::worker::requests::{Given, JudgeAnswer};
use crate::worker::use_request;

/// The verdict on the answer that was last checked on this step, and the way to check another.
#[derive(Clone, PartialEq)]
pub(super) struct Marking {
    pub feedback: Option<Same<Feedback>>,
    failure: Option<Failure>,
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

#[derive(Properties, PartialEq)]
pub(super) struct AskingProps {
    pub sitting: Sitting,
    pub marking: Marking,
}

#[component]
pub(super) fn Asking(AskingProps { sitting, marking }: &AskingProps) -> Html {
    let Some(question) = &sitting.card.question else { return html! { <div class="asking" /> } };
    let hints = question.hints.iter().take(sitting.attempt.hints);
    let content = match &sitting.card.answer {
        Some(answer) => answered(sitting, question, answer),
        None => html! {
            <>
                <div key={sitting.step} class="stack">{ input(sitting, question, marking) }</div>
                <div class="stack" aria-live="polite">{ for hints.map(|hint| prose("hint", hint)) }</div>
                <div role="status">{ maybe(marking.feedback.as_deref().map(verdict)) }</div>
                { alert(marking.failure.as_ref()) }
            </>
        },
    };
    html! { <div class="asking">{ content }</div> }
}

fn input(sitting: &Sitting, question: &Asked, marking: &Marking) -> Html {
    let text = sitting.answer();
    let on_type = sitting.writer();
    let latest = Callback::from({
        let sitting = sitting.clone();
        move |()| sitting.latest_answer()
    });
    let on_enter = Callback::from({
        let sitting = sitting.clone();
        let check = marking.check.clone();
        let is_marked = question.input != Input::Prediction && !sitting.is_homework;
        move |()| is_marked.then(|| check.emit(sitting.clone())).unwrap_or_default()
    });
    let line = |label: &'static str| html! { <LiveText {label} text={text.clone()} {latest} {on_type} {on_enter} /> };
    match &question.input {
        Input::Prediction => line("Your prediction"),
        Input::Number | Input::Bar { .. } => {
            // Homework has no Check, which would otherwise say this.
            let is_unreadable =
                sitting.is_homework && !text.is_empty() && Typed::likeliest(&text).is_none();
            let is_bar = question.input != Input::Number;
            html! {
                <>
                    { line(if is_bar { "Drag the bar to your guess, or type a number" } else { "Your answer" }) }
                    if is_unreadable { { note("This cannot be read as a number, such as 0.25 or 25%.") } }
                </>
            }
        }
        Input::Choice(labels) => choices(sitting, labels),
        Input::Penalty => line("Your penalty, such as 2a*b or (a - b)^2"),
        Input::Rules => html! {
            <LiveText
                label="Your rules, one on each line"
                {text}
                latest={Callback::from({ let sitting = sitting.clone(); move |()| sitting.latest_answer() })}
                on_type={sitting.writer()}
            />
        },
        Input::Pieces => {
            note("Drag the pieces onto the board. The buttons under it turn and flip the last one.")
        }
        Input::Circuit => {
            let start_again = sitting.changing(|_, attempt| attempt.answer = None);
            html! {
                <div class="row small">
                    { note("Type your gates, or choose one and tap a wire.") }
                    if sitting.attempt.answer.is_some() { { button("Start again", confirmed(start_again)) } }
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
        html! {
            <label class="choice">
                <input type="radio" name="choice" checked={chosen == number.to_string()} {onchange} />
                <span class="prose">{ inline(label) }</span>
            </label>
        }
    };
    html! {
        <div class="choices" role="radiogroup" aria-label="Your answer">{ for (1..).zip(labels).map(choice) }</div>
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

fn answered(sitting: &Sitting, question: &Asked, answer: &Explained) -> Html {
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
