//! The two choices that make a run: its puzzle and its solver.

use qpuzzle_core::settings::SOLVER;
use qpuzzle_core::solve::amplify::has_own_oracle;
use qpuzzle_core::solve::{Method, Nature, methods};
use qpuzzle_core::wording::credit;
use qpuzzle_core::{Outcome, PRESETS, Preset, Run};
use yew::prelude::*;

use crate::kinds::{self, Menu};
use crate::lab::{use_clock, use_lab};
use crate::state::Action;
use crate::ui::{Choice, Select};

fn draft_value(kind: &str) -> String {
    format!("draft:{kind}")
}

#[component]
pub fn PuzzleChoice() -> Html {
    let lab = use_lab();
    let state = &lab.state;
    let preset = *use_memo(lab.run.clone(), |run| Preset::of(run));
    let own_kind = state.work.is_own.then(|| state.work.kind());
    let value = preset.map(|it| it.name.to_owned()).or(own_kind.map(draft_value));
    let blank = value.is_none().then_some("Puzzle from a link");

    let drafted = kinds::menus().filter(|menu| state.drafts.of(menu.key).is_some());
    let draft =
        |menu: &Menu| Choice::new(&draft_value(menu.key), menu.draft_label).under("Your drafts");
    let listed = |preset: &Preset| Choice::new(preset.name, preset.title).under(preset.group);
    let starters = || kinds::menus().filter_map(|menu| menu.starter.as_ref());
    let mut choices: Vec<_> = drafted.map(draft).collect();
    choices.extend(starters().map(|it| Choice::new(it.label, it.label).under("Make your own")));
    choices.extend(PRESETS.iter().map(listed));
    let dispatch = lab.dispatch.clone();
    let on_change = move |value: String| {
        if let Some(menu) = kinds::menus().find(|menu| draft_value(menu.key) == value) {
            dispatch.emit(Action::Resume(menu.key));
        } else if let Some(starter) = starters().find(|starter| starter.label == value) {
            dispatch.emit(Action::Begin(starter.text));
        } else if let Some(run) = Run::preset(&value) {
            dispatch.emit(Action::Preset(Box::new(run)));
        }
    };
    let value = value.unwrap_or_default();
    html! { <Select label="Puzzle" {value} {blank} {choices} {on_change} /> }
}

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
    html! { <Select label="Solver" {value} {choices} {on_change} /> }
}

/// What the solver runs on. At the end they name what made the result, which may be a helper.
#[component]
pub fn Badges() -> Html {
    let lab = use_lab();
    let outcome = lab.outcome.as_deref();
    let result = outcome.filter({
        let is_at_end = use_clock().is_at_end;
        move |_| is_at_end
    });
    let is_split = methods::is_split_form(lab.setup.method);
    let maker = result.map_or(credit::maker(lab.setup.method.nature, is_split), Outcome::badge);
    let uses_shortcut = lab.grover().is_some_and(|report| report.uses_shortcut())
        || outcome.is_some_and(|outcome| outcome.rounds().is_some())
        || (is_split && *lab.setup.method == methods::grover::METHOD);
    html! {
        <span class="badges">
            <span class="badge">{ maker }</span>
            if has_own_oracle(&lab.setup.settled) {
                <span class="badge">{ "your oracle" }</span>
            }
            if uses_shortcut {
                <span class="badge">{ "two-amplitude shortcut" }</span>
            }
        </span>
    }
}
