//! The lowest energy levels along an anneal, and the gap that matters.
//!
//! With g solutions, the lowest g levels all end at energy 0, and drifting among them does no
//! harm. So the gap is measured from the lowest level to the first that ends on a non-solution.

use qpuzzle_anneal::Rng;
use qpuzzle_circuit::dynamics::Spectrum;
use serde::{Deserialize, Serialize};

use super::plan::DynamicsPlan;
use crate::model::Model;
use crate::refusal::Refusal;
use crate::task::Task;

const MAX_VARIABLES: usize = 13;
const MAX_SOLUTIONS: usize = 24;
const GRID: usize = 25;
/// Extra points, each halving the distance to the smallest gap.
const REFINEMENTS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    /// How many levels end on a solution.
    pub solutions: usize,
    /// In order of s.
    pub points: Vec<LevelsAt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelsAt {
    pub s: f64,
    /// The lowest eigenvalues, ascending.
    pub energies: Vec<f64>,
    /// From the lowest level to the first that ends on a non-solution, if there is one.
    pub gap: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub s: f64,
    pub size: f64,
}

impl Levels {
    /// The place in `points` of the smallest gap.
    fn narrowest(&self) -> Option<usize> {
        let gaps = self.points.iter().enumerate().filter_map(|(at, point)| Some((at, point.gap?)));
        gaps.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(place, _)| place)
    }

    pub fn smallest_gap(&self) -> Option<Gap> {
        let point = &self.points[self.narrowest()?];
        Some(Gap { s: point.s, size: point.gap? })
    }
}

pub struct LevelScan {
    spectrum: Spectrum,
    offset: f64,
    levels: Levels,
}

impl LevelScan {
    /// Whether the task surely has few enough variables, which is known without building a model.
    pub fn fits(task: &Task) -> bool {
        Model::size_of(task.rules()) <= MAX_VARIABLES
    }

    pub fn new(task: Task) -> Result<Self, Refusal> {
        let too_large = Refusal::SpectrumTooLarge {
            variable_limit: MAX_VARIABLES,
            solution_limit: MAX_SOLUTIONS,
        };
        if Model::of(&task)?.qubo.variables() > MAX_VARIABLES {
            return Err(too_large);
        }
        let plan = DynamicsPlan::new(task, false)?;
        let solutions = plan.solutions.len().max(1);
        if solutions > MAX_SOLUTIONS {
            return Err(too_large);
        }
        let mut rng = Rng::new(0);
        let energies = (0..1 << plan.cost.qubits()).map(|state| plan.energy(state)).collect();
        Ok(Self {
            spectrum: Spectrum::new(energies, solutions + 3, &mut || rng.uniform()),
            offset: plan.model.offset,
            levels: Levels { solutions, points: Vec::new() },
        })
    }

    pub fn finish(mut self) -> Levels {
        (0..=GRID + REFINEMENTS).for_each(|_| self.add_point());
        self.levels
    }

    /// The next point of the grid, and after those the middle of the wider side of the smallest
    /// gap.
    fn next_s(&self) -> f64 {
        let points = &self.levels.points;
        match self.levels.narrowest() {
            Some(place) if points.len() > GRID => {
                let before = points[place.max(1) - 1].s;
                let here = points[place].s;
                let after = points[(place + 1).min(points.len() - 1)].s;
                (here + if after - here > here - before { after } else { before }) / 2.0
            }
            _ => (points.len() as f64 / GRID as f64).min(1.0),
        }
    }

    fn add_point(&mut self) {
        let s = self.next_s();
        let mut energies = self.spectrum.at(s);
        let gap = energies.get(self.levels.solutions).map(|level| level - energies[0]);
        energies.iter_mut().for_each(|energy| *energy += s * self.offset);
        let place = self.levels.points.partition_point(|point| point.s < s);
        self.levels.points.insert(place, LevelsAt { s, energies, gap });
    }
}
