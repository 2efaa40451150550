//! A lesson laid out for paper: with room to write, or with the answers.

use gloo::utils::window;
use qpuzzle_figures::picture;
use yew::prelude::*;

use super::content::{Lesson, Part, Prediction};
use super::prose::Prose;
use crate::mode::Handout;
use crate::ui::{button, thumbnail};

#[derive(Properties, PartialEq)]
pub struct WorksheetProps {
    pub lesson: &'static Lesson,
    pub handout: Handout,
}

#[component]
pub fn Worksheet(&WorksheetProps { lesson, handout }: &WorksheetProps) -> Html {
    let is_key = handout == Handout::Key;
    let mut last_puzzle = None;
    let section = |(place, part): (usize, &'static Part)| {
        let puzzle = part.text.run().ok().map(|run| run.puzzle);
        let new_puzzle = puzzle.as_ref().filter(|_| puzzle != last_puzzle);
        let picture = new_puzzle.map(|puzzle| thumbnail(picture::unsolved(puzzle, 110.0)));
        last_puzzle = puzzle;
        html! {
            <section>
                { picture }
                <h2>{ format!("{}. {}", place + 1, part.title) }</h2>
                <Prose passage={&part.text} />
                if let Some(Prediction { question, answer }) = &part.prediction {
                    <div class="question"><Prose passage={question} /></div>
                    if is_key {
                        <div class="answer"><Prose passage={answer} /></div>
                    } else {
                        <p class="write">{ "Prediction:" }</p>
                    }
                }
            </section>
        }
    };
    html! {
        <main class="worksheet">
            <div class="row spread">
                <h1>{ lesson.title }{ is_key.then_some(": answer key") }</h1>
                { button("Print", (|_| drop(window().print())).into()) }
            </div>
            if !is_key { <p class="write">{ "Name:" }</p> }
            { for lesson.parts.iter().enumerate().map(section) }
        </main>
    }
}
