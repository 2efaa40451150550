//! A run's circuit or model, for other tools.

use qpuzzle_anneal::files::{to_bqm_json, to_ocean, to_qubo_text};
use qpuzzle_circuit::{Program, to_qasm2, to_qasm3, to_qiskit};
use qpuzzle_puzzle::exact::Proof;
use qpuzzle_solve::model::Model;
use qpuzzle_solve::{Method, SHOTS, Task, methods};

use crate::error::Error;
use crate::run::Run;
use crate::settings::{self, SOLVER};
use crate::wording::verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Format {
    Qasm2,
    Qasm3,
    Qiskit,
    Qubo,
    BqmJson,
    Ocean,
}

/// What a format is called.
#[derive(Clone, Copy, Debug)]
pub struct FormatNames {
    pub format: Format,
    /// On the command line.
    pub key: &'static str,
    pub title: &'static str,
    pub file: &'static str,
}

impl Format {
    #[doc(hidden)]
    pub const ALL: [FormatNames; 6] = [
        Self::Qasm2.named("qasm2", "OpenQASM 2", "circuit-2.qasm"),
        Self::Qasm3.named("qasm3", "OpenQASM 3", "circuit-3.qasm"),
        Self::Qiskit.named("qiskit", "Qiskit script", "circuit_qiskit.py"),
        Self::Qubo.named("qubo", ".qubo file", "model.qubo"),
        Self::BqmJson.named("bqm-json", "BQM JSON", "model.json"),
        Self::Ocean.named("ocean", "Ocean script", "model_ocean.py"),
    ];

    const fn named(
        self,
        key: &'static str,
        title: &'static str,
        file: &'static str,
    ) -> FormatNames {
        FormatNames { format: self, key, title, file }
    }

    #[doc(hidden)]
    pub fn is_circuit(self) -> bool {
        matches!(self, Self::Qasm2 | Self::Qasm3 | Self::Qiskit)
    }

    /// Whether it is what the method itself runs or reads.
    #[doc(hidden)]
    pub fn suits(self, method: &Method) -> bool {
        if self.is_circuit() { method.circuit.is_some() } else { method.reads_qubo() }
    }
}

impl Run {
    /// The run's circuit or QUBO as the text of a file.
    ///
    /// ```
    /// use qpuzzle_core::{Format, Run};
    ///
    /// let circuit = Run::new("1...".parse()?).export(Format::Qasm3)?;
    /// assert!(circuit.starts_with("OPENQASM 3"));
    /// # Ok::<(), qpuzzle_core::Error>(())
    /// ```
    pub fn export(&self, format: Format) -> Result<String, Error> {
        self.check()?;
        let task = self.task();
        match format {
            Format::Qasm2 => Ok(to_qasm2(&self.program()?)),
            Format::Qasm3 => Ok(to_qasm3(&self.program()?)),
            Format::Qiskit => Ok(to_qiskit(&self.program()?, self.get(&SHOTS))),
            Format::Qubo => {
                let model = Model::of(&task)?;
                Ok(to_qubo_text(&model.with_offset(), &meanings(&task, &model))?)
            }
            Format::BqmJson => Ok(to_bqm_json(&Model::of(&task)?.with_offset())?),
            Format::Ocean => {
                let model = Model::of(&task)?;
                Ok(to_ocean(&model.with_offset(), &meanings(&task, &model)))
            }
        }
    }

    /// The run whose circuit is exported: Grover's, if no solver was asked for.
    #[doc(hidden)]
    pub fn as_circuit(&self) -> Self {
        let is_chosen = self.settings.has(&SOLVER.declaration);
        self.with((!is_chosen).then(|| settings::solver(&methods::grover::METHOD)))
    }

    fn program(&self) -> Result<Program, Error> {
        let run = self.as_circuit();
        let Some(circuit) = run.method().circuit else { return Err(no_circuit(run.method())) };
        let problem = self.puzzle.problem();
        if let Some(obstacle) = problem.obstacle().filter(|_| run.method().runs_if_impossible) {
            let reason = verdict::proof(&Proof::Obstacle(obstacle), problem);
            return Err(Error::new(format!("There is nothing to search: {reason}.")));
        }
        Ok(circuit(run.settled())?)
    }
}

fn no_circuit(method: &Method) -> Error {
    let others = methods::ALL.iter().filter(|method| method.circuit.is_some());
    let others: Vec<&str> = others.map(|method| method.key).collect();
    let key = method.key;
    Error::new(format!("The solver {key} has no circuit. Choose from {}.", others.join(", ")))
}

/// A comment for each bit. A puzzle with no text of its own is a model file, whose bits are bare.
fn meanings(task: &Task, model: &Model) -> Vec<String> {
    let named = if task.problem.to_text().is_empty() { 0 } else { model.legend.count() };
    let meaning = |bit| format!("q{bit} is {}", model.legend.describe(&*task.problem, bit));
    (0..named).map(meaning).collect()
}
