//! A run's circuit or model, for other tools.

use qpuzzle_anneal::files::{to_bqm_json, to_ocean, to_qubo_text};
use qpuzzle_circuit::{Program, to_qasm2, to_qasm3, to_qiskit};

use crate::dynamics::DynamicsPlan;
use crate::grover::GroverPlan;
use crate::qubo::{Model, Variables};
use crate::{Error, Run, Solver, exact};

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

impl Format {
    /// Each format with its name on the command line, its title and its file's name.
    #[doc(hidden)]
    pub const ALL: [(Self, &str, &str, &str); 6] = [
        (Self::Qasm2, "qasm2", "OpenQASM 2", "circuit-2.qasm"),
        (Self::Qasm3, "qasm3", "OpenQASM 3", "circuit-3.qasm"),
        (Self::Qiskit, "qiskit", "Qiskit script", "circuit_qiskit.py"),
        (Self::Qubo, "qubo", ".qubo file", "model.qubo"),
        (Self::BqmJson, "bqm-json", "BQM JSON", "model.json"),
        (Self::Ocean, "ocean", "Ocean script", "model_ocean.py"),
    ];

    #[doc(hidden)]
    pub fn is_circuit(self) -> bool {
        matches!(self, Self::Qasm2 | Self::Qasm3 | Self::Qiskit)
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
        match format {
            Format::Qasm2 => Ok(to_qasm2(&self.program()?)),
            Format::Qasm3 => Ok(to_qasm3(&self.program()?)),
            Format::Qiskit => Ok(to_qiskit(&self.program()?, self.settings.shots)),
            Format::Qubo | Format::BqmJson | Format::Ocean => {
                let model = Model::new(self);
                let named = if let Variables::Numbered(_) = *model.variables {
                    0
                } else {
                    model.variables.count()
                };
                let notes: Vec<String> = (0..named)
                    .map(|i| format!("q{i} is {}", model.variables.describe(i)))
                    .collect();
                match format {
                    Format::Qubo => to_qubo_text(&model.qubo, &notes).map_err(Error::new),
                    Format::BqmJson => to_bqm_json(&model.qubo).map_err(Error::new),
                    _ => Ok(to_ocean(&model.qubo, &notes)),
                }
            }
        }
    }

    fn program(&self) -> Result<Program, Error> {
        if self.solver() == Solver::Qaoa {
            return DynamicsPlan::new(self)?.qaoa_program();
        }
        if !self.solver().uses_oracle() && self.settings.solver.is_some() {
            let solver = self.solver().key();
            return Err(Error::new(format!(
                "The solver {solver} has no circuit. Choose grover, duality or qaoa."
            )));
        }
        if let (false, Some(reason)) =
            (exact::is_well_posed(&self.puzzle), exact::quick_proof(&self.puzzle))
        {
            return Err(Error::new(format!("There is nothing to search: {reason}.")));
        }
        let program = GroverPlan::new(self)?.resolved_program()?;
        if program.measured == 0 {
            return Err(Error::new(
                "This puzzle needs no qubits, so it has no circuit. Clear a cell.",
            ));
        }
        Ok(program)
    }
}
