//! A lesson laid out for paper: with room to write, or with the answers.

use qpuzzle_figures::picture;
use yew::prelude::*;

use super::{Lesson, Prose};
use crate::ui::{button, thumbnail};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub lesson: &'static Lesson,
    pub with_answers: bool,
}

#[component]
pub fn Worksheet(&Props { lesson, with_answers }: &Props) -> Html {
    let puzzles: Vec<_> =
        lesson.parts.iter().map(|part| part.text.run().ok().map(|run| run.puzzle)).collect();
    html! {
        <main class="worksheet">
            <div class="row spread">
                <h1>{ lesson.title }{ if with_answers { ": answer key" } else { "" } }</h1>
                { button("Print", (|_| drop(gloo::utils::window().print())).into()) }
            </div>
            if !with_answers { <p class="write">{ "Name:" }</p> }
            for (place, part) in lesson.parts.iter().enumerate() {
                <section>
                    if let Some(puzzle) = puzzles[place].as_ref().filter(|_| place == 0 || puzzles[place - 1] != puzzles[place]) {
                        { thumbnail(picture::unsolved(puzzle, 110.0)) }
                    }
                    <h2>{ format!("{}. {}", place + 1, part.title) }</h2>
                    <Prose passage={&part.text} />
                    if let Some([question, answer]) = &part.prediction {
                        <div class="question"><Prose passage={question} /></div>
                        if with_answers { <div class="answer"><Prose passage={answer} /></div> } else { <p class="write">{ "Prediction:" }</p> }
                    }
                </section>
            }
        </main>
    }
}
