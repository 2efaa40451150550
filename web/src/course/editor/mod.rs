//! A lesson's Markdown beside a live preview of it, with its flaws listed by line.

mod caret;
mod manuscript;
mod preview;

use std::cell::RefCell;

use gloo::timers::callback::Timeout;
use qpuzzle_core::wording::numbers::count;
use qpuzzle_course::Flaw;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::navigation::{use_course, use_title};
use super::player::share_lesson;
use super::route::{Origin, Purpose};
use super::shelf;
use crate::address;
use crate::ui::files::save_text;
use crate::ui::{Dialog, alert, button, maybe, typed_lines};
use crate::worker::requests::CheckLesson;
use crate::worker::use_request;
use caret::{line_of_caret, put_caret};
use manuscript::Manuscript;
use preview::Preview;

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

#[component]
pub fn Editor(props: &EditorProps) -> Html {
    let navigator = use_course();
    let field = use_node_ref();
    let manuscript = use_memo((), |()| Manuscript {
        text: RefCell::new(props.text.clone()),
        origin: RefCell::new(props.origin.clone()),
    });
    let rest = use_mut_ref(|| None);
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
            let text = typed_lines(event);
            if manuscript.keep(text.clone()) {
                let visit = manuscript.origin.borrow().clone().visit(Purpose::Edit);
                address::replace(&(address::base() + &navigator.route_to(Some(visit)).address()));
            }
            let previewed = previewed.clone();
            rest.replace(Some(Timeout::new(REST_MS, move || previewed.set(text))));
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
    let flaws = checked.shared().last().unwrap_or_default();
    html! {
        <main class="editor">
            <section class="manuscript" aria-label="Editor">
                <div class="row small">
                    { navigator.link(None, "button", "Lessons".into()) }
                    { button("Open as a student", study) }
                    { button("Save file", save) }
                    { button("Share", set_sharing.reform(|_| true)) }
                </div>
                if shelf::is_unstored(&visit.origin) { <p class="warning">{ NOT_STORED }</p> }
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
                    { flaw_list(&flaws, checked.is_running(), &go_to_line) }
                    { alert(checked.failure()) }
                </div>
            </section>
            <Preview text={(*previewed).clone()} line={*caret_line} />
            { maybe(sharing) }
        </main>
    }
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
