//! Tunes QAOA's angles for the lowest mean energy, one depth after another, and measures.

use std::sync::Arc;

use qpuzzle_anneal::Ising;

use super::descent::{Angles, Descent, Tuned};
use super::landscape;
use super::layers::{Layers, program};
use super::parameters::{LAYERS, given_angles};
use crate::dynamics::DynamicsPlan;
use crate::finding::Finding;
use crate::refusal::Refusal;
use crate::report::dynamics::{Depth, Evolution, Landscape, Moment, Qaoa, Visit};
use crate::work::{Activity, Advance, Work};

pub(super) struct QaoaJob {
    layers: Layers,
    seed: u64,
    landscape: Landscape,
    /// The best so far at the present depth.
    best: Tuned,
    /// The best at the depth before.
    shallower: Option<Tuned>,
    descent: Option<Descent>,
    depths: Vec<Depth>,
    path: Vec<Visit>,
}

impl QaoaJob {
    pub fn new(plan: Arc<DynamicsPlan>, seed: u64) -> Result<Self, Refusal> {
        let angles = given_angles(&plan.task)?;
        let ising = Ising::of(&plan.model.qubo);
        let layers = Layers::new(plan);
        let landscape = if layers.is_standard() {
            landscape::of_standard_mixer(&ising)
        } else {
            // From the empty board, the first γ only turns a global phase.
            landscape::sampled(&ising, |gammas, beta| {
                layers.mean_energy(&[0.0, beta]).map(|energy| vec![energy; gammas.len()])
            })?
        };
        let mut job = Self {
            layers,
            seed,
            landscape,
            best: Tuned { angles, mean_energy: 0.0 },
            shallower: None,
            descent: None,
            depths: Vec::new(),
            path: Vec::new(),
        };
        if job.angles().is_empty() {
            job.descend_from(vec![landscape::lowest(&job.landscape).into()])?;
        }
        Ok(job)
    }

    pub fn angles(&self) -> &[f64] {
        &self.best.angles
    }

    fn depth(&self) -> usize {
        self.angles().len() / 2
    }

    fn visit(&mut self, tuned: Tuned) {
        let Tuned { angles, mean_energy } = &tuned;
        let layers = angles.len() / 2;
        self.path.push(Visit { layers, angles: [angles[0], angles[1]], mean_energy: *mean_energy });
        self.best = tuned;
    }

    /// Starts from the lowest of some guesses.
    fn descend_from(&mut self, guesses: Vec<Angles>) -> Result<(), Refusal> {
        let mut lowest = Tuned { angles: Vec::new(), mean_energy: f64::INFINITY };
        for angles in guesses {
            let mean_energy = self.layers.mean_energy(&angles)?;
            if mean_energy < lowest.mean_energy {
                lowest = Tuned { angles, mean_energy };
            }
        }
        self.descent = Some(Descent::new(&self.layers, &self.landscape, &lowest.angles));
        self.visit(lowest);
        Ok(())
    }

    /// Guesses for one more layer: the present schedule stretched, or followed by a small layer.
    fn deeper_guesses(&self) -> Vec<Angles> {
        let layers = self.angles().as_chunks::<2>().0;
        let depth = self.depth();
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
            0.3 / self.layers.gap_cost()
        };
        let added = [[gamma, 0.2], [gamma, -0.2], [gamma / 2.0, 0.1], [gamma / 2.0, -0.1]];
        added.iter().map(|layer| [self.angles(), layer].concat()).chain([stretched]).collect()
    }

    /// Closes the books on the present depth, and opens the next if one is wanted.
    fn settle_depth(&mut self, wanted: usize) -> Result<(), Refusal> {
        // An empty last layer changes nothing, so more depth never has to do harm.
        let is_lower = |tuned: &Tuned| tuned.mean_energy < self.best.mean_energy;
        if let Some(mut shallower) = self.shallower.take().filter(is_lower) {
            shallower.angles.extend([0.0; 2]);
            self.visit(shallower);
        }
        self.shallower = Some(self.best.clone());
        let success = self.layers.plan.moment(0.0, &self.layers.state(self.angles())?).success;
        let mean_energy = self.best.mean_energy;
        self.depths.push(Depth { layers: self.depth(), success, mean_energy });
        self.descent = None;
        if self.depth() < wanted {
            self.descend_from(self.deeper_guesses())?;
        }
        Ok(())
    }

    fn finish(&self) -> Result<Finding, Refusal> {
        let plan = &self.layers.plan;
        let layers = self.angles().as_chunks::<2>().0;
        let mut wave = self.layers.state(&[])?;
        let mut moments = vec![plan.moment(0.0, &wave)];
        for &layer in layers {
            self.layers.apply(&mut wave, layer);
            moments.push(plan.moment(moments.len() as f64, &wave));
        }
        let mut depths = self.depths.clone();
        if depths.is_empty() {
            let depth = |(layers, moment): (usize, &Moment)| Depth {
                layers,
                success: moment.success,
                mean_energy: moment.mean_energy,
            };
            depths = moments.iter().enumerate().skip(1).map(depth).collect();
        }
        let evolution = Evolution::Qaoa(Qaoa {
            gammas: layers.iter().map(|layer| layer[0]).collect(),
            betas: layers.iter().map(|layer| layer[1]).collect(),
            depths,
            path: self.path.clone(),
            landscape: self.landscape.clone(),
            gates: program(plan, self.angles()).setup.len() as u64,
        });
        Ok(plan.finding(&wave, moments, evolution, self.seed))
    }
}

impl Work for QaoaJob {
    fn advance(&mut self) -> Result<Advance, Refusal> {
        let layers = self.depth();
        let wanted = self.layers.plan.task.get(&LAYERS) as usize;
        let Some(descent) = &mut self.descent else { return self.finish().map(Advance::done) };
        let fraction = ((layers - 1) as f64 + descent.fraction()) / wanted as f64;
        match descent.step() {
            Some(tuned) if tuned.mean_energy < self.best.mean_energy => self.visit(tuned),
            Some(_) => {}
            None => self.settle_depth(wanted)?,
        }
        let mean_energy = self.best.mean_energy + self.layers.plan.model.offset;
        Ok(Advance::working(fraction, Activity::Tuning { layers, mean_energy }))
    }
}
