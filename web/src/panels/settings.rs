//! The solver's settings, which are made from what it declares.

use std::cell::RefCell;

use qpuzzle_core::Format;
use qpuzzle_core::settings::SEED;
use qpuzzle_core::solve::Offered;
use qpuzzle_core::solve::parameter::Place;
use yew::prelude::*;

use super::control::{control, exact_control, typed_twin};
use super::exports::Exports;
use super::tailored::Tailor;
use crate::lab::{Lab, use_lab};
use crate::ui::{button, fold};

#[component]
pub fn Settings() -> Html {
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
        <>
            { tailor.leading() }
            { controls_in(&lab, Place::Main, &draw) }
            if has_faults {
                { fold("Break it", tailor.faults(controls_in(&lab, Place::Faults, &draw))) }
            }
            { fold("More settings", more(&lab)) }
            if has_exports { { fold("Export", html! { <Exports /> }) } }
        </>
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
            { controls_in(lab, Place::Main, &|offered| typed_twin(lab, offered)) }
            { controls_in(lab, Place::More, &|offered| exact_control(lab, offered)) }
            { exact_control(lab, &seed) }
            <div class="row">{ button("New seed", lab.reseeder()) }</div>
        </>
    }
}
