//! A run: a puzzle with everything that decides its result.

use serde::{Deserialize, Serialize};

use crate::settings::{Encoding, Setting, Settings, Solver, SplitKind};
use crate::{Error, Outcome, PRESETS, Plan, Puzzle, grover, qubo};

/// A puzzle, a solver, its settings and a seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub puzzle: Puzzle,
    #[doc(hidden)]
    pub settings: Settings,
}

impl Run {
    /// A run with the default solver and settings, and seed 0.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, settings: Settings::default() }
    }

    /// The run that `qpuzzle presets` lists under this name.
    pub fn preset(name: &str) -> Option<Self> {
        PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))?.run().ok()
    }

    /// Changes a setting, spelled as on the command line: `run.set("solver", "sa")`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        Setting::parse(key, value).map(|setting| self.apply(setting))
    }

    #[doc(hidden)]
    pub fn apply(&mut self, setting: Setting) {
        // A split that suited a chip may not suit a solver without one, and the reverse.
        let leaves_kind = |new: Solver| new.uses_chip() != self.solver().uses_chip();
        if matches!(setting, Setting::Solver(Some(new)) if leaves_kind(new)) {
            self.settings.split = None;
        }
        self.settings.put(setting);
    }

    /// Refuses a setting or a puzzle that is out of range.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.settings.list().iter().try_for_each(Setting::check)?;
        Ok(self.puzzle.as_tiling().map_or(Ok(()), |tiling| tiling.check())?)
    }

    /// A copy with some settings changed.
    #[doc(hidden)]
    pub fn with(&self, changes: impl IntoIterator<Item = Setting>) -> Self {
        let mut run = self.clone();
        changes.into_iter().for_each(|setting| run.apply(setting));
        run
    }

    /// Anneals in each job on a chip.
    #[doc(hidden)]
    pub fn reads(&self) -> u32 {
        self.settings.reads.unwrap_or(if self.solver() == Solver::Dwave { 100 } else { 10 })
    }

    /// Runs to the end on this thread. To show progress or stop early, use a [`Plan`].
    pub fn solve(&self) -> Result<Outcome, Error> {
        Plan::new(self)?.start_recorded(self.settings.seed)?.finish()
    }

    #[doc(hidden)]
    pub fn solver(&self) -> Solver {
        self.settings.solver.unwrap_or_else(|| match &self.puzzle {
            Puzzle::Sudoku(grid) if grover::can_take(grid, self.encoding()) => Solver::Grover,
            _ => Solver::Tabu,
        })
    }

    #[doc(hidden)]
    pub fn encoding(&self) -> Encoding {
        self.settings.encoding.unwrap_or(match &self.puzzle {
            Puzzle::Sudoku(grid) if grid.side() == 9 => Encoding::Pruned,
            _ => Encoding::Plain,
        })
    }

    #[doc(hidden)]
    pub fn split(&self) -> SplitKind {
        let solver = self.solver();
        let fits_whole = || qubo::variable_count(&self.puzzle) <= self.settings.sub_size as usize;
        match self.settings.split {
            _ if !solver.can_split() => SplitKind::None,
            Some(split) => split,
            None if !solver.uses_chip() || fits_whole() => SplitKind::None,
            None if self.puzzle.as_tiling().is_some() => SplitKind::Region,
            None => SplitKind::Qbsolv,
        }
    }

    /// The settings with the solver, and the encoding or split that it uses, filled in.
    #[doc(hidden)]
    pub fn resolved(&self) -> Settings {
        let (solver, mut settings) = (self.solver(), self.settings.clone());
        settings.solver = Some(solver);
        if solver.uses_oracle() && matches!(self.puzzle, Puzzle::Sudoku(_)) {
            settings.encoding = Some(self.encoding());
        }
        if solver.can_split() {
            settings.split = Some(self.split());
        }
        settings
    }
}
