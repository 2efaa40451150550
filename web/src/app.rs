//! The root: the wiring between the page's parts, which `styles/layout.css` places. No part imports it.

use qpuzzle_core::settings::View;
use yew::prelude::*;

use crate::header::Header;
use crate::lab::{Clock, Lab};
use crate::panels::{Drawers, Toolbar, use_imports};
use crate::puzzle::{About, GaugePanel, PuzzlePanel, is_wide};
use crate::remote::Dwave;
use crate::solving::{JobState, use_solving};
use crate::stage::Steady;
use crate::state::{Action, Drawer, State};
use crate::storage;
use crate::store::{StoreHandle, use_store};
use crate::timeline::{Timeline, use_player};
use crate::ui::{button, use_projector};
use crate::views::{Companions, Tabs, Verdict};

#[component]
pub fn App() -> Html {
    let StoreHandle { state, dispatch, latest } = use_store();
    let account = use_reducer(storage::load_account);
    let solving = use_solving(&state, &dispatch);
    let player = use_player(&state, &solving, &dispatch);
    use_imports(&state, &dispatch, &latest);
    use_projector(state.mode.is_projected);

    let lab = Lab::new(&state, &solving, &dispatch, &latest);
    let dwave = Dwave { account, price: solving.price.clone(), start: solving.call_dwave.clone() };
    let class = layout_of(&lab);
    let clock = player.clock;
    let is_playing = player.is_playing;
    let cancel = (!solving.was_asked).then(|| solving.stop.clone());
    // The timeline comes first, so that Solve is the first stop of the Tab key.
    let parts = html! {
        <div {class}>
            <Timeline {player} />
            <Header />
            <main>
                { notice(&state, &dispatch) }
                <Tabs />
                <div class="aside">
                    <Steady><GaugePanel /><Companions /></Steady>
                </div>
                <div class="side">
                    // It is drawn last, but the Tab key reaches it before a grid's many cells.
                    <Toolbar />
                    <PuzzlePanel />
                    <Verdict {is_playing} {cancel} />
                    <About />
                </div>
                <Drawers />
            </main>
        </div>
    };
    html! {
        <ContextProvider<Lab> context={lab}>
            <ContextProvider<Clock> context={clock}>
                <ContextProvider<Dwave> context={dwave}>{ parts }</ContextProvider<Dwave>>
            </ContextProvider<Clock>>
        </ContextProvider<Lab>>
    }
}

fn layout_of(lab: &Lab) -> Classes {
    let state = &*lab.state;
    let is_refused = matches!(lab.job, JobState::Failed(_));
    let is_in_workshop = state.view() == View::YourOracle;
    classes!(
        "app",
        state.mode.is_projected.then_some("projected"),
        state.mode.is_embedded.then_some("embedded"),
        (state.setup.is_simulated_quantum() && !is_refused && !is_in_workshop)
            .then_some("with-companions"),
        is_in_workshop.then_some("in-workshop"),
        is_wide(&state.run().puzzle).then_some("wide-puzzle"),
        state.drawer.map(|drawer| match drawer {
            Drawer::Edit => "with-drawer editing",
            Drawer::Settings => "with-drawer setting",
        }),
    )
}

fn notice(state: &State, dispatch: &Callback<Action>) -> Option<Html> {
    let notice = state.notice.as_ref()?;
    Some(html! {
        <div class="notice" role="alert">
            <p>{ notice.to_string() }</p>
            { button("Dismiss", dispatch.reform(|_| Action::Notify(None))) }
        </div>
    })
}
