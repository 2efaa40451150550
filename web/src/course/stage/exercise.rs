//! The lab's oracle editor, with the student's circuit as their answer.

use std::cell::RefCell;
use std::rc::Rc;

use qpuzzle_core::Run;
use qpuzzle_core::settings::{STEP, VIEW, View, solver};
use qpuzzle_core::solve::amplify::ORACLE_TEXT;
use qpuzzle_core::solve::methods::grover;
use yew::prelude::*;

use super::bench::use_bench;
use crate::course::sitting::Sitting;
use crate::lab::{Clock, Lab};
use crate::mode::Mode;
use crate::solving::Solving;
use crate::state::State;
use crate::store::StoreHandle;
use crate::views::OpenView;

#[derive(Properties, PartialEq)]
pub(super) struct ExerciseProps {
    pub run: Run,
    pub sitting: Sitting,
}

#[derive(Properties, PartialEq)]
struct EditingProps {
    /// With the circuit that the editor starts from.
    run: Run,
    mode: Mode,
    on_change: Callback<String>,
}

#[component]
pub(super) fn CircuitExercise(ExerciseProps { run, sitting }: &ExerciseProps) -> Html {
    // The editor starts afresh if the answer was changed elsewhere, as by “Start again” or a file.
    let known = use_mut_ref(|| sitting.latest_answer());
    let restarts = use_mut_ref(|| 0_u32);
    let answer = sitting.latest_answer();
    if known.replace(answer.clone()) != answer {
        *restarts.borrow_mut() += 1;
    }
    let restarts = *restarts.borrow();
    let start = use_memo(restarts, |_| {
        let text = if sitting.card.answer.is_some() { sitting.answer_on_show() } else { answer };
        let circuit = ORACLE_TEXT.to((!text.trim().is_empty()).then(|| text.into()));
        run.with([solver(&grover::METHOD), VIEW.to(View::YourOracle), STEP.to(Some(0)), circuit])
    });
    let on_change = match sitting.card.answer {
        // Once the question is answered, the circuit is only there to play with.
        Some(_) => Callback::noop(),
        None => sitting.writer().reform(move |text: String| {
            known.replace(text.clone());
            text
        }),
    };
    html! { <Editing key={restarts} run={Run::clone(&start)} mode={sitting.mode} {on_change} /> }
}

#[component]
fn Editing(EditingProps { run, mode, on_change }: &EditingProps) -> Html {
    let keep = Callback::from({
        let on_change = on_change.clone();
        let reported = RefCell::new(run.get(&ORACLE_TEXT));
        move |state: Rc<State>| {
            let text = state.run().get(&ORACLE_TEXT);
            if reported.replace(text.clone()) != text {
                on_change.emit(text.as_deref().unwrap_or_default().into());
            }
        }
    });
    let StoreHandle { state, dispatch, latest } = use_bench(run, *mode, keep);
    // The editor checks its circuit by itself, and needs no search.
    let lab = Lab::new(&state, &Solving::idle(), &dispatch, &latest);
    let clock = Clock { step: 0, position: 0.0, is_at_end: false };
    html! {
        <ContextProvider<Lab> context={lab}>
            <ContextProvider<Clock> context={clock}><OpenView /></ContextProvider<Clock>>
        </ContextProvider<Lab>>
    }
}
