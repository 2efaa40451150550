//! One step of a lesson, beside the lab that it drives.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{LESSONS, Prose, go_to};
use crate::app::use_lab;
use crate::mode::{Bookmark, Mode};
use crate::state::Action;
use crate::ui::{button, icon_button, use_keys};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub mode: Mode,
    /// Told whether a question is open, so that the lab can hide what would give it away.
    pub is_predicting: UseStateSetter<bool>,
}

#[component]
pub fn LessonCard(Props { mode, is_predicting }: &Props) -> Html {
    let lab = use_lab();
    let Bookmark { lesson: number, part: place } = mode.lesson.unwrap_or_default();
    let lesson = &LESSONS[number];
    let place = place.min(lesson.parts.len() - 1);
    let (part, here) = (&lesson.parts[place], [number, place]);
    let (revealed, guess) = (use_state(|| None::<[usize; 2]>), use_state(|| (here, String::new())));
    let is_open = part.prediction.is_some() && *revealed != Some(here);
    use_effect_with(is_open, {
        let is_predicting = is_predicting.clone();
        move |&is_open| is_predicting.set(is_open)
    });

    let go = Callback::from({
        let (mode, dispatch, revealed) = (*mode, lab.dispatch.clone(), revealed.setter());
        move |to: Option<[usize; 2]>| {
            revealed.set(None);
            to.map_or_else(
                || dispatch.emit(Action::Present(Mode { lesson: None, ..mode })),
                |[lesson, part]| go_to(mode, &dispatch, Bookmark { lesson, part }),
            );
        }
    });
    let next = Some([number, place + 1]).filter(|_| place + 1 < lesson.parts.len()).or(Some([
        number + 1,
        0,
    ])
    .filter(|_| number + 1 < LESSONS.len()));
    let (label, forward) = match &part.prediction {
        Some([_, answer]) if is_open => {
            let (dispatch, revealed) = (lab.dispatch.clone(), revealed.setter());
            let reveal = move |()| {
                answer.show_in_lab(&dispatch);
                revealed.set(Some(here));
            };
            ("Show the answer", Callback::from(reveal))
        }
        _ => (
            next.map_or("Finish", |[_, part]| if part == 0 { "Next lesson" } else { "Next" }),
            go.reform(move |()| next),
        ),
    };
    let back = place.checked_sub(1).map(|earlier| go.reform(move |()| Some([number, earlier])));
    use_keys({
        let (forward, back) = (forward.clone(), back.clone());
        move |key| {
            match key {
                "PageDown" => Some(&forward),
                "PageUp" => back.as_ref(),
                _ => None,
            }
            .inspect(|step| step.emit(()))
            .is_some()
        }
    });
    let guessed = if guess.0 == here { guess.1.clone() } else { String::new() };
    let oninput = move |event: InputEvent| {
        guess.set((here, event.target_unchecked_into::<HtmlInputElement>().value()))
    };
    html! {
        <section class="card lesson" aria-label="Lesson">
            <div class="row spread small">
                <p class="note">{ format!("Lesson {}, step {} of {}", number + 1, place + 1, lesson.parts.len()) }</p>
                { icon_button("Leave the lesson", "M6 6l12 12M18 6 6 18", Some(go.reform(|_| None))) }
            </div>
            <div class="stack" aria-live="polite">
                <h2>{ part.title }</h2>
                <Prose passage={&part.text} />
                if let Some([question, answer]) = &part.prediction {
                    <div class="stack inset">
                        <Prose passage={question} />
                        if is_open {
                            <label class="field setup"><span>{ "Your prediction" }</span><input value={guessed} {oninput} /></label>
                        } else {
                            if !guessed.is_empty() { <p class="note">{ format!("You predicted: {guessed}") }</p> }
                            <div class="answer"><Prose passage={answer} /></div>
                        }
                    </div>
                }
            </div>
            <div class="row spread">
                <span>{ back.map(|back| button("Back", back.reform(|_| ()))) }</span>
                <button type="button" class="inviting" onclick={forward.reform(|_| ())}>{ label }</button>
            </div>
        </section>
    }
}
