//! The choice of solver, and the card of its settings, which is made from what it declares.

use std::cell::RefCell;

use qpuzzle_core::Format;
use qpuzzle_core::settings::{SEED, SOLVER};
use qpuzzle_core::solve::parameter::Place;
use qpuzzle_core::solve::{Method, Nature, Offered, methods};
use qpuzzle_core::wording::credit;
use yew::prelude::*;

use super::control::{control, exact_control};
use super::exports::Exports;
use super::tailored::Tailor;
use crate::lab::{Lab, use_lab};
use crate::ui::{Choice, Select, button, fold};

#[component]
pub fn SolverChoice() -> Html {
    let lab = use_lab();
    let of_nature = |nature| methods::ALL.iter().filter(move |method| method.nature == nature);
    let choice = |method: &&Method| {
        Choice::new(method.key, method.label).under(credit::nature(method.nature))
    };
    let natures = [Nature::SimulatedQuantum, Nature::Classical, Nature::Hardware];
    let choices: Vec<_> = natures.into_iter().flat_map(of_nature).map(choice).collect();
    let value = lab.setup.method.key;
    let on_change = lab.setter(|key: String| SOLVER.declaration.parse(&key).into_iter().collect());
    html! { <div class="choice"><Select label="Solver" {value} {choices} {on_change} /></div> }
}

#[component]
pub fn SolverPanel() -> Html {
    let lab = use_lab();
    // The last outcome stays while the next is made, so that a slider keeps its range in the hand.
    let kept = use_memo((lab.run.puzzle.clone(), lab.setup.method.id), |_| RefCell::new(None));
    if lab.outcome.is_some() {
        kept.replace(lab.outcome.clone());
    }
    let kept = kept.borrow();
    let tailor = Tailor { lab: &lab, report: kept.as_deref().and_then(|outcome| outcome.grover()) };
    let draw =
        |offered: &Offered| tailor.control(offered).unwrap_or_else(|| control(&lab, offered));
    let has_faults = lab.setup.offered.iter().any(|it| it.declaration.place == Place::Faults);
    let has_exports = Format::ALL.iter().any(|names| names.format.suits(lab.setup.method));
    html! {
        <section class="card solver" aria-label="Solver settings">
            <h2 class="unseen">{ "Settings" }</h2>
            { tailor.leading() }
            { controls_in(&lab, Place::Main, &draw) }
            <div class="stack setup">
                if has_faults {
                    { fold("Break it", tailor.faults(controls_in(&lab, Place::Faults, &draw))) }
                }
                { fold("More settings", more(&lab)) }
                if has_exports { { fold("Export", html! { <Exports /> }) } }
            </div>
        </section>
    }
}

/// Keyed, so that a control keeps its focus and its text while others come and go.
fn controls_in(lab: &Lab, place: Place, draw: &dyn Fn(&Offered) -> Html) -> Html {
    let placed = lab.setup.offered.iter().filter(|offered| offered.declaration.place == place);
    placed.map(|offered| html! { <key={offered.declaration.key}>{ draw(offered) }</> }).collect()
}

fn more(lab: &Lab) -> Html {
    let seed = Offered {
        declaration: &SEED.declaration,
        value: lab.run.seed().to_string(),
        alternatives: Vec::new(),
    };
    html! {
        <>
            { controls_in(lab, Place::More, &|offered| exact_control(lab, offered)) }
            { exact_control(lab, &seed) }
            <div class="row">{ button("New seed", lab.reseeder()) }</div>
        </>
    }
}
