//! The root: the page's layout, and the wiring between its parts. No part imports it.

use qpuzzle_figures::circuit::Focus;
use yew::prelude::*;

use crate::address;
use crate::header::Header;
use crate::lab::Lab;
use crate::lessons::{LESSONS, LessonCard, Worksheet};
use crate::panels::{PuzzlePanel, SolverPanel, TextPanel, use_imports};
use crate::remote::Account;
use crate::solving::use_solving;
use crate::state::Action;
use crate::store::use_store;
use crate::timeline::{Timeline, use_player};
use crate::ui::{Same, button};
use crate::views::Results;

#[component]
pub fn App() -> Html {
    let mode = address::mode();
    match mode.lesson.and_then(|at| LESSONS.get(at.lesson)).zip(mode.handout) {
        Some((lesson, handout)) => html! { <Worksheet {lesson} {handout} /> },
        None => html! { <Workbench /> },
    }
}

#[component]
fn Workbench() -> Html {
    let (state, dispatch) = use_store();
    let account = use_reducer(Account::default);
    let focus = use_state_eq(Focus::default);
    let is_predicting = use_state_eq(|| false);
    let solving = use_solving(&state, &account, &dispatch);
    let player = use_player(&state, &solving, &dispatch);
    use_imports(&dispatch);
    // Another puzzle numbers its cells and rules anew.
    use_effect_with(state.run.puzzle.clone(), {
        let focus = focus.setter();
        move |_| focus.set(Focus::default())
    });

    let lab = Lab {
        run: Same(state.run.clone()),
        setup: Same(state.setup.clone()),
        outcome: solving.outcome.clone().map(Same),
        dispatch: dispatch.clone(),
    };
    let mode = state.mode;
    let is_in_lesson = mode.lesson.is_some_and(|at| at.lesson < LESSONS.len());
    let withholds_verdict =
        state.step.is_some_and(|step| step < player.last && (step == 0 || is_in_lesson));
    let class = classes!(
        "app",
        mode.is_projected.then_some("projected"),
        mode.is_embedded.then_some("embedded"),
        is_in_lesson.then_some("in-lesson"),
        (is_in_lesson && *is_predicting).then_some("predicting"),
    );
    html! {
        <ContextProvider<Lab> context={lab}>
            <div {class}>
                <Header state={Same(state.clone())} />
                if let Some(notice) = &state.notice {
                    <div class="notice" role="alert">
                        <p>{ notice.to_string() }</p>
                        { button("Dismiss", dispatch.reform(|_| Action::Notify(None))) }
                    </div>
                }
                <main>
                    <div class="side">
                        if is_in_lesson {
                            <LessonCard {mode} is_predicting={is_predicting.setter()} />
                        }
                        <PuzzlePanel
                            draft={state.draft.clone()}
                            shows_answer={player.step == player.last}
                            focus={focus.clone()}
                        />
                        <SolverPanel />
                        <TextPanel draft={state.draft.clone()} />
                    </div>
                    <Results
                        job={solving.job.clone()}
                        cancel={(!solving.was_asked).then(|| solving.stop.clone())}
                        step={player.step}
                        {withholds_verdict}
                        view={state.view}
                        has_bad_text={state.has_bad_text()}
                        {account}
                        {focus}
                    />
                </main>
                <Timeline
                    {player}
                    owns_clicker={mode.is_projected && !is_in_lesson}
                    is_projected={mode.is_projected}
                />
            </div>
        </ContextProvider<Lab>>
    }
}
