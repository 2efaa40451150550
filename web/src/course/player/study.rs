//! A lesson or homework as a student does it: its step is in the address, and its progress is stored.

use qpuzzle_course::card::Outline;
use yew::prelude::*;

use super::menu::Menu;
use super::{Ending, Player};
use crate::course::hand_in::{HandInDialog, PRACTICE};
use crate::course::library::{self, Library};
use crate::course::navigation::{latest_route, use_course, use_title};
use crate::course::progress::{key_of, use_notebook};
use crate::course::route::{Purpose, Visit};
use crate::course::shelf;
use crate::ui::{Same, maybe, note};
use crate::worker::requests::Script;

const CARRIED_RUN: &str = "Open the run that this address also holds";
const LESSON_NOT_STORED: &str = "This browser is not storing the lesson, so it lasts only while \
    this tab is open. Keep its file.";
const ANSWERS_NOT_STORED: &str = "This browser is not storing your answers, so they last only while this \
    tab is open.";

#[derive(Properties, PartialEq)]
pub struct StudyProps {
    pub visit: Visit,
    pub script: Same<Script>,
    pub outline: Same<Outline>,
    pub library: Library,
}

#[component]
pub fn Study(StudyProps { visit, script, outline, library }: &StudyProps) -> Html {
    let navigator = use_course();
    let mode = navigator.route.mode;
    let assignment =
        if let Script::Homework(assignment) = &**script { Some(assignment) } else { None };
    // A lecturer's rehearsal must not show the room the answers, nor the lecture count as their work.
    let is_stored = !mode.is_projected || assignment.is_some();
    let notebook = use_notebook(is_stored.then(|| key_of(&visit.origin, outline)));
    let is_handing_in = use_state(|| false);
    let step = visit.step(outline);
    use_title(format!("{} · {}", outline.steps[step].title, outline.title));

    let latest_step = Callback::from({
        let outline = outline.clone();
        move |()| latest_route().visit.map_or(0, |visit| visit.step(&outline))
    });
    let open = Callback::from({
        let navigator = navigator.clone();
        move |visit| navigator.open(visit)
    });
    let on_step = open.reform({
        let visit = visit.clone();
        move |step| Some(visit.at(step))
    });
    let set_handing_in = Callback::from({
        let is_handing_in = is_handing_in.setter();
        move |is_open| is_handing_in.set(is_open)
    });
    let hand_in = assignment.map(|_| set_handing_in.reform(|()| true));
    let ending = match (hand_in.clone(), library::after(library, &visit.origin)) {
        (Some(act), _) => Ending { label: "Hand in", act },
        (None, Some(next)) => Ending {
            label: "Next lesson",
            act: open.reform(move |()| Some(next.clone().visit(Purpose::Study))),
        },
        (None, None) => Ending { label: "Finish", act: open.reform(|()| None) },
    };
    let menu = html! {
        <Menu visit={visit.at(step)} script={script.clone()} notebook={notebook.clone()} {hand_in} />
    };
    let dialog = assignment.filter(|_| *is_handing_in).map(|assignment| {
        let on_close = set_handing_in.reform(|()| false);
        html! {
            <HandInDialog
                assignment={assignment.clone()}
                outline={outline.clone()}
                notebook={notebook.clone()}
                {on_close}
            />
        }
    });
    let whose = assignment.map(|assignment| match step {
        0 => note(&format!("This homework is for {}. {PRACTICE}", assignment.student)),
        _ => Html::default(),
    });
    let is_unsafe = notebook.is_unsafe();
    html! {
        <main class="course">
            <Player
                script={script.clone()}
                outline={outline.clone()}
                {notebook}
                {mode}
                {step}
                {latest_step}
                {on_step}
                {ending}
                {menu}
            >
                { maybe(whose) }
                if shelf::is_unstored(&visit.origin) { <p class="warning">{ LESSON_NOT_STORED }</p> }
                if is_unsafe { <p class="warning">{ ANSWERS_NOT_STORED }</p> }
                if let Some(run) = &visit.carried_run {
                    <a class="note" href={format!("./{run}")}>{ CARRIED_RUN }</a>
                }
            </Player>
            { maybe(dialog) }
        </main>
    }
}
