//! What the page is showing, and every way in which that changes. It touches no browser API.

use std::rc::Rc;

use qpuzzle_core::input::{self, Input};
use qpuzzle_core::settings::{SEED, STEP, VIEW, View};
use qpuzzle_core::solve::parameter::Setting;
use qpuzzle_core::{Opened, Outcome, Puzzle, Run};

use crate::kinds;
use crate::mode::Mode;
use crate::notice::{DraftError, Notice};
use crate::setup::Setup;

#[derive(Clone)]
pub struct State {
    /// Without its step and view, so that it changes only when the result would.
    pub run: Rc<Run>,
    pub setup: Rc<Setup>,
    /// `None` is the end of the timeline.
    pub step: Option<u32>,
    pub view: View,
    pub mode: Mode,
    pub draft: Option<Draft>,
    pub notice: Option<Notice>,
    /// Kept for as long as the page is open.
    paid: Vec<Paid>,
}

/// The puzzle text as typed, which may differ from the puzzle's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub text: String,
    pub error: Option<DraftError>,
    /// The text's puzzles, if it holds several.
    pub puzzles: Vec<Puzzle>,
}

/// A result from D-Wave.
#[derive(Clone)]
pub struct Paid {
    pub run: Rc<Run>,
    pub setup: Rc<Setup>,
    pub outcome: Rc<Outcome>,
}

pub enum Action {
    /// A run with its own step and view, as from a lesson.
    Open(Box<Run>),
    /// A link from the address bar.
    Follow(Box<Opened>),
    /// A preset, which starts at the beginning of its timeline.
    Preset(Box<Run>),
    Edit(Puzzle),
    /// One of the draft's puzzles.
    Choose(usize),
    Text(String),
    Set(Vec<Setting>),
    Seek(Option<u32>),
    Show(View),
    Present(Mode),
    Notify(Option<Notice>),
    Keep(Paid),
}

impl State {
    pub fn new(run: Run) -> Self {
        let blank = Self {
            run: Rc::new(run.clone()),
            setup: Rc::new(Setup::of(&run)),
            step: None,
            view: View::Run,
            mode: Mode::default(),
            draft: None,
            notice: None,
            paid: Vec::new(),
        };
        blank.opened(run)
    }

    /// The run as its link holds it.
    pub fn linked(&self) -> Run {
        self.run.with([STEP.to(self.step), VIEW.to(self.view)])
    }

    pub fn has_bad_text(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.error.is_some())
    }

    pub fn paid_outcome(&self) -> Option<Rc<Outcome>> {
        let is_same = |paid: &&Paid| {
            paid.run.puzzle == self.run.puzzle
                && paid.run.seed() == self.run.seed()
                && paid.setup.method == self.setup.method
                && paid.setup.settled.settings == self.setup.settled.settings
        };
        self.paid.iter().rev().find(is_same).map(|paid| paid.outcome.clone())
    }

    pub fn after(mut self, action: Action) -> Self {
        match action {
            Action::Open(run) => self.opened(*run),
            Action::Follow(link) => self.followed(*link),
            Action::Preset(run) => {
                let kept = [SEED.to(self.run.seed()), VIEW.to(self.view)];
                self.opened(run.with(kept)).rewound()
            }
            Action::Edit(puzzle) => Self { draft: None, ..self.edited(puzzle) },
            Action::Choose(place) => {
                match self.draft.as_ref().and_then(|draft| draft.puzzles.get(place)).cloned() {
                    Some(puzzle) => self.edited(puzzle),
                    None => self,
                }
            }
            Action::Text(text) => self.typed(text),
            Action::Set(changes) => {
                let run = self.run.with(changes);
                Self { step: None, ..self.with_run(run) }
            }
            Action::Seek(step) => Self { step, ..self },
            Action::Show(view) => Self { view, ..self },
            Action::Present(mode) => Self { mode, ..self },
            Action::Notify(notice) => Self { notice, ..self },
            Action::Keep(paid) => {
                self.paid.push(paid);
                self
            }
        }
    }

    /// A quantum run waits at its start, so that Solve has something to show.
    pub fn rewound(self) -> Self {
        Self { step: self.setup.is_simulated_quantum().then_some(0), ..self }
    }

    fn with_run(mut self, run: Run) -> Self {
        if run != *self.run {
            self.setup = Rc::new(Setup::of(&run));
            self.run = Rc::new(run);
        }
        self
    }

    fn opened(self, run: Run) -> Self {
        let step = run.get(&STEP);
        let view = run.get(&VIEW);
        let run = run.with([STEP.unset(), VIEW.unset()]);
        Self { step, view, draft: None, notice: None, ..self.with_run(run) }
    }

    fn followed(self, link: Opened) -> Self {
        Self { notice: link.notice.map(Notice::AboutLink), ..self.opened(link.run) }
    }

    /// Keeps the settings that still mean the same for the new puzzle.
    fn edited(self, puzzle: Puzzle) -> Self {
        if self.run.puzzle == puzzle {
            return self;
        }
        let run = if kinds::of(&self.run.puzzle).shares_settings_with(&puzzle) {
            self.run.with_puzzle(puzzle)
        } else {
            Run::new(puzzle).with([SEED.to(self.run.seed())])
        };
        self.with_run(run).rewound()
    }

    fn typed(self, text: String) -> Self {
        match read(&text) {
            Ok(Input::Link(link)) => self.followed(*link),
            Ok(Input::Result(saved)) => {
                let state = self.opened(saved.run);
                let outcome = Rc::new(saved.outcome);
                let paid = Paid { run: state.run.clone(), setup: state.setup.clone(), outcome };
                state.after(Action::Keep(paid))
            }
            Ok(Input::Puzzles(all)) => {
                let state = self.edited(all[0].clone());
                let puzzles = if all.len() > 1 { all } else { Vec::new() };
                Self { draft: Some(Draft { text, error: None, puzzles }), ..state }
            }
            Err(error) => {
                let draft = Draft { text, error: Some(error), puzzles: Vec::new() };
                Self { draft: Some(draft), ..self }
            }
        }
    }
}

/// Reads a text that holds something which the page can show.
fn read(text: &str) -> Result<Input, DraftError> {
    let input = input::read(text).map_err(DraftError::Unreadable)?;
    let puzzle = match &input {
        Input::Link(link) => &link.run.puzzle,
        Input::Result(saved) => &saved.run.puzzle,
        Input::Puzzles(all) => &all[0],
    };
    match kinds::of(puzzle).unsupported() {
        Some(advice) => Err(DraftError::Unsupported { advice }),
        None => Ok(input),
    }
}

#[cfg(test)]
mod tests {
    use qpuzzle_core::solve::SHOTS;
    use qpuzzle_core::solve::amplify::{ITERATIONS, ORACLE};
    use qpuzzle_core::solve::report::grover::Wiring;

    use super::*;

    fn state(preset: &str) -> State {
        State::new(Run::preset(preset).unwrap())
    }

    #[test]
    fn bad_text_stays_and_so_does_the_puzzle() {
        let after = state("2x2").after(Action::Text("12345".into()));
        assert_eq!(after.run.puzzle.to_text(), "..\n..");
        let draft = after.draft.unwrap();
        assert_eq!(draft.text, "12345");
        assert!(draft.error.unwrap().to_string().contains("5 cells"));
    }

    #[test]
    fn an_edit_drops_the_settings_that_belonged_to_the_old_puzzle() {
        let set = Action::Set(vec![ITERATIONS.to(Some(5)), SHOTS.to(10)]);
        let after = state("paper-circuit").after(set).after(Action::Text("1...".into()));
        assert_eq!(after.run.get(&ITERATIONS), None);
        assert_eq!(after.run.get(&ORACLE), Wiring::Compiled);
        assert_eq!(after.run.get(&SHOTS), 10);
    }

    #[test]
    fn moving_along_the_timeline_keeps_the_run() {
        let before = state("2x2");
        let after = before.clone().after(Action::Seek(Some(3)));
        assert!(Rc::ptr_eq(&before.run, &after.run));
        assert_eq!(State::new(after.linked()).step, Some(3));
    }
}
