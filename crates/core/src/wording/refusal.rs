//! Each refusal as a sentence that says what to change, and as a change that can be offered.

use qpuzzle_anneal::files::{MAX_COUPLERS, TooManyCouplers};
use qpuzzle_circuit::amplification::Rotation;
use qpuzzle_circuit::{Quantikz, TooLargeToDraw};
use qpuzzle_solve::amplify::{
    FULL_STATE, GATE_NOISE, ITERATIONS, ORACLE, READOUT_ERROR, SKIP_RULE,
};
use qpuzzle_solve::methods::qaoa::{BETAS, GAMMAS};
use qpuzzle_solve::methods::{self, grover, tabu, virtual_qpu};
use qpuzzle_solve::parameter::{BadValue, Form};
use qpuzzle_solve::report::sampling::Splitting;
use qpuzzle_solve::sampling::{SIMULATED_SUB_SIZE, SPLIT, SUB_SIZE};
use qpuzzle_solve::{Method, Refusal, Task};

use super::numbers::{count, duration, grouped, large};
use super::unchecked;
use crate::error::{Error, Offer};
use crate::settings::solver;

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let mut error = Self::new(sentence(&refusal));
        error.offer = offer(&refusal);
        error.is_too_large = matches!(
            refusal,
            Refusal::TooManySearchQubits { .. } | Refusal::TooManyVariables { .. }
        );
        error
    }
}

impl Error {
    /// The same with a split on offer, if the refused task is a board with too many qubits.
    pub(crate) fn or_in_patches(mut self, method: &'static Method, task: &Task) -> Self {
        if !self.is_too_large || task.problem.neighbourhood().is_none() {
            return self;
        }
        let region = SPLIT.to(Some(Splitting::Region));
        let mut split = task.clone();
        split.settings.put(region.clone());
        let can_split = methods::is_split_form(methods::form_for(method, &split));
        let method = if can_split { method } else { &grover::METHOD };
        let changes = [solver(method), region, SUB_SIZE.to(Some(SIMULATED_SUB_SIZE))];
        let label = format!("Tile it in patches of {SIMULATED_SUB_SIZE} qubits");
        self.quantum_offer = Some(Box::new(Offer::new(&label, changes)));
        self
    }
}

impl From<BadValue> for Error {
    fn from(BadValue(declaration): BadValue) -> Self {
        let from = |[low, high]: [f64; 2]| format!("from {low} to {high}");
        let wanted = match declaration.form {
            Form::Switch => "true or false".into(),
            Form::Whole { range, .. } => format!("a whole number {}", from(range)),
            Form::Number { range, .. } => format!("a number {}", from(range)),
            Form::Numbers { range } => format!("numbers with commas between, each {}", from(range)),
            Form::Text { max_bytes } => format!("a text of up to {} MB", max_bytes >> 20),
            Form::OneOf { alternatives, .. } => {
                let keys: Vec<&str> = alternatives.iter().map(|each| each.key).collect();
                format!("one of {}", keys.join(", "))
            }
        };
        Self::new(format!("The setting “{}” must be {wanted}.", declaration.key))
    }
}

impl From<TooManyCouplers> for Error {
    fn from(TooManyCouplers(couplers): TooManyCouplers) -> Self {
        Self::new(format!(
            "This model has {couplers} couplers; the limit for this format is {MAX_COUPLERS}. \
             The Ocean script has none."
        ))
    }
}

impl From<TooLargeToDraw> for Error {
    fn from(TooLargeToDraw { wires, columns }: TooLargeToDraw) -> Self {
        Self::new(format!(
            "This circuit has {} and {}. The limit for LaTeX is {} columns, and {} for wires times \
             columns. Try a smaller puzzle or fewer layers, or export it as OpenQASM.",
            count(wires, "wire"),
            count(columns, "column"),
            Quantikz::MAX_COLUMNS,
            grouped(Quantikz::MAX_CELLS)
        ))
    }
}

fn sentence(refusal: &Refusal) -> String {
    match refusal {
        Refusal::OutOfMemory(error) | Refusal::NoMemoryForFullState(error) => {
            format!("{error} Try a smaller puzzle.")
        }
        Refusal::NotLoaded => {
            "This run was sent to the wrong worker. This is a fault in qpuzzle.".into()
        }
        Refusal::TooWideToCheck { qubits, limit } => format!(
            "A check runs every input, so it has a limit of {limit} search qubits. This puzzle has \
             {}. Try a smaller one.",
            grouped(*qubits)
        ),
        Refusal::TooManyRulesToCheck => {
            "These rules would take too long to test on every input. Try fewer variables.".into()
        }
        Refusal::NoOwnOracle => "There is no circuit of yours to run. Write one in the tab “Your \
            oracle”, or give --oracle-file."
            .into(),
        Refusal::OwnOracleUnchecked(cause) => {
            format!("Your oracle cannot be run. {}", unchecked::sentence(cause))
        }
        Refusal::OwnOracleMeasures => "Your circuit measures, so it is a whole search and not an \
            oracle. Keep only the gates that mark the solutions."
            .into(),
        Refusal::OwnOracleNeedsPlainSearch => "Your oracle runs in Grover’s search on a known \
            count. If it only flips signs, it also runs with random tries."
            .into(),
        Refusal::OwnOracleTooLong { gates, limit } => format!(
            "Your oracle comes to {} gates, and the limit for a run is {}.",
            grouped(*gates),
            grouped(*limit)
        ),
        Refusal::OwnOracleTooWide { qubits, limit } => format!(
            "This run needs every qubit of your oracle simulated, which has a limit of {limit} \
             search qubits; this has {qubits}. Mend the oracle, or try a smaller puzzle."
        ),
        Refusal::OwnOracleOutgrows { iterations } => format!(
            "Your oracle entangles more qubits each time that it runs, and after {} the state is \
             too large to simulate. Clean up its scratch qubits, or stop there.",
            count(*iterations, "iteration")
        ),
        Refusal::OnlyGroverOptimises => "Duality computing cannot prefer one valid answer to \
            another, so it takes no objective. Use Grover’s search, which finds the best in rounds."
            .into(),
        Refusal::FaultWithObjective => "Noise, other wirings and leaving out a rule are not \
            simulated with an objective. Turn them off, or remove the objective."
            .into(),
        Refusal::WeightsTooFine { digits } => format!(
            "An oracle adds up the objective in whole numbers, and these weights would need more \
             than the limit of {digits} binary digits. Round them to fewer digits, or use tabu."
        ),
        Refusal::ComparatorTooLarge { gates, limit } => format!(
            "Adding up this objective would take {} gates, and the limit is {}. Round its weights \
             to fewer digits, or use tabu.",
            grouped(*gates),
            grouped(*limit)
        ),
        Refusal::TooManyPairs { pairs, limit } => format!(
            "These rules multiply out to {} pairs of bits, and the limit for a QUBO is {}. Use \
             the exact search, or a smaller problem.",
            grouped(*pairs),
            grouped(*limit)
        ),
        Refusal::WeightsTooFarApart { rule } => format!(
            "Squared and times the penalty, the numbers in the rule “{rule}” are too large for a \
             QUBO to hold exactly. Make them or the penalty smaller, or use the exact search."
        ),
        Refusal::SolutionsNotListed => "The simulation needs to know the solutions, and the \
            exact search ran out of budget while listing them. Use fewer variables, or tabu."
            .into(),
        Refusal::TooManySearchQubits { qubits, limit, is_amplified } => {
            too_many_search_qubits(*qubits, *limit, *is_amplified)
        }
        Refusal::TooManyMarked { limit } => format!(
            "The oracle marks more than the limit of {} states. Add a clue or a rule, \
             or leave none out of the oracle.",
            grouped(*limit)
        ),
        Refusal::TooManyIterations { limit, is_gate_by_gate } => {
            let how = match is_gate_by_gate {
                true => "with noise or dirty scratch qubits",
                false => "on the full state",
            };
            format!("The limit is {} iterations {how}.", grouped(*limit))
        }
        Refusal::NoSuchRule { rules } => {
            format!("There is no such rule to leave out: this oracle has {rules}.")
        }
        Refusal::NotThePapersPuzzle => {
            "The published circuit is wired by hand for the empty 2x2, with every rule.".into()
        }
        Refusal::FaultNeedsKnownCount => {
            "Noise and dirty scratch qubits work with Grover’s search on a known count only.".into()
        }
        Refusal::TooWideForFaults { qubits, limit, search_qubits, search_limit } => format!(
            "This fault needs every qubit simulated. The limit is {limit} in all and \
             {search_limit} for the search; this circuit has {qubits} and {search_qubits}. Try a \
             smaller puzzle."
        ),
        Refusal::TooWideToSkipRule { qubits, limit } => {
            format!("Leaving out a rule has a limit of {limit} search qubits; this has {qubits}.")
        }
        Refusal::TooWideForFullState { qubits, limit } => {
            format!("The full state has a limit of {limit} search qubits; this has {qubits}.")
        }
        Refusal::BrokenCircuit => {
            "The circuit does not return its scratch qubits to zero. This is a fault in qpuzzle."
                .into()
        }
        Refusal::NoQubits => {
            "This puzzle needs no qubits, so it has no circuit. Leave something open.".into()
        }
        Refusal::TooManyVariables { qubo, limit, .. } => format!(
            "This puzzle would need {} qubits, so 2^{} amplitudes. The limit for exact dynamics \
             is {limit} here. Try a smaller puzzle.",
            grouped(qubo.variables()),
            qubo.variables()
        ),
        Refusal::TooManyTimeSteps { limit } => format!(
            "This anneal would pass the limit of {} time steps. Shorten it, or lower the weights.",
            grouped(*limit)
        ),
        Refusal::UnpairedAngles { gammas, betas, limit } => format!(
            "Give one gamma and one beta for each of up to {limit} layers, not {} and {}.",
            count(*gammas, "gamma"),
            count(*betas, "beta")
        ),
        Refusal::SpectrumTooLarge { variable_limit, solution_limit } => format!(
            "The spectrum has a limit of {variable_limit} variables and {solution_limit} solutions."
        ),
        Refusal::NoNeighbourhood => "Splitting by region needs a tiling’s board.".into(),
        Refusal::SubProblemTooLarge { size, limit } => format!(
            "A sub-problem of {size} variables would need {size} qubits, and this simulation has \
             a limit of {limit} here. Make the sub-problems smaller."
        ),
        Refusal::DoesNotFit { variables, qubits, largest, is_split } => format!(
            "{} of {} does not fit this chip of {}, so nothing was submitted. Sub-problems of up \
             to {} would fit.",
            if *is_split { "A sub-problem" } else { "The model" },
            count(*variables, "variable"),
            count(*qubits, "qubit"),
            grouped(*largest)
        ),
        Refusal::BadEmbedding { fault } => {
            format!("The embedding is not valid, so nothing was submitted: {fault}.")
        }
        Refusal::NeedsSession => {
            "D-Wave’s solvers need a token and a connection, so they do not run as a local job."
                .into()
        }
        Refusal::BadCaps => {
            "The caps must be 1 to 10,000 jobs, and 0.001 to 3,600 seconds of QPU time.".into()
        }
        Refusal::OverCap { seconds, cap } => format!(
            "On this machine one job may take {} of QPU time, which is over the cap of {}. \
             Nothing was submitted.",
            duration(*seconds),
            duration(*cap)
        ),
        Refusal::PriceRose { seconds, agreed } => format!(
            "On this machine one job may take {} of QPU time, and you agreed to {}. Nothing was \
             submitted. Send it again to accept the new price.",
            duration(*seconds),
            duration(*agreed)
        ),
        Refusal::UploadTooLarge { limit } => format!(
            "The limit for an upload is {} couplers. Nothing was submitted.",
            grouped(*limit)
        ),
        Refusal::NoSuchMachine { online } if online.is_empty() => {
            "This token has no such solver online in this region. Try another region.".into()
        }
        Refusal::NoSuchMachine { online } => {
            format!("That solver is not online. Choose from {}.", online.join(", "))
        }
        Refusal::UnknownGraph => "This chip’s graph is not Chimera, Pegasus or Zephyr.".into(),
        Refusal::Stopped => "Stopped.".into(),
        Refusal::Service(message) => message.clone(),
    }
}

fn too_many_search_qubits(qubits: usize, limit: usize, is_amplified: bool) -> String {
    let one = Rotation { qubits, marked: 1 };
    let (method, calls) = match one.first_peak() {
        _ if !is_amplified => ("Duality computing", format!("2^{qubits} tries")),
        peak if peak.is_finite() && peak > 0.0 => {
            ("Grover’s search", format!("{} iterations", large(peak)))
        }
        _ => ("Grover’s search", format!("2^{} iterations", qubits / 2)),
    };
    format!(
        "{method} would need {} search qubits and, for a single solution, about {calls}. The \
         simulator’s limit is {limit} qubits.",
        grouped(qubits)
    )
}

fn offer(refusal: &Refusal) -> Option<Offer> {
    Some(match refusal {
        Refusal::TooManySearchQubits { .. }
        | Refusal::TooManyVariables { .. }
        | Refusal::WeightsTooFine { .. }
        | Refusal::ComparatorTooLarge { .. } => {
            Offer::new("Solve it classically", [solver(&tabu::METHOD)])
        }
        Refusal::OnlyGroverOptimises => {
            Offer::new("Use Grover’s search", [solver(&grover::METHOD)])
        }
        Refusal::TooManyIterations { .. } => Offer::new("Use the first peak", [ITERATIONS.unset()]),
        Refusal::NoSuchRule { .. } => Offer::new("Keep every rule", [SKIP_RULE.unset()]),
        Refusal::NotThePapersPuzzle => {
            Offer::new("Compile the oracle from the rules", [ORACLE.unset()])
        }
        Refusal::NoOwnOracle
        | Refusal::TooWideToCheck { .. }
        | Refusal::TooManyRulesToCheck
        | Refusal::OwnOracleUnchecked(_)
        | Refusal::OwnOracleMeasures
        | Refusal::OwnOracleNeedsPlainSearch
        | Refusal::OwnOracleTooLong { .. }
        | Refusal::OwnOracleTooWide { .. } => Offer::new("Use our oracle", [ORACLE.unset()]),
        Refusal::OwnOracleOutgrows { iterations } => Offer::new(
            &format!("Stop after {}", count(*iterations, "iteration")),
            [ITERATIONS.to(Some(*iterations))],
        ),
        Refusal::FaultNeedsKnownCount
        | Refusal::FaultWithObjective
        | Refusal::TooWideForFaults { .. }
        | Refusal::TooWideToSkipRule { .. } => Offer::new(
            "Turn the faults off",
            [ORACLE.unset(), SKIP_RULE.unset(), GATE_NOISE.unset(), READOUT_ERROR.unset()],
        ),
        Refusal::TooWideForFullState { .. } | Refusal::NoMemoryForFullState(_) => {
            Offer::new("Use the two-amplitude shortcut", [FULL_STATE.unset()])
        }
        Refusal::UnpairedAngles { .. } => {
            Offer::new("Optimise the angles", [GAMMAS.unset(), BETAS.unset()])
        }
        Refusal::NoNeighbourhood => {
            Offer::new("Split as qbsolv does", [SPLIT.to(Some(Splitting::Qbsolv))])
        }
        Refusal::SubProblemTooLarge { .. } => {
            Offer::new(&format!("Use sub-problems of {SIMULATED_SUB_SIZE}"), [SUB_SIZE.unset()])
        }
        Refusal::DoesNotFit { largest, is_split, .. } => {
            let size = (*largest).clamp(2, 50) as u32;
            let changes =
                [SUB_SIZE.to(Some(size))].into_iter().chain((!is_split).then(|| SPLIT.unset()));
            Offer::new(&format!("Use sub-problems of {size}"), changes.collect::<Vec<_>>())
        }
        Refusal::NeedsSession => Offer::new("Use the virtual chip", [solver(&virtual_qpu::METHOD)]),
        _ => return None,
    })
}
