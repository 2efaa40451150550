//! What is and is not quantum about a run's method, in a sentence or two.

use qpuzzle_anneal::chip::CONTROL_NOISE;

use crate::words::percent;
use crate::{Run, Solver, SplitKind};

impl Run {
    #[doc(hidden)]
    pub fn method_notes(&self) -> Vec<String> {
        let solver = match self.solver() {
            Solver::Tabu => "Tabu search is classical: it takes the cheapest flip, and forbids undoing it for a few steps.".into(),
            Solver::Sa => "Simulated annealing is classical: it flips at random, and goes uphill less often as it cools. Refused flips are skipped, not counted.".into(),
            Solver::Sqa => "Path-integral simulated quantum annealing is classical: coupled replicas imitate a transverse field. It has no amplitudes and no interference.".into(),
            Solver::VirtualQpu => format!(
                "The virtual chip is classical, not hardware. It anneals the embedded qubits thermally, with whole-chain flips \
                 standing in for tunnelling and control noise of {} of the range. Nothing polishes its reads.",
                percent(CONTROL_NOISE)
            ),
            Solver::DwaveHybrid => "The Leap hybrid solver mixes classical heuristics with QPU calls, and does not say which found the answer.".into(),
            Solver::Exact => "Backtracking is classical and complete: if it finishes without a solution, there is none.".into(),
            _ => String::new(),
        };
        let split = match self.split() {
            SplitKind::None => "",
            SplitKind::Qbsolv if self.settings.no_whole_tabu => {
                "qbsolv with its tabu search of the whole problem turned off: only the sub-solver can lower the energy."
            }
            SplitKind::Qbsolv => {
                "qbsolv also runs a classical tabu search on the whole problem between passes. Turn either half off to see which does the work."
            }
            SplitKind::Region => {
                "From a random start, pieces around a gap are lifted. The sub-solver gets the placements that fit the freed cells and seal off no pocket of the wrong size. Nothing searches the whole board."
            }
        };
        [solver, split.into()].into_iter().filter(|note| !note.is_empty()).collect()
    }
}
