//! Saves a student's homework as the one file that they hand in, and takes it up again.

use js_sys::Date;
use qpuzzle_course::card::{Entry, Outline};
use qpuzzle_course::homework::{Assignment, HandIn, MAX_HAND_IN_BYTES};
use qpuzzle_course::lesson::name_of;
use qpuzzle_course::number::Typed;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::prelude::*;

use super::progress::Notebook;
use crate::ui::files::{bytes_of, save_text};
use crate::ui::{Dialog, Same, alert, file_button, inviting_button, note};

pub const PRACTICE: &str =
    "You can compute any answer with the lab, so it is practice, not an exam.";
const HOW: &str = "Nothing is sent from this page. Save the file, and give it to your lecturer in \
    the way that they have asked. If you change an answer, save it again.";
const ELSEWHERE: &str = "Did you start on another device? Open the file that you saved there, and \
    it fills in the questions that have no answer here.";

#[derive(Properties, PartialEq)]
pub struct HandInProps {
    pub assignment: Assignment,
    pub outline: Same<Outline>,
    pub notebook: Notebook,
    pub on_close: Callback<()>,
}

#[component]
pub fn HandInDialog(HandInProps { assignment, outline, notebook, on_close }: &HandInProps) -> Html {
    let news = use_state(|| Ok::<String, String>(String::new()));
    let save = Callback::from({
        let assignment = assignment.clone();
        let notebook = notebook.clone();
        let news = news.setter();
        move |_| news.set(save(&assignment, &notebook))
    });
    let on_file = Callback::from({
        let assignment = assignment.clone();
        let outline = outline.clone();
        let notebook = notebook.clone();
        let news = news.setter();
        move |file| {
            let taken = take_up(file, assignment.clone(), outline.clone(), notebook.clone());
            let news = news.clone();
            spawn_local(async move { news.set(taken.await) });
        }
    });
    let answers = notebook.progress.answers();
    let line = |step: &Entry| {
        let standing = match answers.get(&step.name) {
            Some(text) if step.takes_number && Typed::likeliest(text).is_none() => "not a number",
            Some(_) => "answered",
            None => "no answer",
        };
        html! { <div><dt>{ &step.title }</dt><dd>{ standing }</dd></div> }
    };
    html! {
        <Dialog title={format!("Hand in for {}", assignment.student)} {on_close}>
            <dl class="facts standings">{ for outline.steps.iter().map(line) }</dl>
            <p>{ HOW }</p>
            <div class="row">{ inviting_button("Save hand-in", save) }</div>
            <p role="status">{ news.as_deref().unwrap_or_default() }</p>
            { alert(news.as_ref().err()) }
            { note(ELSEWHERE) }
            <div class="row small">{ file_button(on_file) }</div>
        </Dialog>
    }
}

fn save(assignment: &Assignment, notebook: &Notebook) -> Result<String, String> {
    let hand_in = HandIn {
        assignment: assignment.clone(),
        saved: Date::new_0().to_iso_string().into(),
        answers: notebook.latest().answers(),
    };
    let name = format!("{}-{}.json", assignment.sheet.name(), name_of(&assignment.student));
    save_text(&name, &hand_in.to_text().map_err(|error| error.to_string())?);
    Ok(format!("Saved as {name}."))
}

async fn take_up(
    file: File,
    assignment: Assignment,
    outline: Same<Outline>,
    notebook: Notebook,
) -> Result<String, String> {
    let unreadable = |_| "The file could not be read. Open it again.";
    let start = file.slice_with_i32_and_i32(0, MAX_HAND_IN_BYTES as i32 + 1).map_err(unreadable)?;
    let bytes = bytes_of(start.array_buffer()).await.map_err(unreadable)?;
    let hand_in = HandIn::read(&bytes).map_err(|error| error.to_string())?;
    if hand_in.assignment != assignment {
        return Err("This file belongs to another student’s homework, or to another sheet.".into());
    }
    let given = notebook.latest().answers();
    let mut filled = 0;
    for step in outline.steps.iter().filter(|step| !given.contains_key(&step.name)) {
        if let Some(answer) = hand_in.answers.get(&step.name) {
            notebook.change(step, |attempt| attempt.answer = Some(answer.clone()));
            filled += 1;
        }
    }
    Ok(format!("The file filled in {filled} of the questions."))
}
