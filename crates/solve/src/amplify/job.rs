//! Scans the oracle, chooses the iterations, evolves the state and measures.

use std::sync::Arc;

use qpuzzle_anneal::Rng;
use qpuzzle_circuit::amplification::Rotation;
use qpuzzle_circuit::{PhaseScan, RealState, is_reflection, noise};
use qpuzzle_puzzle::exact::Proof;

use super::adopted::Branching;
use super::gate_by_gate::GateByGate;
use super::parameters::{ITERATIONS, Schedule, Scheme};
use super::plan::{MAX_GATE_ITERATIONS, MAX_MARKED, OraclePlan, Simulator};
use super::program;
use super::schedule::{self, measure};
use super::slices;
use crate::finding::{Finder, Finding};
use crate::refusal::Refusal;
use crate::report::Detail;
use crate::report::grover::{Course, GroverReport, Simulation};
use crate::shots::{self, shots_of};
use crate::work::{Activity, Advance, Prepared, Work};

/// Enough that arithmetic, not memory, sets the pace.
const ITERATIONS_PER_PASS: usize = 32;
/// Up to this many simulated qubits, a recorded run goes on past its end to draw the curve.
const CURVE_QUBITS: usize = 16;

pub(super) struct Amplification(pub Arc<OraclePlan>);

impl Prepared for Amplification {
    fn start(self: Arc<Self>, seed: u64, record: bool) -> Result<Box<dyn Work>, Refusal> {
        Ok(Box::new(OracleJob::new(self.0.clone(), seed, record)?))
    }
}

/// The iterations that a run with the task's own seed ends on. No state is evolved for this.
pub(super) fn settled_iterations(plan: &Arc<OraclePlan>) -> Result<u32, Refusal> {
    let mut job = OracleJob::new(plan.clone(), plan.task.seed, false)?;
    while matches!(job.stage, Stage::Scanning(_)) {
        job.advance()?;
    }
    Ok(job.iterations)
}

enum Stage {
    Scanning(PhaseScan),
    /// The iterations are settled, and the simulator has yet to be set up.
    Settled,
    FullState {
        state: RealState,
        heights: Vec<[f64; 2]>,
    },
    GateByGate(Box<GateByGate>),
    Branching(Branching),
    Shortcut,
}

struct OracleJob {
    plan: Arc<OraclePlan>,
    rng: Rng,
    record: bool,
    shots: u32,
    stage: Stage,
    marked: Vec<u64>,
    /// How many of the states that should be solutions the checker has seen, and which it passed.
    checked: usize,
    solutions: Vec<u64>,
    iterations: u32,
    course: Course,
    /// The shots, taken as the full state passes the last iteration.
    outcomes: Vec<u64>,
}

impl OracleJob {
    fn new(plan: Arc<OraclePlan>, seed: u64, record: bool) -> Result<Self, Refusal> {
        let mut job = Self {
            plan: plan.clone(),
            rng: Rng::new(seed),
            record,
            shots: shots_of(&plan.task),
            stage: Stage::Settled,
            marked: Vec::new(),
            checked: 0,
            solutions: Vec::new(),
            iterations: 0,
            course: Course::Known,
            outcomes: Vec::new(),
        };
        if let Some(adopted) = &plan.adopted {
            // Its check has already run it on every input.
            job.settle(adopted.signs.as_ref().unwrap_or(&adopted.solutions).clone())?;
        } else if plan.is_scanned() {
            let gates = plan.clean_gates.clone();
            let scan = PhaseScan::new(gates, plan.oracle.search_qubits, plan.oracle.wires.len());
            job.stage = Stage::Scanning(scan.map_err(|_| Refusal::BrokenCircuit)?);
        } else {
            job.settle(plan.known.solutions.clone())?;
        }
        Ok(job)
    }

    fn rotation(&self) -> Rotation {
        Rotation { qubits: self.plan.oracle.search_qubits, marked: self.marked.len() as u64 }
    }

    /// The twin of [`GroverReport::recommended`].
    fn first_peak(&self) -> u32 {
        let sought = if self.marked.is_empty() { &self.plan.known.solutions } else { &self.marked };
        Rotation { marked: sought.len() as u64, ..self.rotation() }.first_peak() as u32
    }

    /// How many iterations to simulate on this many qubits.
    fn horizon(&self, qubits: usize) -> u32 {
        let is_cheap = qubits <= CURVE_QUBITS && self.plan.faults.gate_noise == 0.0;
        let curve_end = GroverReport::curve_end(self.first_peak());
        if self.record && is_cheap { self.iterations.max(curve_end) } else { self.iterations }
    }

    /// With the marked states known, chooses the iterations.
    fn settle(&mut self, marked: Vec<u64>) -> Result<(), Refusal> {
        self.marked = marked;
        self.stage = Stage::Settled;
        let rotation = self.rotation();
        let plan = &self.plan;
        match plan.scheme {
            Scheme::Duality => {
                self.iterations = 1;
                self.course = Course::Duality;
            }
            Scheme::Search(Schedule::Known) => {
                self.iterations = plan.task.get(&ITERATIONS).unwrap_or(self.first_peak());
            }
            Scheme::Search(Schedule::Bbht) => {
                let is_valid = |state| plan.is_solution(state);
                let tries =
                    schedule::random_tries(rotation.qubits, &self.marked, is_valid, &mut self.rng);
                self.iterations = tries.last().map_or(0, |last| last.iterations);
                self.course = Course::Tries(tries);
            }
            Scheme::Search(Schedule::Counting) => {
                let counting = schedule::count(&plan.oracle, rotation, self.shots, &mut self.rng)?;
                let estimated = Rotation { marked: counting.estimate, ..rotation };
                self.iterations = estimated.first_peak() as u32;
                self.course = Course::Counted(counting);
            }
        }
        plan.check_iterations(self.iterations)
    }

    /// Puts some more states to the checker; `None` once it has seen them all.
    fn check_solutions(&mut self) -> Option<Advance> {
        let plan = &self.plan;
        let candidates = plan.adopted.as_ref().map_or(&self.marked, |adopted| &adopted.solutions);
        let end = candidates.len().min(self.checked + slices::states_to_check(plan.task.rules()));
        let slice = candidates[self.checked..end].iter().copied();
        self.solutions.extend(slice.filter(|&state| plan.is_solution(state)));
        self.checked = end;
        let fraction = end as f64 / candidates.len() as f64;
        (end < candidates.len()).then(|| Advance::working(fraction, Activity::ScanningOracle))
    }

    fn simulator(&self) -> Result<Stage, Refusal> {
        let oracle = &self.plan.oracle;
        Ok(match self.plan.simulator {
            Simulator::Shortcut => Stage::Shortcut,
            Simulator::GateByGate => {
                let iterations = self.horizon(oracle.wires.len());
                let noise = self.plan.faults.gate_noise;
                Stage::GateByGate(Box::new(GateByGate::new(oracle, iterations, noise)?))
            }
            Simulator::Branching => {
                let adopted = self.plan.adopted.as_ref().ok_or(Refusal::BrokenCircuit)?;
                let horizon = self.horizon(oracle.search_qubits).min(MAX_GATE_ITERATIONS);
                Stage::Branching(Branching::new(adopted, self.iterations, horizon))
            }
            Simulator::FullState if is_reflection(&oracle.diffuser(), oracle.search_qubits) => {
                let state = RealState::uniform(oracle.search_qubits)
                    .map_err(Refusal::NoMemoryForFullState)?;
                Stage::FullState { state, heights: Vec::new() }
            }
            Simulator::FullState => return Err(Refusal::BrokenCircuit),
        })
    }

    /// A marked and an unmarked state, whose amplitudes stand for all the others.
    fn watched(&self) -> [u64; 2] {
        let leading = (0..).zip(&self.marked).take_while(|(place, state)| place == *state);
        let last_state = (1 << self.plan.oracle.search_qubits) - 1;
        [self.marked.first().copied().unwrap_or(0), (leading.count() as u64).min(last_state)]
    }

    /// Makes one pass over the full state; `None` once it is through.
    fn iterate(&mut self) -> Option<Advance> {
        let total = self.horizon(self.plan.oracle.search_qubits) as usize;
        let watched = self.watched();
        let Stage::FullState { state, heights } = &mut self.stage else { return None };
        if heights.is_empty() {
            heights.push(watched.map(|watched| state.amplitudes()[watched as usize]));
        }
        let done = heights.len() - 1;
        let wanted = self.iterations as usize;
        if done == wanted {
            let probabilities = state.amplitudes().iter().map(|a| a * a);
            self.outcomes = shots::draw(probabilities, self.shots, &mut self.rng);
        }
        if done == total {
            return None;
        }
        let goal = if done < wanted { wanted } else { total };
        let count = (goal - done).min(ITERATIONS_PER_PASS);
        heights.extend(state.iterate(&self.marked, count, watched));
        Some(Advance::working(done as f64 / total as f64, Activity::Iterating { done, total }))
    }

    /// Takes the shots, unless the full state already has.
    fn measure(&mut self) -> Simulation {
        match std::mem::replace(&mut self.stage, Stage::Shortcut) {
            Stage::FullState { heights, .. } => Simulation::FullState(heights),
            Stage::GateByGate(simulation) => self.measure_frames(simulation.frames),
            Stage::Branching(simulation) => self.measure_frames(simulation.frames),
            Stage::Scanning(_) | Stage::Settled | Stage::Shortcut => {
                self.measure_by_shortcut();
                Simulation::Shortcut
            }
        }
    }

    fn measure_frames(&mut self, frames: Vec<Vec<f64>>) -> Simulation {
        let mut read = frames[2 * self.iterations as usize].clone();
        noise::misread(&mut read, self.plan.faults.readout_error);
        self.outcomes = shots::draw(read.iter().copied(), self.shots, &mut self.rng);
        Simulation::GateByGate { frames, read }
    }

    fn measure_by_shortcut(&mut self) {
        let rotation = self.rotation();
        let rng = &mut self.rng;
        self.outcomes = match &self.course {
            Course::Duality => {
                // The control reads 1 with probability M/N, and then only marked states are left.
                let kept =
                    (0..self.shots).filter(|_| rng.uniform() < rotation.success(0.0)).count();
                (0..kept).map(|_| self.marked[rng.below(self.marked.len())]).collect()
            }
            Course::Tries(tries) => {
                self.shots = 1;
                tries.last().iter().map(|last| last.state).collect()
            }
            Course::Known | Course::Counted(_) => {
                let success = rotation.success(self.iterations.into());
                let shot = |_| measure(rotation.qubits, &self.marked, success, rng);
                (0..self.shots).map(shot).collect()
            }
        };
    }

    fn finish(&mut self) -> Finding {
        let simulation = self.measure();
        let plan = &self.plan;
        let report = GroverReport {
            oracle: plan.oracle.clone(),
            faults: plan.faults,
            own: plan.adopted.as_ref().map(|adopted| adopted.about.clone()),
            solutions: std::mem::take(&mut self.solutions),
            marked: std::mem::take(&mut self.marked),
            unlisted: 0,
            has_threshold: false,
            is_marked_by_oracle: plan.is_scanned(),
            iterations: self.iterations,
            course: self.course.clone(),
            simulation,
            shots: self.shots,
            counts: shots::tally(std::mem::take(&mut self.outcomes)),
            costs: program::costs(plan, &self.course, self.iterations),
            backtracking_moves: plan.known.moves_to_first,
        };
        let commonest_valid = report.counts.iter().find(|tally| report.is_solution(tally.outcome));
        let solution = commonest_valid.map(|tally| plan.oracle.code.filling(tally.outcome));
        let detail = Detail::Grover(Box::new(report));
        if plan.known.solutions.is_empty() {
            return Finding { detail, ..Finding::disproved(Proof::Exhausted) };
        }
        Finding::new(solution, Finder::given(plan.oracle.search_qubits), detail)
    }
}

impl Work for OracleJob {
    fn advance(&mut self) -> Result<Advance, Refusal> {
        if matches!(self.stage, Stage::Settled) {
            if let Some(working) = self.check_solutions() {
                return Ok(working);
            }
            self.stage = self.simulator()?;
        }
        let working = match &mut self.stage {
            Stage::Scanning(scan) => {
                let inputs = slices::inputs_to_scan(&self.plan.clean_gates);
                let fraction = scan.advance(inputs).map_err(|_| Refusal::BrokenCircuit)?;
                if scan.flipped().len() > MAX_MARKED {
                    return Err(Refusal::TooManyMarked { limit: MAX_MARKED });
                }
                if fraction >= 1.0 {
                    let marked = scan.flipped().to_vec();
                    self.settle(marked)?;
                }
                Some(Advance::working(fraction, Activity::ScanningOracle))
            }
            Stage::GateByGate(simulation) => {
                let fraction = simulation.advance(&mut self.rng)?;
                (fraction < 1.0).then(|| Advance::working(fraction, Activity::SimulatingGates))
            }
            Stage::Branching(simulation) => {
                let fraction = simulation.advance()?;
                (fraction < 1.0).then(|| Advance::working(fraction, Activity::SimulatingGates))
            }
            Stage::FullState { .. } => self.iterate(),
            Stage::Settled | Stage::Shortcut => None,
        };
        Ok(working.unwrap_or_else(|| Advance::done(self.finish())))
    }
}
