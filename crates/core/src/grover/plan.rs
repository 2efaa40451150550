//! Builds the circuit for a run, picks its simulator, and refuses what is too large.

use std::sync::Arc;

use qpuzzle_circuit::amplification::Rotation;
use qpuzzle_circuit::{Control, Gate, Op, Program};
use qpuzzle_puzzle::Sudoku;
use qpuzzle_puzzle::tiling::Search;

use super::oracle::{Oracle, Role};
use super::{paper, sudoku_oracle, tiling_oracle};
use crate::exact::Searcher;
use crate::words::{grouped, large};
use crate::{Detail, Encoding, Error, OracleKind, Puzzle, Run, Schedule, Setting, Solver};

/// The most search qubits with every amplitude in memory (128 MB), or with the oracle scanned.
pub const MAX_FULL_QUBITS: usize = 24;
pub const MAX_SHORTCUT_QUBITS: usize = 40;
/// Up to here the full state is instant, so the shortcut is not used.
const INSTANT_QUBITS: usize = 16;
const MAX_FULL_ITERATIONS: u32 = 20_000;
pub(super) const MAX_MARKED: usize = 100_000;
/// Limits for simulating every qubit, scratch included.
const MAX_GATE_QUBITS: usize = 20;
const MAX_NOISY_QUBITS: usize = 15;
const MAX_GATE_SEARCH_QUBITS: usize = 10;
const MAX_GATE_ITERATIONS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    FullState,
    Shortcut,
    GateByGate,
}

#[derive(Debug)]
pub(crate) struct GroverPlan {
    pub(super) run: Run,
    pub(super) oracle: Arc<Oracle>,
    /// The same oracle with its scratch properly uncomputed.
    pub(super) clean_gates: Vec<Gate>,
    pub(super) method: Method,
    /// From the exact search. Only their number is used, unless the oracle is too large to scan.
    pub(super) known_solutions: Vec<u64>,
    pub(super) backtracking_steps: u64,
}

pub(crate) fn can_take(grid: &Sudoku, encoding: Encoding) -> bool {
    sudoku_qubits(grid, encoding) <= MAX_SHORTCUT_QUBITS
}

pub(crate) fn search_qubits(run: &Run) -> usize {
    match &run.puzzle {
        Puzzle::Sudoku(grid) => sudoku_qubits(grid, run.encoding()),
        puzzle => crate::qubo::variable_count(puzzle),
    }
}

fn sudoku_qubits(grid: &Sudoku, encoding: Encoding) -> usize {
    sudoku_oracle::registers(grid, encoding).last().map_or(0, |register| register.qubits.end)
}

impl GroverPlan {
    pub fn new(run: &Run) -> Result<Self, Error> {
        let (oracle, clean) = match compile(run)? {
            (clean, OracleKind::Paper) => (paper_circuit(run, false)?, clean),
            (clean, OracleKind::NoUncompute) => {
                let mut dirty = clean.clone();
                dirty.blocks.retain(|block| !matches!(block.role, Role::Undo(_)));
                (dirty, clean)
            }
            (clean, _) => (clean.clone(), clean),
        };
        let mut searcher = Searcher::new(&run.puzzle)?;
        let (mut known_solutions, mut first_steps) = (Vec::new(), None);
        while let Search::Found(answer) = searcher.next_before(u64::MAX) {
            first_steps.get_or_insert(searcher.moves());
            known_solutions.push(oracle.state_of(&answer));
            if known_solutions.len() > MAX_MARKED {
                return Err(too_many_marked());
            }
        }
        tiny_sort::stable::sort(&mut known_solutions);
        let [clean_gates, _] = clean.halves();
        let plan = Self {
            run: run.clone(),
            method: method(run, &oracle)?,
            oracle: Arc::new(oracle),
            clean_gates,
            known_solutions,
            backtracking_steps: first_steps.unwrap_or(searcher.moves()),
        };
        plan.check_iterations(plan.iterations())?;
        Ok(plan)
    }

    pub(super) fn is_duality(&self) -> bool {
        self.run.solver() == Solver::Duality
    }

    pub(super) fn recommended(&self) -> u32 {
        let marked = self.known_solutions.len() as u64;
        Rotation { qubits: self.oracle.search_qubits, marked }.first_peak() as u32
    }

    pub(super) fn iterations(&self) -> u32 {
        if self.is_duality() {
            1
        } else {
            self.run.settings.iterations.unwrap_or(self.recommended())
        }
    }

    pub(super) fn check_iterations(&self, iterations: u32) -> Result<(), Error> {
        let (limit, how) = match self.method {
            Method::Shortcut => return Ok(()),
            Method::FullState => (MAX_FULL_ITERATIONS, "on the full state"),
            Method::GateByGate => (MAX_GATE_ITERATIONS, "with noise or dirty scratch qubits"),
        };
        if iterations > limit {
            let error = Error::new(format!("The limit is {} iterations {how}.", grouped(limit)));
            return Err(error.offering("Use the first peak", [Setting::Iterations(None)]));
        }
        Ok(())
    }

    /// The program with the iterations that this run really uses.
    pub fn resolved_program(&self) -> Result<Program, Error> {
        if self.run.settings.schedule != Schedule::Known
            && let Detail::Grover(report) = self.run.solve()?.detail
        {
            return Ok(self.program(report.iterations));
        }
        Ok(self.program(self.iterations()))
    }

    pub(super) fn program(&self, iterations: u32) -> Program {
        let (oracle, settings) = (&self.oracle, &self.run.settings);
        let notes = vec![
            format!("qpuzzle: Grover's search on\n{}", self.run.puzzle.to_text()),
            oracle.bit_order().into(),
        ];
        let grover = Program {
            notes,
            wires: oracle.wires.iter().map(|wire| wire.name.clone()).collect(),
            measured: oracle.search_qubits,
            setup: oracle.setup(),
            body: oracle.halves().concat(),
            repeats: iterations,
            gate_noise: settings.gate_noise,
            readout_error: settings.readout_error,
        };
        if self.is_duality() { self.duality_program(grover) } else { grover }
    }

    /// The phase qubit becomes the control, and moves up to be measured with the search qubits.
    fn duality_program(&self, mut program: Program) -> Program {
        let (control, last) = (self.oracle.search_qubits, self.oracle.wires.len() - 1);
        let moved = |qubit: usize| {
            if qubit == last { control } else { qubit + usize::from(qubit >= control) }
        };
        let [gates, _] = self.oracle.halves();
        let gates = gates.into_iter().map(|gate| {
            let op = if gate.target == last { Op::Z } else { gate.op };
            op.on(moved(gate.target))
                .when(gate.controls.iter().map(|c| Control { qubit: moved(c.qubit), ..*c }))
        });
        program.notes[0] = program.notes[0].replace("Grover's search", "duality computing");
        program.notes.push("Keep only the shots whose last bit, the control, is 1.".into());
        program.wires.pop();
        program.wires.insert(control, "control".into());
        program.setup = (0..=control).map(|qubit| Op::H.on(qubit)).collect();
        program.body = gates.chain([Op::H.on(control)]).collect();
        Program { measured: control + 1, ..program }
    }
}

pub(super) fn too_many_marked() -> Error {
    Error::new(format!(
        "The oracle marks more than the limit of {} states. Add a clue.",
        grouped(MAX_MARKED)
    ))
}

/// The faultless circuit, and the kind of oracle that was asked for.
fn compile(run: &Run) -> Result<(Oracle, OracleKind), Error> {
    let kind = run.settings.oracle;
    if matches!(kind, OracleKind::Paper | OracleKind::PaperRepaired) {
        return Ok((paper_circuit(run, true)?, kind));
    }
    let oracle = match &run.puzzle {
        Puzzle::Sudoku(grid) => {
            check_width(sudoku_qubits(grid, run.encoding()), MAX_SHORTCUT_QUBITS)?;
            sudoku_oracle::compile(grid, run.encoding())
        }
        Puzzle::Tiling(tiling) => {
            let placements = tiling.placements();
            check_width(placements.len(), MAX_FULL_QUBITS)?;
            tiling_oracle::compile(tiling, &placements)
        }
        Puzzle::Model(_) => {
            return Err(Error::new(
                "A QUBO file has no rules to compile an oracle from. Use tabu.",
            ));
        }
    };
    let skipped = run.settings.skip_rule.map(|number| number as usize - 1);
    if skipped.is_some_and(|rule| rule >= oracle.rules.len()) {
        let error = Error::new(format!(
            "There is no such rule to leave out: this oracle has {}.",
            oracle.rules.len()
        ));
        return Err(error.offering("Keep every rule", [Setting::SkipRule(None)]));
    }
    Ok((oracle.assembled(skipped), kind))
}

fn paper_circuit(run: &Run, repaired: bool) -> Result<Oracle, Error> {
    match &run.puzzle {
        Puzzle::Sudoku(grid) if grid.to_line() == "...." && run.settings.skip_rule.is_none() => {
            Ok(paper::circuit(grid, repaired))
        }
        _ => Err(Error::new(
            "The paper’s circuit is wired by hand for the empty 2x2, with every rule.",
        )
        .offering("Compile the oracle from the rules", [Setting::Oracle(OracleKind::Compiled)])),
    }
}

fn check_width(qubits: usize, limit: usize) -> Result<(), Error> {
    if qubits <= limit {
        return Ok(());
    }
    let iterations = match (Rotation { qubits, marked: 1 }).first_peak() {
        peak if peak.is_finite() && peak > 0.0 => large(peak),
        _ => format!("2^{}", qubits / 2),
    };
    Err(Error::new(format!(
        "Grover’s search would need {} search qubits and, for a single solution, about {iterations} \
         iterations. The simulator’s limit is {limit} qubits.",
        grouped(qubits)
    ))
    .offering("Solve it classically", [Setting::Solver(Some(Solver::Tabu))]))
}

fn method(run: &Run, oracle: &Oracle) -> Result<Method, Error> {
    let settings = &run.settings;
    let (search, all) = (oracle.search_qubits, oracle.wires.len());
    let repair = [
        Setting::Oracle(OracleKind::Compiled),
        Setting::SkipRule(None),
        Setting::GateNoise(0.0),
        Setting::ReadoutError(0.0),
    ];
    let refuse =
        |message: String| Err(Error::new(message).offering("Turn the faults off", repair.clone()));
    let is_dirty = matches!(settings.oracle, OracleKind::NoUncompute | OracleKind::Paper);
    if is_dirty || settings.gate_noise > 0.0 || settings.readout_error > 0.0 {
        let limit = if settings.gate_noise > 0.0 { MAX_NOISY_QUBITS } else { MAX_GATE_QUBITS };
        return if run.solver() == Solver::Duality || settings.schedule != Schedule::Known {
            refuse(
                "Noise and dirty scratch qubits work with Grover’s search on a known count only."
                    .into(),
            )
        } else if all > limit || search > MAX_GATE_SEARCH_QUBITS {
            refuse(format!(
                "This fault needs every qubit simulated. The limit is {limit} in all and \
                 {MAX_GATE_SEARCH_QUBITS} for the search; this circuit has {all} and {search}. Try a smaller puzzle."
            ))
        } else {
            Ok(Method::GateByGate)
        };
    }
    if search > MAX_FULL_QUBITS && settings.skip_rule.is_some() {
        return refuse(format!(
            "Leaving out a rule has a limit of {MAX_FULL_QUBITS} search qubits; this has {search}."
        ));
    }
    if search > MAX_FULL_QUBITS && settings.full_state {
        let message = format!(
            "The full state has a limit of {MAX_FULL_QUBITS} search qubits; this has {search}."
        );
        return Err(Error::new(message)
            .offering("Use the two-amplitude shortcut", [Setting::FullState(false)]));
    }
    let is_instant =
        search <= INSTANT_QUBITS && settings.iterations.is_none_or(|k| k <= MAX_FULL_ITERATIONS);
    Ok(if settings.full_state || is_instant { Method::FullState } else { Method::Shortcut })
}
