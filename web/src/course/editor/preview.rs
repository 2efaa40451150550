//! The lesson as a student would see it, at the step that is being edited.

use std::cell::Cell;
use std::rc::Rc;

use qpuzzle_course::card::Outline;
use yew::prelude::*;

use crate::course::navigation::use_course;
use crate::course::player::Player;
use crate::course::progress::use_notebook;
use crate::ui::{Same, alert, maybe, note};
use crate::worker::requests::{ReadOutlines, Script};
use crate::worker::use_request;

const NO_STEP: &str = "The preview shows a step, which begins with a heading such as “## A step”.";

#[derive(Properties, PartialEq)]
pub(super) struct PreviewProps {
    pub text: String,
    /// The preview goes to this line's step whenever the line changes.
    pub line: usize,
}

#[component]
pub(super) fn Preview(PreviewProps { text, line }: &PreviewProps) -> Html {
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
            return note(NO_STEP);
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
        let script = Same(script);
        let outline = Same(outline);
        html! { <Player {script} {outline} {notebook} {mode} {step} {latest_step} {on_step} /> }
    });
    html! {
        <div class="course preview" role="region" aria-label="Preview">
            { alert(read.failure()) }
            { maybe(player) }
        </div>
    }
}
