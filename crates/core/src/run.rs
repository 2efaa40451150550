//! A run: a puzzle with everything that decides its result.

use std::collections::BTreeMap;

use qpuzzle_solve::methods::virtual_qpu::CONTROL_NOISE;
use qpuzzle_solve::parameter::{Declaration, Parameter, Setting, Settings, Typed};
use qpuzzle_solve::sampling::{CHAIN_STRENGTH, SPLIT, SUB_SIZE};
use qpuzzle_solve::{Method, Offered, SHOTS, Task, methods};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::settings::{self, OF_EVERY_RUN, SEED, SOLVER};

/// A puzzle, a solver, its settings and a seed.
///
/// Two runs are equal also if one of them spells out a value that the other leaves to its solver.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Unchecked", try_from = "Unchecked")]
pub struct Run {
    pub puzzle: Puzzle,
    /// All that were set, also those that have no effect on the present solver.
    #[doc(hidden)]
    pub settings: Settings,
}

impl Run {
    /// A run with the default solver and settings, and seed 0.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, settings: Settings::default() }
    }

    /// Changes a setting, spelled as on the command line: `run.set("solver", "sa")`. No other
    /// setting changes with it, so the order of calls does not matter.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let unknown = || Error::new(format!("There is no setting “{key}”."));
        self.settings.put(settings::with_key(key).ok_or_else(unknown)?.parse(value)?);
        Ok(())
    }

    /// A copy with some settings changed.
    #[doc(hidden)]
    pub fn with(&self, changes: impl IntoIterator<Item = Setting>) -> Self {
        let mut run = self.clone();
        changes.into_iter().for_each(|setting| run.settings.put(setting));
        run
    }

    /// A copy for an edited puzzle, without the settings that were chosen for the old one.
    #[doc(hidden)]
    pub fn with_puzzle(&self, puzzle: Puzzle) -> Self {
        let is_tied = |setting: &Setting| {
            let declared = settings::with_id(setting.id).zip(setting.value.as_ref());
            declared.is_some_and(|(declaration, value)| (declaration.is_tied_to_puzzle)(value))
        };
        let mut settings = self.settings.clone();
        settings.retain(|setting| !is_tied(setting));
        Self { puzzle, settings }
    }

    /// The value that was set, or else the default.
    #[doc(hidden)]
    pub fn get<T: Typed>(&self, parameter: &Parameter<T>) -> T {
        parameter.of(&self.settings)
    }

    #[doc(hidden)]
    pub fn seed(&self) -> u64 {
        self.get(&SEED)
    }

    #[doc(hidden)]
    pub fn method(&self) -> &'static Method {
        match self.chosen_method() {
            Some(method) if self.get(&SPLIT).is_none() => method,
            _ => self.method_for(&self.task()),
        }
    }

    /// The same, for a caller that already has the task and its lowered rules.
    pub(crate) fn method_for(&self, task: &Task) -> &'static Method {
        methods::form_for(self.chosen_method().unwrap_or_else(|| methods::usual(task)), task)
    }

    fn chosen_method(&self) -> Option<&'static Method> {
        let id = self.get(&SOLVER)?;
        methods::ALL.iter().copied().find(|method| method.id == id)
    }

    /// The puzzle with every setting, for work that belongs to no method.
    #[doc(hidden)]
    pub fn task(&self) -> Task {
        Task::new(self.puzzle.shared_problem(), self.settings.clone(), self.seed())
    }

    /// What the method is given.
    #[doc(hidden)]
    pub fn settled(&self) -> Task {
        self.method().settled(self.task())
    }

    /// The method's parameters that have an effect on this run.
    #[doc(hidden)]
    pub fn offered(&self) -> Vec<Offered> {
        self.method().offered(self.task())
    }

    /// Those of some parameters that have no effect on this run.
    #[doc(hidden)]
    pub fn ignored_among(&self, asked: &[&'static Declaration]) -> Vec<&'static Declaration> {
        let mut ignored = asked.to_vec();
        ignored.retain(|declaration| !OF_EVERY_RUN.contains(declaration));
        if !ignored.is_empty() {
            let offered = self.offered();
            ignored.retain(|declaration| offered.iter().all(|it| it.declaration != *declaration));
        }
        ignored
    }

    /// Refuses a setting or a puzzle that is out of range.
    pub(crate) fn check(&self) -> Result<(), Error> {
        for setting in self.settings.iter() {
            if let (Some(declaration), Some(value)) =
                (settings::with_id(setting.id), &setting.value)
            {
                declaration.checked(value.clone())?;
            }
        }
        self.puzzle.check()
    }

    /// The settings to store: those that were set, the solver, and all that it chose by itself. A
    /// stored run thus keeps its meaning when a later release chooses otherwise.
    pub(crate) fn pinned(&self) -> Settings {
        let mut pinned = self.settings.clone();
        pinned.put(settings::solver(self.method()));
        self.settled().settings.iter().for_each(|setting| pinned.put(setting.clone()));
        pinned
    }

    /// The run as it would come back from its link, so that two ways to one run are spelled alike.
    #[doc(hidden)]
    pub fn normalised(&self) -> Self {
        match self.check() {
            Ok(()) => Self { puzzle: self.puzzle.clone(), settings: self.pinned() }.unpinned(),
            Err(_) => self.clone(),
        }
    }

    /// A run as it comes out of a link or a file.
    ///
    /// Older links left out these values. They are now always stored where they have an effect, so
    /// their absence tells the run's age.
    pub(crate) fn restored(mut self) -> Self {
        if self.chosen_method().is_none() {
            return self.unpinned();
        }
        let first_values = [
            CHAIN_STRENGTH.to(Some(2.0)),
            CONTROL_NOISE.to(Some(0.004)),
            SHOTS.to(Some(1024)),
            SUB_SIZE.to(Some(50)),
        ];
        let offered = self.offered();
        for setting in first_values {
            let used = offered.iter().find(|offered| offered.declaration.id == setting.id);
            if used.is_some_and(|used| !self.settings.has(used.declaration)) {
                self.settings.put(setting);
            }
        }
        self.unpinned()
    }

    /// Frees what was pinned and would be chosen again. Otherwise a split that one solver chose
    /// would pass for the user's wish, and stay when the solver is changed.
    pub(crate) fn unpinned(self) -> Self {
        Self { settings: self.method().without_automatic(&self.task()), ..self }
    }
}

impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        let means_the_same = || {
            let is_sound = self.check().is_ok() && other.check().is_ok();
            is_sound && self.clone().unpinned().settings == other.clone().unpinned().settings
        };
        // A parameter that only one of them sets may be automatic. Any other difference is real.
        let agrees = |setting: &Setting| {
            other.settings.iter().all(|theirs| theirs.id != setting.id || theirs == setting)
        };
        self.puzzle == other.puzzle
            && (self.settings == other.settings
                || (self.settings.iter().all(agrees) && means_the_same()))
    }
}

/// A run as serde sees it. Reading one goes through the same checks as text and flags do.
#[derive(Serialize, Deserialize)]
struct Unchecked {
    puzzle: Puzzle,
    settings: BTreeMap<String, String>,
}

impl From<Run> for Unchecked {
    fn from(run: Run) -> Self {
        let spelled = run.settings.iter().filter_map(settings::spell);
        let mut settings = BTreeMap::new();
        settings.extend(spelled.map(|setting| (setting.key.into(), setting.value)));
        Self { puzzle: run.puzzle, settings }
    }
}

impl TryFrom<Unchecked> for Run {
    type Error = Error;

    fn try_from(unchecked: Unchecked) -> Result<Self, Error> {
        unchecked.puzzle.check()?;
        let mut run = Self::new(unchecked.puzzle);
        unchecked.settings.iter().try_for_each(|(key, value)| run.set(key, value))?;
        Ok(run)
    }
}
