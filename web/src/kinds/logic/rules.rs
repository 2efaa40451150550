//! The rules, each kept or broken, with a field in which one of them can be changed or added.

use std::sync::Arc;

use qpuzzle_core::puzzles::TextError;
use qpuzzle_core::puzzles::logic::Logic;
use qpuzzle_core::puzzles::text::shortened;
use qpuzzle_core::{Answer, Puzzle};
use qpuzzle_figures::kinds::{Drawing, LedgerRow};
use yew::prelude::*;

use crate::kinds::desk::{Desk, Edit};
use crate::ui::{EntryError, Field, focus_on};

const MOST_ROWS: usize = 40;
const OBJECTIVE_CHARS: usize = 200;

#[derive(Properties, PartialEq)]
pub struct RuleListProps {
    pub logic: Arc<Logic>,
    pub answer: Option<Answer>,
    pub desk: Desk,
}

/// The statement that is in the field.
#[derive(PartialEq)]
struct Chosen {
    /// A position among the rules, with the objective after them.
    at: usize,
    text: String,
}

impl Chosen {
    fn of(logic: &Logic, at: usize) -> Option<Self> {
        Some(Self { at, text: statement(logic, at)? })
    }
}

#[component]
pub fn RuleList(RuleListProps { logic, answer, desk }: &RuleListProps) -> Html {
    let chosen = use_state_eq(|| None::<Chosen>);
    let set_chosen = chosen.setter();
    // After Undo, or in another puzzle, something else may stand in its place.
    let chosen = chosen.as_ref().filter(|&it| Chosen::of(logic, it.at).as_ref() == Some(it));
    let chosen_at = chosen.map(|it| it.at);
    let row = |at: usize, class: &'static str, word: &'static str, text: &str| {
        let set_chosen = set_chosen.clone();
        let logic = logic.clone();
        let is_chosen = chosen_at == Some(at);
        let onclick = move |_| {
            set_chosen.set(Chosen::of(&logic, at).filter(|_| !is_chosen));
            focus_on(".rule-field input");
        };
        html! {
            <button type="button" {class} aria-pressed={is_chosen.to_string()} {onclick}>
                <span>{ text }{ " " }</span><b>{ word }</b>
            </button>
        }
    };
    let rule = |it: &LedgerRow| {
        row(it.rule, if it.is_kept == Some(false) { "broken" } else { "" }, it.word(), &it.text)
    };
    let ledger = logic.ledger(answer.as_ref(), MOST_ROWS);
    let rules = logic.rule_views().len();
    // A long objective is slow to spell, and the list is drawn at every frame of a run.
    let objective =
        use_memo(logic.clone(), |logic| Some(shortened(&logic.objective_line()?, OBJECTIVE_CHARS)));
    let objective = objective.as_deref().map(|text| row(rules, "", "", text));
    let on_enter = Callback::from({
        let desk = desk.clone();
        let set_chosen = set_chosen.clone();
        move |typed: String| {
            let Puzzle::Logic(logic) = desk.latest_puzzle() else { return Ok(()) };
            let refused = |error| EntryError::Refused(TextError { line: None, ..error }.into());
            let edited = logic.with_statement(chosen_at, typed.trim()).map_err(refused)?;
            desk.on_edit.emit(Edit::giving(Puzzle::Logic(edited.into())));
            set_chosen.set(None);
            Ok(())
        }
    });
    let label =
        if chosen.is_some() { "Change it, or leave it empty to remove it" } else { "Add a rule" };
    let class = if chosen.is_some() { "rule-field setup open" } else { "rule-field setup" };
    let value = chosen.map(|it| it.text.clone()).unwrap_or_default();
    html! {
        <>
            <div class="ledger" role="group" aria-label="Rules">
                { objective }
                { for ledger.rows.iter().map(rule) }
                if let Some(rest) = ledger.rest() { <p class="note">{ rest }</p> }
            </div>
            <div {class}><Field {label} {value} {on_enter} /></div>
        </>
    }
}

/// A rule's text, or after the last rule the objective's line.
fn statement(logic: &Logic, at: usize) -> Option<String> {
    if at == logic.rule_views().len() {
        return logic.objective_line();
    }
    Some(logic.rule_views().nth(at)?.text())
}
