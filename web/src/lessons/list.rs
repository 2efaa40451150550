//! The list of lessons, each with its handouts.

use yew::prelude::*;

use super::content::{LESSONS, Lesson};
use super::navigation::go_to;
use crate::mode::{Bookmark, Handout, Mode};
use crate::state::Action;
use crate::ui::button;

pub fn lesson_list(mode: Mode, dispatch: &Callback<Action>, on_start: &Callback<()>) -> Html {
    let entry = |(number, lesson): (usize, &Lesson)| {
        let start = Some(Bookmark::start_of(number));
        let dispatch = dispatch.clone();
        let begin = on_start.reform(move |_| go_to(start, mode, &dispatch));
        let on_paper = |label: &'static str, handout| {
            let href = Mode { lesson: start, handout: Some(handout), ..Mode::default() }.query();
            html! { <a target="_blank" {href}>{ label }</a> }
        };
        html! {
            <li>
                { button(&format!("{}. {}", number + 1, lesson.title), begin) }
                { on_paper("Worksheet", Handout::Questions) }
                { on_paper("Answer key", Handout::Key) }
            </li>
        }
    };
    html! { <ol class="lessons">{ for LESSONS.iter().enumerate().map(entry) }</ol> }
}
