//! A lesson laid out for paper: with its figures, and with room to write or with the answers.

use gloo::utils::window;
use qpuzzle_core::Puzzle;
use qpuzzle_course::card::{Asked, Explained, Input, Outline};
use qpuzzle_course::{Card, Still};
use qpuzzle_figures::guess::Guess;
use qpuzzle_figures::{Figure, Portrait, Sheet};
use yew::prelude::*;

use super::markup::{inline, prose, spelled_answer};
use super::navigation::{use_course, use_title};
use super::route::{Purpose, Visit};
use super::stage::hand_of;
use crate::kinds::swatch;
use crate::ui::{Same, alert, inviting_button, maybe, note, svg_of};
use crate::worker::requests::{PrintLesson, Printed, Script};
use crate::worker::use_request;

const FIGURE: Sheet = Sheet { width: 620.0, height: 250.0, with_table: false };
const PUZZLE: Sheet = Sheet { width: 400.0, height: 150.0, with_table: false };

#[derive(Properties, PartialEq)]
pub struct WorksheetProps {
    pub visit: Visit,
    pub script: Same<Script>,
    pub outline: Same<Outline>,
}

#[component]
pub fn Worksheet(WorksheetProps { visit, script, outline }: &WorksheetProps) -> Html {
    let navigator = use_course();
    let is_key = visit.purpose == Purpose::Key;
    let title = format!("{}{}", outline.title, if is_key { ": answer key" } else { "" });
    use_title(title.clone());
    let printed = use_request(Some(PrintLesson { script: Script::clone(script), is_key }));
    let print = match printed.is_running() {
        true => note("Drawing the figures…"),
        false => inviting_button("Print", (|_| drop(window().print())).into()),
    };
    let name = match &**script {
        Script::Homework(assignment) => html! { <p>{ format!("For {}", assignment.student) }</p> },
        Script::Markdown(_) => maybe((!is_key).then(|| html! { <p class="write">{ "Name:" }</p> })),
    };
    let on_screen = Some(visit.to(Purpose::Study));
    html! {
        <main class="worksheet" aria-busy={printed.is_running().to_string()}>
            <div class="row spread on-screen">
                { navigator.link(on_screen, "button", "Do it on screen".into()) }
                { print }
            </div>
            <h1>{ title }</h1>
            { prose("text", &outline.summary) }
            { name }
            <>{ for (1..).zip(printed.iter()).map(|(number, step)| section(number, step)) }</>
            { alert(printed.failure()) }
        </main>
    }
}

fn section(number: usize, Printed { card, still }: &Printed) -> Html {
    let input = card.question.as_ref().map(|question| &question.input);
    // The puzzle of a question on rules is those very rules.
    let still = still.as_ref().filter(|_| input != Some(&Input::Rules));
    let figure = still.map(|still| match still {
        Ok(still) => figure(still, card),
        Err(error) => alert(Some(error)),
    });
    let response = card.question.as_ref().map(|question| match &card.answer {
        Some(answer) => key(question, answer),
        None => room(question, card),
    });
    html! {
        <section>
            <h2>{ format!("{number}. {}", card.title) }</h2>
            { prose("text", &card.text) }
            { alert(card.errors.first().map(|error| &error.message)) }
            { maybe(card.question.as_ref().map(|question| prose("question", &question.prompt))) }
            { maybe(figure) }
            { maybe(response) }
        </section>
    }
}

fn figure(still: &Still, card: &Card) -> Html {
    let guess = match card.question.as_ref().map(|question| &question.input) {
        Some(&Input::Bar { is_marked }) if card.answer.is_none() => {
            Some(Guess { is_marked, amplitude: None, prompt: "this bar" })
        }
        _ => None,
    };
    let staged = || still.figure(if still.is_puzzle() { PUZZLE } else { FIGURE }, guess);
    let figure = laid_pieces(card).unwrap_or_else(staged);
    let [width, height] = figure.size.map(|side| format!("{side:.0}"));
    let view_box = format!("0 0 {width} {height}");
    html! {
        <svg class="figure" role="img" aria-label={figure.title} {width} {height} viewBox={view_box}>
            { for figure.nodes.into_iter().map(svg_of) }
        </svg>
    }
}

/// On a key, the board of a question on pieces has the answer laid on it.
fn laid_pieces(card: &Card) -> Option<Figure> {
    card.question.as_ref().filter(|question| question.input == Input::Pieces)?;
    let answer = card.answer.as_ref().filter(|answer| !answer.has_own_stage)?;
    let run = &card.staged.as_ref()?.run;
    let hand = hand_of(&run.puzzle, answer.model.as_ref()?)?;
    Some(Portrait::by_hand(run, &hand).figure(PUZZLE, "The answer", &run.puzzle))
}

/// What to do with a pen, and the room to do it in.
fn room(question: &Asked, card: &Card) -> Html {
    let line = |label: &'static str| html! { <p class="write">{ label }</p> };
    let starter = maybe(
        (!question.starter.trim().is_empty())
            .then(|| html! { <pre>{ question.starter.trim() }</pre> }),
    );
    match &question.input {
        Input::Prediction => line("Your prediction:"),
        Input::Number => line("Your answer:"),
        Input::Bar { .. } => line("Draw the bar where it will land, and give its height:"),
        Input::Choice(labels) => html! {
            <ul class="boxes" aria-label="Tick one">
                for label in labels { <li class="prose">{ inline(label) }</li> }
            </ul>
        },
        Input::Pieces => html! { <>{ note("Draw these pieces on the board.") }{ pieces(card) }</> },
        Input::Rules => html! { <>{ starter }<p class="write tall">{ "Your rules:" }</p></> },
        Input::Penalty => html! { <>{ starter }{ line("Your penalty:") }</> },
        Input::Circuit => {
            html! { <>{ starter }<p class="write tall">{ "Draw or write your gates:" }</p></> }
        }
    }
}

fn pieces(card: &Card) -> Html {
    let Some(Puzzle::Tiling(tiling)) = card.staged.as_ref().map(|staged| &staged.run.puzzle) else {
        return Html::default();
    };
    let left = tiling.copies_left().into_iter().enumerate().filter(|&(_, copies)| copies > 0);
    let piece = |(piece, copies)| {
        html! { <span class="row">{ swatch(tiling, piece) }{ format!("×{copies}") }</span> }
    };
    html! { <div class="row">{ for left.map(piece) }</div> }
}

fn key(question: &Asked, answer: &Explained) -> Html {
    let gist = spelled_answer(&question.input, answer.model.as_deref().unwrap_or_default());
    html! {
        <div class="answer">
            <div class="gist prose"><strong>{ "Answer: " }</strong>{ gist }</div>
            { prose("explanation", &answer.text) }
        </div>
    }
}
