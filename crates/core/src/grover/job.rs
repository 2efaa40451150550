//! Runs a Grover plan: scans the oracle, chooses the iterations, evolves the state and measures.

use std::sync::Arc;

use qpuzzle_anneal::Rng;
use qpuzzle_circuit::amplification::Rotation;
use qpuzzle_circuit::{PhaseScan, RealState, is_reflection, noise};

use super::gate_by_gate::GateByGate;
use super::plan::{GroverPlan, MAX_FULL_QUBITS, MAX_MARKED, Method, too_many_marked};
use super::report::{Costs, Engine, GroverReport};
use super::schedule::{self, Counting, Try, measure};
use crate::job::Work;
use crate::words::grouped;
use crate::{Detail, Error, Outcome, Schedule, Setting, Step, exact, shots};

const SCAN_SLICE: u64 = 1 << 19;
/// Enough that arithmetic, not memory, sets the pace.
const ITERATIONS_PER_PASS: usize = 32;
/// Up to this many simulated qubits, a recorded run goes on past its end to draw the curve.
const CURVE_QUBITS: usize = 16;

enum Stage {
    Scanning(PhaseScan),
    FullState { state: RealState, levels: Vec<[f64; 2]> },
    GateByGate(Box<GateByGate>),
    Shortcut,
}

pub(crate) struct GroverJob {
    plan: Arc<GroverPlan>,
    rng: Rng,
    record: bool,
    stage: Stage,
    marked: Vec<u64>,
    iterations: u32,
    tries: Vec<Try>,
    counting: Option<Counting>,
    /// The shots, taken as the full state passes the last iteration.
    outcomes: Vec<u64>,
}

impl GroverJob {
    pub fn new(plan: Arc<GroverPlan>, seed: u64, record: bool) -> Result<Self, Error> {
        let (qubits, wires) = (plan.oracle.search_qubits, plan.oracle.wires.len());
        let mut job = Self {
            rng: Rng::new(seed),
            record,
            stage: Stage::Shortcut,
            marked: Vec::new(),
            iterations: plan.iterations(),
            tries: Vec::new(),
            counting: None,
            outcomes: Vec::new(),
            plan,
        };
        if qubits <= MAX_FULL_QUBITS {
            let scan = PhaseScan::new(job.plan.clean_gates.clone(), qubits, wires);
            job.stage = Stage::Scanning(scan.map_err(|_| not_an_oracle())?);
        } else {
            job.begin(job.plan.known_solutions.clone())?;
        }
        Ok(job)
    }

    fn rotation(&self) -> Rotation {
        Rotation { qubits: self.plan.oracle.search_qubits, marked: self.marked.len() as u64 }
    }

    /// How many iterations to simulate on this many qubits.
    fn horizon(&self, qubits: usize) -> u32 {
        let is_cheap =
            self.record && qubits <= CURVE_QUBITS && self.plan.run.settings.gate_noise == 0.0;
        self.iterations.max(if is_cheap {
            GroverReport::curve_end(self.plan.recommended())
        } else {
            0
        })
    }

    /// With the marked states known, settles the iterations and sets up the simulator.
    fn begin(&mut self, marked: Vec<u64>) -> Result<(), Error> {
        self.marked = marked;
        let (plan, rotation) = (self.plan.clone(), self.rotation());
        let (oracle, settings) = (&plan.oracle, &plan.run.settings);
        match settings.schedule {
            _ if plan.is_duality() => {}
            Schedule::Known => {}
            Schedule::Bbht => {
                let is_valid = |state| plan.run.puzzle.accepts(&oracle.answer(state));
                self.tries =
                    schedule::random_tries(rotation.qubits, &self.marked, is_valid, &mut self.rng);
                self.iterations = self.tries.last().map_or(0, |last| last.iterations);
            }
            Schedule::Counting => {
                let counting = schedule::count(oracle, rotation, settings.shots, &mut self.rng)?;
                self.iterations =
                    Rotation { marked: counting.estimate, ..rotation }.first_peak() as u32;
                self.counting = Some(counting);
            }
        }
        plan.check_iterations(self.iterations)?;
        self.stage = match plan.method {
            _ if plan.is_duality() => Stage::Shortcut,
            Method::Shortcut => Stage::Shortcut,
            Method::GateByGate => {
                let iterations = self.horizon(oracle.wires.len());
                Stage::GateByGate(Box::new(GateByGate::new(
                    oracle,
                    iterations,
                    settings.gate_noise,
                )?))
            }
            Method::FullState if is_reflection(&oracle.halves()[1], rotation.qubits) => {
                let state = RealState::uniform(rotation.qubits).map_err(|error| {
                    Error::from(error)
                        .offering("Use the two-amplitude shortcut", [Setting::FullState(false)])
                })?;
                Stage::FullState { state, levels: Vec::new() }
            }
            Method::FullState => return Err(not_an_oracle()),
        };
        Ok(())
    }

    /// Makes one pass over the full state; `None` once it is through.
    fn iterate(&mut self) -> Option<Step> {
        let (qubits, shots) = (self.plan.oracle.search_qubits, self.plan.run.settings.shots);
        let horizon = self.horizon(qubits) as usize;
        let Stage::FullState { state, levels } = &mut self.stage else { return None };
        let unmarked = (0..)
            .zip(&self.marked)
            .find(|(i, state)| i != *state)
            .map_or(self.marked.len(), |(i, _)| i as usize);
        let last_state = (1 << qubits) - 1;
        let watched =
            [self.marked.first().copied().unwrap_or(0), (unmarked as u64).min(last_state)];
        if levels.is_empty() {
            levels.push(watched.map(|watched| state.amplitudes()[watched as usize]));
        }
        let (done, wanted) = (levels.len() - 1, self.iterations as usize);
        if done == wanted {
            self.outcomes =
                shots::draw(state.amplitudes().iter().map(|a| a * a), shots, &mut self.rng);
        }
        if done == horizon {
            return None;
        }
        let goal = if done < wanted { wanted } else { horizon };
        levels.extend(state.iterate(&self.marked, (goal - done).min(ITERATIONS_PER_PASS), watched));
        let activity = format!("iteration {} of {}", grouped(done), grouped(horizon));
        Some(Step::working(done as f64 / horizon as f64, activity))
    }

    fn measured_engine(&mut self) -> Engine {
        let (rotation, shots) = (self.rotation(), self.plan.run.settings.shots);
        match std::mem::replace(&mut self.stage, Stage::Shortcut) {
            Stage::FullState { levels, .. } => Engine::FullState(levels),
            Stage::GateByGate(simulation) => {
                let mut read = simulation.frames[2 * self.iterations as usize].clone();
                noise::misread(&mut read, self.plan.run.settings.readout_error);
                self.outcomes = shots::draw(read.iter().copied(), shots, &mut self.rng);
                Engine::GateByGate { frames: simulation.frames, read }
            }
            _ if self.plan.is_duality() => {
                // The control reads 1 with probability M/N, and then only marked states are left.
                let kept =
                    (0..shots).filter(|_| self.rng.uniform() < rotation.success(0.0)).count();
                self.outcomes =
                    (0..kept).map(|_| self.marked[self.rng.below(self.marked.len())]).collect();
                Engine::Duality
            }
            _ => {
                let success = rotation.success(self.iterations.into());
                self.outcomes = (0..shots)
                    .map(|_| measure(rotation.qubits, &self.marked, success, &mut self.rng))
                    .collect();
                Engine::Shortcut
            }
        }
    }

    fn finish(&mut self) -> Outcome {
        let (engine, plan) = (self.measured_engine(), self.plan.clone());
        let (oracle, puzzle) = (&plan.oracle, &plan.run.puzzle);
        let last_try = self.tries.last().map(|last| vec![last.state]);
        let oracle_calls = match (&self.counting, &last_try) {
            (Some(counting), _) => (1 << counting.bits) - 1 + u64::from(self.iterations),
            (_, Some(_)) => self.tries.iter().map(|each| u64::from(each.iterations)).sum(),
            _ => self.iterations.into(),
        };
        let mut circuit = plan.program(self.iterations).cost();
        if oracle.search_qubits == 0 {
            circuit = Default::default();
        }
        let report = GroverReport {
            oracle: oracle.clone(),
            settings: plan.run.settings.clone(),
            solutions: self
                .marked
                .iter()
                .copied()
                .filter(|&state| puzzle.accepts(&oracle.answer(state)))
                .collect(),
            marked: std::mem::take(&mut self.marked),
            iterations: self.iterations,
            recommended: plan.recommended(),
            engine,
            shots: if last_try.is_some() { 1 } else { plan.run.settings.shots },
            counts: shots::tally(last_try.unwrap_or_else(|| std::mem::take(&mut self.outcomes))),
            costs: Costs { circuit, oracle_calls, backtracking_steps: plan.backtracking_steps },
            tries: std::mem::take(&mut self.tries),
            counting: self.counting.take(),
        };
        if plan.known_solutions.is_empty() {
            return Outcome::impossible(exact::exhausted(puzzle), Detail::Grover(report));
        }
        let commonest_valid = report.counts.iter().find(|(state, _)| report.is_solution(*state));
        Outcome::new(
            commonest_valid.map(|&(state, _)| oracle.answer(state)),
            report.reason(),
            Detail::Grover(report),
        )
    }
}

impl Work for GroverJob {
    fn advance(&mut self) -> Result<Step, Error> {
        let working = match &mut self.stage {
            Stage::Scanning(scan) => {
                let fraction = scan.advance(SCAN_SLICE).map_err(|_| not_an_oracle())?;
                if scan.flipped().len() > MAX_MARKED {
                    return Err(too_many_marked());
                }
                if fraction >= 1.0 {
                    let marked = scan.flipped().to_vec();
                    self.begin(marked)?;
                }
                Some(Step::working(fraction, "running the oracle on every input"))
            }
            Stage::GateByGate(simulation) => {
                let fraction = simulation.advance(&mut self.rng)?;
                (fraction < 1.0).then(|| Step::working(fraction, "simulating every qubit"))
            }
            Stage::FullState { .. } => self.iterate(),
            Stage::Shortcut => None,
        };
        Ok(working.unwrap_or_else(|| Step::done(self.finish())))
    }
}

fn not_an_oracle() -> Error {
    Error::new(
        "The circuit does not return its scratch qubits to zero. This is a fault in qpuzzle.",
    )
}
