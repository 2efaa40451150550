//! One step of a lesson, beside the lab that it drives.

use yew::prelude::*;

use super::content::{LESSONS, Prediction};
use super::navigation::{after, before, go_to, show_in_lab};
use super::prose::Prose;
use crate::lab::use_lab;
use crate::mode::{Bookmark, Mode};
use crate::ui::{button, icon_button, icons, inviting_button, note, typed_text, use_keys};

#[derive(Properties, PartialEq)]
pub struct LessonCardProps {
    pub mode: Mode,
    /// Told whether a question is open, so that the lab can hide what would give it away.
    pub is_predicting: UseStateSetter<bool>,
}

#[derive(Default)]
struct Guess {
    at: Bookmark,
    text: String,
}

#[component]
pub fn LessonCard(&LessonCardProps { mode, ref is_predicting }: &LessonCardProps) -> Html {
    let lab = use_lab();
    let revealed = use_state(|| None::<Bookmark>);
    let guess = use_state(Guess::default);
    let asked_for = mode.lesson.unwrap_or_default();
    let parts = LESSONS[asked_for.lesson].parts;
    let here = Bookmark { part: asked_for.part.min(parts.len() - 1), ..asked_for };
    let part = &parts[here.part];
    let open_question = part.prediction.as_ref().filter(|_| *revealed != Some(here));
    use_effect_with(open_question.is_some(), {
        let is_predicting = is_predicting.clone();
        move |&is_open| is_predicting.set(is_open)
    });

    let go = Callback::from({
        let dispatch = lab.dispatch.clone();
        let revealed = revealed.setter();
        move |place| {
            revealed.set(None);
            go_to(place, mode, &dispatch);
        }
    });
    let next = after(here);
    let forward = match open_question {
        Some(prediction) => Callback::from(move |()| {
            show_in_lab(&prediction.answer, &lab.dispatch);
            revealed.set(Some(here));
        }),
        None => go.reform(move |()| next),
    };
    let forward_label = match next {
        _ if open_question.is_some() => "Show the answer",
        Some(Bookmark { part: 0, .. }) => "Next lesson",
        Some(_) => "Next",
        None => "Finish",
    };
    let back = before(here).map(|earlier| go.reform(move |()| Some(earlier)));
    use_keys({
        let forward = forward.clone();
        let back = back.clone();
        move |key| {
            match (key, &back) {
                ("PageDown", _) => forward.emit(()),
                ("PageUp", Some(back)) => back.emit(()),
                _ => return false,
            }
            true
        }
    });

    let guessed = if guess.at == here { guess.text.clone() } else { String::new() };
    let oninput = move |event: InputEvent| guess.set(Guess { at: here, text: typed_text(&event) });
    let place = format!("Lesson {}, step {} of {}", here.lesson + 1, here.part + 1, parts.len());
    html! {
        <section class="card lesson" aria-label="Lesson">
            <div class="row spread small">
                { note(&place) }
                { icon_button("Leave the lesson", icons::CLOSE, Some(go.reform(|_| None))) }
            </div>
            <div class="stack" aria-live="polite">
                <h2>{ part.title }</h2>
                <Prose passage={&part.text} />
                if let Some(Prediction { question, answer }) = &part.prediction {
                    <div class="stack inset">
                        <Prose passage={question} />
                        if open_question.is_some() {
                            <label class="field setup">
                                <span>{ "Your prediction" }</span>
                                <input value={guessed} {oninput} />
                            </label>
                        } else {
                            if !guessed.is_empty() {
                                { note(&format!("You predicted: {guessed}")) }
                            }
                            <div class="answer"><Prose passage={answer} /></div>
                        }
                    </div>
                }
            </div>
            <div class="row spread">
                <span>{ back.map(|back| button("Back", back.reform(|_| ()))) }</span>
                { inviting_button(forward_label, forward.reform(|_| ())) }
            </div>
        </section>
    }
}
