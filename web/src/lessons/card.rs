//! One step of a lesson, beside the stage that it drives.

use web_sys::Element;
use yew::prelude::*;

use super::content::{LESSONS, Prediction};
use super::navigation::{after, before, go_to, is_asking, place, show_in_lab};
use super::prose::Prose;
use crate::lab::{Lab, use_lab};
use crate::mode::Bookmark;
use crate::state::Action;
use crate::ui::{button, icon_button, icons, inviting_button, note, typed_text, use_keys};

#[derive(Clone)]
struct Guess {
    at: Bookmark,
    text: String,
}

/// Answers the open question, or else goes on. A clicker may be several steps ahead of the page.
fn go_forward(lab: &Lab) {
    let state = lab.latest.emit(());
    let Some(here) = place(&state) else { return };
    match LESSONS[here.lesson].parts[here.part].prediction.as_ref().filter(|_| is_asking(&state)) {
        Some(prediction) => {
            show_in_lab(&prediction.answer, &lab.dispatch);
            lab.dispatch.emit(Action::Reveal(here));
        }
        None => go_to(after(here), state.mode, &lab.dispatch),
    }
}

fn go_back(lab: &Lab) {
    let state = lab.latest.emit(());
    if let Some(earlier) = place(&state).and_then(before) {
        go_to(Some(earlier), state.mode, &lab.dispatch);
    }
}

#[component]
pub fn LessonCard() -> Html {
    let lab = use_lab();
    let guesses = use_state(Vec::<Guess>::new);
    let text_box = use_node_ref();
    let here = place(&lab.state).unwrap_or_default();
    let lesson = &LESSONS[here.lesson];
    let part = &lesson.parts[here.part];
    let is_asking = is_asking(&lab.state);
    // On a small screen the text scrolls. A new step shows its start, and an answer shows itself.
    use_effect_with((here, is_asking), {
        let text_box = text_box.clone();
        let shows_answer = !is_asking && part.prediction.is_some();
        move |_| {
            if let Some(text_box) = text_box.cast::<Element>() {
                text_box.set_scroll_top(if shows_answer { text_box.scroll_height() } else { 0 });
            }
        }
    });
    use_keys({
        let lab = lab.clone();
        move |key| {
            match key {
                "PageDown" => go_forward(&lab),
                "PageUp" => go_back(&lab),
                _ => return false,
            }
            true
        }
    });

    let pressing = |act: fn(&Lab)| {
        let lab = lab.clone();
        Callback::from(move |_| act(&lab))
    };
    let leave = pressing(|lab| go_to(None, lab.state.mode, &lab.dispatch));
    let forward_label = match after(here) {
        _ if is_asking => "Show the answer",
        Some(Bookmark { part: 0, .. }) => "Next lesson",
        Some(_) => "Next",
        None => "Finish",
    };
    let guess = guesses.iter().find(|guess| guess.at == here);
    let guessed = guess.map(|guess| guess.text.clone()).unwrap_or_default();
    let oninput = move |event: InputEvent| {
        let others = guesses.iter().filter(|guess| guess.at != here).cloned();
        guesses.set(others.chain([Guess { at: here, text: typed_text(&event) }]).collect());
    };
    let progress =
        format!("{} · {}\u{a0}of\u{a0}{}", lesson.title, here.part + 1, lesson.parts.len());
    html! {
        <section class="lesson" aria-label="Lesson">
            { note(&progress) }
            <div ref={text_box} class="stack text" tabindex="0" role="group" aria-label={part.title} aria-live="polite">
                <h2>{ part.title }</h2>
                <Prose passage={&part.text} />
                if let Some(Prediction { question, answer }) = &part.prediction {
                    <div class="question"><Prose passage={question} /></div>
                    if is_asking {
                        <label class="field setup">
                            <span>{ "Your prediction" }</span>
                            <input value={guessed} {oninput} />
                        </label>
                    } else {
                        if !guessed.is_empty() { { note(&format!("You predicted: {guessed}")) } }
                        <div class="answer"><Prose passage={answer} /></div>
                    }
                }
            </div>
            <div class="row turning">
                if before(here).is_some() { { button("Back", pressing(go_back)) } }
                { inviting_button(forward_label, pressing(go_forward)) }
                { icon_button("Leave the lesson", icons::CLOSE, Some(leave)) }
            </div>
        </section>
    }
}
