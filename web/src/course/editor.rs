//! A lesson's Markdown beside a live preview of it, with its flaws listed by line.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use qpuzzle_core::wording::numbers::count;
use qpuzzle_course::Flaw;
use qpuzzle_course::card::Outline;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::navigation::{use_course, use_title};
use super::player::{Player, share_lesson};
use super::progress::use_notebook;
use super::route::{Origin, Purpose};
use super::shelf;
use crate::address;
use crate::ui::files::save_text;
use crate::ui::{Dialog, Same, alert, button, maybe, note};
use crate::worker::requests::{CheckLesson, ReadOutlines, Script};
use crate::worker::use_request;

pub const BLANK: &str = include_str!("blank.md");
/// The preview follows once typing has rested this long.
const REST_MS: u32 = 250;
const MAX_LISTED_FLAWS: usize = 50;
const NOT_STORED: &str =
    "This browser is not storing your text. Press “Save file” before you leave.";

#[derive(Properties, PartialEq)]
pub struct EditorProps {
    pub origin: Origin,
    pub text: String,
}

/// The text in the box, and where it is kept.
struct Manuscript {
    text: RefCell<String>,
    /// The first change makes a copy on this device, so the original stays as it is.
    origin: RefCell<Origin>,
    is_unsafe: Cell<bool>,
    rest: Cell<Option<Timeout>>,
}

impl Manuscript {
    fn file_stem(&self) -> String {
        match &*self.origin.borrow() {
            Origin::BuiltIn(name) | Origin::Course(name) | Origin::Device(name) => name.clone(),
            Origin::Link(_) | Origin::Homework(_) | Origin::New => "my-lesson".into(),
        }
    }

    /// Returns whether it has moved to a new place.
    fn keep(&self, text: String) -> bool {
        let is_copy = matches!(*self.origin.borrow(), Origin::Device(_));
        let name =
            if is_copy { self.file_stem() } else { shelf::free_name(&self.file_stem(), &text) };
        self.is_unsafe.set(!shelf::keep(&name, &text));
        self.origin.replace(Origin::Device(name));
        self.text.replace(text);
        !is_copy
    }
}

#[component]
pub fn Editor(props: &EditorProps) -> Html {
    let navigator = use_course();
    let field = use_node_ref();
    let manuscript = use_memo((), |()| Manuscript {
        text: RefCell::new(props.text.clone()),
        origin: RefCell::new(props.origin.clone()),
        is_unsafe: Cell::new(false),
        rest: Cell::new(None),
    });
    let previewed = use_state(|| props.text.clone());
    let caret_line = use_state_eq(|| 1);
    let is_sharing = use_state(|| false);
    let checked = use_request(Some(CheckLesson((*previewed).clone())));
    use_title("Edit a lesson".into());
    use_effect_with((), {
        let field = field.clone();
        let text = props.text.clone();
        move |()| {
            field.cast::<HtmlTextAreaElement>().inspect(|field| {
                field.set_value(&text);
                drop(field.set_selection_range(0, 0));
            });
        }
    });

    let oninput = Callback::from({
        let manuscript = manuscript.clone();
        let navigator = navigator.clone();
        let previewed = previewed.setter();
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
            if manuscript.keep(text.clone()) {
                let visit = manuscript.origin.borrow().clone().visit(Purpose::Edit);
                address::replace(&(address::base() + &navigator.route_to(Some(visit)).address()));
            }
            let previewed = previewed.clone();
            manuscript.rest.set(Some(Timeout::new(REST_MS, move || previewed.set(text))));
        }
    });
    let follow_caret = Callback::from({
        let field = field.clone();
        let caret_line = caret_line.setter();
        move |()| caret_line.set(field.cast().map_or(1, |field| line_of_caret(&field)))
    });
    let go_to_line = Callback::from({
        let field = field.clone();
        let caret_line = caret_line.setter();
        move |line| {
            field.cast().inspect(|field| put_caret(field, line));
            caret_line.set(line);
        }
    });
    let save = Callback::from({
        let manuscript = manuscript.clone();
        move |_| save_text(&format!("{}.md", manuscript.file_stem()), &manuscript.text.borrow())
    });
    let set_sharing = Callback::from({
        let is_sharing = is_sharing.setter();
        move |is_open| is_sharing.set(is_open)
    });
    let visit = manuscript.origin.borrow().clone().visit(Purpose::Study);
    let study = Callback::from({
        let manuscript = manuscript.clone();
        let navigator = navigator.clone();
        move |_| navigator.open(Some(manuscript.origin.borrow().clone().visit(Purpose::Study)))
    });
    let sharing = is_sharing.then(|| {
        html! {
            <Dialog title="Share this lesson" on_close={set_sharing.reform(|()| false)}>
                { share_lesson(&visit, &manuscript.text.borrow()) }
            </Dialog>
        }
    });
    let flaws = checked.shared().last();
    html! {
        <main class="editor">
            <section class="manuscript" aria-label="Editor">
                <div class="row small">
                    { navigator.link(None, "button", "Lessons".into()) }
                    { button("Open as a student", study) }
                    { button("Save file", save) }
                    { button("Share", set_sharing.reform(|_| true)) }
                </div>
                if manuscript.is_unsafe.get() { <p class="warning">{ NOT_STORED }</p> }
                <textarea
                    ref={field}
                    aria-label="The lesson’s Markdown"
                    spellcheck="false"
                    autocapitalize="off"
                    {oninput}
                    onkeyup={follow_caret.reform(|_| ())}
                    onclick={follow_caret.reform(|_| ())}
                />
                <div class="flaws" aria-busy={checked.is_running().to_string()}>
                    { flaw_list(flaws.as_deref().map_or(&[], Vec::as_slice), checked.is_running(), &go_to_line) }
                    { alert(checked.failure()) }
                </div>
            </section>
            <Preview text={(*previewed).clone()} line={*caret_line} />
            { maybe(sharing) }
        </main>
    }
}

/// From 1. The browser counts a text in units of UTF-16.
fn line_of_caret(field: &HtmlTextAreaElement) -> usize {
    let caret = field.selection_start().ok().flatten().unwrap_or(0) as usize;
    1 + field.value().encode_utf16().take(caret).filter(|&unit| unit == u16::from(b'\n')).count()
}

fn put_caret(field: &HtmlTextAreaElement, line: usize) {
    let text = field.value();
    let length = |line: &str| line.encode_utf16().count() as u32;
    let start: u32 = text.split_inclusive('\n').take(line - 1).map(length).sum();
    // Browsers scroll to a caret as the box takes the focus, but not to a selection.
    let _ = field.set_selection_range(start, start);
    let _ = field.blur();
    let _ = field.focus();
    let _ = field.set_selection_range(start, start + text.lines().nth(line - 1).map_or(0, length));
}

fn flaw_list(flaws: &[Flaw], is_running: bool, go_to_line: &Callback<usize>) -> Html {
    let item = |flaw: &Flaw| {
        let line = flaw.line;
        html! {
            <li class={if flaw.is_error() { "is-error" } else { "is-warning" }}>
                { button(&format!("Line {line}"), go_to_line.reform(move |_| line)) }
                <span>{ &flaw.message }</span>
            </li>
        }
    };
    let standing = match flaws.len() {
        _ if is_running => "Running every step…".into(),
        0 => "Every step runs, and every number is right.".into(),
        flaws => format!("{} to look at:", count(flaws, "thing")),
    };
    html! {
        <>
            <p class="note" role="status">{ standing }</p>
            <ul class="small">{ for flaws.iter().take(MAX_LISTED_FLAWS).map(item) }</ul>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct PreviewProps {
    text: String,
    /// The preview goes to this line's step whenever the line changes.
    line: usize,
}

#[component]
fn Preview(PreviewProps { text, line }: &PreviewProps) -> Html {
    let mode = use_course().route.mode;
    let notebook = use_notebook(None);
    let script = use_memo(text.clone(), |text| Script::Markdown(text.clone()));
    let read = use_request(Some(ReadOutlines(vec![Script::clone(&script)])));
    // A text and its outline are shown together, so the pair before stays until the next has come.
    let kept = use_mut_ref(|| None::<(Rc<Script>, Rc<Outline>)>);
    if let Some(outline) = read.first() {
        kept.replace(Some((script, outline)));
    }
    let turned_to = use_memo(*line, |_| Cell::new(None::<usize>));
    let redraw = use_force_update();
    let player = kept.borrow().clone().map(|(script, outline)| {
        let Some(last) = outline.steps.len().checked_sub(1) else {
            return note("The preview starts with the first step, which is a heading such as “## A step”.");
        };
        let at_caret = outline.steps.iter().rposition(|step| step.line <= *line).unwrap_or(0);
        let latest_step = Callback::from({
            let turned_to = turned_to.clone();
            move |()| turned_to.get().unwrap_or(at_caret).min(last)
        });
        let on_step = Callback::from(move |step| {
            turned_to.set(Some(step));
            redraw.force_update();
        });
        let step = latest_step.emit(());
        html! { <Player script={Same(script)} outline={Same(outline)} {notebook} {mode} {step} {latest_step} {on_step} /> }
    });
    html! { <div class="course preview" role="region" aria-label="Preview">{ alert(read.failure()) }{ maybe(player) }</div> }
}
