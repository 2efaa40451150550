//! A run's circuit or model, for other tools.

mod model;

use std::fmt::{self, Display, Write};

use qpuzzle_circuit::{Dialect, Program, Qasm, QiskitScript, Quantikz};
use qpuzzle_puzzle::exact::Proof;
use qpuzzle_solve::{Method, Purpose, amplify, methods, shots_of};

use crate::error::Error;
use crate::run::Run;
use crate::settings::{self, SOLVER};
use crate::wording::numbers::bytes;
use crate::wording::verdict;
use model::ExportedModel;

/// Only a model with millions of long weights comes near it.
const MAX_BYTES: usize = 256_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Format {
    Qasm2,
    Qasm3,
    Qiskit,
    Qubo,
    BqmJson,
    Ocean,
    /// A LaTeX document that draws the circuit.
    Quantikz,
    /// The oracle of Grover's search alone, in OpenQASM 3.
    Oracle,
    /// OpenQASM 3 as Cirq reads it.
    Cirq,
    /// OpenQASM 3 as Amazon Braket reads it.
    Braket,
    /// OpenQASM 3 as PennyLane reads it. It measures nothing.
    PennyLane,
    /// OpenQASM 3 with its bits in the order in which Microsoft's QDK prints them.
    Qdk,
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
    pub const ALL: [FormatNames; 12] = [
        Self::Qasm2.named("qasm2", "OpenQASM 2", "circuit-2.qasm"),
        Self::Qasm3.named("qasm3", "OpenQASM 3", "circuit-3.qasm"),
        Self::Qiskit.named("qiskit", "Qiskit script", "circuit_qiskit.py"),
        Self::Cirq.named("cirq", "For Cirq", "circuit-cirq.qasm"),
        Self::Braket.named("braket", "For Braket", "circuit-braket.qasm"),
        Self::PennyLane.named("pennylane", "For PennyLane", "circuit-pennylane.qasm"),
        Self::Qdk.named("qdk", "For the QDK", "circuit-qdk.qasm"),
        Self::Oracle.named("oracle", "Our oracle alone", "oracle.qasm"),
        Self::Quantikz.named("quantikz", "LaTeX file", "circuit.tex"),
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
        match self {
            Self::Qubo | Self::BqmJson | Self::Ocean => false,
            Self::Qasm2 | Self::Qasm3 | Self::Qiskit | Self::Quantikz | Self::Oracle => true,
            Self::Cirq | Self::Braket | Self::PennyLane | Self::Qdk => true,
        }
    }

    /// Whether it is what the method itself runs or reads.
    #[doc(hidden)]
    pub fn suits(self, method: &Method) -> bool {
        match self {
            Self::Oracle => *method == methods::grover::METHOD,
            _ if self.is_circuit() => method.has_circuit(),
            _ => method.reads_qubo(),
        }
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
        if format == Format::Quantikz {
            // A drawing that is too large is refused before its angles are tuned.
            self.export_size(format)?;
        }
        let file = self.file(format, Purpose::Export)?;
        let size = size_within(MAX_BYTES, &file)?;
        let mut text = String::new();
        text.try_reserve_exact(size).map_err(|_| {
            Error::new(format!("There is no memory for a file of {}.", bytes(size as u64)))
        })?;
        write!(text, "{file}").map_err(Error::new)?;
        Ok(text)
    }

    /// The length in bytes of what [`Self::export`] gives, or its refusal, without holding the text.
    ///
    /// It is exact, except that QAOA's angles are not tuned for it. Unless they are given, their
    /// digits are guessed. That is right to about 5%, but too high if tuning leaves a layer at zero.
    #[doc(hidden)]
    pub fn export_size(&self, format: Format) -> Result<u64, Error> {
        Ok(size_within(MAX_BYTES, &self.file(format, Purpose::Size)?)? as u64)
    }

    /// What the user should be told about an export, if it cannot hold all of their problem.
    #[doc(hidden)]
    pub fn export_notice(&self, format: Format) -> Option<String> {
        self.check().ok().and_then(|()| model::notice(self.puzzle.problem(), format))
    }

    fn file(&self, format: Format, purpose: Purpose) -> Result<Box<dyn Display>, Error> {
        self.check()?;
        let model = || ExportedModel::of(&self.task());
        let program = || self.program(format, purpose);
        let qasm = |dialect| program().map(|program| Box::new(Qasm { program, dialect }));
        Ok(match format {
            Format::Qasm2 => qasm(&Dialect::QASM2)?,
            Format::Qasm3 => qasm(&Dialect::QASM3)?,
            Format::Cirq => qasm(&Dialect::CIRQ)?,
            Format::Braket => qasm(&Dialect::BRAKET)?,
            Format::PennyLane => qasm(&Dialect::PENNYLANE)?,
            Format::Qdk => qasm(&Dialect::QDK)?,
            Format::Oracle => Box::new(Qasm { program: self.oracle()?, dialect: &Dialect::QASM3 }),
            Format::Qiskit => {
                Box::new(QiskitScript { program: program()?, shots: shots_of(&self.task()) })
            }
            Format::Quantikz => Box::new(Quantikz::of(&program()?)?),
            Format::Qubo => Box::new(model()?.qubo_text()?),
            Format::BqmJson => Box::new(model()?.bqm_json()?),
            Format::Ocean => Box::new(model()?.ocean_script()),
        })
    }

    /// The run whose circuit is exported: Grover's, for an oracle or if no solver was asked for.
    #[doc(hidden)]
    pub fn as_circuit(&self, format: Format) -> Self {
        let is_chosen = self.settings.has(&SOLVER.declaration) && format != Format::Oracle;
        self.with((!is_chosen).then(|| settings::solver(&methods::grover::METHOD)))
    }

    fn program(&self, format: Format, purpose: Purpose) -> Result<Program, Error> {
        let run = self.as_circuit(format);
        let method = run.method();
        let task = run.settled();
        let heavy = methods::heavy(method, &task).and_then(|heavy| heavy.circuit);
        let circuit = heavy.or(method.circuit).ok_or_else(|| no_circuit(method))?;
        if method.runs_if_impossible {
            self.check_searchable()?;
        }
        Ok(circuit(task, purpose)?)
    }

    /// It is ours, also where the run has the user's own.
    fn oracle(&self) -> Result<Program, Error> {
        self.check_searchable()?;
        let ours = amplify::has_own_oracle(&self.task()).then(|| amplify::ORACLE.unset());
        Ok(amplify::oracle_alone(&self.as_circuit(Format::Oracle).with(ours).settled())?)
    }

    fn check_searchable(&self) -> Result<(), Error> {
        let problem = self.puzzle.problem();
        let Some(obstacle) = problem.obstacle() else { return Ok(()) };
        let reason = verdict::proof(&Proof::Obstacle(obstacle), problem);
        Err(Error::new(format!("There is nothing to search: {reason}.")))
    }
}

/// Writes a file to nowhere, and gives up once it is past the limit.
fn size_within(limit: usize, file: &dyn Display) -> Result<usize, Error> {
    let mut room = Room { left: limit };
    write!(room, "{file}").map_err(|_| {
        Error::new(format!(
            "This file would pass the limit of {}. Use a smaller model, or weights with fewer \
             digits.",
            bytes(limit as u64)
        ))
    })?;
    Ok(limit - room.left)
}

/// Takes so many bytes, and keeps none.
struct Room {
    left: usize,
}

impl Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.left = self.left.checked_sub(text.len()).ok_or(fmt::Error)?;
        Ok(())
    }
}

fn no_circuit(method: &Method) -> Error {
    let others = methods::ALL.iter().filter(|method| method.has_circuit());
    let others: Vec<&str> = others.map(|method| method.key).collect();
    let key = method.key;
    Error::new(format!("The solver {key} has no circuit. Choose from {}.", others.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_may_reach_its_limit_but_not_pass_it() {
        assert_eq!(size_within(2000, &"é".repeat(1000)), Ok(2000));
        let refusal = size_within(2000, &"e".repeat(2001)).unwrap_err();
        assert!(refusal.to_string().contains("limit of 2 KB"), "{refusal}");
    }
}
