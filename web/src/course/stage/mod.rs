//! What stands beside a step: its still figure while its question is open, the exercise itself, or
//! the lab's own view once there is nothing left to give away.

mod bench;
mod board;
mod exercise;
mod live;
mod still;
mod truth;

use qpuzzle_course::card::Input;
use yew::prelude::*;

pub use board::hand_of;

use super::sitting::Sitting;
use board::Board;
use exercise::CircuitExercise;
use live::LiveFigure;
use still::StillFigure;
use truth::TruthTable;

#[derive(Properties, PartialEq)]
pub struct LessonStageProps {
    pub sitting: Sitting,
}

#[component]
pub fn LessonStage(LessonStageProps { sitting }: &LessonStageProps) -> Html {
    let card = &sitting.card;
    let is_exercise_over = card.answer.as_ref().is_some_and(|answer| answer.has_own_stage);
    let input =
        card.question.as_ref().map(|question| &question.input).filter(|_| !is_exercise_over);
    let is_open = card.question.is_some() && card.answer.is_none();
    let sitting = sitting.clone();
    // No part of one stage, such as a gate in hand or a timeline's step, may outlast it.
    let key =
        format!("{} {is_open} {:?}", sitting.step, card.staged.as_ref().map(|it| it.run.to_link()));
    let stage = match (input, card.staged.clone()) {
        (Some(Input::Rules | Input::Penalty), _) => html! { <TruthTable {key} {sitting} /> },
        (_, None) => Html::default(),
        (Some(Input::Pieces), Some(staged)) => html! { <Board {key} run={staged.run} {sitting} /> },
        (Some(Input::Circuit), Some(staged)) => {
            html! { <CircuitExercise {key} run={staged.run} {sitting} /> }
        }
        (_, Some(staged)) if is_open || staged.is_puzzle_only => {
            html! { <StillFigure {key} {staged} {sitting} /> }
        }
        (_, Some(staged)) => html! { <LiveFigure {key} run={staged.run} mode={sitting.mode} /> },
    };
    html! { <div class="scene">{ stage }</div> }
}
