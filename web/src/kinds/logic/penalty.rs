//! The price of breaking a rule, which can be lowered until that pays.

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::Problem;
use qpuzzle_core::puzzles::logic::Logic;
use qpuzzle_core::wording::numbers::energy;
use yew::prelude::*;

use crate::kinds::desk::Desk;
use crate::ui::slider;

/// How many round numbers below the safe penalty are offered. They span three powers of ten.
const RUNGS: usize = 9;
/// All the moves of the slider are one step of Undo.
const STROKE: u32 = 0;

/// Only an objective can make it pay to break a rule.
pub fn control(logic: &Logic, desk: &Desk) -> Option<Html> {
    if !desk.uses_qubo || logic.scoring().is_none() || logic.rule_views().len() == 0 {
        return None;
    }
    let penalty = logic.penalty();
    let rungs = rungs_below(logic.safe_penalty());
    let at = rungs.iter().filter(|&&rung| rung < penalty).count() as u32;
    let last = rungs.len() as u32;
    let is_safe = penalty >= logic.safe_penalty();
    let shown = format!("{}{}", energy(penalty), if is_safe { ", safe" } else { "" });
    let desk = desk.clone();
    let on_move = move |at: u32| {
        if let Puzzle::Logic(logic) = desk.latest_puzzle()
            && let Ok(logic) = logic.with_penalty(rungs.get(at as usize).copied())
        {
            desk.revise(Puzzle::Logic(logic.into()), Some(STROKE));
            // The effect is on the solver's answer.
            desk.on_show_hand.emit(false);
            desk.on_show_end.emit(());
        }
    };
    Some(slider("Penalty", shown, at, last, on_move.into()))
}

/// Of the series 1, 2, 5, 10, in rising order.
fn rungs_below(safe: f64) -> Vec<f64> {
    let round = |step: i32| {
        let digit = [1, 2, 5][step.rem_euclid(3) as usize];
        format!("{digit}e{}", step.div_euclid(3)).parse().unwrap_or(safe)
    };
    let lower: Vec<f64> = (-45..60).map(round).take_while(|&rung| rung < safe).collect();
    lower[lower.len().saturating_sub(RUNGS)..].into()
}

#[test]
fn the_rungs_are_round_numbers_below_the_safe_penalty() {
    assert_eq!(rungs_below(20.0), [0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0]);
}
