//! The lowest energy levels along an anneal, and the gap that matters.
//!
//! With g solutions, the lowest g levels all end at energy 0, and drifting among them does no
//! harm. So the gap is measured from the lowest level to the first that ends on a non-solution.

use qpuzzle_anneal::Rng;
use qpuzzle_circuit::dynamics::Spectrum;
use serde::{Deserialize, Serialize};

use super::DynamicsPlan;
use crate::{Error, Run};

pub const MAX_SPECTRUM_VARIABLES: usize = 13;
const MAX_SOLUTIONS: usize = 24;
const GRID: usize = 25;
/// Extra points, each halving the distance to the smallest gap.
const REFINEMENTS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    /// How many levels end on a solution.
    pub solutions: usize,
    /// Values of s in order, each with the lowest eigenvalues there.
    pub points: Vec<(f64, Vec<f64>)>,
}

impl Levels {
    fn narrowest(&self) -> Option<(usize, f64)> {
        let gaps = self
            .points
            .iter()
            .filter_map(|(_, values)| Some(values.get(self.solutions)? - values[0]));
        gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Where the gap is smallest, and its size there.
    pub fn smallest_gap(&self) -> Option<[f64; 2]> {
        self.narrowest().map(|(place, gap)| [self.points[place].0, gap])
    }
}

pub struct LevelScan {
    spectrum: Spectrum,
    levels: Levels,
}

impl LevelScan {
    pub fn new(run: &Run) -> Result<Self, Error> {
        let too_large = || {
            Error::new(format!(
                "The spectrum has a limit of {MAX_SPECTRUM_VARIABLES} variables and {MAX_SOLUTIONS} solutions."
            ))
        };
        if crate::qubo::Model::new(run).qubo.variables() > MAX_SPECTRUM_VARIABLES {
            return Err(too_large());
        }
        let plan = DynamicsPlan::new(run)?;
        let (solutions, mut rng) = (plan.solutions.len().max(1), Rng::new(0));
        if solutions > MAX_SOLUTIONS {
            return Err(too_large());
        }
        let spectrum = Spectrum::new(&plan.cost, solutions + 3, &mut || rng.uniform());
        Ok(Self { spectrum, levels: Levels { solutions, points: Vec::new() } })
    }

    pub fn finish(mut self) -> Levels {
        (0..=GRID + REFINEMENTS).for_each(|_| self.add_point());
        self.levels
    }

    fn add_point(&mut self) {
        let points = &self.levels.points;
        let s = match self.levels.narrowest() {
            Some((place, _)) if points.len() > GRID => {
                let [before, here, after] =
                    [place.max(1) - 1, place, (place + 1).min(points.len() - 1)]
                        .map(|i| points[i].0);
                (here + if after - here > here - before { after } else { before }) / 2.0
            }
            _ => (points.len() as f64 / GRID as f64).min(1.0),
        };
        let place = points.partition_point(|point| point.0 < s);
        self.levels.points.insert(place, (s, self.spectrum.at(s)));
    }
}
