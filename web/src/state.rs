//! What the page is showing, and every way in which that changes. It touches no browser API.

use std::rc::Rc;

use qpuzzle_core::input::{self, Input};
use qpuzzle_core::{Nature, OracleKind, Outcome, Puzzle, Run, Setting, View};

use crate::mode::Mode;

#[derive(Clone, Debug)]
pub struct State {
    /// Without its step and view, so that it changes only when the result would.
    pub run: Rc<Run>,
    /// `None` is the end of the timeline.
    pub step: Option<u32>,
    pub view: View,
    pub mode: Mode,
    /// The puzzle text as typed, while it differs from the puzzle's own.
    pub draft: Option<String>,
    pub draft_error: Option<String>,
    /// The puzzles of a text that holds several.
    pub choices: Vec<Puzzle>,
    pub notice: Option<String>,
    /// Results from D-Wave, kept for as long as the page is open.
    pub paid: Vec<(Rc<Run>, Rc<Outcome>)>,
}

pub enum Action {
    /// A run with its own step and view, as from a link or a lesson.
    Open(Box<Run>),
    /// A link from the address bar.
    Follow(String),
    /// A preset, which starts at the beginning of its timeline.
    Preset(Box<Run>),
    Edit(Puzzle),
    Choose(usize),
    Text(String),
    Set(Vec<Setting>),
    Seek(Option<u32>),
    Show(View),
    Present(Mode),
    Notice(Option<String>),
    Paid(Rc<Run>, Rc<Outcome>),
}

impl State {
    pub fn new(run: Run) -> Self {
        let blank = Self {
            run: Rc::new(run.clone()),
            step: None,
            view: View::Run,
            mode: Mode::default(),
            draft: None,
            draft_error: None,
            choices: Vec::new(),
            notice: None,
            paid: Vec::new(),
        };
        blank.opened(run)
    }

    /// The run as its link holds it.
    pub fn linked(&self) -> Run {
        self.run.with([Setting::Step(self.step), Setting::View(self.view)])
    }

    pub fn paid_outcome(&self) -> Option<Rc<Outcome>> {
        let is_same =
            |run: &Run| run.puzzle == self.run.puzzle && run.resolved() == self.run.resolved();
        self.paid.iter().rev().find(|(run, _)| is_same(run)).map(|(_, outcome)| outcome.clone())
    }

    fn with_run(mut self, run: Run) -> Self {
        if run != *self.run {
            self.run = Rc::new(run);
        }
        self
    }

    fn opened(self, mut run: Run) -> Self {
        let (step, view) =
            (run.settings.step.take(), std::mem::replace(&mut run.settings.view, View::Run));
        Self {
            step,
            view,
            draft: None,
            draft_error: None,
            choices: Vec::new(),
            notice: None,
            ..self.with_run(run)
        }
    }

    /// A quantum run waits at its start, so that Solve has something to show.
    pub fn rewound(self) -> Self {
        Self { step: (self.run.solver().nature() == Nature::SimulatedQuantum).then_some(0), ..self }
    }

    /// Keeps the settings that still mean the same for the new puzzle.
    fn edited(self, puzzle: Puzzle) -> Self {
        let is_alike = match (&self.run.puzzle, &puzzle) {
            (old, new) if old == new => return self,
            (Puzzle::Sudoku(old), Puzzle::Sudoku(new)) => old.side() == new.side(),
            (old, new) => old.as_tiling().is_some() && new.as_tiling().is_some(),
        };
        let mut run = Run::new(puzzle).with([Setting::Seed(self.run.settings.seed)]);
        if is_alike {
            run.settings = self.run.settings.clone();
            let settings = &mut run.settings;
            (settings.iterations, settings.skip_rule, settings.gammas, settings.betas) =
                (None, None, Vec::new(), Vec::new());
            if settings.oracle != OracleKind::NoUncompute {
                settings.oracle = OracleKind::Compiled;
            }
        }
        self.with_run(run).rewound()
    }

    fn typed(self, text: String) -> Self {
        let refused = |state: Self, error: String| Self { draft_error: Some(error), ..state };
        let state = Self { draft_error: None, choices: Vec::new(), ..self };
        let is_model = |puzzle: &Puzzle| matches!(puzzle, Puzzle::Model(_));
        let model =
            "This is a QUBO file, which has no puzzle to draw. Solve it with “qpuzzle solve FILE”.";
        let state = match input::read(&text) {
            Ok(Input::Link(opened)) => {
                return Self { notice: opened.notice, ..state.opened(opened.run) };
            }
            Ok(Input::Result(saved)) if !is_model(&saved.0.puzzle) => {
                let mut state = state.opened(saved.0);
                state.paid.push((state.run.clone(), Rc::new(saved.1)));
                return state;
            }
            Ok(Input::Puzzles(all)) if !is_model(&all[0]) => {
                let state = state.edited(all[0].clone());
                Self { choices: if all.len() > 1 { all } else { Vec::new() }, ..state }
            }
            Ok(_) => refused(state, model.into()),
            Err(error) => refused(state, error.to_string()),
        };
        Self { draft: Some(text), ..state }
    }

    pub fn after(mut self, action: Action) -> Self {
        match action {
            Action::Open(run) => self.opened(*run),
            Action::Follow(link) => match Run::from_link(&link) {
                Ok(opened) => Self { notice: opened.notice, ..self.opened(opened.run) },
                Err(error) => Self { notice: Some(error.to_string()), ..self },
            },
            Action::Preset(run) => {
                let run =
                    run.with([Setting::Seed(self.run.settings.seed), Setting::View(self.view)]);
                self.opened(run).rewound()
            }
            Action::Edit(puzzle) => {
                Self { draft: None, draft_error: None, choices: Vec::new(), ..self.edited(puzzle) }
            }
            Action::Choose(place) => match self.choices.get(place).cloned() {
                Some(puzzle) => self.edited(puzzle),
                None => self,
            },
            Action::Text(text) => self.typed(text),
            Action::Set(changes) => {
                let run = self.run.with(changes);
                Self { step: None, ..self.with_run(run) }
            }
            Action::Seek(step) => Self { step, ..self },
            Action::Show(view) => Self { view, ..self },
            Action::Present(mode) => Self { mode, ..self },
            Action::Notice(notice) => Self { notice, ..self },
            Action::Paid(run, outcome) => {
                self.paid.push((run, outcome));
                self
            }
        }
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
        assert_eq!(
            (after.draft.as_deref(), after.run.puzzle.to_text().as_str()),
            (Some("12345"), "..\n..")
        );
        assert!(after.draft_error.unwrap().contains("5 cells"));
    }

    #[test]
    fn an_edit_drops_the_settings_that_belonged_to_the_old_puzzle() {
        let set = Action::Set(vec![Setting::Iterations(Some(5)), Setting::Shots(10)]);
        let after = state("paper-circuit").after(set).after(Action::Text("1...".into()));
        let settings = &after.run.settings;
        assert_eq!(
            (settings.iterations, settings.oracle, settings.shots),
            (None, OracleKind::Compiled, 10)
        );
    }

    #[test]
    fn moving_along_the_timeline_keeps_the_run() {
        let before = state("2x2");
        let after = before.clone().after(Action::Seek(Some(3)));
        assert!(Rc::ptr_eq(&before.run, &after.run));
        assert_eq!(State::new(after.linked()).step, Some(3));
    }
}
