//! What follows from a run's puzzle and settings before it is solved.

use qpuzzle_core::Run;
use qpuzzle_core::settings::View;
use qpuzzle_core::solve::parameter::Declaration;
use qpuzzle_core::solve::{Method, Nature, Offered, Task};
use qpuzzle_figures::registry::views;

/// Working this out may lower the puzzle's rules, so it is done once for each run.
pub struct Setup {
    pub method: &'static Method,
    /// The parameters that have an effect. The page has a control for these and no others.
    pub offered: Vec<Offered>,
    /// The tabs, of which there is at least one.
    pub views: Vec<View>,
    /// What the method is given.
    pub settled: Task,
}

impl Setup {
    pub fn of(run: &Run) -> Self {
        let method = run.method();
        let task = run.task();
        let settled = method.settled(task.clone());
        Self { method, offered: method.offered(task), views: views(method, &settled), settled }
    }

    pub fn offer_of(&self, parameter: &Declaration) -> Option<&Offered> {
        self.offered.iter().find(|offered| offered.declaration == parameter)
    }

    pub fn offers(&self, parameter: &Declaration) -> bool {
        self.offer_of(parameter).is_some()
    }

    pub fn is_simulated_quantum(&self) -> bool {
        self.method.nature == Nature::SimulatedQuantum
    }

    pub fn is_hardware(&self) -> bool {
        self.method.nature == Nature::Hardware
    }
}
