//! What the page is showing, and every way in which that changes. It touches no browser API.

use std::rc::Rc;

use qpuzzle_core::input::{self, Input};
use qpuzzle_core::{Nature, Opened, OracleKind, Outcome, Puzzle, Run, Setting, View};

use crate::kinds;
use crate::mode::Mode;
use crate::notice::{DraftError, Notice};

#[derive(Clone, Debug)]
pub struct State {
    /// Without its step and view, so that it changes only when the result would.
    pub run: Rc<Run>,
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
#[derive(Clone, Debug)]
pub struct Paid {
    pub run: Rc<Run>,
    pub outcome: Rc<Outcome>,
}

pub enum Action {
    /// A run with its own step and view, as from a lesson.
    Open(Box<Run>),
    /// A link from the address bar.
    Follow(String),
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
        self.run.with([Setting::Step(self.step), Setting::View(self.view)])
    }

    pub fn has_bad_text(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.error.is_some())
    }

    pub fn paid_outcome(&self) -> Option<Rc<Outcome>> {
        let is_same =
            |run: &Run| run.puzzle == self.run.puzzle && run.resolved() == self.run.resolved();
        self.paid.iter().rev().find(|paid| is_same(&paid.run)).map(|paid| paid.outcome.clone())
    }

    pub fn after(mut self, action: Action) -> Self {
        match action {
            Action::Open(run) => self.opened(*run),
            Action::Follow(link) => match Run::from_link(&link) {
                Ok(link) => self.followed(link),
                Err(error) => Self { notice: Some(Notice::Refused(error)), ..self },
            },
            Action::Preset(run) => {
                let kept = [Setting::Seed(self.run.settings.seed), Setting::View(self.view)];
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
        let is_quantum = self.run.solver().nature() == Nature::SimulatedQuantum;
        Self { step: is_quantum.then_some(0), ..self }
    }

    fn with_run(mut self, run: Run) -> Self {
        if run != *self.run {
            self.run = Rc::new(run);
        }
        self
    }

    fn opened(self, mut run: Run) -> Self {
        let step = run.settings.step.take();
        let view = std::mem::replace(&mut run.settings.view, View::Run);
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
        let is_alike = kinds::of(&self.run.puzzle).shares_settings_with(&puzzle);
        let mut run = Run::new(puzzle).with([Setting::Seed(self.run.settings.seed)]);
        if is_alike {
            run.settings = self.run.settings.clone();
            run.settings.iterations = None;
            run.settings.skip_rule = None;
            run.settings.gammas.clear();
            run.settings.betas.clear();
            if run.settings.oracle != OracleKind::NoUncompute {
                run.settings.oracle = OracleKind::Compiled;
            }
        }
        self.with_run(run).rewound()
    }

    fn typed(self, text: String) -> Self {
        match read(&text) {
            Ok(Input::Link(link)) => self.followed(*link),
            Ok(Input::Result(saved)) => {
                let (run, outcome) = *saved;
                let state = self.opened(run);
                let paid = Paid { run: state.run.clone(), outcome: Rc::new(outcome) };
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
        Input::Result(saved) => &saved.0.puzzle,
        Input::Puzzles(all) => &all[0],
    };
    match kinds::of(puzzle).unsupported() {
        Some(advice) => Err(DraftError::Unsupported { advice }),
        None => Ok(input),
    }
}

#[cfg(test)]
mod tests {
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
        let set = Action::Set(vec![Setting::Iterations(Some(5)), Setting::Shots(10)]);
        let after = state("paper-circuit").after(set).after(Action::Text("1...".into()));
        let settings = &after.run.settings;
        assert_eq!(settings.iterations, None);
        assert_eq!(settings.oracle, OracleKind::Compiled);
        assert_eq!(settings.shots, 10);
    }

    #[test]
    fn moving_along_the_timeline_keeps_the_run() {
        let before = state("2x2");
        let after = before.clone().after(Action::Seek(Some(3)));
        assert!(Rc::ptr_eq(&before.run, &after.run));
        assert_eq!(State::new(after.linked()).step, Some(3));
    }
}
