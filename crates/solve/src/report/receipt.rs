//! What D-Wave was paid for. These types are part of the stored format of saved results.

use qpuzzle_anneal::chip::Topology;
use qpuzzle_anneal::split::Origin;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JobRecord {
    pub id: String,
    /// The variables that the chains stood for; none on the hybrid solver.
    pub variables: Vec<u32>,
    /// The whole model's ones with this job's best read in place.
    pub ones: Vec<u32>,
    pub broken_chains: Vec<u32>,
    pub broken_share: f64,
    pub qpu_seconds: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    pub solver: String,
    /// The chip's type and shape, as D-Wave gives them.
    pub topology: Option<(String, Vec<u32>)>,
    pub chains: Vec<Vec<u32>>,
    pub requests: u32,
    pub jobs: Vec<JobRecord>,
    /// The ones of the lowest state.
    pub best: Vec<u32>,
    /// Who reached that state first. An older file does not say.
    #[serde(default)]
    pub origin: Option<Origin>,
    /// Filled in by the shell, which has the clock.
    pub wall_seconds: f64,
    /// What ended the run early.
    pub failure: Option<String>,
}

impl Receipt {
    pub fn qpu_seconds(&self) -> f64 {
        self.jobs.iter().fold(0.0, |sum, job| sum + job.qpu_seconds)
    }

    pub fn broken_share(&self) -> f64 {
        let total = self.jobs.iter().fold(0.0, |sum, job| sum + job.broken_share);
        total / self.jobs.len().max(1) as f64
    }

    pub(crate) fn chip(&self) -> Option<Topology> {
        let (name, shape) = self.topology.as_ref()?;
        Topology::named(name, shape)
    }

    pub(crate) fn set_chip(&mut self, topology: Topology) {
        self.topology = Some(match topology {
            Topology::Chimera { rows, columns, shore } => {
                ("chimera".into(), vec![rows, columns, shore])
            }
            Topology::Pegasus { size } => ("pegasus".into(), vec![size]),
            Topology::Zephyr { size, shore } => ("zephyr".into(), vec![size, shore]),
        });
    }
}
