//! The page's layout, and the wiring between its parts.

use std::rc::Rc;

use qpuzzle_core::{Nature, Outcome, Run, Setting};
use qpuzzle_figures::circuit::Focus;
use yew::prelude::*;

use crate::address;
use crate::header::Header;
use crate::labs::Results;
use crate::lessons::{LESSONS, LessonCard, Worksheet};
use crate::mode::Handout;
use crate::panels::{PuzzlePanel, SolverPanel, TextPanel, use_imports};
use crate::remote::Account;
use crate::solving::{Stage, use_solving};
use crate::state::Action;
use crate::store::use_store;
use crate::ui::timeline::{Timeline, use_player};
use crate::ui::{Same, button};

/// What every part of the page may read and ask for.
#[derive(Clone, PartialEq)]
pub struct Lab {
    pub run: Same<Run>,
    /// For this puzzle and solver.
    pub outcome: Option<Same<Outcome>>,
    pub dispatch: Callback<Action>,
}

impl Lab {
    /// What to light up when the pointer is on a cell, or on none.
    pub fn focus_on(&self, cell: Option<usize>) -> Focus {
        let report = self.outcome.as_deref().and_then(Outcome::grover);
        report
            .zip(cell)
            .map(|(report, cell)| Focus::on_cells(&report.oracle, &[cell]))
            .unwrap_or_default()
    }

    /// A callback that changes settings.
    pub fn setter<E>(&self, changes: impl Fn(E) -> Vec<Setting> + 'static) -> Callback<E> {
        self.dispatch.reform(move |event| Action::Set(changes(event)))
    }
}

#[hook]
pub fn use_lab() -> Lab {
    use_context::<Lab>().expect("App provides the lab")
}

#[component]
pub fn App() -> Html {
    let mode = address::mode();
    match (mode.lesson.and_then(|at| LESSONS.get(at.lesson)), mode.handout) {
        (Some(lesson), Some(handout)) => {
            html! { <Worksheet {lesson} with_answers={handout == Handout::Key} /> }
        }
        _ => html! { <Workbench /> },
    }
}

#[component]
fn Workbench() -> Html {
    let (state, dispatch) = use_store();
    let mode = state.mode;
    let (account, focus, is_predicting) =
        (use_state(Account::default), use_state_eq(Focus::default), use_state_eq(|| false));
    use_imports(&dispatch);
    // Another puzzle numbers its cells and rules anew.
    use_effect_with(state.run.puzzle.clone(), {
        let focus = focus.setter();
        move |_| focus.set(Focus::default())
    });

    let mut solving = use_solving(&state.run, &account, &dispatch);
    if state.run.solver().nature() == Nature::Hardware
        && !matches!(solving.stage, Stage::Working(_))
    {
        solving.outcome = solving.outcome.or_else(|| state.paid_outcome());
    }
    let player = use_player(&state, &solving, &dispatch);
    let lab = Lab {
        run: Same(Rc::clone(&state.run)),
        outcome: solving.outcome.clone().map(Same),
        dispatch: dispatch.clone(),
    };
    let lesson = mode.lesson.filter(|at| at.lesson < LESSONS.len());
    let classes = classes!(
        "app",
        mode.is_projected.then_some("projected"),
        mode.is_embedded.then_some("embedded"),
        lesson.map(|_| "in-lesson"),
        (lesson.is_some() && *is_predicting).then_some("predicting"),
    );
    html! {
        <ContextProvider<Lab> context={lab}>
            <div class={classes}>
                <Header state={Same(state.clone())} />
                if let Some(notice) = &state.notice {
                    <div class="notice" role="alert">
                        <p>{ notice }</p>
                        { button("Dismiss", dispatch.reform(|_| Action::Notice(None))) }
                    </div>
                }
                <main>
                    <div class="side">
                        if lesson.is_some() {
                            <LessonCard {mode} is_predicting={is_predicting.setter()} />
                        }
                        <PuzzlePanel
                            choices={state.choices.clone()}
                            shows_answer={player.step == player.last}
                            focus={focus.clone()}
                        />
                        <SolverPanel />
                        <TextPanel draft={state.draft.clone()} draft_error={state.draft_error.clone()} />
                    </div>
                    <Results
                        stage={solving.stage.clone()}
                        cancel={(!solving.was_asked).then(|| solving.stop.clone())}
                        step={player.step}
                        withholds_verdict={state.step.is_some_and(|step| step < player.last && (step == 0 || lesson.is_some()))}
                        view={state.view}
                        has_bad_text={state.draft_error.is_some()}
                        {account}
                        {focus}
                    />
                </main>
                <Timeline {player} owns_clicker={mode.is_projected && lesson.is_none()} is_projected={mode.is_projected} />
            </div>
        </ContextProvider<Lab>>
    }
}
