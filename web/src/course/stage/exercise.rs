//! The lab's oracle editor, with the student's circuit as their answer.

use std::rc::Rc;

use qpuzzle_core::Run;
use qpuzzle_core::settings::{STEP, VIEW, View, solver};
use qpuzzle_core::solve::amplify::ORACLE_TEXT;
use qpuzzle_core::solve::methods::grover;
use yew::prelude::*;

use super::bench::use_bench;
use crate::course::player::Sitting;
use crate::lab::{Clock, Lab};
use crate::solving::Solving;
use crate::state::State;
use crate::store::StoreHandle;
use crate::views::OpenView;

#[derive(Properties, PartialEq)]
pub(super) struct ExerciseProps {
    pub run: Run,
    pub sitting: Sitting,
}

#[component]
pub(super) fn CircuitExercise(ExerciseProps { run, sitting }: &ExerciseProps) -> Html {
    // Typing must not start the bench afresh, but “Start again” must.
    let resets = use_mut_ref(|| 0_u32);
    use_memo(sitting.attempt.answer.is_none(), |&is_untouched| {
        *resets.borrow_mut() += u32::from(is_untouched)
    });
    let start = use_memo((*resets.borrow(), sitting.starter()), |_| {
        let text = Some(sitting.answer_on_show()).filter(|text| !text.trim().is_empty());
        let circuit = ORACLE_TEXT.to(text.map(Into::into));
        run.with([solver(&grover::METHOD), VIEW.to(View::YourOracle), STEP.to(Some(0)), circuit])
    });
    html! { <Editing key={*resets.borrow()} run={Run::clone(&start)} sitting={sitting.clone()} /> }
}

#[component]
fn Editing(ExerciseProps { run, sitting }: &ExerciseProps) -> Html {
    let keep = Callback::from({
        let sitting = sitting.clone();
        move |state: Rc<State>| {
            let text =
                state.run().get(&ORACLE_TEXT).filter(|text| **text != sitting.latest_answer());
            // Once the question is answered, the circuit is only there to play with.
            if let Some(text) = text.filter(|_| sitting.card.answer.is_none()) {
                sitting.writer().emit(text.to_string());
            }
        }
    });
    let StoreHandle { state, dispatch, latest } = use_bench(run, sitting.mode, keep);
    // The editor checks its circuit by itself, and needs no search.
    let lab = Lab::new(&state, &Solving::idle(), &dispatch, &latest);
    let clock = Clock { step: 0, position: 0.0, is_at_end: false };
    html! {
        <ContextProvider<Lab> context={lab}>
            <ContextProvider<Clock> context={clock}><OpenView /></ContextProvider<Clock>>
        </ContextProvider<Lab>>
    }
}
