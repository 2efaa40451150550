//! Guided lessons. Their Markdown, in `web/lessons`, is rendered by the build script.

mod card;
mod worksheet;

use qpuzzle_core::{Error, Run};
use yew::prelude::*;

use crate::mode::{Bookmark, Mode};
use crate::state::Action;
use crate::worker::{Message, Request, use_task};
pub use card::LessonCard;
pub use worksheet::Worksheet;

#[derive(PartialEq)]
pub struct Lesson {
    pub title: &'static str,
    pub parts: &'static [Part],
}

#[derive(PartialEq)]
pub struct Part {
    pub title: &'static str,
    pub text: Passage,
    /// A question and its answer.
    pub prediction: Option<[Passage; 2]>,
}

#[derive(PartialEq)]
pub struct Passage {
    /// What the lab shows meanwhile: a preset or a Sudoku, then settings as `key=value`.
    lab: &'static str,
    /// HTML, with a gap for each quoted fact.
    pieces: &'static [&'static str],
    /// Each fact's name, and the value that a test holds it to.
    facts: &'static [(&'static str, &'static str)],
}

pub const LESSONS: &[Lesson] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

impl Passage {
    pub fn run(&self) -> Result<Run, Error> {
        let mut words = self.lab.split_whitespace();
        let puzzle = words.next().unwrap_or_default();
        let mut run = Run::preset(puzzle).map_or_else(|| puzzle.parse().map(Run::new), Ok)?;
        words
            .map(|word| word.split_once('=').unwrap_or((word, "true")))
            .try_for_each(|(key, value)| run.set(key, value))?;
        Ok(run)
    }

    fn show_in_lab(&self, dispatch: &Callback<Action>) {
        dispatch.emit(self.run().map_or_else(
            |error| Action::Notice(Some(error.to_string())),
            |run| Action::Open(Box::new(run)),
        ));
    }
}

/// Moves to a lesson's part, and sets the lab up for it.
pub fn go_to(mode: Mode, dispatch: &Callback<Action>, at: Bookmark) {
    LESSONS[at.lesson].parts[at.part].text.show_in_lab(dispatch);
    dispatch.emit(Action::Present(Mode { lesson: Some(at), ..mode }));
}

#[derive(Properties, PartialEq)]
struct ProseProps {
    passage: &'static Passage,
}

/// A passage with its facts filled in by the solver.
#[component]
fn Prose(&ProseProps { passage }: &ProseProps) -> Html {
    let questions =
        passage.run().ok().filter(|_| !passage.facts.is_empty()).map(|run| {
            passage.facts.iter().map(|(name, _)| (run.clone(), (*name).into())).collect()
        });
    let answers = use_task(questions.map(Request::Facts));
    let mut html = String::new();
    for (place, piece) in passage.pieces.iter().enumerate() {
        html += piece;
        if place < passage.facts.len() {
            let value = if let Some(Message::Text(value)) = answers.iter().nth(place) {
                value
            } else {
                "…"
            };
            html += &format!(
                "<b class=\"fact\">{}</b>",
                value.replace('&', "&amp;").replace('<', "&lt;")
            );
        }
    }
    html! { <div class="prose" aria-busy={answers.is_running().to_string()}>{ Html::from_html_unchecked(html.into()) }</div> }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_runs_and_every_quoted_number_is_right() {
        let mut wrong = Vec::new();
        for lesson in LESSONS {
            assert!((6..=10).contains(&lesson.parts.len()), "{}", lesson.title);
            for passage in lesson
                .parts
                .iter()
                .flat_map(|part| part.prediction.iter().flatten().chain([&part.text]))
            {
                let run = passage.run().unwrap();
                run.solve().unwrap();
                for (name, expected) in passage.facts {
                    let computed = qpuzzle_core::facts::of(&run, name).unwrap();
                    wrong.extend(
                        (computed != *expected).then(|| {
                            format!("{}: {name} is {computed}, not {expected}", passage.lab)
                        }),
                    );
                }
            }
        }
        assert_eq!(wrong, Vec::<String>::new());
    }
}
