//! Starting on other work: a run, a starter or a link.

use std::rc::Rc;

use qpuzzle_core::saved::Reopened;
use qpuzzle_core::settings::{SEED, STEP, VIEW};
use qpuzzle_core::{Puzzle, Run};
use qpuzzle_figures::Selection;

use super::{Action, Paid, State, Work};
use crate::linking::{has_long_circuit, without_circuit};
use crate::notice::Notice;

impl State {
    pub(super) fn opened(self, run: Run) -> Self {
        let step = run.get(&STEP);
        let view = run.get(&VIEW);
        let state = self.with_run(Rc::new(run.with([STEP.unset(), VIEW.unset()])));
        Self {
            work: Work::given(state.run().clone()),
            step,
            view,
            shows_hand: false,
            selection: Selection::default(),
            notice: None,
            unread: None,
            has_replaced_draft: false,
            ..state
        }
    }

    pub(super) fn reopened(self, Reopened { run, outcome }: Reopened) -> Self {
        let mut state = self.opened(run);
        let run = state.run().clone();
        state.paid.keep(Paid { run, setup: state.setup.clone(), outcome: Rc::new(outcome) });
        state
    }

    pub(super) fn begun(self, text: &str) -> Self {
        // A matrix is not our own text, so only a worker can read it.
        let Ok(puzzle) = Puzzle::from_own_text(text) else {
            return self.applied(Action::Import(text.into()));
        };
        let run = Run::new(puzzle).with([SEED.to(self.run().seed())]);
        let mut state = self.opened(run).rewound();
        state.work.is_own = true;
        state
    }

    /// The link of a draft, as after a reload or Back, brings the whole draft back.
    pub(super) fn followed(self, run: Run, notice: Option<String>) -> Self {
        let mut state = self.opened(run).with_drafted_hand();
        let draft = state.drafts.with_puzzle(&state.run().puzzle);
        let is_linked = |draft: &&Work| {
            let shown = draft.run.with([STEP.to(state.step), VIEW.to(state.view)]);
            let held =
                if has_long_circuit(&shown) { &without_circuit(&draft.run) } else { &*draft.run };
            held.normalised() == state.run().normalised()
        };
        if let Some(draft) = draft.filter(is_linked).cloned() {
            state = state.with_run(draft.run.clone());
            state.work = Work { run: state.run().clone(), ..draft };
        }
        state.notice = notice.map(Notice::AboutLink);
        state.with_text_in_hand()
    }

    /// Pieces that were laid on a puzzle are still there on coming back to it.
    pub(super) fn with_drafted_hand(mut self) -> Self {
        let draft = self.drafts.with_puzzle(&self.run().puzzle);
        self.work.hand = draft.and_then(|draft| draft.hand.clone());
        self.shows_hand = self.work.hand.is_some() && self.step == Some(0);
        self
    }
}
