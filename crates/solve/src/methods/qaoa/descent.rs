//! L-BFGS on the angles at one depth, driven a step at a time.

use std::cell::Cell;
use std::rc::Rc;

use argmin::core::{CostFunction, Error, Gradient, IterState, Problem, Solver, State};
use argmin::solver::linesearch::MoreThuenteLineSearch;
use argmin::solver::quasinewton::LBFGS;

use super::layers::Layers;
use crate::report::dynamics::Landscape;

const MAX_ITERATIONS: u32 = 40;
/// A line search that has not settled after this many energies is lost in rounding.
const MAX_EVALUATIONS: u32 = 25;

/// γ and β of the first layer, then those of the next.
pub(super) type Angles = Vec<f64>;
type Optimiser = LBFGS<MoreThuenteLineSearch<Angles, Angles, f64>, Angles, Angles, f64>;
type Iterate = IterState<Angles, Angles, (), (), (), f64>;

#[derive(Clone, Default)]
pub(super) struct Tuned {
    pub angles: Angles,
    pub mean_energy: f64,
}

/// Coordinates in which γ, β and the energy are all of order 1.
#[derive(Clone, Copy)]
struct Units {
    angles: [f64; 2],
    energy: f64,
}

fn scaled(values: &[f64], units: [f64; 2]) -> Angles {
    values.iter().zip(units.iter().cycle()).map(|(value, unit)| value * unit).collect()
}

struct MeanEnergy {
    layers: Layers,
    units: Units,
    evaluations: Rc<Cell<u32>>,
}

impl CostFunction for MeanEnergy {
    type Param = Angles;
    type Output = f64;

    fn cost(&self, point: &Angles) -> Result<f64, Error> {
        if self.evaluations.replace(self.evaluations.get() + 1) > MAX_EVALUATIONS {
            return Err(Error::msg("the line search stalled"));
        }
        Ok(self.layers.mean_energy(&scaled(point, self.units.angles))? / self.units.energy)
    }
}

impl Gradient for MeanEnergy {
    type Param = Angles;
    type Gradient = Angles;

    fn gradient(&self, point: &Angles) -> Result<Angles, Error> {
        let slopes = self.layers.gradient(&scaled(point, self.units.angles))?;
        Ok(scaled(&slopes, self.units.angles.map(|unit| unit / self.units.energy)))
    }
}

pub(super) struct Descent {
    optimiser: Optimiser,
    problem: Problem<MeanEnergy>,
    point: Option<Iterate>,
    units: Units,
    evaluations: Rc<Cell<u32>>,
    iterations: u32,
}

impl Descent {
    pub fn new(layers: &Layers, landscape: &Landscape, start: &[f64]) -> Self {
        let gamma_unit =
            if layers.is_standard() { landscape.gamma_end / 4.0 } else { 0.2 / layers.gap_cost() };
        let units = Units { angles: [gamma_unit, 0.5], energy: 4.0 / gamma_unit };
        let evaluations = Rc::new(Cell::new(0));
        let energy = MeanEnergy { layers: layers.clone(), units, evaluations: evaluations.clone() };
        let mut optimiser = LBFGS::new(MoreThuenteLineSearch::new(), 10);
        let mut problem = Problem::new(energy);
        let start = Iterate::new().param(scaled(start, units.angles.map(f64::recip)));
        let point = optimiser.init(&mut problem, start).ok().map(|(point, _)| point);
        Self { optimiser, problem, point, units, evaluations, iterations: 0 }
    }

    /// The share of its steps that it has taken.
    pub fn fraction(&self) -> f64 {
        f64::from(self.iterations) / f64::from(MAX_ITERATIONS)
    }

    /// The next angles, or `None` once it has settled.
    pub fn step(&mut self) -> Option<Tuned> {
        let point = self.point.take().filter(|_| self.iterations < MAX_ITERATIONS)?;
        let before = point.get_cost();
        self.iterations += 1;
        self.evaluations.set(0);
        let (point, _) = self.optimiser.next_iter(&mut self.problem, point).ok()?;
        let found = Tuned {
            angles: scaled(point.get_param()?, self.units.angles),
            mean_energy: point.get_cost() * self.units.energy,
        };
        self.point = Some(point).filter(|point| before - point.get_cost() > 1e-7);
        Some(found)
    }
}
