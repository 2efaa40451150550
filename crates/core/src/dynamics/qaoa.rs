//! Tunes QAOA's angles for the lowest mean energy, one depth after another, and measures.

use std::sync::Arc;

use argmin::core::{CostFunction, Gradient, IterState, Problem, Solver, State};
use argmin::solver::linesearch::MoreThuenteLineSearch;
use argmin::solver::quasinewton::LBFGS;
use qpuzzle_anneal::Ising;

use super::DynamicsPlan;
use super::landscape::{Landscape, of_standard_mixer};
use super::qaoa_circuit::{Layers, program};
use super::report::{Depth, Method, Qaoa, Visit};
use crate::job::Work;
use crate::words::{count, significant};
use crate::{Error, Setting, Step};

const MAX_LAYERS: usize = 10;
const MAX_ITERATIONS: u32 = 40;
/// A line search that has not settled after this many energies is lost in rounding.
const MAX_EVALUATIONS: u32 = 25;

type Angles = Vec<f64>;
type Optimiser = LBFGS<MoreThuenteLineSearch<Angles, Angles, f64>, Angles, Angles, f64>;
type Point = IterState<Angles, Angles, (), (), (), f64>;

/// The mean energy in coordinates where γ, β and the energy are all of order 1.
struct Objective {
    layers: Layers,
    units: [f64; 2],
    energy_unit: f64,
    evaluations: std::rc::Rc<std::cell::Cell<u32>>,
}

fn scaled(values: &[f64], units: [f64; 2]) -> Angles {
    values.iter().zip(units.iter().cycle()).map(|(value, unit)| value * unit).collect()
}

impl CostFunction for Objective {
    type Param = Angles;
    type Output = f64;

    fn cost(&self, point: &Angles) -> Result<f64, argmin::core::Error> {
        if self.evaluations.replace(self.evaluations.get() + 1) > MAX_EVALUATIONS {
            return Err(argmin::core::Error::msg("the line search stalled"));
        }
        Ok(self.layers.mean_energy(&scaled(point, self.units))? / self.energy_unit)
    }
}

impl Gradient for Objective {
    type Param = Angles;
    type Gradient = Angles;

    fn gradient(&self, point: &Angles) -> Result<Angles, argmin::core::Error> {
        Ok(scaled(
            &self.layers.gradient(&scaled(point, self.units))?,
            self.units.map(|unit| unit / self.energy_unit),
        ))
    }
}

/// L-BFGS at one depth, driven a step at a time.
struct Descent {
    optimiser: Optimiser,
    problem: Problem<Objective>,
    point: Option<Point>,
    units: [f64; 2],
    energy_unit: f64,
    evaluations: std::rc::Rc<std::cell::Cell<u32>>,
    iterations: u32,
}

impl Descent {
    fn new(layers: &Layers, landscape: &Landscape, start: &[f64]) -> Self {
        let gamma_unit = if layers.is_standard() {
            landscape.gamma_end / 4.0
        } else {
            0.2 / layers.plan.run.settings.weight_b
        };
        let (units, energy_unit) = ([gamma_unit, 0.5], 4.0 / gamma_unit);
        let evaluations = std::rc::Rc::default();
        let objective = Objective {
            layers: layers.clone(),
            units,
            energy_unit,
            evaluations: std::rc::Rc::clone(&evaluations),
        };
        let (mut optimiser, mut problem) =
            (LBFGS::new(MoreThuenteLineSearch::new(), 10), Problem::new(objective));
        let start = Point::new().param(scaled(start, units.map(f64::recip)));
        let point = optimiser.init(&mut problem, start).ok().map(|(point, _)| point);
        Self { optimiser, problem, point, units, energy_unit, evaluations, iterations: 0 }
    }

    /// The next angles with their mean energy, or `None` once it has settled.
    fn next(&mut self) -> Option<(Angles, f64)> {
        let point = self.point.take().filter(|_| self.iterations < MAX_ITERATIONS)?;
        let before = point.get_cost();
        self.iterations += 1;
        self.evaluations.set(0);
        let (point, _) = self.optimiser.next_iter(&mut self.problem, point).ok()?;
        let found = (scaled(point.get_param()?, self.units), point.get_cost() * self.energy_unit);
        self.point = Some(point).filter(|point| before - point.get_cost() > 1e-7);
        Some(found)
    }
}

pub(super) struct QaoaJob {
    layers: Layers,
    seed: u64,
    landscape: Landscape,
    /// The best so far at the present depth.
    angles: Angles,
    energy: f64,
    /// The best at the depth before.
    shallower: Option<(Angles, f64)>,
    descent: Option<Descent>,
    depths: Vec<Depth>,
    path: Vec<Visit>,
}

impl QaoaJob {
    pub fn new(plan: Arc<DynamicsPlan>, seed: u64) -> Result<Self, Error> {
        let (gammas, betas) = (&plan.run.settings.gammas, &plan.run.settings.betas);
        if gammas.len() != betas.len() || gammas.len() > MAX_LAYERS {
            let given =
                format!("{} and {}", count(gammas.len(), "gamma"), count(betas.len(), "beta"));
            let error = Error::new(format!(
                "Give one gamma and one beta for each of up to {MAX_LAYERS} layers, not {given}."
            ));
            return Err(error.offering(
                "Optimise the angles",
                [Setting::Gammas(Vec::new()), Setting::Betas(Vec::new())],
            ));
        }
        let angles: Angles =
            gammas.iter().zip(betas).flat_map(|(&gamma, &beta)| [gamma, beta]).collect();
        let (ising, layers) = (Ising::of(&plan.model.qubo), Layers::new(plan.clone()));
        let landscape = if layers.is_standard() {
            of_standard_mixer(&ising)
        } else {
            // From the empty board, the first γ only turns a global phase.
            Landscape::new(&ising, |gammas, beta| {
                layers.mean_energy(&[0.0, beta]).map(|energy| vec![energy; gammas.len()])
            })?
        };
        let mut job = Self {
            layers,
            seed,
            landscape,
            angles,
            energy: 0.0,
            shallower: None,
            descent: None,
            depths: Vec::new(),
            path: Vec::new(),
        };
        if job.angles.is_empty() {
            job.descend_from(vec![job.landscape.lowest().into()])?;
        }
        Ok(job)
    }

    pub fn angles(&self) -> &[f64] {
        &self.angles
    }

    fn visit(&mut self, angles: Angles, mean_energy: f64) {
        self.path.push(Visit {
            layers: angles.len() / 2,
            angles: [angles[0], angles[1]],
            mean_energy,
        });
        (self.angles, self.energy) = (angles, mean_energy);
    }

    /// Starts from the lowest of some guesses.
    fn descend_from(&mut self, guesses: Vec<Angles>) -> Result<(), Error> {
        let mut best = (Vec::new(), f64::INFINITY);
        for guess in guesses {
            let energy = self.layers.mean_energy(&guess)?;
            best = if energy < best.1 { (guess, energy) } else { best };
        }
        self.descent = Some(Descent::new(&self.layers, &self.landscape, &best.0));
        self.visit(best.0, best.1);
        Ok(())
    }

    /// Guesses for one more layer: the present schedule stretched, or followed by a small layer.
    fn deeper_guesses(&self) -> Vec<Angles> {
        let (layers, depth) = (self.angles.as_chunks::<2>().0, self.angles.len() / 2);
        let at = |layer: Option<usize>, kind: usize| {
            layer.and_then(|layer| layers.get(layer)).map_or(0.0, |angles| angles[kind])
        };
        let blend = |i: usize, kind: usize| {
            (i as f64 * at(i.checked_sub(1), kind) + (depth - i) as f64 * at(Some(i), kind))
                / depth as f64
        };
        let stretched = (0..=depth).flat_map(|i| [blend(i, 0), blend(i, 1)]).collect();
        let gamma = if self.layers.is_standard() {
            layers[depth - 1][0]
        } else {
            0.3 / self.layers.plan.run.settings.weight_b
        };
        let added = [[gamma, 0.2], [gamma, -0.2], [gamma / 2.0, 0.1], [gamma / 2.0, -0.1]];
        added.iter().map(|layer| [&self.angles[..], layer].concat()).chain([stretched]).collect()
    }

    fn finish(&mut self) -> Result<Step, Error> {
        let (plan, layers) = (&self.layers.plan, self.angles.as_chunks::<2>().0);
        let mut wave = self.layers.state(&[])?;
        let mut moments = vec![plan.moment(0.0, &wave)];
        for &layer in layers {
            self.layers.apply(&mut wave, layer);
            moments.push(plan.moment(moments.len() as f64, &wave));
        }
        if self.depths.is_empty() {
            let depth = |(layers, m): (usize, &super::Moment)| Depth {
                layers,
                success: m.success,
                mean_energy: m.mean_energy,
            };
            self.depths = moments.iter().enumerate().skip(1).map(depth).collect();
        }
        let method = Method::Qaoa(Qaoa {
            gammas: layers.iter().map(|layer| layer[0]).collect(),
            betas: layers.iter().map(|layer| layer[1]).collect(),
            depths: self.depths.clone(),
            path: self.path.clone(),
            landscape: self.landscape.clone(),
            gates: program(plan, &self.angles).setup.len() as u64,
        });
        Ok(Step::done(plan.outcome(&wave, moments, method, self.seed)))
    }
}

impl Work for QaoaJob {
    fn advance(&mut self) -> Result<Step, Error> {
        let Some(descent) = &mut self.descent else { return self.finish() };
        let (depth, wanted) =
            (self.angles.len() / 2, self.layers.plan.run.settings.layers as usize);
        let progress =
            (depth - 1) as f64 + f64::from(descent.iterations) / f64::from(MAX_ITERATIONS);
        match descent.next() {
            Some((angles, energy)) if energy < self.energy => self.visit(angles, energy),
            Some(_) => {}
            None => {
                // An empty last layer changes nothing, so more depth never has to do harm.
                if let Some((angles, energy)) =
                    self.shallower.take().filter(|(_, energy)| *energy < self.energy)
                {
                    self.visit([angles, vec![0.0; 2]].concat(), energy);
                }
                self.shallower = Some((self.angles.clone(), self.energy));
                let success =
                    self.layers.plan.moment(0.0, &self.layers.state(&self.angles)?).success;
                self.depths.push(Depth { layers: depth, success, mean_energy: self.energy });
                self.descent = None;
                if depth < wanted {
                    self.descend_from(self.deeper_guesses())?;
                }
            }
        }
        let activity = format!(
            "tuning {}, mean energy {}",
            count(depth, "layer"),
            significant(self.energy, 4)
        );
        Ok(Step::working(progress / wanted as f64, activity))
    }
}
