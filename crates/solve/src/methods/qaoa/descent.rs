//! L-BFGS on the angles at one depth, driven one evaluation at a time.
//!
//! The optimiser's line search calls for energies and cannot pause. So an iteration is tried on a
//! copy, with the evaluations made so far. If it calls for a new one, that ends the try, and the
//! job makes the evaluation in as many slices as it likes. A try costs only microseconds.

use std::cell::RefCell;

use argmin::core::{CostFunction, Error, Gradient, IterState, Problem, Solver, State};
use argmin::solver::linesearch::MoreThuenteLineSearch;
use argmin::solver::quasinewton::LBFGS;

use super::layers::Layers;
use super::simulator::Readings;
use crate::report::dynamics::Landscape;

const MAX_ITERATIONS: u32 = 40;
/// A line search that has not settled after this many energies is lost in rounding.
const MAX_EVALUATIONS: u32 = 25;
/// An iteration that lowers the energy by less, in the optimiser's units, is the last.
const LEAST_GAIN: f64 = 1e-7;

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

/// In the optimiser's units.
struct Evaluation {
    point: Angles,
    energy: f64,
    slopes: Angles,
}

/// What one try at an iteration has called for.
#[derive(Default)]
struct Calls {
    energies: u32,
    unknown: Option<Angles>,
}

struct MeanEnergy<'a> {
    known: &'a [Evaluation],
    calls: &'a RefCell<Calls>,
}

impl MeanEnergy<'_> {
    fn at(&self, point: &Angles) -> Result<&Evaluation, Error> {
        // By their bits, so that even a point that is not a number is found again.
        let is_same = |known: &&Evaluation| {
            known.point.iter().zip(point).all(|(a, b)| a.to_bits() == b.to_bits())
        };
        self.known.iter().find(is_same).ok_or_else(|| {
            self.calls.borrow_mut().unknown = Some(point.clone());
            Error::msg("the point is not evaluated yet")
        })
    }
}

impl CostFunction for MeanEnergy<'_> {
    type Param = Angles;
    type Output = f64;

    fn cost(&self, point: &Angles) -> Result<f64, Error> {
        if self.calls.borrow().energies > MAX_EVALUATIONS {
            return Err(Error::msg("the line search stalled"));
        }
        self.calls.borrow_mut().energies += 1;
        Ok(self.at(point)?.energy)
    }
}

impl Gradient for MeanEnergy<'_> {
    type Param = Angles;
    type Gradient = Angles;

    fn gradient(&self, point: &Angles) -> Result<Angles, Error> {
        Ok(self.at(point)?.slopes.clone())
    }
}

pub(super) enum Step {
    /// It needs the mean energy and its slopes at these angles, through [`Descent::learn`].
    Needs(Angles),
    Reached(Tuned),
    Settled,
}

pub(super) struct Descent {
    optimiser: Optimiser,
    /// `None` once it has settled.
    point: Option<Iterate>,
    units: Units,
    iterations: u32,
    /// The evaluations of the present iteration, and the point that it waits for.
    known: Vec<Evaluation>,
    awaited: Angles,
}

impl Descent {
    pub fn new(layers: &Layers, landscape: &Landscape, start: &[f64]) -> Self {
        let gamma_unit =
            if layers.is_standard() { landscape.gamma_end / 4.0 } else { 0.2 / layers.gap_cost() };
        let units = Units { angles: [gamma_unit, 0.5], energy: 4.0 / gamma_unit };
        Self {
            optimiser: LBFGS::new(MoreThuenteLineSearch::new(), 10),
            point: Some(Iterate::new().param(scaled(start, units.angles.map(f64::recip)))),
            units,
            iterations: 0,
            known: Vec::new(),
            awaited: Vec::new(),
        }
    }

    /// The share of its steps that it has taken.
    pub fn fraction(&self) -> f64 {
        f64::from(self.iterations) / f64::from(MAX_ITERATIONS)
    }

    pub fn learn(&mut self, readings: &Readings) {
        let Units { angles, energy } = self.units;
        let point = std::mem::take(&mut self.awaited);
        let mut slopes = scaled(&readings.slopes, angles.map(|unit| unit / energy));
        // With no qubit to turn, no pass reads the slope in β, which is 0.
        slopes.resize(point.len(), 0.0);
        self.known.push(Evaluation { point, energy: readings.mean_energy / energy, slopes });
    }

    pub fn step(&mut self) -> Step {
        let Some(point) = self.point.clone().filter(|_| self.iterations < MAX_ITERATIONS) else {
            return Step::Settled;
        };
        let calls = RefCell::default();
        let mut problem = Problem::new(MeanEnergy { known: &self.known, calls: &calls });
        let mut optimiser = self.optimiser.clone();
        let before = point.get_cost();
        let is_first = point.get_gradient().is_none();
        let tried = if is_first {
            optimiser.init(&mut problem, point)
        } else {
            optimiser.next_iter(&mut problem, point)
        };
        if let Some(unknown) = calls.take().unknown {
            self.awaited = unknown;
            return Step::Needs(scaled(&self.awaited, self.units.angles));
        }

        self.optimiser = optimiser;
        self.known.clear();
        self.point = tried.ok().map(|(point, _)| point);
        if is_first {
            return self.step();
        }
        self.iterations += 1;
        let reached = self.reached();
        self.point = self.point.take().filter(|point| before - point.get_cost() > LEAST_GAIN);
        reached.map_or(Step::Settled, Step::Reached)
    }

    /// `None` if the line search failed.
    fn reached(&self) -> Option<Tuned> {
        let point = self.point.as_ref()?;
        Some(Tuned {
            angles: scaled(point.get_param()?, self.units.angles),
            mean_energy: point.get_cost() * self.units.energy,
        })
    }
}
