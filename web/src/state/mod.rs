//! What the page is showing, and every way in which that changes. It touches no browser API.

mod action;
mod circuit;
mod drafts;
mod history;
mod opening;
mod paid;
mod text;
mod unread;
mod work;

#[cfg(test)]
mod tests;

use std::rc::Rc;

use qpuzzle_core::settings::{SEED, STEP, VIEW, View};
use qpuzzle_core::solve::amplify::ORACLE_TEXT;
use qpuzzle_core::solve::parameter::Setting;
use qpuzzle_core::{Answer, Outcome, Puzzle, Run};
use qpuzzle_figures::Selection;

pub use action::Action;
pub use circuit::Exhibit;
pub use drafts::Drafts;
pub use paid::{Paid, PaidResults};
pub use text::Text;
pub use unread::{Material, Order, Unread};
pub use work::Work;

use crate::kinds::{self, Handiwork};
use crate::mode::Mode;
use crate::notice::Notice;
use crate::setup::Setup;
use crate::worker::requests::Expected;
use history::{Gesture, History, Snapshot};

#[derive(Clone)]
pub struct State {
    pub work: Work,
    pub setup: Rc<Setup>,
    /// `None` is the end of the timeline.
    pub step: Option<u32>,
    pub mode: Mode,
    /// Whether the puzzle shows what the user has laid, in place of the solver's state.
    pub shows_hand: bool,
    pub drawer: Option<Drawer>,
    pub notice: Option<Notice>,
    /// Counts the presses of Solve that are to be carried out.
    pub solves: u32,
    /// Counts the changes to the puzzle's text that were not typed into its box.
    pub rewrites: u32,
    pub unread: Option<Unread>,
    pub drafts: Drafts,
    /// Whether the present work has taken the place of some other draft.
    pub has_replaced_draft: bool,
    pub history: History,
    pub paid: PaidResults,
    view: View,
    selection: Selection,
    /// Where the Oracle tab was left.
    trace: Selection,
    exhibit: Option<Exhibit>,
}

/// What can be pulled out beside the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawer {
    Edit,
    Settings,
}

impl State {
    pub fn new(run: Run, drafts: Drafts) -> Self {
        let blank = Self {
            work: Work::given(Rc::new(run.clone())),
            setup: Rc::new(Setup::of(&run)),
            step: None,
            mode: Mode::default(),
            shows_hand: false,
            drawer: None,
            notice: None,
            solves: 0,
            rewrites: 0,
            unread: None,
            drafts,
            has_replaced_draft: false,
            history: History::default(),
            view: View::Run,
            selection: Selection::default(),
            trace: Selection::default(),
            exhibit: None,
            paid: PaidResults::default(),
        };
        blank.opened(run)
    }

    pub fn run(&self) -> &Rc<Run> {
        &self.work.run
    }

    /// The run as its link holds it.
    pub fn linked(&self) -> Run {
        self.run().with([STEP.to(self.step), VIEW.to(self.view)])
    }

    /// The tab that is open. One that this solver lacks gives way to its first.
    pub fn view(&self) -> View {
        let views = &self.setup.views;
        if views.contains(&self.view) { self.view } else { views[0] }
    }

    pub fn selection(&self) -> Selection {
        let mut selection = Selection { example: self.example(), ..self.selection.clone() };
        // This tab is always following some filling.
        if self.view() == View::Oracle {
            selection.state.get_or_insert(0);
            // A lesson has shown the whole oracle while its question was open.
            selection.gate.get_or_insert(if self.mode.is_in_lesson { usize::MAX } else { 0 });
        }
        selection
    }

    /// What the user has laid, if the puzzle shows that in place of the solver's state.
    pub fn hand_on_show(&self) -> Option<&Answer> {
        let is_covered = !self.selection.part.is_empty() || self.example().is_some();
        self.work.hand.as_ref().filter(|_| self.shows_hand && !is_covered)
    }

    pub fn has_bad_text(&self) -> bool {
        self.work.text.as_ref().is_some_and(|text| text.error.is_some())
    }

    pub fn paid_outcome(&self) -> Option<Rc<Outcome>> {
        self.paid.newest_of(self.run(), &self.setup)
    }

    /// `now` is in milliseconds. It tells the moves of one gesture from separate edits.
    pub fn after(self, action: Action, now: f64) -> Self {
        let before = self.snapshot();
        let gesture = action.gesture(self.unread.as_ref());
        let is_typing = gesture == Some(Gesture::Typing);
        let is_fresh_start = matches!(action, Action::Begin(_));
        let is_undoable = match action {
            Action::Undo | Action::Redo => false,
            // This only completes the typing, which is in the history already.
            Action::Read(_) => !is_typing,
            _ => true,
        };
        let mut state = self.applied(action);
        if state.work != before.work {
            if state.work.is_own {
                state.keep_draft((!is_fresh_start).then_some(&before.work));
            }
            let is_same_text =
                state.work.text == before.work.text && state.run().puzzle == before.work.run.puzzle;
            if is_undoable {
                state.history.record(before, gesture, now);
            }
            // Typing leaves its own text in the box, unless it was a link, which has now opened.
            if !is_same_text && (!is_typing || state.work.text.is_none()) {
                state.rewrites += 1;
            }
        }
        state
    }

    /// `origin` is the work from which the present one was made, if there is any.
    fn keep_draft(&mut self, origin: Option<&Work>) {
        let is_other = |draft: &Work| {
            let is_origin = origin.is_some_and(|origin| origin.run.puzzle == draft.run.puzzle);
            let circuit = |work: &Work| work.run.get(&ORACLE_TEXT);
            let loses_circuit = circuit(draft).is_some()
                && circuit(draft) != circuit(&self.work)
                && circuit(draft) != origin.and_then(circuit);
            loses_circuit || (!is_origin && draft.run.puzzle != self.run().puzzle)
        };
        self.has_replaced_draft |= self.drafts.like(&self.work).is_some_and(is_other);
        self.drafts.keep(self.work.clone());
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { work: self.work.clone(), drafts: self.drafts.clone() }
    }

    fn applied(mut self, action: Action) -> Self {
        match action {
            Action::Open(run) => self.opened(*run),
            Action::Follow(link) => self.followed(link.run, link.notice),
            Action::Preset(run) => {
                let kept = [SEED.to(self.run().seed()), VIEW.to(self.view)];
                self.opened(run.with(kept)).rewound().with_drafted_hand().with_drafted_circuit()
            }
            Action::Resume(kind) => match self.drafts.of(kind).cloned() {
                Some(draft) => self.restored(draft),
                None => self,
            },
            Action::Begin(text) => Self { drawer: Some(Drawer::Edit), ..self.begun(text) },
            Action::Edit(edit) => self.edited(edit.result),
            Action::Type(text) => self.typed(text),
            Action::Import(material) => self.importing(material, Expected::Either),
            Action::ImportCircuit(material) => self.importing(material, Expected::Circuit),
            Action::TypeCircuit(text) | Action::EditCircuit(text) => self.with_circuit(text),
            Action::RunCircuit(text) => self.running_circuit(text),
            Action::Exhibit(exhibit) => Self { exhibit, ..self },
            Action::Read(reading) => self.read_and_solved(*reading),
            Action::Reread(order) => Self { unread: Some(Unread::again(order)), ..self },
            Action::Set(changes) => self.set(changes),
            Action::Undo => self.travelled(History::undo),
            Action::Redo => self.travelled(History::redo),
            Action::Solve if self.view() == View::YourOracle => self.solving_from_workshop(),
            Action::Solve => self.asked_to_solve(),
            Action::Seek(step) => Self { step, ..self },
            Action::ShowHand(shows_hand) => {
                self.selection.part.clear();
                Self { shows_hand, ..self }
            }
            Action::Show(view) => self.showing(view),
            Action::Select(selection) => {
                Self { selection: Selection { example: None, ..selection }, ..self }
            }
            Action::Pull(drawer) => Self { drawer, ..self },
            Action::Present(mode) => Self { mode, ..self },
            Action::Notify(notice) => Self { notice, ..self },
            Action::Keep(paid) => {
                let outcome = paid.outcome.clone();
                self.paid.keep(paid);
                if !self.paid_outcome().is_some_and(|shown| Rc::ptr_eq(&shown, &outcome)) {
                    self.notice = Some(Notice::PaidRunLeft);
                }
                self
            }
            Action::Reopen(saved) => self.reopened(Rc::unwrap_or_clone(saved)),
            Action::Relist => {
                self.paid.revision += 1;
                self
            }
            Action::Forget(name) => {
                self.paid.forget(&name);
                self
            }
        }
    }

    fn importing(self, material: Material, expected: Expected) -> Self {
        Self { unread: Some(Unread::imported(material, expected)), ..self }
    }

    /// A run waits at its start, so that Solve has something to show. A result from D-Wave is
    /// shown whole, since the user has come back for it.
    pub fn rewound(self) -> Self {
        Self { step: (!self.setup.is_hardware()).then_some(0), ..self }
    }

    fn with_run(mut self, run: Rc<Run>) -> Self {
        if run != self.work.run {
            self.setup = Rc::new(Setup::of(&run));
            self.work.run = run;
            self.selection = Selection::default();
            self.trace = Selection::default();
        }
        self
    }

    fn travelled(mut self, go: fn(&mut History, Snapshot) -> Option<Snapshot>) -> Self {
        let present = self.snapshot();
        match go(&mut self.history, present) {
            Some(Snapshot { work, drafts }) => Self { drafts, ..self }.restored(work),
            None => self,
        }
    }

    fn restored(self, work: Work) -> Self {
        let is_same_problem = kinds::is_same_problem(&work.run.puzzle, &self.run().puzzle)
            && work.run.method() == self.setup.method;
        let has_moved_hand = work.hand != self.work.hand;
        let mut state = self.with_run(work.run.clone());
        state.has_replaced_draft = false;
        state.work = Work { run: state.run().clone(), ..work };
        state.shows_hand = state.work.hand.is_some() && (state.shows_hand || has_moved_hand);
        if is_same_problem { state } else { state.rewound() }.with_text_in_hand()
    }

    fn edited(self, Handiwork { puzzle, hand }: Handiwork) -> Self {
        let is_only_hand = puzzle == self.run().puzzle;
        let mut state = self.with_puzzle(puzzle);
        state.shows_hand = hand.is_some();
        state.selection.part.clear();
        state.work = Work { hand, is_own: true, ..state.work };
        if !is_only_hand {
            // The text, and any list of puzzles that came with it, no longer stand for this one.
            state.unread = None;
            state.work.text = None;
        }
        state
    }

    /// Keeps the settings that still mean the same for the new puzzle.
    fn with_puzzle(self, puzzle: Puzzle) -> Self {
        let old = self.run();
        if old.puzzle == puzzle {
            return self;
        }
        if kinds::is_same_problem(&old.puzzle, &puzzle) {
            let mut run = Run::clone(old);
            run.puzzle = puzzle;
            return self.with_run(Rc::new(run));
        }
        let run = if kinds::of(&old.puzzle).shares_settings_with(&puzzle) {
            old.with_puzzle(puzzle)
        } else {
            // A circuit is the user's own work, and they may want to adapt it.
            Run::new(puzzle).with([SEED.to(old.seed()), ORACLE_TEXT.to(old.get(&ORACLE_TEXT))])
        };
        self.with_run(Rc::new(run)).rewound()
    }

    /// A new solver starts at its beginning. Any other setting shows its effect on the end.
    fn set(self, changes: Vec<Setting>) -> Self {
        let method = self.setup.method;
        let run = Rc::new(self.run().with(changes));
        if run == *self.run() {
            return self;
        }
        let state = self.with_run(run);
        if state.setup.method == method { Self { step: None, ..state } } else { state.rewound() }
    }

    fn asked_to_solve(mut self) -> Self {
        // Solve is meant for the text that came before it, so it waits until that has been read.
        if let Some(unread) = self.unread.take().or_else(|| self.text_to_retry()) {
            return Self { unread: Some(Unread { is_to_solve: true, ..unread }), ..self };
        }
        if self.has_bad_text() {
            return Self { drawer: Some(Drawer::Edit), ..self };
        }
        let selection =
            Selection { open_blocks: self.selection.open_blocks.clone(), ..Selection::default() };
        // On a phone the puzzle's drawer takes the place of the stage.
        let drawer = self.drawer.filter(|&drawer| drawer != Drawer::Edit);
        Self {
            solves: self.solves + 1,
            shows_hand: false,
            exhibit: None,
            selection,
            drawer,
            ..self
        }
    }

    fn showing(mut self, view: View) -> Self {
        if self.view() == View::Oracle {
            self.trace = self.selection();
        }
        let bare = Selection { shot: self.selection.shot, ..Selection::default() };
        let selection = match self.selection.state {
            state if view == View::YourOracle => {
                Selection { state: state.filter(|_| self.view() != View::Oracle), ..bare }
            }
            _ if view != View::Oracle => bare,
            Some(picked) if Some(picked) != self.trace.state => {
                Selection { state: Some(picked), ..bare }
            }
            _ => Selection { state: self.trace.state, gate: self.trace.gate, ..bare },
        };
        // A link to the first tab then suits any solver.
        let view = if view == self.setup.views[0] { View::Run } else { view };
        Self { view, selection, ..self }
    }
}
