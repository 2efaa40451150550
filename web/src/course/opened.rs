//! Finds the lesson that an address names, and hands it to the part that shows it.

use std::rc::Rc;

use qpuzzle_course::homework::Assignment;
use qpuzzle_course::link;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::editor::{BLANK, Editor};
use super::library::{Folder, Library};
use super::navigation::use_course;
use super::player::Study;
use super::route::{Origin, Purpose, Visit};
use super::shelf;
use super::worksheet::Worksheet;
use crate::ui::{Same, alert};
use crate::worker::requests::{ReadOutlines, Script};
use crate::worker::use_request;

#[derive(Properties, PartialEq)]
pub struct OpenedProps {
    pub visit: Visit,
    pub library: Library,
}

async fn script_of(origin: Origin) -> Result<Script, String> {
    let unreachable = || {
        format!(
            "The lesson “{}” is not on this site, or could not be downloaded. Check the address \
             and the connection.",
            origin.name()
        )
    };
    let text = match &origin {
        Origin::BuiltIn(name) => Folder::BuiltIn.lesson(name).await.ok_or_else(unreachable),
        Origin::Course(name) => Folder::Course.lesson(name).await.ok_or_else(unreachable),
        Origin::Device(name) => shelf::text(name).ok_or_else(|| {
            "This lesson is kept on another device, or has been deleted. Ask its author for the \
             link that Share gives."
                .into()
        }),
        Origin::Link(fragment) => link::from_link(fragment).map_err(|error| error.to_string()),
        Origin::New => Ok(BLANK.into()),
        Origin::Homework(fragment) => {
            let assignment = Assignment::from_link(fragment).map_err(|error| error.to_string())?;
            return Ok(Script::Homework(assignment));
        }
    };
    text.map(Script::Markdown)
}

#[component]
pub fn OpenedLesson(OpenedProps { visit, library }: &OpenedProps) -> Html {
    let navigator = use_course();
    let found = use_state(|| None::<Result<Rc<Script>, String>>);
    use_effect_with(visit.origin.clone(), {
        let found = found.setter();
        move |origin| {
            let origin = origin.clone();
            spawn_local(async move { found.set(Some(script_of(origin).await.map(Rc::new))) });
        }
    });
    let script = found.as_ref().and_then(|found| found.as_ref().ok());
    let read = use_request(script.map(|script| ReadOutlines(vec![Script::clone(script)])));
    let trouble = |reason: String, can_edit: bool| {
        let edit = navigator.link(Some(visit.to(Purpose::Edit)), "button", "Edit".into());
        html! {
            <main class="contents">
                <h1>{ "This lesson cannot be opened" }</h1>
                { alert(Some(reason)) }
                <div class="row">
                    { navigator.link(None, "button", "Lessons".into()) }
                    if can_edit { { edit } }
                </div>
            </main>
        }
    };
    let waiting = html! { <p class="loading" role="status">{ "Loading the lesson…" }</p> };
    let script = match &*found {
        None => return waiting,
        Some(Err(reason)) => return trouble(reason.clone(), false),
        Some(Ok(script)) => Same(script.clone()),
    };
    if let (Purpose::Edit, Script::Markdown(text)) = (visit.purpose, &*script) {
        return html! { <Editor origin={visit.origin.clone()} text={text.clone()} /> };
    }
    let Some(outline) = read.first().map(Same) else {
        return read.failure().map_or(waiting, |failure| trouble(failure.to_string(), false));
    };
    if let Some(error) = &outline.error {
        return trouble(error.message.clone(), true);
    }
    let visit = visit.clone();
    match visit.purpose {
        Purpose::Worksheet | Purpose::Key => html! { <Worksheet {visit} {script} {outline} /> },
        Purpose::Study | Purpose::Edit => {
            html! { <Study {visit} {script} {outline} library={library.clone()} /> }
        }
    }
}
