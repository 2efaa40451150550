//! The list of lessons, with how far the student has come in each.

use gloo::utils::window;
use qpuzzle_course::card::Outline;
use qpuzzle_course::progress::Progress;
use yew::prelude::*;

use super::library::{Course, Folder, Library};
use super::markup::prose;
use super::navigation::{Navigator, use_course, use_title};
use super::route::{Origin, Purpose};
use super::{progress, shelf};
use crate::ui::{alert, button, file_button, maybe, note};
use crate::worker::requests::{ReadOutlines, Script};
use crate::worker::use_request;

const INVITATION: &str = "Each lesson asks you questions, and the lab checks your answers. \
    Your progress stays on this device.";
const UNREACHABLE: &str = "The lessons could not be downloaded. Check the connection and reload.";

#[derive(Properties, PartialEq)]
pub struct ContentsProps {
    pub library: Library,
}

#[component]
pub fn ContentsPage(ContentsProps { library }: &ContentsProps) -> Html {
    let navigator = use_course();
    let refusal = use_state(|| None::<String>);
    let redraw = use_force_update();
    use_title("Lessons".into());
    let courses = library.as_deref().map_or(&[][..], Vec::as_slice);
    let kept = shelf::names();
    let texts = courses.iter().flat_map(|course| &course.lessons).map(|it| it.text.clone());
    let texts = texts.chain(kept.iter().map(|name| shelf::text(name)));
    let scripts = texts.map(|text| Script::Markdown(text.unwrap_or_default())).collect();
    let read = use_request(library.is_some().then_some(ReadOutlines(scripts)));
    // Entries that came one by one would move under a finger.
    let arrived = read.iter().filter(|_| !read.is_running());
    // If reading fails, each lesson is still listed by its name, to be opened, mended or deleted.
    let unread = Outline::default();
    let mut outlines = arrived.chain(read.failure().map(|_| &unread).into_iter().cycle());
    let courses = if read.is_running() { &[] } else { courses };

    let sections: Vec<Html> =
        courses.iter().map(|it| section(it, &mut outlines, &navigator)).collect();
    let own = |(name, outline): (&String, &Outline)| {
        let origin = Origin::Device(name.clone());
        let edit = navigator.link(Some(origin.clone().visit(Purpose::Edit)), "", "Edit".into());
        let delete = deleter(name.clone(), redraw.clone());
        entry(&origin, outline, &navigator, html! { <>{ edit }{ button("Delete", delete) }</> })
    };
    let own: Vec<Html> = kept.iter().zip(outlines).map(own).collect();
    let on_opened = Callback::from({
        let navigator = navigator.clone();
        let refusal = refusal.setter();
        move |name| match name {
            Ok(name) => navigator.open(Some(Origin::Device(name).visit(Purpose::Study))),
            Err(reason) => refusal.set(Some(reason)),
        }
    });
    let on_file = Callback::from(move |file| shelf::open_file(file, on_opened.clone()));
    let write =
        navigator.link(Some(Origin::New.visit(Purpose::Edit)), "button", "Write a lesson".into());
    let is_empty = library.as_ref().is_some_and(|courses| courses.is_empty());
    html! {
        <main class="contents" aria-busy={(library.is_none() || read.is_running()).to_string()}>
            <div class="row spread">
                <h1><img src="icon.svg" alt="" width="30" height="30" />{ "Lessons" }</h1>
                <div class="row">
                    { write }
                    { file_button(on_file) }
                    <a class="button" href="./">{ "Open the lab" }</a>
                </div>
            </div>
            <p class="invitation">{ INVITATION }</p>
            { alert(refusal.as_ref()) }
            { alert(read.failure()) }
            { alert(is_empty.then_some(UNREACHABLE)) }
            if !own.is_empty() {
                <section><h2>{ "On this device" }</h2><ul class="lessons">{ for own }</ul></section>
            }
            <>{ for sections }</>
        </main>
    }
}

fn section<'a>(
    course: &Course,
    outlines: &mut impl Iterator<Item = &'a Outline>,
    navigator: &Navigator,
) -> Html {
    let title = match (course.title.as_str(), course.folder) {
        ("", Folder::Course) => "Your course",
        ("", Folder::BuiltIn) => "The built-in course",
        (title, _) => title,
    };
    let mut groups = Vec::new();
    for group in course.lessons.chunk_by(|_, next| next.heading.is_none()) {
        let entries = group.iter().zip(&mut *outlines).map(|(lesson, outline)| match lesson.text {
            Some(_) => entry(&lesson.origin, outline, navigator, Html::default()),
            None => {
                let news = format!("{}.md could not be downloaded.", lesson.origin.name());
                html! { <li>{ note(&news) }</li> }
            }
        });
        groups.push(html! {
            <>
                if let Some(heading) = &group[0].heading { <h3>{ heading }</h3> }
                <ul class="lessons">{ for entries }</ul>
            </>
        });
    }
    html! { <section><h2>{ title }</h2>{ for groups }</section> }
}

fn entry(origin: &Origin, outline: &Outline, navigator: &Navigator, tools: Html) -> Html {
    let progress = progress::load(&progress::key_of(origin, outline));
    let questions = outline.steps.iter().filter(|step| step.question.is_some()).count();
    let answered = questions - outline.steps.iter().filter(|step| progress.is_open(step)).count();
    let visit = origin.clone().visit(Purpose::Study);
    let start = if answered > 0 { visit.at(first_open(outline, &progress)) } else { visit.clone() };
    let title = if outline.title.is_empty() { origin.name() } else { outline.title.clone() };
    let paper = |purpose, label: &str| navigator.link(Some(visit.to(purpose)), "", label.into());
    let standing = (answered > 0).then(|| {
        html! {
            <span class={classes!("badge", (answered == questions).then_some("done"))}>
                { format!("{answered} of {questions} answered") }
            </span>
        }
    });
    html! {
        <li>
            <div class="row spread">
                { navigator.link(Some(start), "title", title.into()) }
                { maybe(standing) }
            </div>
            { prose("about-lesson", &outline.summary) }
            <div class="row small handouts">
                { paper(Purpose::Worksheet, "Worksheet") }
                { paper(Purpose::Key, "Answer key") }
                { tools }
            </div>
        </li>
    }
}

fn first_open(outline: &Outline, progress: &Progress) -> usize {
    outline.steps.iter().position(|step| progress.is_open(step)).unwrap_or(0)
}

fn deleter(name: String, redraw: UseForceUpdateHandle) -> Callback<MouseEvent> {
    Callback::from(move |_| {
        let question =
            format!("Delete the lesson “{name}” from this device? This cannot be undone.");
        if window().confirm_with_message(&question) == Ok(true) {
            shelf::remove(&name);
            redraw.force_update();
        }
    })
}
