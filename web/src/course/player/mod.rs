//! One step of a lesson or of homework, beside its figure.

mod answer;
mod asking;
mod marking;
mod menu;
mod shown;
mod study;
mod turning;

use qpuzzle_course::card::{Entry, Input, Outline};
use qpuzzle_course::progress::Settled;
use web_sys::Element;
use yew::prelude::*;

pub use menu::share_lesson;
pub use study::Study;
pub use turning::Ending;

use super::markup::prose;
use super::progress::Notebook;
use super::sitting::Sitting;
use super::stage::LessonStage;
use crate::mode::Mode;
use crate::ui::{Same, alert, maybe};
use crate::worker::requests::Script;
use asking::Asking;
use marking::use_marking;
use shown::{Shown, use_shown};
use turning::{Turning, reveal_in};

#[derive(Clone, Properties, PartialEq)]
pub struct PlayerProps {
    pub script: Same<Script>,
    /// It has at least one step.
    pub outline: Same<Outline>,
    pub notebook: Notebook,
    pub mode: Mode,
    /// From 0.
    pub step: usize,
    /// The step as it is now, which a quick clicker may have moved past what is drawn.
    pub latest_step: Callback<(), usize>,
    pub on_step: Callback<usize>,
    #[prop_or_default]
    pub ending: Option<Ending>,
    #[prop_or_default]
    pub menu: Html,
    /// What stands above the step's text.
    #[prop_or_default]
    pub children: Html,
}

impl PlayerProps {
    fn sitting(&self, Shown { step, card, .. }: Shown) -> Option<Sitting> {
        let entry = self.outline.steps.get(step)?.clone();
        Some(Sitting {
            card: Same(card),
            step,
            attempt: self.notebook.progress.at(&entry),
            entry,
            mode: self.mode,
            script: self.script.clone(),
            notebook: self.notebook.clone(),
        })
    }

    fn is_answered(&self, step: usize) -> bool {
        self.outline
            .steps
            .get(step)
            .is_some_and(|it| self.notebook.progress.at(it).state != Settled::Open)
    }
}

#[component]
pub fn Player(props: &PlayerProps) -> Html {
    let words = use_node_ref();
    let (shown, failure) = use_shown(props);
    let sitting = shown.clone().and_then(|shown| props.sitting(shown));
    let marking = use_marking(props);
    // A new step shows its start, and each hint, verdict or answer shows itself.
    let news = sitting.as_ref().map(|it| (it.step, it.attempt.hints, it.card.clone()));
    let last_step = use_mut_ref(|| None);
    use_effect_with((news, marking.feedback.clone()), {
        let words = words.clone();
        move |(news, _)| {
            let step = news.as_ref().map(|(step, ..)| *step);
            let is_new_step = last_step.replace(step) != step;
            words.cast::<Element>().inspect(|words| match is_new_step {
                true => words.set_scroll_top(0),
                false => reveal_in(words, ".answer, .feedback, .hint:last-of-type"),
            });
        }
    });

    let count = props.outline.steps.len();
    let place = format!("\u{a0}· {} of {count}", props.step + 1);
    let is_busy = failure.is_none() && shown.is_none_or(|it| !it.is_current || it.card.is_draft);
    let question = sitting.as_ref().and_then(|it| it.card.question.as_ref());
    // On a phone the box for the answer comes first, unless the figure is needed to fill it in.
    let follows_answer = question.is_some_and(|question| match question.input {
        Input::Rules | Input::Penalty => true,
        Input::Number => props.script.is_homework(),
        _ => false,
    });
    let asking = sitting.clone().map(|sitting| {
        html! { <Asking {sitting} marking={marking.clone()} /> }
    });
    let theatre = classes!("theatre", follows_answer.then_some("follows-answer"));
    html! {
        <div class={classes!("player", props.mode.is_projected.then_some("projected"))}>
            <section class="lesson" aria-label="Lesson" aria-busy={is_busy.to_string()}>
                <div class="heading">
                    <p class="note place"><span>{ &props.outline.title }</span>{ place }</p>
                    { props.menu.clone() }
                    { step_marks(props) }
                </div>
                <div ref={words.clone()} class="words" tabindex="0" role="group" aria-label="This step">
                    <div class="telling" aria-live="polite">
                        { props.children.clone() }
                        { alert(failure) }
                        { maybe(sitting.as_ref().map(telling)) }
                    </div>
                    { maybe(asking) }
                </div>
                <Turning player={props.clone()} sitting={sitting.clone()} {marking} {words} />
            </section>
            <section class={theatre} aria-label="Stage">
                { maybe(sitting.map(|sitting| html! { <LessonStage {sitting} /> })) }
            </section>
        </div>
    }
}

fn telling(sitting: &Sitting) -> Html {
    let card = &sitting.card;
    let error =
        card.errors.first().map(|it| format!("Line {} of this lesson: {}", it.line, it.message));
    html! {
        <>
            <h1>{ &card.title }</h1>
            { prose("text", &card.text) }
            { alert(error) }
            { maybe(card.question.as_ref().map(|question| prose("question", &question.prompt))) }
        </>
    }
}

/// A mark for each step, which says whether it is done and leads to it.
fn step_marks(props: &PlayerProps) -> Html {
    let mark = |(place, step): (usize, &Entry)| {
        let attempt = props.notebook.progress.at(step);
        let is_done = match props.script.is_homework() {
            true => attempt.answer.is_some_and(|answer| !answer.trim().is_empty()),
            false => attempt.state != Settled::Open,
        };
        let label = format!(
            "Step {}: {}{}",
            place + 1,
            step.title,
            if is_done { ", answered" } else { "" }
        );
        html! {
            <button
                type="button"
                class={classes!(is_done.then_some("done"))}
                title={label.clone()}
                aria-label={label}
                aria-current={(place == props.step).then_some("step")}
                onclick={props.on_step.reform(move |_| place)}
            />
        }
    };
    let marks = props.outline.steps.iter().enumerate().map(mark);
    html! { <nav class="marks" aria-label="Steps">{ for marks }</nav> }
}
