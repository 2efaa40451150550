//! What a method declares about itself.

use std::sync::Arc;

use qpuzzle_circuit::Program;
use qpuzzle_puzzle::exact::{Proof, quick_proof};
use serde::{Deserialize, Serialize};

use crate::doubt::Doubted;
use crate::figure::FigureId;
use crate::finding::Finding;
use crate::model::MODEL;
use crate::parameter::{Setting, Settings, Value};
use crate::refusal::Refusal;
use crate::task::Task;
use crate::usage::{Offered, Usage};
use crate::work::Prepared;

#[derive(Debug)]
pub struct Method {
    /// What a link stores. An id is never changed or used again.
    pub id: u16,
    /// The value of `--solver`.
    pub key: &'static str,
    pub label: &'static str,
    pub nature: Nature,
    /// What is and is not quantum about it, unless its report says that.
    pub note: Option<&'static str>,
    /// Its parameters, in groups that methods can share, in the order of their controls.
    pub usages: &'static [&'static [Usage]],
    /// Its figures, likewise in groups. The first is the one that is exported by default.
    pub figures: &'static [&'static [FigureId]],
    pub engine: Engine,
    /// Makes its circuit for export, if it is a circuit and is not heavy.
    pub circuit: Option<MakeCircuit>,
    /// Whether it runs on a puzzle that a quick search has already found to have no solution,
    /// because it has something to show there or a proof of its own.
    pub runs_if_impossible: bool,
    /// A second row for the comparison of all methods.
    pub variant: Option<Variant>,
}

/// What a circuit is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Export,
    /// It must have the same gates, but angles that are slow to find may be made up.
    Size,
}

type MakeCircuit = fn(Task, Purpose) -> Result<Program, Refusal>;
pub(crate) type Prepare = fn(Task) -> Result<Arc<dyn Prepared>, Refusal>;

/// What a method runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nature {
    SimulatedQuantum,
    Classical,
    Hardware,
}

#[derive(Clone, Copy, Debug)]
pub enum Engine {
    /// It runs on this device. The function builds what all its jobs share, or refuses.
    Local(Prepare),
    /// It runs on this device too, but its code is in a [`Heavy`] entry of the registry.
    Heavy { has_circuit: bool },
    /// It runs as a session with D-Wave.
    Remote(Machine),
}

/// Code of a method that few runs need. The page's first download has every [`Method`] and all
/// that it points to, but none of these.
#[derive(Clone, Copy, Debug)]
pub struct Heavy {
    pub method: &'static Method,
    pub prepare: Prepare,
    pub circuit: Option<MakeCircuit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machine {
    Qpu,
    Hybrid,
}

#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub label: &'static str,
    /// What sets the row apart. There is no row where this is `None` or would not be offered.
    pub setting: fn(&Task) -> Option<Setting>,
}

impl PartialEq for Method {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Method {
    pub fn usages(&self) -> impl Iterator<Item = &'static Usage> + use<> {
        self.usages.iter().copied().flatten()
    }

    pub fn figures(&self) -> impl Iterator<Item = FigureId> + use<> {
        self.figures.iter().copied().flatten().copied()
    }

    pub fn has_figure(&self, wanted: FigureId) -> bool {
        self.figures().any(|figure| figure == wanted)
    }

    /// The sort of D-Wave machine that it runs on, if any.
    pub fn machine(&self) -> Option<Machine> {
        if let Engine::Remote(machine) = self.engine { Some(machine) } else { None }
    }

    pub fn has_circuit(&self) -> bool {
        self.circuit.is_some() || matches!(self.engine, Engine::Heavy { has_circuit: true })
    }

    pub fn reads_qubo(&self) -> bool {
        self.usages().any(|usage| *usage.declaration == MODEL.declaration)
    }

    /// Whether the page would offer a setting on this task.
    pub fn offers(&self, task: Task, setting: &Setting) -> bool {
        let offered = self.offered(task);
        let control = offered.iter().find(|offered| offered.declaration.id == setting.id);
        control.is_some_and(|control| match setting.value {
            Some(Value::OneOf(id)) => control.alternatives.iter().any(|each| each.id == id),
            _ => true,
        })
    }

    /// The task with a value for each parameter that the method chooses by itself.
    fn filled(&self, mut task: Task) -> Task {
        for usage in self.usages() {
            if let Some(automatic) = usage.automatic
                && !task.settings.has(usage.declaration)
            {
                task.settings.put(automatic(&task));
            }
        }
        task
    }

    /// The task as the method sees it: automatic values filled in, and no setting that has no
    /// effect. So a setting that is reported as ignored cannot change a result.
    pub fn settled(&self, task: Task) -> Task {
        let filled = self.filled(task);
        let mut settled = filled.clone();
        settled.settings.retain(|setting| {
            let usage = self.usages().find(|usage| usage.declaration.id == setting.id);
            usage.is_some_and(|usage| usage.has_effect_on(&filled))
        });
        settled
    }

    /// The parameters that have an effect on a task.
    pub fn offered(&self, task: Task) -> Vec<Offered> {
        let filled = self.filled(task);
        let in_effect = self.usages().filter(|usage| usage.has_effect_on(&filled));
        in_effect.map(|usage| usage.offered(&filled)).collect()
    }

    /// The task's settings, less those that only say what the method would choose anyway.
    pub fn without_automatic(&self, task: &Task) -> Settings {
        let mut settings = task.settings.clone();
        settings.retain(|setting| {
            let usage = self.usages().find(|usage| usage.declaration.id == setting.id);
            usage.and_then(|usage| usage.automatic).is_none_or(|choose| choose(task) != *setting)
        });
        settings
    }

    /// Builds what the jobs of a settled task share. A hopeless task ends at once.
    pub fn prepare(&self, task: Task, heavy: Option<Heavy>) -> Result<Arc<dyn Prepared>, Refusal> {
        let prepare = |task| match (heavy, self.engine) {
            (Some(Heavy { prepare, .. }), _) | (None, Engine::Local(prepare)) => prepare(task),
            (None, Engine::Heavy { .. }) => Err(Refusal::NotLoaded),
            (None, Engine::Remote(_)) => Err(Refusal::NeedsSession),
        };
        let problem = task.problem.clone();
        if problem.scoring().is_some() && task.rules().rules.is_empty() {
            return prepare(task);
        }
        let proof = if self.runs_if_impossible {
            problem.obstacle().map(Proof::Obstacle)
        } else if problem.habits().is_often_impossible {
            quick_proof(&*problem)
        } else {
            return Doubted::wrap(problem, prepare(task));
        };
        proof.map_or_else(|| prepare(task), |proof| Ok(Arc::new(Finding::disproved(proof))))
    }
}
