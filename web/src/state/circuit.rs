//! The circuit that the user writes. It is a setting of the run, so links, drafts and Undo hold it.

use std::rc::Rc;
use std::sync::Arc;

use qpuzzle_core::Run;
use qpuzzle_core::check::Example;
use qpuzzle_core::settings::{View, solver};
use qpuzzle_core::solve::amplify::{ORACLE, ORACLE_TEXT, SCHEDULE};
use qpuzzle_core::solve::methods::grover;
use qpuzzle_core::solve::report::grover::Wiring;

use super::State;

/// An input to the circuit, with the run that it is of.
#[derive(Clone)]
pub struct Exhibit {
    pub run: Rc<Run>,
    pub example: Example,
}

impl State {
    pub(super) fn with_circuit(self, text: Arc<str>) -> Self {
        let run = Rc::new(self.run().with([ORACLE_TEXT.to(Some(text))]));
        let mut state = self.with_run(run).rewound();
        state.work.is_own = true;
        state
    }

    /// A circuit that was written for a preset is still there on coming back to it.
    pub(super) fn with_drafted_circuit(self) -> Self {
        let Some(text) = self.drafts.circuit_for(&self.run().puzzle) else { return self };
        let run = Rc::new(self.run().with([ORACLE_TEXT.to(Some(text))]));
        self.with_run(run)
    }

    /// Only Grover's search has the tab that shows it.
    pub(super) fn with_imported_circuit(self, text: Arc<str>) -> Self {
        let state = self.set(vec![solver(&grover::METHOD)]).with_circuit(text);
        Self { notice: None, drawer: None, ..state.showing(View::YourOracle) }
    }

    pub(super) fn running_circuit(self, text: Arc<str>) -> Self {
        let state = self.with_circuit(text).set(vec![ORACLE.to(Wiring::Yours), SCHEDULE.unset()]);
        state.rewound().showing(View::Amplitudes).asked_to_solve()
    }

    /// A result beside the user's circuit would be taken for that circuit's, so it must be.
    pub(super) fn solving_from_workshop(self) -> Self {
        match self.run().get(&ORACLE_TEXT) {
            Some(text) => self.running_circuit(text),
            None => self.showing(View::Amplitudes).asked_to_solve(),
        }
    }

    /// It outlasts a change of the circuit, so that the picture does not blink at each key.
    pub(super) fn example(&self) -> Option<Example> {
        let exhibit = self.exhibit.as_ref().filter(|_| self.view() == View::YourOracle)?;
        (exhibit.run.puzzle == self.run().puzzle).then(|| exhibit.example.clone())
    }
}
